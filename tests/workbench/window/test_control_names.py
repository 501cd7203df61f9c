"""A screen reader finds a name for each control, and words for each picture."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QComboBox,
    QDockWidget,
    QHeaderView,
    QProgressBar,
    QScrollBar,
    QStackedWidget,
    QTabBar,
    QTableView,
    QTabWidget,
    QWidget,
)

from engine.core.folders import examples
from engine.labs.folders import shipped_labs
from tests.workbench.desk import cells_of
from tests.workbench.window.test_small_screen import each_dialog
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import language
from workbench.shell.ui.summaries import SummaryDialog


def is_control(widget):
    if isinstance(widget, QScrollBar | QHeaderView) or widget.inherits("QTableCornerButton"):
        return False
    if isinstance(widget, QTabBar):  # its name is that of the tab in front, often a user's world
        return False
    is_stop = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(is_stop) or isinstance(widget, QAbstractButton | QAbstractSlider | QProgressBar)


def name_of(widget):
    if isinstance(widget, QComboBox):  # on Linux, Qt gives its value as its name
        return widget.accessibleName()
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def place_of(widget):
    parents = []
    while widget and len(parents) < 7:
        parents.append(type(widget).__name__)
        widget = widget.parentWidget()
    return " in ".join(parents)


def page_of(widget):
    """The page of tabs, the dock or the window that holds it. A button that is put away inside
    that only gets its caption when it comes out."""
    while (parent := widget.parentWidget()) and not widget.isWindow():
        if isinstance(widget, QDockWidget) or isinstance(parent, QStackedWidget):
            break
        widget = parent
    return widget


def faults_in(desk, root):
    """The controls with no name, or with one that is a key, markup or English. Those behind a tab
    or a fold count too."""
    desk.flush()
    english, own = language().bundles["en"], language().catalog.texts
    untranslated = set(english.values()) - set(own.values())
    return {
        f"{place_of(widget)}: {name!r}"
        for widget in root.findChildren(QWidget)
        if is_control(widget)
        and not (isinstance(widget, QAbstractButton) and not widget.isVisibleTo(page_of(widget)))
        and (
            not re.search(r"\w", name := name_of(widget))
            or name in english
            or name in untranslated
            or "<qt>" in name
        )
    }


def test_each_control_of_each_dialog_has_a_name(desk, tmp_path):
    desk.switch_language("Français")
    herd = {"ia": "BasicIA", "count": 2}
    desk.start(herd, herd | {"manager": "blue"}, type="arena", arena={"tick_limit": 1})
    desk.document.selection.set([1])
    faults = set()
    for dialog in each_dialog(desk, tmp_path):
        desk.focus(dialog)
        for background in dialog.findChildren(Background):  # its result may bring more controls
            desk.until(lambda background=background: not background._newest)
        for tabs in dialog.findChildren(QTabWidget):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
        faults |= faults_in(desk, dialog)
        dialog.reject()
        desk.flush()
    faults |= faults_in(desk, desk.window)
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize("world", ["welcome", "moths", "forest", "archipelago", "minos", "boids"])
@pytest.mark.first_case_in_ci
def test_each_control_of_the_window_has_a_name_after_a_change_of_language(desk, world):
    if world == "welcome":
        desk.window.start([])
        desk.settle()
    else:
        desk.open((examples() | shipped_labs())[world])
    desk.document.playback.pause()
    desk.document.selection.set(desk.frame.creatures["id"][:1].tolist())
    for name, panel in desk.window.docks.panels.items():
        if panel.suits(desk.document.kinds):
            desk.window.docks.reveal(name)
            desk.settle()
    desk.menu("settings")
    desk.flush()
    desk.switch_language("Deutsch")
    faults = faults_in(desk, desk.window)
    assert not faults, "\n".join(sorted(faults))


def description_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def test_the_world_is_said_in_words(desk):
    desk.start({"ia": "RandomIA", "at": [0, 0]})
    desk.step(2)
    desk.until(lambda: "At tick 2, this world has 1 creature." in description_of(desk.page.view))
    desk.keys("Ctrl+D")
    text = desk.dialog(SummaryDialog).text.toPlainText()
    assert text == description_of(desk.page.view)
    assert re.search(r": 1, mostly in the (north|west)\.\nThe map has \d+ by \d+ cells", text)


def test_a_chart_is_said_in_words_and_shown_as_a_table(desk):
    desk.start({"ia": "RandomIA", "count": 3})
    desk.step(2)
    canvas = desk.window.charts.chart.canvas
    desk.until(lambda: "Tick: from 0 to 2." in description_of(canvas))
    canvas.setFocus()
    desk.keys("Return", on=canvas)
    dialog = desk.dialog(SummaryDialog)
    assert "stays at 3." in dialog.text.toPlainText()
    assert cells_of(dialog.findChild(QTableView)) == [["0", "3"], ["1", "3"], ["2", "3"]]


@pytest.mark.parametrize("world", ["moths", "forest", "minos", "boids"])
@pytest.mark.first_case_in_ci
def test_each_chart_has_a_summary_and_a_table(desk, world):
    desk.open((examples() | shipped_labs())[world])
    desk.document.playback.pause()
    desk.step(3)
    choice = desk.window.charts.dataset
    for index in range(choice.count()):
        choice.setCurrentIndex(index)
        desk.window.commands["chart_table"].trigger()
        dialog = desk.dialog(SummaryDialog)
        text = dialog.text.toPlainText()
        assert text and "{" not in text and "nan" not in text.split(), choice.value
        cells_of(dialog.findChild(QTableView))
        dialog.reject()
        desk.flush()

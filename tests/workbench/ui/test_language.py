import re

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QGroupBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QTabBar,
    QWidget,
)

from engine.core.texts.catalog import Catalog
from tests.workbench.desk import cells_of
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.panels.help.about import AboutDialog
from workbench.shell.forms.form import FormWidget
from workbench.shell.ui.language import language

CLUMSY = """
from engine.skeleton import *
class Clumsy(BestioleIA):
    def computeAction(self, world):
        if world.getTick() % 2:
            return 1 / 0
        return BestioleActionNotificationMove(self.bestiole.getBestioleID(), 40, 0)
"""
DIALOGS = ("settings", "add_creatures", "make_contest", "resize", "generate", "edit_ia", "about")


def texts_of(widget):
    yield from (widget.windowTitle(), widget.toolTip(), widget.accessibleName())
    if isinstance(widget, QLabel | QAbstractButton | QAbstractSpinBox | QLineEdit | QProgressBar):
        yield widget.text()
    elif isinstance(widget, QGroupBox):
        yield widget.title()
    elif isinstance(widget, QPlainTextEdit):
        yield from (widget.toPlainText(), widget.placeholderText())
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QAbstractItemView) and hasattr(widget, "show_rows"):
        yield from (cell for row in cells_of(widget) for cell in row)
    elif hasattr(widget, "item"):
        yield from (widget.item(row).text() for row in range(widget.count()))


def every_text(desk, docks=("editor", "code", "log", "console", "inspector", "managers")):
    """Of each panel in turn, the open dialogs and the menus."""
    window, found = desk.window, set()
    for name in docks:
        window.docks.reveal(name)
        desk.flush()
        desk.settle()
        for widget in window.findChildren(QWidget):
            if widget.isVisible() or isinstance(widget.window(), QDialog):
                found.update(texts_of(widget))
    found.update(text for a in window.findChildren(QAction) for text in (a.text(), a.toolTip()))
    found.update(window.charts.chart.canvas.getAxis(side).labelText for side in ("left", "bottom"))
    return found - {"English", "Français", "Deutsch", ""}


def busy_window(desk, path):
    desk.open(path)
    desk.step(3)
    desk.document.selection.set([1])
    for name in DIALOGS:
        desk.menu(name)
    desk.until(lambda: desk.dialog(AboutDialog).layers.model().rowCount())
    desk.until(lambda: len(desk.dialog(AddCreaturesDialog).findChildren(FormWidget)) > 1)
    desk.settle()


@pytest.fixture
def scenario(lab):
    lab.ia("Clumsy", CLUMSY)
    return lab.scenario({"ia": "BasicIA"}, {"ia": "Clumsy", "power": 1234})


@pytest.fixture
def asked_keys(monkeypatch):
    keys, render = set(), Catalog.render

    def noting(catalog, text):
        keys.add(getattr(text, "key", "application.name"))
        return render(catalog, text)

    monkeypatch.setattr(Catalog, "render", noting)
    return keys


@pytest.mark.parametrize(
    ("name", "samples"),
    [
        ("Français", {"&Fichier", "1\u202f234", "Montagne"}),
        pytest.param("Deutsch", {"&Datei", "1.234", "Abbrechen"}, marks=pytest.mark.slow),
    ],
)
def test_a_live_switch_equals_a_fresh_start(desk, scenario, asked_keys, name, samples):
    busy_window(desk, scenario)
    english = every_text(desk)
    desk.switch_language(name)
    desk.settle()
    switched = every_text(desk)
    desk.restart()
    busy_window(desk, scenario)
    fresh = every_text(desk)
    assert switched == fresh
    assert samples - fresh == set()
    assert [text for text in fresh & english if re.search(r"[a-z]{2,} [a-z]{2,}", text)] == []
    assert asked_keys - set(language().bundles[language().code]) == set()


@pytest.mark.parametrize("model", ["minos", "boids"])
@pytest.mark.first_case_in_ci
def test_so_it_does_with_a_plane(desk, asked_keys, model):
    def look():
        desk.open(desk.lab.write("plane.toml", f'model = "{model}"'))
        desk.step(3)
        desk.document.selection.set([1])
        desk.window.charts.dataset.setCurrentIndex(2)
        desk.menu("settings")

    look()
    desk.switch_language("Deutsch")
    switched = every_text(desk, ["controls"])
    desk.restart()
    look()
    assert switched == every_text(desk, ["controls"])
    assert asked_keys - set(language().bundles["de"]) == set()


def test_a_dropped_in_file_adds_a_language(desk, home):
    (home / "i18n").mkdir(parents=True)
    content = "language.name: Español\r\nmenu.file = &Archi\\\r\n   vo\r\n"
    (home / "i18n/NeoNoe_es.properties").write_text(content, "cp1252", newline="")
    desk.switch_language("Español")
    assert [action.text() for action in desk.window.menuBar().actions()[:2]] == [
        "&Archivo",
        "&Edit",
    ]


@pytest.mark.parametrize(("system", "code"), [("de_AT", "de"), ("fr_CA", "fr"), ("ja_JP", "en")])
def test_the_default_is_the_systems_language(monkeypatch, qapp, system, code):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert language().of_system() == code

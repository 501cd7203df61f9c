import html

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
    QStyle,
    QStyleOptionTab,
    QTabBar,
)

from engine.core.folders import examples
from engine.labs.folders import shipped_labs
from tests.engine.sandbox.harness import source
from tests.workbench.desk import LEFT, rewind
from workbench.shell.ui.language import render, tr


def test_a_dock_is_named_once_and_can_be_floated_closed_and_brought_back(desk):
    desk.start({"ia": "BasicIA"})
    dock = desk.window.docks["managers"]
    title = dock.titleBarWidget()
    desk.until(lambda: title.isVisible() and not title.name.isVisible())
    QTest.mouseDClick(title, LEFT)
    desk.until(lambda: dock.isFloating() and title.name.isVisible())
    desk.click(title.floater)
    desk.until(lambda: not dock.isFloating() and not title.name.isVisible())
    desk.click(title.closer)
    assert dock.isHidden()
    desk.walk_menus(tr("menu.view"), tr("menu.panels"), tr("dock.species"))
    assert dock.isVisible()
    for name in ("editor", "code", "controls", "events"):
        desk.window.docks[name].close()
    desk.until(title.name.isVisible)


def open_panels(desk):
    docks = desk.window.docks
    return {name for name in docks.panels if not docks[name].isHidden()}


def test_the_first_screen_leaves_out_an_authors_panels(desk):
    desk.open(examples()["savanna"])
    rewind(desk, 30)
    left, right = {"managers", "editor", "events"}, {"charts", "inspector", "family", "food_web"}
    assert open_panels(desk) == left | right


@pytest.mark.parametrize(("line", "panel"), [("print(1)", "console"), ("1 / 0", "log")])
def test_news_opens_its_panel_once(desk, line, panel):
    desk.lab.ia("Noisy", source("Noisy", line))
    desk.start({"ia": "Noisy"})
    before = open_panels(desk)
    desk.step()
    assert open_panels(desk) - before == {panel} and desk.window.docks.panels[panel].on_top
    desk.window.docks[panel].close()
    desk.step()
    assert open_panels(desk) == before


def test_every_tab_leaves_room_for_an_accent(desk):
    desk.start({"ia": "BasicIA"})
    desk.menu("settings")
    desk.flush()
    bars = desk.shown(QTabBar)
    assert len(bars) >= 4
    for bar in bars:
        for index in filter(bar.isTabVisible, range(bar.count())):
            bar.initStyleOption(tab := QStyleOptionTab(), index)
            text = bar.style().subElementRect(QStyle.SubElement.SE_TabBarTabText, tab, bar)
            assert text.height() >= bar.fontMetrics().height()


def test_the_creature_list_cuts_no_column(desk):
    desk.start({"ia": "BasicIA", "count": 60})
    desk.switch_language("Français")
    table, dock = desk.window.docks.panels["managers"].creatures, desk.window.docks["managers"]
    for width in (250, 300, 345):
        desk.window.resizeDocks([dock], [width], Qt.Orientation.Horizontal)
        desk.flush()
        last = table.columnAt(edge := table.viewport().width() - 1)
        assert last >= 2
        assert table.columnViewportPosition(last) + table.columnWidth(last) == edge + 1


def test_the_status_bar_names_the_tick_that_is_being_played_to(desk):
    desk.start({"ia": "RandomIA"})
    desk.type(desk.page.timeline.tick, 50_000_000)
    QTest.keyClick(desk.page.timeline.tick, Qt.Key.Key_Return)
    figures = desk.window.status.figures
    desk.until(lambda: figures.text().endswith("Going to tick 50,000,000…"))
    desk.document.playback.stop()
    desk.until(lambda: figures.text().endswith("Paused"))


def test_the_family_tree_writes_names_whole_between_its_boxes(desk):
    desk.switch_language("Français")
    herd = {"ia": "BasicIA", "count": 6, "power": 3000}
    desk.start(
        herd, rules={"reproduction": "asexual"}, mutation={"ia_rate": 100, "feature_rate": 0}
    )
    rewind(desk, 40)
    desk.window.docks.reveal("family")
    desk.document.selection.set([1])
    family = desk.window.docks.panels["family"]
    desk.until(lambda: len(family.places) > 1)
    items = family.view.scene().items()
    labels = [i for i in items if isinstance(i, QGraphicsSimpleTextItem) and "→" in i.text()]
    boxes = [i.sceneBoundingRect() for i in items if isinstance(i, QGraphicsRectItem)]
    assert max(len(label.text().splitlines()[0]) for label in labels) > 15
    for label in labels:
        assert label.toolTip().count(html.escape(label.text().splitlines()[0]))
        assert not any(box.intersects(label.sceneBoundingRect()) for box in boxes)


def test_the_console_opens_on_the_ia_that_printed(desk):
    desk.lab.ia("Noisy", source("Noisy", "print('hello')"))
    desk.start({"ia": "BasicIA"}, {"ia": "Noisy"})
    desk.step()
    assert "hello" in desk.window.docks.panels["console"].text.toPlainText()


def test_closing_the_ia_panel_gives_its_width_back(desk):
    desk.start()
    desk.window.resize(1366, 700)
    desk.flush()
    docks, view = desk.window.docks, desk.page.view
    before = view.width()
    docks.reveal("code")
    desk.until(lambda: view.width() < before - 100)
    docks["code"].close()
    desk.until(lambda: view.width() == before)


def test_a_lab_borrows_the_charts_height_only_while_it_is_in_front(desk):
    desk.start({"ia": "RandomIA"})
    desk.flush()
    charts, tabs = desk.window.docks["charts"], desk.window.workspace.tabs
    before = charts.height()
    desk.open(shipped_labs()["selection"])
    desk.until(lambda: charts.height() > before + 50)
    tabs.setCurrentIndex(0)
    desk.until(lambda: charts.height() == before)
    tabs.setCurrentIndex(1)
    desk.until(lambda: charts.height() > before + 50)


@pytest.mark.parametrize("front", [0, 1])
@pytest.mark.first_case_in_ci
def test_a_lab_leaves_no_trace_in_the_next_start(desk, front):
    def layout():
        desk.start({"ia": "RandomIA"})
        desk.flush()
        docks = desk.window.docks
        fronts = {name for name in open_panels(desk) if docks.panels[name].on_top}
        return fronts, docks["managers"].width(), docks["charts"].height()

    layout()
    desk.restart()
    before = layout()
    desk.open(shipped_labs()["selection"])
    desk.flush()
    desk.window.workspace.tabs.setCurrentIndex(front)
    desk.flush()
    desk.restart()
    assert layout() == before


def test_the_log_names_a_mutation_in_the_windows_language(desk):
    desk.switch_language("Français")
    herd = {"ia": "BasicIA", "count": 6, "power": 3000}
    desk.start(
        herd, rules={"reproduction": "asexual"}, mutation={"ia_rate": 100, "feature_rate": 0}
    )
    desk.step(40)
    french = desk.frame.ias[0].plugin.texts_in("fr").values()
    said = [render(event.text) for event in desk.document.events["mutation", ""]]
    assert said and all(text.startswith(tuple(french)) for text in said)

"""The welcome, and the room that a lab gets."""

import pytest
from PySide6.QtWidgets import QDockWidget, QToolBar

from engine.labs.folders import shipped_labs
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.panels.help.gallery import Gallery
from workbench.shell.ui.table import Table


def fronts(desk):
    desk.flush()
    panels = desk.window.docks.panels
    return {name for name, panel in panels.items() if panel.isVisible() and panel.on_top}


@pytest.fixture
def welcome(desk):
    desk.window.docks.reset()  # it was laid out for the offscreen platform's small screen
    desk.window.start([])
    desk.settle()
    return desk.window.welcome


def test_a_start_shows_a_moving_world_and_three_ways_in(desk, welcome):
    desk.until(lambda: desk.document.frame.tick > 3)
    ways = welcome.lab, welcome.explore, welcome.make
    names = [way.accessibleName() for way in ways if way.isVisible()]
    assert names == ["Do a lab", "Explore a world", "Make your own"]
    assert not desk.shown(QDockWidget) + desk.shown(Table) + desk.shown(QToolBar)


@pytest.mark.parametrize(
    ("way", "shown"), [("lab", {"lab", "charts"}), ("explore", {"managers", "tree"})]
)
def test_a_way_in_replaces_the_first_world(desk, welcome, way, shown):
    """The third example is eden, whose tree of life comes over the charts."""
    desk.click(getattr(welcome, way))
    gallery = desk.dialog(Gallery)
    are_labs = {path in shipped_labs().values() for path in gallery.paths}
    assert are_labs == {way == "lab"}
    gallery.tiles.setCurrentRow(2)
    desk.confirm(gallery)
    desk.until(lambda: len(desk.window.workspace.pages) == 1 and not welcome.isVisible())
    assert fronts(desk) >= shown and desk.shown(QToolBar)


def test_giving_up_on_a_new_world_keeps_the_welcome(desk, welcome):
    desk.click(welcome.make)
    desk.dialog(WorldDialog).reject()
    assert fronts(desk) == set() and welcome.isVisible()
    desk.click(welcome.stay)
    assert fronts(desk) >= {"managers", "charts"} and desk.document.name == "Savanna"


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.first_case_in_ci
def test_the_welcome_leaves_the_panels_their_sizes(desk, restart):
    def sizes():
        desk.start({"ia": "RandomIA"})
        desk.until(lambda: len(desk.window.workspace.pages) == 1)
        desk.flush()
        return [desk.window.docks[name].size() for name in ("managers", "charts", "inspector")]

    desk.window.docks.reset()
    desk.flush()
    desk.restart()
    before = sizes()
    desk.restart()
    desk.window.start([])
    desk.settle()
    if restart:
        desk.restart()
    assert sizes() == before


def test_quitting_from_the_welcome_loses_no_panel(desk, welcome):
    desk.restart()
    desk.start({"ia": "RandomIA"})
    assert fronts(desk) == {"managers", "charts", "inspector"} and desk.shown(QToolBar)
    assert not desk.window.welcome.isVisible()


def test_a_lab_takes_the_room_of_empty_panels(desk, welcome):
    desk.open(shipped_labs()["moths"])
    window = desk.window
    assert fronts(desk) == {"lab", "charts"}
    assert window.lab.width() > 390 and window.charts.height() > 0.75 * window.height()
    assert window.charts.width() > 440 and window.lab.page.prediction.hasFocus()
    desk.document.selection.set([1])
    assert fronts(desk) == {"lab", "charts", "inspector"}
    assert window.charts.height() > window.inspector.height()
    desk.document.selection.clear()
    assert fronts(desk) == {"lab", "charts"}

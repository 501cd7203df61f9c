import sys

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from engine.neonoe.edits.commands import SetManager
from tests.support import advance
from tests.workbench.desk import cells_of
from workbench.panels.help.about import AboutDialog
from workbench.shell.art.library import natural_colour
from workbench.shell.ui.language import tr

VAIN = """
from engine.skeleton import *
class Vain(BestioleIA):
    looks = 0
    turns = 0
    def computeAction(self, world):
        self.turns += 1
        dx = self.random.randint(-1, 1) if self.looks + Vain.looks == 0 else 0
        return BestioleActionNotificationMove(self.bestiole.getBestioleID(), dx, 1)
    def toString(self):
        self.looks += 1
        Vain.looks += self.random.randint(1, 9)
        return f"<b>turn {self.turns}</b>"
"""


@pytest.fixture
def vain(lab):
    lab.ia("Vain", VAIN)
    return lab.scenario(
        {"ia": "Vain", "at": [4, 4], "power": 90, "vision": 2}, {"ia": "BasicIA", "at": [0, 0]}
    )


def test_watching_inspecting_and_resetting_keep_the_digest(desk, vain):
    unwatched = advance(desk.lab.open(vain), 6).simulation.digest()
    desk.open(vain)
    desk.drag((4, 4))
    for turn in range(1, 7):
        desk.step()
        assert desk.window.inspector.details["neonoe"].state.toPlainText() == f"<b>turn {turn}</b>"
    assert desk.digest() == unwatched
    desk.keys("Ctrl+R")
    desk.until(lambda: desk.frame.tick == 0)
    desk.window.docks["inspector"].close()
    desk.step(6)
    assert desk.digest() == unwatched


def test_the_inspector_and_the_log_explain_a_refusal(desk, vain):
    desk.open(vain)
    desk.drag((4, 4))
    desk.step(5)
    inspector = desk.window.inspector.details["neonoe"]
    assert desk.window.inspector.title.text() == "Herbivore #1 · Vain"
    assert ["Vision", "2"] in cells_of(inspector.traits)
    desk.click_tab(inspector.tabs, "inspector.sight")
    assert cells_of(inspector.sight.turns)[0][2].endswith(", 9) is off the map")
    assert 0 < inspector.sight.work.value() < 100
    desk.window.docks.reveal("log")
    log = desk.window.docks.panels["log"]
    desk.flush()
    assert cells_of(log.table) == []  # refusals are only listed on request
    desk.pick(log.kind, ("refusal",))
    _, who, why = desk.until(lambda: cells_of(log.table))[0]
    assert (who, why[2:]) == ("Vain #1", ", 9) is off the map")


def test_play_pause_and_speed(desk, vain):
    desk.open(vain)
    desk.keys(*["Ctrl+Up"] * 5, "Space")
    assert desk.document.playback.speed == 0
    desk.until(lambda: desk.document.frame.tick > 20)
    assert desk.window.commands["play"].text() == "Pause"
    desk.keys("Space")
    paused_at = desk.frame.tick
    desk.step()
    assert (desk.frame.tick, desk.document.playback.playing) == (paused_at + 1, False)
    assert desk.window.status.figures.text().endswith("Population 2 · Paused")


def test_zoom_pan_fit_and_follow(desk, vain):
    desk.open(vain)
    view, under_mouse = desk.page.view, desk.spot((2, 6))
    fitted = view.zoom
    desk.wheel(view.viewport(), under_mouse, 2)
    assert view.zoom == pytest.approx(fitted * 1.25**2)
    assert (desk.spot((2, 6)) - under_mouse).manhattanLength() <= 2
    desk.drag((2, 6), (3, 6))
    assert desk.spot((2, 6)).x() - under_mouse.x() == pytest.approx(view.zoom, abs=3)
    desk.keys("Ctrl+0")
    assert view.zoom == fitted
    desk.drag((4, 4))
    desk.keys("Ctrl+F")
    desk.step(2)
    desk.until(lambda: abs(view.to_world(QPointF(view.rect().center())).y() - 6.5) < 0.3)
    desk.step(2)  # to the edge, where the view stops
    desk.until(lambda: 9 <= view.to_world(QPointF(0, view.height())).y() < 9.3)


def test_a_creature_is_drawn_in_its_owners_colour_once_it_has_a_rival(desk, vain):
    desk.open(vain)
    view = desk.page.view
    centre = view.mapFromScene(desk.page.scenery.locate(1))
    assert view.grab().toImage().pixelColor(centre).name() == natural_colour("gazelle")
    desk.document.edit("edit.manager", SetManager("blue"))
    desk.settle()
    assert view.grab().toImage().pixelColor(centre).name() == "#0072b2"


def test_the_theme_is_remembered(desk):
    desk.walk_menus(tr("menu.view"), tr("menu.theme"), tr("theme.dark"))
    desk.restart()
    assert QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 80


def test_about_lists_the_layers_of_a_real_process(desk):
    desk.menu("about")
    rows = desk.until(lambda: cells_of(desk.dialog(AboutDialog).layers))
    assert [state == "Active" for _, state in rows] == [True] * 3 + [sys.platform == "linux"]

"""Animals, land and cues on the real view."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter

from engine.core.folders import examples
from engine.core.settings import schema
from engine.neonoe.scenario.settings import Scenario
from tests.engine.worlds import lively
from tests.support import advance
from workbench.models.neonoe.drawing import colouring
from workbench.models.neonoe.drawing.animals import animals_by_manager
from workbench.shell.drawing.cues import _KINDS, Cues
from workbench.shell.drawing.motion import Motion
from workbench.shell.drawing.spotlight import paint_caption
from workbench.shell.ui.language import render

WESTWARD = """
    from engine.skeleton import BestioleIA

    class Westward(BestioleIA):
        def computeAction(self, world):
            return self.bestiole.moveToward(0, self.bestiole.getPosY())
"""


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def timed(desk):
    clock = desk.page.scenery.clock = Clock()
    clock.now = desk.page.scenery.motion._began + 1000
    return clock


def pixels(desk):
    image = desk.page.view.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].copy()


def colour_at(desk, cell):
    spot = desk.spot(cell)
    return pixels(desk)[spot.y() - 12 : spot.y() + 12, spot.x() - 12 : spot.x() + 12].mean((0, 1))


def test_an_animal_glides_facing_its_way_unless_the_diagram_is_plain(desk):
    desk.lab.ia("Westward", WESTWARD)
    desk.start({"ia": "Westward", "at": [8, 4]}, {"ia": "Westward", "at": [8, 4]})
    clock, scenery = timed(desk), desk.page.scenery
    pixels(desk)
    start = scenery.locate(2)
    assert (start - scenery.locate(1)).manhattanLength() > 0.5  # they share a cell
    desk.step()
    places = []
    for _ in range(4):
        places.append(scenery.locate(2).x())
        clock.now += 0.2
    assert places[0] == start.x() and places[0] > places[1] > places[2] and int(places[3]) == 6
    assert scenery.motion.movers["flipped"].all() and scenery.animal_size > 40
    desk.menu("plain_diagram")
    desk.step()
    assert int(scenery.locate(2).x()) == 4


@pytest.mark.parametrize("x", [25, 375])
def test_a_bubble_stays_whole_at_the_edge_of_the_view(qapp, x):
    def covered(x):
        image = QImage(400, 60, QImage.Format.Format_Alpha8)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            paint_caption(painter, QRectF(image.rect()), QPointF(x, 55), 1, "Heads for the food")
        return np.frombuffer(image.constBits(), np.uint8).sum()

    assert covered(x) == pytest.approx(covered(200), rel=0.02)


def test_a_bubble_names_its_number(desk):
    desk.start({"ia": "RandomIA", "power": 90})
    assert desk.page.scenery.caption(desk.frame.creatures[0])[1] == "Power: 90"


def test_a_kill_shows_and_the_inspector_names_the_killer(desk):
    lion = {"species": "carnivore", "at": [4, 4], "power": 500, "manager": "Lions"}
    document = desk.start({"ia": "RandomIA", "at": [4, 4], "power": 9, "movement": 0}, lion)
    timed(desk), pixels(desk)
    document.selection.set([1])
    desk.step()
    pixels(desk)
    assert "win" in [_KINDS[kind] for kind in desk.page.scenery.cues.live["kind"]]
    assert render(document.inspection.text) == (
        "Herbivore no. 1 (red) died at tick 1, 0 ticks old. "
        "It lost a fight with carnivore no. 2 (Lions)."
    )
    desk.window.docks.reveal("inspector")
    assert desk.window.inspector._empty.text() == render(document.inspection.text)


def test_grass_thins_and_a_drought_turns_it_yellow(desk):
    food = [{"at": [0, y], "length": 4, "vegetation": 0} for y in range(9)]
    drought = {"tick": 1, "until": 9, "set": {"rules.growth_rate": 0}}
    land = {"rows": ["." * 9] * 9, "initial_vegetation": 100, "food": food}
    desk.start(map=land, rules={"growth_rate": 0.01}, events=[drought])
    clock = timed(desk)

    def greenness(cell):
        _, green, red = colour_at(desk, cell)
        return green - red

    lush = greenness((7, 4))
    assert lush > greenness((1, 4)) + 25
    desk.step()
    for _ in range(9):
        clock.now += 0.2
        dry = greenness((7, 4))
    assert dry < lush - 25


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


@pytest.mark.parametrize("model", ["neonoe", "minos"])
def test_a_paused_world_comes_to_rest_and_drawing_changed_nothing(desk, model):
    path = lively(desk.lab) if model == "neonoe" else desk.lab.write("m.toml", 'model = "minos"')
    desk.open(path).selection.set([1])
    desk.step(6)
    view, scenery = desk.page.view, desk.page.scenery
    desk.until(lambda: scenery.animal_size and not scenery.motion.is_gliding(scenery.clock()))
    desk.until(lambda: not any(timer.isActive() for timer in view.findChildren(QTimer)))
    view.viewport().installEventFilter(paints := Paints())
    desk.flush()
    paints.count = 0
    desk.flush()
    assert paints.count == 0
    assert desk.digest() == advance(desk.lab.open(path), 6).simulation.digest()


def test_at_high_speed_stances_hold_and_cues_are_few():
    motion, cues, ids, turns, last = Motion(0.25), Cues(), np.arange(500), 0, None
    for tick in range(120):  # two seconds
        x = np.full(500, 5.0 * (tick % 2))
        motion.head_for(tick * 20, 9 + tick / 60, ids, x, x, ids < 0)
        turns += last is not None and last != motion.movers["flipped"][0]
        last = motion.movers["flipped"][0]
        for kind in _KINDS:
            cues.add(kind, x, x, 9 + tick / 60, motion.period)
    assert 0 < turns <= 7 and 0 < len(cues.live) <= 12


def test_no_two_managers_look_alike_without_their_colours(qapp):
    names = ["Zèbres", *map(str, range(31))]
    managers = [{"name": name, "creatures": [{}]} for name in names]
    managers[5]["animal"] = "wolf"
    cast = animals_by_manager(schema.read({"model": "neonoe", "managers": managers}, Scenario))
    assert cast["Zèbres"][0] == ("zebra", 0) and cast["4"][1] == ("wolf", 0)
    assert len({part for parts in cast.values() for part in parts}) == 32 * 3


def test_the_scale_of_a_variable_is_its_bounds_for_the_whole_run(lab):
    run = lab.open(examples()["selection"])
    for _ in range(2):
        frame = advance(run, 20).simulation.frame(0)
        assert colouring.bounds(frame, "BasicIA.restlessness") == (0, 100)

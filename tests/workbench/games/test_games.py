"""Be the predator and Be a creature, in the window."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from engine.labs.hunting import Hunting
from engine.labs.plan import Deed
from engine.neonoe.scenario.geography import darkness_of
from engine.neonoe.scenario.hunts import Hunt
from engine.network.joining.unseen import UNSEEN
from tests.engine.worlds import gene
from tests.support import advance
from tests.workbench.desk import cells_of
from tests.workbench.games.player import click_prey, open_hunt, play_round
from tests.workbench.lab_editor.author import Author
from tests.workbench.network.test_window import host_here, join_here
from workbench.models.neonoe.events.effects import HuntEffect
from workbench.models.neonoe.games.chase import Chase
from workbench.models.neonoe.games.creature import CreatureWindow
from workbench.models.neonoe.games.hiding_place import HidingPlace
from workbench.models.neonoe.games.predator import PredatorWindow
from workbench.panels.events.dialog import EventDialog

GROUND = {"terrains": {"plain": {"shade": 0.7}}}


def herd(shade, count=5):
    return {"ia": "RulesIA", "count": count, "power": 200, "traits": {"shade": shade}}


def darkness(image):
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return 1 - pixels[..., :3] @ [0.114, 0.587, 0.299] / 255


@pytest.mark.parametrize(("shade", "gap"), [(0.7, 0), (0.3, 0.4)])
def test_only_its_shade_tells_a_prey_from_ground_of_the_terrains_shade(qtbot, lab, shade, gap):
    place = HidingPlace(lab.start(herd(shade), **GROUND).simulation.frame(0), "herbivore")
    with_prey = darkness(picture := place.picture())
    place.prey.clear()
    bare = darkness(picture := place.picture())
    assert bare.mean() == pytest.approx(0.7, abs=0.01) and picture.width() >= 600
    assert abs(with_prey - bare).max() == pytest.approx(gap, abs=0.01)


def test_a_coat_keeps_its_colour_and_a_large_map_gives_a_part(qtbot, lab):
    genes = gene({"colour": "#803010"}, {"colour": "#803010"})
    run = lab.start({"ia": "RulesIA", "count": 500}, genes=genes, map={"width": 200, "height": 150})
    place = HidingPlace(run.simulation.frame(0), "herbivore")
    assert {round(darkness_of(p.colour), 2) for p in place.prey} == {0.73}
    assert QColor(place.prey[0].colour).hue() == QColor("#803010").hue()
    assert (place.cells.width(), place.cells.height()) == (45, 29) and len(place.prey) < 100


def test_prey_that_share_a_cell_are_parted_but_keep_to_their_terrain(qtbot, lab):
    rows = ["." * 20 + "^" * 20] * 25
    run = lab.start(
        herd(0.5, 4) | {"at": [19, 9]}, herd(0.5, 3) | {"at": [5, 5]}, map={"rows": rows}
    )
    centres = [prey.centre for prey in HidingPlace(run.simulation.frame(0), "herbivore").prey]
    assert min(QLineF(*pair).length() for pair in combinations(centres, 2)) > 25
    assert max(centre.x() for centre in centres) < 500


def test_misses_use_up_the_time(qtbot, lab):
    now, frame = [0.0], advance(lab.start(herd(0.3, 1)), 1).simulation.frame(0)
    chase = Chase(frame, Hunting(species="herbivore", seconds=10), lambda: now[0])
    far = chase.place.prey[0].centre + QPointF(30, 0)
    assert [chase.strike(far) for _ in range(3)] == [False] * 3 and chase.seconds_left == 4
    now[0] = 4.0
    assert chase.is_over and chase.as_command().misses == 3


def test_rounds_are_played_listed_undone_and_cut_short_by_escape(desk):
    desk.start(herd(0.2), herd(0.7), **GROUND)
    game = open_hunt(desk, count=4, every=3, seconds=600)
    play_round(desk, game)
    assert desk.frame.tick == 4 and cells_of(game.table) == [["1", "4", "0", "0.2", "0.62"]]
    desk.click(game.start)
    click_prey(desk, game, game.chase.place.prey[0])
    assert game.tally.text() == "Caught: 1 / 4"
    QTest.keyClick(game, Qt.Key.Key_Escape)
    assert [each.caught for each in desk.frame.rounds] == [4, 1] and desk.frame.tick == 4
    assert not desk.shown(PredatorWindow)
    desk.window.charts.choose("rounds")
    assert desk.window.charts.current_plot().curves[0].y[0] == 0.2
    desk.menu("undo")
    assert len(desk.frame.creatures) == 6 and len(desk.frame.rounds) == 1


def test_a_round_is_kept_as_an_event_and_given_to_chance(desk):
    desk.start(herd(0.2))
    game = open_hunt(desk, count=2, seconds=600)
    play_round(desk, game)
    desk.click(game.leave)
    desk.menu("events")
    events = desk.window.docks.panels["events"]
    desk.click(events.keep)
    assert len(desk.frame.settings.events[0].hunt.ids) == 2
    desk.click_row(events.events, 0)
    desk.click(events.change)
    dialog = desk.dialog(EventDialog)
    desk.pick(dialog.findChild(HuntEffect).eye, "chance")
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.events[0].hunt == Hunt(species="herbivore", count=2, eye="chance")


def test_a_hunting_step_is_recorded_and_then_handed_to_the_pupil(desk):
    author = Author(desk).begin()

    def doing():
        game = open_hunt(desk, count=2, every=3, seconds=600)
        for eye in ("person", "person", "chance"):
            play_round(desk, game, eye)
        desk.click(game.leave)

    assert "2 rounds from tick 1, every 3 ticks" in author.record(doing)[1]
    rules = {"species": "rabbit", "count": 2, "every": 3}
    assert author.step.do[:3] == [
        Deed(reset=True),
        Deed(hunt=Hunting(**rules, rounds=2, seconds=600)),
        Deed(hunt=Hunting(**rules, rounds=1, start=7, eye="chance")),
    ]
    assert author.draft.checked(desk.lab.library).plan.steps[0] == author.step
    desk.click(author.form.play)
    game = desk.dialog(PredatorWindow)
    assert not game.form.count.isEnabled() and cells_of(game.table) == []
    for eye in ("person", "stand_in"):
        play_round(desk, game, eye)
    assert not game.start.isEnabled()
    desk.click(game.leave)
    desk.until(lambda: not author.panel.tools.performer.busy)
    assert [each.eye for each in desk.frame.rounds] == ["person", "stand_in", "chance"]
    assert desk.frame.tick == 10


def test_a_creature_is_steered_taken_back_and_starves(desk):
    desk.lab.write("ia_plugins/Idle.toml", 'kind = "rules"')
    me = {"ia": "Idle", "at": [4, 4], "power": 25, "vision": 1, "movement": 2}
    desk.start(me, me | {"at": [8, 8], "power": 900}, rules={"upkeep_rate": 1})
    desk.menu("be_creature")
    assert "First click the creature" in desk.answer()
    desk.drag((4, 4))
    desk.menu("be_creature")
    game = desk.dialog(CreatureWindow)

    def press(*keys):
        for key in keys:
            desk.settle()
            desk.keys(key, on=game)
        return desk.frame.tick, desk.frame.creatures[["x", "y"]][0].tolist()

    assert press("Up", "Shift+Left") == (3, (2, 3))
    assert press("A") == (3, (2, 3)) and "Nobody" in game.alarm.text()
    assert press("Ctrl+Z", "Right") == (3, (5, 3))
    assert press("E")[0] == 4 and "Nothing for it to eat" in game.news.text()
    picture = game.view.grab().toImage()
    cells = (game.view.to_screen.map(QPointF(x, 4.9)).toPoint() for x in (3.5, 4.5, 6.5, 7.5))
    assert [picture.pixelColor(at).name() == UNSEEN.colour for at in cells] == [1, 0, 0, 1]
    end = press(*["Space"] * 8)[0]
    assert "It starved" in game.alarm.text() and end < 12
    desk.keys("Esc", on=game)
    assert len(desk.document.update.chronicle.edits) == 1
    desk.menu("undo")
    assert (desk.frame.tick, len(desk.frame.creatures)) == (end - 1, 2)
    desk.menu("redo")
    assert (desk.frame.tick, len(desk.frame.creatures)) == (end, 1)


def test_a_host_and_a_guest_are_told_why_they_cannot_play(desk):
    desk.start(herd(0.2))
    invitation = host_here(desk)
    desk.menu("be_predator")
    assert "hosted world" in desk.answer()
    join_here(desk, invitation)
    desk.menu("no_games")
    assert "hosted world" in desk.answer()


def test_prey_with_no_shade_get_advice_and_no_empty_columns(desk):
    still = {"ia": "RulesIA", "count": 6}
    desk.start(still, still | {"species": "omnivore"}, species={"omnivore": {"shade": 0.3}})
    game = open_hunt(desk)
    for species, is_bare in (("herbivore", True), ("omnivore", False)):
        desk.pick(game.form.species, species)
        assert game.table.isColumnHidden(3) == ("tick Shade" in game.key.text()) == is_bare

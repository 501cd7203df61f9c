"""Rounds of hunting and steered turns, as commands: what they do, and that they repeat exactly."""

from math import isnan

import pytest
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.undo import edit_undoably, undo_edit
from engine.core.texts.catalog import english
from engine.experiments.sweeps.replaying import can_replay, replay
from engine.neonoe.edits.commands import PlayRound, SetSettings, Steer
from engine.neonoe.records.orders import Order
from engine.neonoe.scenario.hunts import Hunt
from engine.neonoe.views.first_person import own_view
from engine.storage.saves import write_save
from tests.engine.worlds import column, gene, land, measures, puppet, replayed_digest, stage
from tests.support import advance

BLACK = {"plain": {"shade": 1.0}}
WEB = {"species": {"rabbit": {"eats": ["plants"]}, "fox": {"eats": ["rabbit"]}}}


def herd(shade, count=3, **keys):
    return {"ia": "RulesIA", "count": count, "power": 200, "traits": {"shade": shade}, **keys}


def clicked(run, *ids):
    seed = run.simulation.scenarios[0].seed
    return PlayRound(Hunt(species="herbivore", eye="person", ids=list(ids), seed=seed), 30, 2)


def rounds(run):
    return run.simulation.frame(0).rounds


def obituary(run, creature):
    return english().render(run.simulation.inspect(creature, "en").text)


def seen_by(run, creature):
    universe = run.simulation
    return own_view(universe.state, universe.worlds[0], universe.frame(0), creature)


@pytest.mark.parametrize("keys", [{}, WEB], ids=["contest", "food web"])
def test_the_clicked_die_of_predation_and_leave_no_corpse(lab, keys):
    run = advance(lab.start(herd(0.2), herd(0.8), **keys), 1)
    assert "hunt.caught" not in measures(run)
    run.edit(clicked(run, 1, 2, 4))
    assert list(column(run, "x")) == [3, 5, 6] and not land(run).corpse.any()
    columns = [name.column for name in run.simulation.measures(0).names]
    assert columns.count("deaths.predation") == 1
    found = [measures(run)[f"hunt.{name}"] for name in ("caught", "caught_shade", "lived_shade")]
    assert found == [3, 0.4, 0.6] and measures(run)["deaths.predation"] == 3
    assert "You were the predator" in obituary(run, 4)
    assert measures(advance(run, 1))["deaths.predation"] == 0


def test_a_round_undoes_rewinds_replays_and_reopens(lab):
    run = advance(lab.start(herd(0.2), herd(0.8)), 2)
    before = run.simulation.save()
    redo = undo_edit(run, edit_undoably(run, clicked(run, 1, 5)))
    assert run.simulation.save() == before and run.log == []
    undo_edit(run, redo)
    advance(run, 2).edit(PlayRound(Hunt(species="herbivore", count=2)))
    end, results = advance(run, 2).simulation.digest(), rounds(run)
    assert [(r.number, r.eye, r.lived) for r in results] == [(1, "person", 4), (2, "stand_in", 2)]
    assert replayed_digest(run, lab.library) == end
    write_save(path := lab.folder / "hunted.neonoe", run)
    for other in (run, lab.open(path)):
        assert rounds(other) == results
        other.seek(1)
        assert rounds(other) == ()
        assert advance(other, 5).simulation.digest() == end and rounds(other) == results


def test_a_round_undone_later_brings_its_prey_back(lab):
    run = advance(lab.start(herd(0.2)), 1)
    undo = edit_undoably(run, clicked(run, 2))
    undo_edit(advance(run, 3), undo)
    assert list(column(run, "x")) == [1, 2, 3] and rounds(run) == ()
    assert not len(run.simulation.worlds[0].graveyard.rows)


@pytest.mark.parametrize(
    ("eye", "coats", "least", "most"),
    [
        ("stand_in", False, 0.85, 0.94),
        ("stand_in", True, 0.85, 0.94),
        ("chance", False, 0.42, 0.58),
    ],
)
def test_the_stand_in_finds_contrast_ten_times_as_often(lab, eye, coats, least, most):
    """300 of 6,000 are caught. Ten to one makes 91% pale, less the little that they thin out."""
    groups, keys = [herd(0.0, 3000), herd(1.0, 3000)], {}
    if coats:
        groups = [{"ia": "RulesIA", "count": 3000, "genotype": {"g": g}} for g in ("A/A", "a/a")]
        keys = {"genes": gene({"colour": "#ffffff"}, {"colour": "#000000"})}
    hunt = {"species": "herbivore", "count": 300, "eye": eye}
    run = lab.start(*groups, terrains=BLACK, events=[{"tick": 0, "hunt": hunt}], **keys)
    assert measures(run)["deaths.predation"] == 300
    assert least < 1 - rounds(run)[0].caught_shade < most


def test_prey_with_no_shade_and_too_few_prey(lab):
    run = advance(lab.start({"ia": "RulesIA", "count": 4}), 1)
    run.edit(PlayRound(Hunt(species="herbivore", count=9)))
    assert measures(run)["hunt.caught"] == 4 and isnan(measures(run)["hunt.caught_shade"])
    assert "stand-in" in obituary(run, 1)


def test_a_kept_round_takes_the_same_prey_and_another_seed_as_many(lab):
    path = lab.scenario(herd(0.2), herd(0.8))
    run = advance(lab.open(path), 2)
    run.edit(clicked(run, 4, 5))
    ((_, command),), model = run.log, model_named("neonoe")
    other = advance(lab.open(path, seed=99), 2)
    assert can_replay(model, command)
    replay(other.simulation, command)
    assert [(r.eye, r.caught) for r in rounds(other)] == [("stand_in", 2)]
    settings = run.simulation.frame(0).settings
    run.edit(SetSettings.between(settings, replace(settings, events=model.as_events(command))))
    run.reset()
    assert list(column(advance(run, 2), "x")) == [1, 2, 3, 6]


def test_what_is_refused_changes_nothing(lab):
    run = lab.start(herd(0.2))
    wrong = PlayRound(Hunt(species="moth")), Steer(Order(99, "eat"))
    for commands in ((clicked(run, 1), Steer(Order(1, "eat"))), wrong):
        before = run.simulation.digest()
        for command in commands:
            with pytest.raises(InputError):
                run.edit(command)
        assert run.simulation.digest() == before
        run.step()
    with pytest.raises(InputError, match=r"events\[1\].hunt.species"):
        lab.start(herd(0.2), events=[{"tick": 1, "hunt": {"species": "moth"}}])


def test_an_order_replaces_one_proposal_and_is_saved_while_it_waits(lab):
    run = advance(stage(lab, puppet((4, 4), ["rest"], ["move", 1, 0], ["move", 1, 0])), 1)
    idle = run.simulation.digest()
    undo = edit_undoably(run, Steer(Order(1, "move", 0, -1)))
    assert run.simulation.digest() != idle
    redo = undo_edit(run, undo)
    assert run.simulation.digest() == idle and run.log == []
    undo_edit(run, redo)
    write_save(path := lab.folder / "steered.neonoe", run)
    for each in (run, lab.open(path)):
        assert column(advance(each, 2), "x", "y") == {1: (5, 3)}
    run.edit(Steer(Order(1, "move", 9, 0)))
    assert column(advance(run, 1), "x", "y") == {1: (5, 3)} and seen_by(run, 1).last_turn.refused
    assert replayed_digest(run, lab.library) == run.simulation.digest()


def test_a_creature_sees_neither_the_far_nor_the_camouflaged(lab):
    hidden = {"camouflage": {"plain": 100}}
    run = stage(
        lab,
        puppet((4, 4), vision=2, genotype={"g": "a/a"}),
        puppet((5, 5), genotype={"g": "A/A"}),  # kin
        puppet((6, 2), manager="blue", genotype={"g": "a/a"}),
        puppet((7, 4), manager="blue", genotype={"g": "a/a"}),
        puppet((4, 4), manager="blue", genotype={"g": "A/A"}),
        genes=gene(hidden),
    )
    view = seen_by(advance(run, 1), 1)
    assert view.frame.creatures["id"].tolist() == [1, 2, 3] and view.target == 0


def test_a_steered_hunter_catches_the_prey_beside_it(lab):
    fox, rabbit = puppet((4, 4), species="fox"), puppet((5, 5), species="rabbit")
    run = advance(stage(lab, fox, puppet((4, 4), species="fox"), rabbit, **WEB), 1)
    assert (seen_by(run, 1).target, seen_by(run, 3).target) == (3, 0)
    run.edit(Steer(Order(1, "attack", target=3)))
    assert measures(advance(run, 1))["deaths.predation"] == 1
    assert "eaten by fox no. 1" in english().render(seen_by(run, 3).text)

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace

from engine.core.folders import examples
from engine.core.models import model_named
from engine.core.run.history import MEAN
from engine.core.texts.catalog import english
from engine.experiments import intervals
from engine.experiments.batches import runner
from engine.experiments.batches.runner import Workers
from engine.experiments.sweeps.repetition import USUAL_TICKS, Repetition
from engine.neonoe.edits import commands
from engine.neonoe.scenario.settings import CreatureGroup
from tests.support import advance

HERD = {"ia": "RulesIA", "species": "herbivore", "count": 20, "power": 500}


@pytest.fixture
def quick(monkeypatch):
    """A thread stands in for the processes, which take seconds to start."""
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))


def played(lab, run, count=3):
    repetition = Repetition(run, lab.library, count)
    results = list(repetition.play(Workers()))
    assert [outcome.failure for outcome, _ in results] == [None] * count
    return sorted((each for _, each in results), key=lambda each: each.seed)


def column(series, name):
    return series.values[:, MEAN, [each.column for each in series.names].index(name)].tolist()


def is_alike(one, other):
    return one.names == other.names and np.array_equal(one.values, other.values, equal_nan=True)


@pytest.mark.parametrize("example", ["minos", "boids", "brains", "archipelago"])
def test_the_first_seed_is_the_run_itself_and_the_others_differ(lab, quick, example):
    run = advance(lab.open(examples()[example]), 6)
    own, other = played(lab, run, 2)
    assert len(own.worlds) == len(run.histories)
    for world, history in enumerate(run.histories):
        assert is_alike(own.worlds[world], history.series())
    assert not is_alike(other.worlds[0], own.worlds[0])


@pytest.mark.parametrize("seeds", [[-5, -4], [-1, 0], [2**63 - 1, -(2**63)]])
def test_any_seed_is_repeated_as_itself(lab, quick, seeds):
    run = advance(lab.open(examples()["minos"], seeds[0]), 3)
    found = {replicate.seed: replicate for replicate in played(lab, run, 2)}
    assert found.keys() == set(seeds)
    assert is_alike(found[seeds[0]].worlds[0], run.histories[0].series())


def test_settings_changed_by_hand_change_on_every_seed(lab, quick):
    run = advance(lab.open(lab.write("m.toml", 'model = "minos"')), 3)
    untouched = played(lab, advance(run.branch(), 3))
    settings = run.simulation.frame(0).settings
    run.edit(
        model_named("minos").revision(
            settings, replace(settings, food=replace(settings.food, per_mino=9))
        )
    )
    edited = played(lab, advance(run, 3))
    assert is_alike(edited[0].worlds[0], run.whole_series(0))
    for before, after in zip(untouched, edited, strict=True):
        assert is_alike(before.worlds[0].until(2), after.worlds[0].until(2))
        assert column(before.worlds[0], "food")[-1] < column(after.worlds[0], "food")[-1]


def test_events_and_edits_of_creatures_come_in_their_order(lab, quick):
    events = [{"tick": 1, "remove": {"percent": 50}}]
    run = advance(lab.start(HERD, events=events, disease={"transmission": 0}), 2)
    run.edit(commands.SetManager("blue"))
    run.edit(commands.AddCreatures("blue", [CreatureGroup(**HERD | {"count": 4})]))
    ids = run.simulation.frame(0).creatures["id"].tolist()
    run.edit(commands.RemoveCreatures(ids[:7]))
    run.edit(commands.Infect(ids[7:9]))
    replicates = played(lab, advance(run, 1))
    assert is_alike(replicates[0].worlds[0], run.whole_series(0))
    for replicate in replicates:
        (series,) = replicate.worlds
        assert column(series, "manager.red") == [20, 10, 3, 3]
        assert column(series, "manager.blue")[2:] == [4, 4]
        assert column(series, "health.infected") == [0, 0, 2, 2]


def test_an_edit_of_one_creature_is_left_out_and_named(lab):
    run = advance(lab.start(HERD), 2)
    run.edit(commands.Reconfigure([1], lab.library.find("RulesIA"), power=9))
    (mark,) = Repetition(run, lab.library).left_out
    assert (mark.start, mark.label.key) == (2, "mark.ia")


def test_a_seed_that_refuses_an_edit_fails_and_says_which(lab, quick):
    run = advance(lab.start(HERD), 2)
    run.log.append((2, commands.RemoveManager("nobody")))
    ((outcome, replicate),) = Repetition(run, lab.library, 1).play(Workers())
    assert replicate is None
    assert "at tick 2” could not be repeated" in english().render(outcome.failure)


def test_an_ia_is_repeated_as_the_run_took_it(lab, quick):
    lab.write("ia_plugins/Still.toml", 'kind = "rules"\n[[rules]]\ndo = "wander"')
    run = advance(lab.start(HERD | {"ia": "Still"}), 2)
    lab.write("ia_plugins/Still.toml", "broken since")
    assert is_alike(played(lab, run, 1)[0].worlds[0], run.whole_series(0))


def test_a_world_that_has_not_run_gets_a_length_and_an_ended_one_still_counts(lab, quick):
    run = lab.start(HERD, arena={"tick_limit": 3}, type="arena")
    (series,) = (replicate := played(lab, run, 1)[0]).worlds
    assert replicate.ended_early and series.ticks[-1] == USUAL_TICKS
    assert column(series, "manager.red")[-1] == 20
    late = lab.start(HERD, events=[{"tick": 800, "remove": {"percent": 50}}])
    assert Repetition(late, lab.library).ticks == 1600


def test_intervals_of_many_ticks_at_once_leave_out_missing_values():
    rows = np.array([[1, 1, np.nan, np.nan], [2, 5, 7, np.nan], [6, np.nan, np.nan, np.nan]])
    expected = [intervals.of_mean(values) for values in ([1, 2, 6], [1, 5], [7], [])]
    np.testing.assert_allclose(np.transpose(intervals.of_means(rows)), expected)


@pytest.mark.slow
def test_twenty_seeds_of_200_creatures_for_2000_ticks_take_under_a_minute(lab):
    land = {"width": 40, "height": 40}
    rules = {"upkeep_rate": 0, "reproduction": "none"}
    run = advance(lab.start(HERD | {"count": 200}, map=land, rules=rules), 2000)
    started = time.monotonic()
    replicates = played(lab, run, 20)
    print(f"20 seeds in {(seconds := time.monotonic() - started):.1f} s")
    assert {column(each.worlds[0], "manager.red")[-1] for each in replicates} == {200}
    assert seconds < 60

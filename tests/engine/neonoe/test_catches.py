"""Mark and recapture: the edits, the event, and the estimate against the truth."""

from math import comb, inf, isnan

import numpy as np
import pytest
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.undo import edit_undoably, undo_edit
from engine.core.settings import schema
from engine.neonoe.edits.catching import play_catch
from engine.neonoe.edits.commands import MakeCatch, RemoveCreatures, RestoreMarks, SetSettings
from engine.neonoe.records.catches import MAX_CATCHES, CatchRecord, Study, interval_of
from engine.neonoe.scenario.geography import Region
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import Catch, Scenario
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import CREATURES
from engine.storage.saves import write_save
from tests.support import advance

HERD = {"ia": "RulesIA", "count": 100, "power": 900}
WEST = {"West": {"from": [0, 0], "to": [2, 8]}}


def catch(run, count, **keys):
    return edit_undoably(run, MakeCatch(Catch(count=count, **keys)))


def found(run):
    frame = run.simulation.frame(0)
    return frame.creatures["id"][frame.creatures["marked"] > 0].tolist(), frame.study


def figures(run):
    names, values, _ = run.simulation.measures(0)
    return {n.subject: v for n, v in zip(names, values, strict=True) if n.group == "catch"}


def studied(seed, population, marked, caught):
    scenario = schema.read({"model": "neonoe", "seed": seed, "map": {"rows": ["."]}}, Scenario)
    world = World(scenario, build_land(scenario))
    world.set_creatures(CREATURES.blank(population))
    play_catch(world, Catch(count=marked, mark=True), 1)
    play_catch(world, Catch(count=caught), 1)
    return world.study.catches[-1]


def test_the_estimate_is_the_population_and_its_interval_holds_it_95_times_in_100():
    """Within 3% for the median estimate, and 2.5 points (2.5 standard errors) for the share."""
    catches = [studied(seed, 1000, 200, 150) for seed in range(500)]
    assert np.median([each.estimate for each in catches]) == pytest.approx(1000, rel=0.03)
    covered = [each.interval[0] <= 1000 <= each.interval[1] for each in catches]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize(("marked", "caught"), [(10, 10), (20, 30), (60, 40)])
def test_the_interval_holds_with_few_recaptures_or_none(marked, caught):
    """Exactly, for each population. Recaptures are whole numbers, so the share swings about."""

    def coverage(size):
        ways = (
            comb(marked, r) * comb(size - marked, caught - r)
            for r in range(min(marked, caught) + 1)
            if interval_of(marked, caught, r)[0] <= size <= interval_of(marked, caught, r)[1]
        )
        return sum(ways) / comb(size, caught)

    shares = list(map(coverage, range(100, 2000, 25)))
    assert min(shares) > 0.9 and np.mean(shares) > 0.95


def test_the_extreme_catches():
    none = CatchRecord(1, None, False, 20, 20, 0, 500)
    assert isnan(none.estimate) and 100 < none.interval[0] < 200 and none.interval[1] == inf
    assert interval_of(50, 50, 50) == (50, 50)
    assert interval_of(2, 2, 2) == (2, 6)  # both again: 1 chance in 15 among 6, in 21 among 7


def test_a_catch_keeps_to_its_species_and_place(lab):
    run = advance(lab.start(HERD, HERD | {"species": "omnivore"}, regions=WEST), 1)
    assert figures(run) == {}
    catch(run, 500, mark=True, species="omnivore", region="west")
    rows = run.simulation.frame(0).creatures
    assert np.array_equal(rows["marked"], (rows["species"] == 2) & (rows["x"] <= 2))
    catch(run, 500, species="omnivore", area=Region(start=(3, 8), end=(8, 0)))
    catch(run, 500, species="omnivore")
    catch(run, 500, species="herbivore")
    west = int(rows["marked"].sum())
    counts = [(c.marked, c.caught, c.recaptured, c.living) for c in found(run)[1].catches]
    assert counts == [
        (0, west, 0, 100), (west, 100 - west, 0, 100), (west, 100, west, 100), (0, 100, 0, 100),
    ]  # fmt: skip


def test_the_dead_still_count_as_marked_until_the_marks_are_removed(lab):
    run = advance(lab.start(HERD), 1)
    catch(run, 40, mark=True)
    run.edit(RemoveCreatures(found(run)[0][:20]))
    catch(run, 80)
    assert (figures(run)["marked"], figures(run)["estimate"]) == (20, 160)
    catch(run, 0, clear=True)
    catch(run, 10)
    assert found(run)[0] == [] and found(run)[1].catches[-1].marked == 0


def test_undo_saves_rewind_and_branches_keep_the_catches(lab):
    run = advance(lab.start(HERD), 2)
    catch(run, 30, mark=True)
    first, digest = found(advance(run, 2)), run.simulation.digest()
    undo = catch(run, 30)
    assert run.simulation.digest() == digest and found(run) != first
    undo_edit(run, undo)
    assert found(run) == first and len(run.log) == 1
    undo = catch(run, 30, mark=True, clear=True)
    last = found(run)
    undo_edit(run, undo_edit(run, undo))
    assert found(run) == last != first
    write_save(path := lab.folder / "study.neonoe", advance(run, 1))
    for other in (run, lab.open(path), lab.enter_context(run.branch())):
        assert found(other) == last
        other.seek(1)
        assert found(other) == ([], Study())
        assert found(advance(other, 2)) == first and found(advance(other, 1)) == last


def test_a_kept_catch_takes_the_same_creatures(lab):
    run = advance(lab.start(HERD), 2)
    catch(run, 30, mark=True)
    catch(run, 30)
    by_hand = found(run)
    events = [event for _, edit in run.log for event in model_named("neonoe").as_events(edit)]
    run.edit(
        SetSettings.between(
            run.simulation.frame(0).settings,
            replace(run.simulation.frame(0).settings, events=events),
        )
    )
    run.reset()
    assert figures(run)["marked"] == 0 and found(advance(run, 2)) == by_hand


def test_a_catch_at_the_start_becomes_an_event(lab):
    run = lab.start(HERD)
    catch(run, 30, mark=True)
    first, undo = found(run), catch(run, 30)
    assert len(first[0]) == 30 and len(run.simulation.scenarios[0].events) == 2
    undo_edit(run, undo)
    write_save(path := lab.folder / "start.neonoe", run)
    assert found(lab.open(path)) == first


def test_only_the_last_catches_are_kept(lab):
    run = advance(lab.start(HERD, events=[{"tick": 0, "every": 1, "catch": {}}]), MAX_CATCHES + 4)
    study = found(run)[1]
    assert (study.catches[0].tick, study.made) == (5, MAX_CATCHES + 5)


def test_bad_catches_are_refused(lab):
    with pytest.raises(InputError) as refusal:
        lab.start(HERD, events=[{"tick": 1, "catch": {"region": "East"}}])
    assert refusal.value.place == "events[1].catch.region"
    run = advance(lab.start(HERD), 1)
    impossible = Study((CatchRecord(1, None, False, 5, 5, 6, 9),))
    bad = MakeCatch(Catch(species="carnivore")), MakeCatch(Catch(region="East", clear=True))
    for command in (*bad, RestoreMarks(b"", impossible), RestoreMarks(b"1", Study())):
        with pytest.raises(InputError):
            run.edit(command)
    assert found(run) == ([], Study()) and not run.log

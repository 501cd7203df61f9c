"""A past that no replay would find is never replayed, and a replaced future is kept."""

import zipfile
import zlib

import pytest

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run import checkpoints
from engine.core.run.undo import edit_undoably, undo_edit
from engine.experiments import load, parallel_env
from engine.neonoe.edits import commands as do
from engine.storage.saves import write_save
from tests.engine.worlds import cells, lively
from tests.support import ROOT, advance, creatures, neonoe

RELEASE_2 = ROOT / "tests/fixtures/release2"
STROKE = do.Paint(cells(0), "corpse", 9)


@pytest.fixture
def checkpoint_each_tick(monkeypatch):
    monkeypatch.setattr(checkpoints, "_LEAST_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "_SHARE", 1000)


def reopened(lab, run):
    write_save(path := lab.folder / "again.neonoe", run)
    return lab.open(path)


def digest_at(run, tick):
    run.seek(tick)
    return run.simulation.digest()


def test_an_old_save_shows_only_the_states_that_it_holds(lab):
    run = lab.open(RELEASE_2 / "rewound.neonoe")
    assert (run.simulation.tick, run.seal.reason, run.seal.ticks) == (20, "edition", [20, 40])
    for tick in (0, 19, 21, 39):
        with pytest.raises(InputError, match="Up to tick 40, this run cannot be replayed"):
            run.seek(tick)
    assert run.simulation.tick == 20


@pytest.mark.parametrize("file", ["rewound", "hosted", "episode", "../format2/minos"])
def test_it_plays_on_and_that_part_rewinds_here_in_a_branch_and_in_a_save(lab, file):
    run = lab.open(RELEASE_2 / f"{file}.neonoe")
    end, held = run.horizon, run.seal.ticks
    digests = {tick: digest_at(run, tick) for tick in (*held, end + 3, end + 6)}
    for each in (lab.enter_context(run.branch()), reopened(lab, run), run):
        assert {tick: digest_at(each, tick) for tick in reversed(digests)} == digests
        assert (each.seal.ticks, each.horizon) == (held, end + 6)


def test_playing_from_a_sealed_state_keeps_what_came_after(lab):
    run = lab.open(RELEASE_2 / "rewound.neonoe")
    end = digest_at(run, 40)
    run.seek(20)
    later = advance(run, 3).simulation.digest()
    assert (run.horizon, run.seal.ticks, [tick for tick, _ in run.log]) == (23, [20], [15, 18])
    assert digest_at(run, 20) != later == digest_at(run, 23)
    former = lab.enter_context(run.revive_replaced())
    assert (former.simulation.digest(), former.seal.ticks, run.replaced) == (end, [20, 40], [])


def test_a_reset_starts_a_run_with_no_seal_and_keeps_the_sealed_one(lab):
    run = lab.open(RELEASE_2 / "rewound.neonoe")
    run.reset()
    first = advance(run, 2).simulation.digest()
    assert (run.seal, digest_at(run, 0) != first, digest_at(run, 2)) == (None, True, first)
    assert lab.enter_context(run.revive_replaced()).seal.ticks == [20, 40]


def test_a_later_edition_shows_the_checkpoints_of_a_save(lab, monkeypatch, checkpoint_each_tick):
    run = lab.open(lively(lab))
    run.keeps_checkpoints = True
    lived = {tick: creatures(advance(run, 1)) for tick in range(1, 41)}
    write_save(path := lab.folder / "run.neonoe", run)
    assert len(lab.open(path).checkpoints.all) == checkpoints.SAVED_COUNT
    monkeypatch.setattr(model_named("neonoe"), "edition", 99)
    later = lab.open(path)
    assert len(later.seal.ticks) == checkpoints.SAVED_COUNT + 1
    for tick in later.seal.ticks:
        later.seek(tick)
        assert creatures(later) == lived[tick]
    assert reopened(lab, later).seal.ticks == later.seal.ticks


def test_the_first_rewind_of_a_save_starts_from_a_checkpoint(lab, checkpoint_each_tick):
    with load(lively(lab), plugins=[lab.folder]) as world:
        digest = world.step(30).digest()
        world.step(10).save(lab.folder / "run.neonoe")
    run, steps = lab.open(lab.folder / "run.neonoe"), []
    step = run.simulation.step
    run.simulation.step = lambda: steps.append(step())
    assert digest_at(run, 30) == digest and len(steps) < 5


def test_a_save_made_by_the_command_has_checkpoints(lab):
    neonoe("run", "savanna", "--ticks", 200, "--save", path := lab.folder / "run.neonoe")
    assert lab.open(path).checkpoints.all


def test_checkpoints_in_a_save_stay_within_their_size(lab, monkeypatch, checkpoint_each_tick):
    monkeypatch.setattr("engine.storage.saves.SAVED_BYTES", 200_000)
    run = lab.open(lively(lab))
    run.keeps_checkpoints = True
    kept = reopened(lab, advance(run, 30)).checkpoints.all
    assert 0 < sum(len(each.packed) for each in kept) <= 200_000 and len(kept) < 16


@pytest.mark.parametrize("content", [b"nonsense", zlib.compress(b"\x80")])
def test_a_damaged_checkpoint_is_told_and_loses_nothing(lab, checkpoint_each_tick, content):
    run = lab.open(lively(lab))
    run.keeps_checkpoints = True
    second, end = digest_at(run, 2), digest_at(run, 3)
    write_save(lab.folder / "run.neonoe", run)
    with (
        zipfile.ZipFile(lab.folder / "run.neonoe") as whole,
        zipfile.ZipFile(lab.folder / "bad.neonoe", "w") as bad,
    ):
        for name in whole.namelist():
            bad.writestr(name, content if name == "checkpoints/2.zlib" else whole.read(name))
    run = lab.open(lab.folder / "bad.neonoe")
    with pytest.raises(InputError, match="damaged"):
        run.seek(2)
    assert (run.simulation.digest(), digest_at(run, 2)) == (end, second)


def test_the_past_of_an_episode_is_sealed(lab):
    env = parallel_env("duel", "West")
    env.reset(seed=1)
    for _ in range(5):
        env.step(dict.fromkeys(env.agents, 3))
    env.experiment.save(path := lab.folder / "episode.neonoe")
    env.close()
    run = lab.open(path)
    assert (run.seal.reason, run.seal.tick) == ("agent", 5)
    with pytest.raises(InputError, match="learning program"):
        run.seek(0)


def test_the_past_of_a_served_world_is_sealed(lab, commands):
    path = lab.folder / "served.neonoe"
    file = lab.scenario({"ia": "RulesIA"})
    assert commands.serve(file, "--rate", 0, "--ticks", 5, "--save", path).wait() == 0
    seal = lab.open(path).seal
    assert (seal.reason, seal.tick) == ("hosted", 5)


@pytest.mark.parametrize("tick", [0, 4])
def test_an_edit_after_a_rewind_keeps_the_future_that_it_replaces(lab, tick):
    run = advance(lab.open(lively(lab)), 6)
    run.edit(STROKE)
    digests = {each: digest_at(run, each) for each in (10, 7, 2)}
    run.seek(tick)
    run.edit(do.RemoveCreatures([1, 2]))
    assert (run.horizon, [each.tick for each in run.replaced]) == (tick, [tick])
    former = lab.enter_context(run.revive_replaced())
    assert {each: digest_at(former, each) for each in digests} == digests


def test_undoing_that_edit_puts_the_future_back_in_its_place(lab):
    run = advance(lab.open(lively(lab)), 10)
    end = run.simulation.digest()
    run.seek(4)
    undo_edit(run, edit_undoably(run, STROKE))
    assert (run.replaced, run.horizon, digest_at(run, 10)) == ([], 10, end)


def test_of_too_many_replaced_futures_the_longest_stays(lab):
    run = advance(lab.start({"ia": "RulesIA"}), 50)
    for _ in range(20):
        run.seek(1)
        run.edit(STROKE)
        advance(run, 2)
    assert [each.length for each in run.replaced] == [49, *[2] * 7]

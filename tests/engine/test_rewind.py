import os

import numpy as np
import pytest
from msgspec.structs import replace

from engine.core.edits.revisions import Revision
from engine.core.run import checkpoints
from engine.core.run.undo import edit_undoably, undo_edit
from engine.neonoe.edits import commands as do
from engine.neonoe.records import pedigree
from engine.neonoe.scenario.settings import CreatureGroup
from engine.plane.scenario import Revise
from engine.storage.saves import write_save
from tests.engine.worlds import NOMAD, cells, column, lively
from tests.support import advance


def edits_of(lab, run):
    settings = run.simulation.frame(0).settings
    if settings.model == "boids":
        return [
            Revise(Revision.between(settings, replace(settings, walls=[(9, 9, 200, x)])))
            for x in (50, 250, 100)
        ]
    if settings.model == "minos":
        return [
            Revise(
                Revision.between(settings, replace(settings, food=replace(settings.food, value=v)))
            )
            for v in (5.0, 60.0, 9.0)
        ]
    old = lab.library.find("Nomad")
    lab.ia("Nomad", NOMAD.replace("drift % 3 - 1", "0"))
    return [
        do.Paint(cells(*range(60)), "terrain", 2),
        do.Several(
            [do.RemoveCreatures(list(range(60))), do.AddCreatures("red", [CreatureGroup(count=3)])]
        ),
        do.ReloadIA(old.reference, lab.library.find("Nomad")),
    ]


def played(lab, example):
    """To tick 40, with edits at 10, 25 and 40; and its digest at each tick."""
    run, digests = lab.open(example or lively(lab)), []
    run.keeps_checkpoints, edits = True, dict(zip((10, 25, 40), edits_of(lab, run), strict=True))
    for tick in range(41):
        if tick in edits:
            run.edit(edits[tick])
        digests.append(run.simulation.digest())
        advance(run, tick < 40)
    return run, digests


@pytest.mark.parametrize("example", [None, "minos-evolution", "boids"])
@pytest.mark.parametrize("often", [False, True], ids=["from the start", "from checkpoints"])
def test_any_tick_is_reached_again_through_the_edits(lab, monkeypatch, example, often):
    monkeypatch.setattr(checkpoints, "_LEAST_SECONDS", 0 if often else 1000)
    monkeypatch.setattr(checkpoints, "_SHARE", 1000)
    monkeypatch.setattr(checkpoints, "MAX_COUNT", 5)
    run, digests = played(lab, example)
    history = run.histories[0].series()
    assert len(run.checkpoints.all) == 5 * often
    for tick in (25, 0, 33, 10, 40, 9):
        run.seek(tick)
        assert (run.simulation.digest(), run.horizon, run.histories[0].series().ticks[-1]) == (
            digests[tick],
            40,
            tick,
        )
    assert advance(run, 31).simulation.digest() == digests[40]
    assert [tick for tick, _ in run.log] == [10, 25, 40]
    again = run.histories[0].series()
    assert np.array_equal(again.values[..., : len(history.names)], history.values, equal_nan=True)


def test_a_save_rewinds_to_before_it_was_written(lab, tmp_path):
    run, digests = played(lab, None)
    write_save(tmp_path / "run.neonoe", run)
    (lab.folder / "ia_plugins/Nomad.py").unlink()
    saved = lab.open(tmp_path / "run.neonoe")
    saved.seek(12)
    assert [saved.simulation.digest(), advance(saved, 28).simulation.digest()] == [
        digests[12],
        digests[40],
    ]


def test_an_edit_replaces_the_future_and_a_branch_leaves_it(lab):
    run, digests = played(lab, None)
    run.seek(20)
    branch = lab.enter_context(run.branch())
    branch.edit(do.RemoveCreatures(list(column(branch, "x"))[:5]))
    assert (
        advance(branch, 20).simulation.digest()
        != digests[40]
        == advance(run, 20).simulation.digest()
    )
    branch.seek(15)
    assert branch.simulation.digest() == digests[15]
    run.seek(20)
    run.edit(do.Paint(cells(0), "corpse", 9))
    assert (run.horizon, [tick for tick, _ in advance(run, 25).log]) == (20, [10, 20])
    changed = run.simulation.digest()
    run.seek(0)
    run.seek(45)
    assert run.simulation.digest() == changed


def test_checkpoints_stay_bounded_and_spread(monkeypatch):
    monkeypatch.setattr(checkpoints, "MAX_BYTES", 50_000)
    kept = checkpoints.Checkpoints()
    for tick in range(1, 3001):
        kept.take(tick, 0, lambda: os.urandom(1000))
    ticks = [0, *(checkpoint.tick for checkpoint in kept.all)]
    assert (len(ticks), ticks[-1]) == (50, 3000) and np.diff(ticks).max() < 200


def test_a_family_follows_the_births_and_stays_bounded(lab, monkeypatch):
    run, parents = lab.open(lively(lab)), {}
    universe = run.simulation
    for _ in range(60):
        parents |= column(advance(run, 1), "parent", "other_parent")
    youngest = max(column(run, "x"))
    line = [youngest]
    while parents[line[-1]][0]:
        line.append(parents[line[-1]][0])
    family = universe.state.pedigree.family(universe.state.living, line[1])
    assert len(line) > 3 and universe.state.pedigree.lineages(np.array(line)).tolist() == [
        line[-1]
    ] * len(line)
    assert family.children[line[1]] == [child for child, pair in parents.items() if line[1] in pair]
    assert all(kin.parents == parents[member] for member, kin in family.records.items())
    assert {
        m.creature
        for member, kin in universe.state.pedigree.records.items()
        for m in kin.mutations
        if m.creature != member
    } == set()
    assert any(kin.mutations for kin in family.records.values()) and youngest in family.alive
    monkeypatch.setattr(pedigree, "MAX_DEAD", 20)
    assert (
        len(advance(run, 200).simulation.state.pedigree.records)
        <= 25 + 80
        < universe.state.next_id / 3
    )


@pytest.mark.parametrize("example", [None, "minos-evolution", "boids"])
def test_edits_undone_on_their_tick_do_not_pile_up_and_the_log_still_replays(lab, example):
    run, sizes = advance(lab.open(example or lively(lab)), 5), []
    edits = edits_of(lab, run)[:2] + ([] if example else [do.SetManager("green")])
    steps = [edit_undoably(run, edit) for edit in edits]
    for _ in range(6):
        steps = [undo_edit(run, step) for step in reversed(steps)]
        sizes.append(len(run.log))
    assert sizes[2:4] == sizes[4:] and (not example or sizes[:2] == [0, 2])
    end = advance(run, 5).simulation.digest()
    run.seek(0)
    assert advance(run, 10).simulation.digest() == end


def test_a_rewound_save_keeps_an_end_that_no_replay_would_find(lab, tmp_path):
    run = advance(lab.open(lively(lab)), 10)
    run.simulation.apply(do.Paint(cells(0), "corpse", 500))  # unlogged, like a player's turn
    end = advance(run, 2).simulation.digest()
    run.seek(0)
    write_save(tmp_path / "run.neonoe", run)
    saved = lab.open(tmp_path / "run.neonoe")
    assert (saved.simulation.tick, saved.seek(12), saved.simulation.digest()) == (0, True, end)

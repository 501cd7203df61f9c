"""Every command, at tick 0 and in mid-run."""

import shutil
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.texts.catalog import english
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.geography import FoodPatch, Map, Terrain
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.tables.land import LAND_KINDS
from engine.storage.saves import write_save
from engine.storage.toml_files import write_scenario
from tests.engine.worlds import (
    NOMAD,
    PUPPET,
    cells,
    column,
    land,
    layers,
    lively,
    puppet,
    replayed_digest,
    stage,
)  # fmt: skip
from tests.support import advance, creatures

ONE_ROW = {n: zlib.compress(np.zeros(2, kind)) for n, kind in LAND_KINDS.items()}  # of two cells


def settings_with(run, **changes):
    """Each change is a table's new keys."""
    now = run.simulation.frame(0).settings
    terrains = now.terrains | {
        name: replace(now.terrains.get(name, Terrain()), **keys)
        for name, keys in changes.pop("terrains", {}).items()
    }
    tables = {name: replace(getattr(now, name), **keys) for name, keys in changes.items()}
    return do.SetSettings.between(now, replace(now, terrains=terrains, **tables))


def every_edit(lab, run):
    """Lazily, since each looks at the world that the one before has left."""
    yield do.Paint(cells(*range(0, 192, 2)), "terrain", 2)
    yield do.Paint(cells(1, 3, 17, 17), "vegetation", 100)
    yield do.Several([do.Paint(cells(5, 6), "corpse", 77), do.Paint(cells(6), "terrain", 0)])
    yield do.SetCells(cells(7), {"corpse": cells(9)})
    yield do.Resize(20, 10, left=2, top=-1, terrain=1)
    yield settings_with(
        run,
        mutation={"ia_rate": 80},
        terrains={"lava": {"symbol": "é"}, "forest": {"vegetation_cap": 0}},
    )
    yield do.SetMap(Map(width=14, height=14, seed=8, initial_vegetation=90))
    yield do.SetMap(Map(rows=["..é.T....."] * 9, food=[FoodPatch(at=(1, 1), corpse=5)]))
    yield do.SetManager("vert « é »", "#00ff00")
    yield do.SetManager("scarlet", "#ff0000", old="red")
    yield do.RemoveCreatures(list(column(run, "age"))[2:15])
    yield do.AddCreatures("vert « é »", [CreatureGroup(ia="Nomad", count=3, config=[2, [1.5]])])
    puppets = lab.library.find("Puppet")
    yield do.Reconfigure(list(column(run, "age"))[:2], puppets, [["move", 1, 0]], 50, vision=4)
    old = lab.library.find("Nomad")
    lab.ia("Nomad", NOMAD.replace("self.turns += 1", "self.turns += 2"))
    yield do.ReloadIA(old.reference, lab.library.find("Nomad"))
    yield do.RemoveManager("scarlet")


def picture(run):
    frame = run.simulation.frame(0)
    bodies = column(run, "manager", "species", "x", "y", "power", "vision", "movement", "age")
    managers = [(manager.name, manager.colour) for manager in frame.settings.managers]
    return layers(run), bodies, managers, frame.settings.terrains


def test_an_edit_at_tick_0_changes_the_scenario_which_reopens_the_same(lab):
    lab.ia("Puppet", PUPPET)
    run = lab.open(lively(lab))
    undo = []
    for edit in every_edit(lab, run):
        before = run.simulation.scenarios, run.simulation.digest()
        undo.append((run.edit(edit), before[1]))
        assert run.simulation.scenarios != before[0] or isinstance(edit, do.ReloadIA), edit
        write_scenario(lab.folder / "edited.toml", run.simulation.scenarios[0])
        with lab.open(lab.folder / "edited.toml") as reopened:
            assert reopened.simulation.digest() == run.simulation.digest(), edit
    assert run.log == []
    for inverse, digest in reversed(undo):
        run.edit(inverse)
        assert run.simulation.digest() == digest, inverse


def test_later_edits_and_their_undoing_are_logged_saved_and_replayed(lab):
    lab.ia("Puppet", PUPPET)
    run = lab.open(lively(lab))
    scenarios, count = run.simulation.scenarios, 0
    for edit in every_edit(lab, advance(run, 2)):
        before = picture(run)
        redo = run.edit(run.edit(edit))
        assert picture(run) == before, edit
        run.edit(redo)
        assert picture(run) != before or isinstance(edit, do.ReloadIA), edit
        advance(run, 1)
        count += 3
    assert len(run.log) == count and run.simulation.scenarios == scenarios
    write_save(lab.folder / "edited.neonoe", run)
    shutil.rmtree(lab.folder / "ia_plugins")
    resumed = lab.open(lab.folder / "edited.neonoe")
    assert resumed.log == run.log
    assert replayed_digest(resumed, Library()) == run.simulation.digest()
    assert advance(resumed, 9).simulation.digest() == advance(run, 9).simulation.digest()


def refused_edits(lab, run):
    nomads, now = [CreatureGroup(ia="Nomad")], run.simulation.frame(0).settings
    without_marsh = {name: t for name, t in now.terrains.items() if name != "marsh"}
    nomad = lab.library.find("Nomad")
    return [
        (do.Paint(cells(0, 192), "corpse", 1), "does not fit"),
        (do.Paint(cells(-1), "corpse", 1), "does not fit"),
        (do.Paint(b"odd", "corpse", 1), "does not fit"),
        (do.Paint(cells(0), "terrain", 5), "does not fit"),
        (do.Paint(cells(0), "vegetation", 101), "does not fit"),
        (do.Paint(cells(0), "corpse", -1), "not valid"),
        (do.Paint(cells(0), "corpse", 1, world=1), "does not fit"),
        (do.SetCells(cells(0), {"terrain": b"\x09"}), "does not fit"),
        (do.RestoreLand(3, ONE_ROW, b""), "does not fit"),
        (do.RestoreLand(2, dict.fromkeys(LAND_KINDS, b"not deflated"), b""), "does not fit"),
        (do.RestoreLand(2, ONE_ROW, np.array([1, 2, 0]).tobytes()), "does not fit"),
        (do.Several([do.Paint(cells(0), "corpse", 1), do.Paint(cells(999), "corpse", 1)]), "fit"),
        (do.Resize(0, 5), "not valid"),
        (do.Resize(5000, 5), "not valid"),
        (do.SetManager("blue", old="red"), 'two managers are named "blue"'),
        (do.SetManager(""), "1 to 80 characters"),
        (do.SetManager("green", "green"), "a colour such as"),
        (do.RemoveManager("rad"), 'Did you mean "red"'),
        (do.AddCreatures("nobody", nomads), "unknown manager"),
        (do.AddCreatures("red", [CreatureGroup(ia="Nomadd")]), "unknown IA"),
        (do.AddCreatures("red", [CreatureGroup(ia="Nomad", count=81)]), "cap of 80"),
        (do.AddCreatures("red", [CreatureGroup(ia="Nomad", at=(16, 0))]), "off the 16 × 12 map"),
        (do.AddCreatures("red", [CreatureGroup(ia="Nomad", config=[None])]), "config: expected"),
        (do.Reconfigure([1], nomad, power=0), "not valid"),
        (do.Reconfigure([1], nomad, vision=7), "above rules.max_vision"),
        (do.SetMap(Map(rows=["..", "."])), "row 2 has 1 cell,"),
        (settings_with(run, rules={"birth_share": 100}), "not valid"),
        (settings_with(run, terrains={"lava": {"symbol": "."}}), "two terrains have the symbol"),
        (settings_with(run, terrains={"Plain": {}}), "two terrains are named"),
        (
            do.SetSettings.between(now, replace(now, terrains=without_marsh)),
            '"marsh" cannot be removed',
        ),
        (
            do.Several(
                [do.SetManager("new"), do.AddCreatures("new", nomads), do.RemoveManager("old")]
            ),
            "unknown manager",
        ),
    ]


@pytest.mark.parametrize("tick", [0, 3])
def test_a_refused_edit_says_why_and_changes_nothing(lab, tick):
    run, twin = (advance(lab.open(lively(lab)), tick) for _ in range(2))
    for edit, reason in refused_edits(lab, run):
        with pytest.raises(InputError) as refusal:
            run.edit(edit)
        assert reason in english().render(refusal.value.message), edit
        assert run.simulation.digest() == twin.simulation.digest(), edit
    assert run.log == [] and run.simulation.scenarios == twin.simulation.scenarios
    assert not run.simulation.frame(0).map_edited
    assert advance(run, 5).simulation.save() == advance(twin, 5).simulation.save()


def test_an_undo_that_no_longer_fits_is_refused(lab):
    run = stage(lab, puppet((0, 0)), puppet((1, 1)))
    of_start = run.edit(do.SetManager("green"))
    bring_back = advance(run, 1).edit(do.RemoveCreatures([np.int64(1)]))
    run.edit(bring_back)
    for stale in (of_start, bring_back):
        with pytest.raises(InputError):
            run.edit(stale)
    run.reset()
    with pytest.raises(InputError):
        run.edit(bring_back)
    assert list(column(run, "x")) == [1, 2]


def test_painting_and_resizing_do_what_they_say(lab):
    caps = {"plain": {"vegetation_cap": 10}, "forest": {"vegetation_cap": 200}}
    run = stage(
        lab, puppet((0, 0)), puppet((2, 0)), terrains=caps,
        map={"rows": ["..^"], "initial_vegetation": 50},
    )  # fmt: skip
    first_frame = advance(run, 1).simulation.frame(0)
    run.edit(do.Paint(cells(0, 1, 2), "vegetation", 30))
    run.edit(do.Paint(cells(2), "corpse", 8))
    inverse = run.edit(do.Paint(cells(1, 1), "terrain", 1))
    assert layers(run) == [[[0, 1, 2]], [[3, 100, 0]], [[0, 0, 8]]]
    assert inverse.cells == cells(1)
    assert {name: layer.tolist() for name, layer in first_frame.land.layers.items()} == {
        "terrain": [[0, 0, 2]],
        "plant": [[0] * 3],
        "vegetation": [[5, 5, 0]],
        "corpse": [[0] * 3],
    }
    run.edit(do.Resize(2, 2, left=-1, top=1))
    assert layers(run) == [[[0, 0], [1, 2]], [[5, 5], [100, 0]], [[0, 0], [0, 8]]]
    assert column(run, "x", "y") == {1: (0, 1), 2: (1, 1)}


def test_an_edit_at_tick_0_leaves_the_other_founders_where_they_are(lab):
    run = stage(lab, {"ia": "Puppet", "count": 5}, map={"width": 50, "height": 50})
    for _ in range(3):
        run.edit(do.AddCreatures("red", [CreatureGroup(ia="Puppet")]))
    places = list(column(run, "x", "y", "power").values())
    assert len(set(places)) == 8
    for creature in (6, 2):
        run.edit(do.RemoveCreatures([creature]))
        del places[creature - 1]
        assert list(column(run, "x", "y", "power").values()) == places


def test_a_removed_creature_comes_back_with_its_memory(lab):
    run = advance(lab.open(lively(lab)), 4)
    first = creatures(run)[0]
    inverse = run.edit(do.RemoveCreatures([first["id"]]))
    assert first["id"] not in column(advance(run, 2), "x")
    run.edit(inverse)
    assert creatures(run)[0] == first and first["state"].endswith("turns 4")


STEPS = st.tuples(st.integers(0, 6), st.integers(0, 2**32))


def random_edit(run, kind, seed):
    rng, size = np.random.default_rng(seed), land(run).terrain.size
    some = rng.integers(0, size, rng.integers(0, 30)).astype(np.int32).tobytes()
    a, b, c, d = rng.integers(1, 12, 4).tolist()
    return [
        do.Paint(some, "terrain", a % 5),
        do.Paint(some, "vegetation", a * 9),
        do.Paint(some, "corpse", a - 1),
        do.Resize(a, b, c - 6, d - 6, a % 5),
        do.SetMap(Map(width=a, height=b, seed=c, initial_vegetation=d)),
        settings_with(run, terrains={"plain": {"vegetation_cap": a % 2 * b}}),
        do.Several([do.Paint(some, "terrain", 1), do.Resize(a, b)]),
    ][kind]


@pytest.mark.parametrize("tick", [0, 3])
def test_undoing_any_sequence_of_edits_restores_the_world(lab, tick):
    # At tick 0, each edit would start the IA's process anew.
    run = advance(lab.open(lively(lab) if tick else lab.scenario(map={"width": 9})), tick)
    before = picture(run), run.simulation.digest(), run.simulation.frame(0).settings

    @settings(max_examples=30)
    @given(st.lists(STEPS, max_size=8))
    def check(steps):
        undo = [run.edit(random_edit(run, *step)) for step in steps]
        after = picture(run)
        redo = [run.edit(inverse) for inverse in reversed(undo)]
        assert (picture(run), run.simulation.digest()) == before[:2]
        assert not tick or run.simulation.frame(0).settings == before[2]
        undo = [run.edit(inverse) for inverse in reversed(redo)]
        assert picture(run)[:2] == after[:2]
        for inverse in reversed(undo):
            run.edit(inverse)

    check()


def test_reset_returns_to_the_scenario_or_keeps_the_edited_terrain(lab):
    food = [{"at": [0, 0], "length": 2, "vegetation": 7, "corpse": 4}]
    run = stage(
        lab, puppet((0, 0), ["eat"]), puppet((2, 0)),
        map={"rows": ["..."], "initial_vegetation": 0, "food": food},
    )  # fmt: skip
    start = run.simulation.digest()
    advance(run, 1).edit(do.Paint(cells(1), "terrain", 2))
    assert run.simulation.frame(0).map_edited
    run.reset()
    assert (run.simulation.digest(), run.log) == (start, [])
    advance(run, 1).edit(do.Paint(cells(1), "terrain", 2))
    run.reset(keep_map=True)
    assert layers(run) == [[[0, 2, 0]], [[7, 0, 0]], [[4, 4, 0]]]
    assert run.histories[0].series().ticks.tolist() == [0]
    advance(run, 1).edit(do.Resize(2, 1))
    run.reset(keep_map=True)
    assert run.simulation.scenarios[0].map.rows == [".^"]
    assert column(run, "x") == {1: 0, 2: 1} and not run.simulation.frame(0).map_edited


@pytest.mark.slow
def test_a_2048_map_can_be_painted_written_run_and_saved(lab):
    run = lab.open(lively(lab, map={"width": 2048, "height": 2048}))
    run.edit(do.Paint(np.arange(2048 * 1000, dtype=np.int32).tobytes(), "terrain", 1))
    write_scenario(lab.folder / "large.toml", run.simulation.scenarios[0])
    assert lab.open(lab.folder / "large.toml").simulation.digest() == run.simulation.digest()
    write_save(lab.folder / "large.neonoe", advance(run, 5))
    assert lab.open(lab.folder / "large.neonoe").simulation.digest() == run.simulation.digest()

"""What the user set is kept apart from what an event holds for a while."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.settings import schema
from engine.core.settings.assigning import assigned, reach
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.geography import Map
from engine.storage.opening import start
from engine.storage.saves import write_save
from engine.storage.toml_files import parse_scenario
from tests.engine.worlds import cells, gene, land
from tests.support import ROOT, advance

WATER = {"water": {"symbol": "w", "blocks": True}}
FLOOD = {"tick": 10, "until": 20, "paint": {"terrain": "water", "cells": [[0, 0, 3]]}}
FOREST, DESERT, FLOODED = 1, 3, 5
# By model: a setting that an event holds at 0 from tick 10 to 20, and its first value.
HELD = {
    "neonoe": ("rules.growth_rate", 1),
    "minos": ("food.per_mino", 2),
    "boids": ("species[2].cohesion.weight", 1),
}
SMALL = {
    "neonoe": "map = { width = 4, height = 4 }",
    "minos": "count = 3\nfood.per_mino = 2\nbody.drain = 0",
    "boids": 'species = [{ name = "A" }, { name = "B", cohesion.weight = 1 }]',
}


def now(run):
    return run.simulation.frame(0).settings


def at(run, tick):
    return advance(run, tick - run.simulation.tick)


def value_of(run, path):
    ((table, place),) = reach(schema.as_plain(now(run)), path, {})
    return table[place[-1]]


def edit(run, values, seen=None):
    seen = seen or now(run)
    return run.edit(model_named(seen.model).revision(seen, assigned(seen, values)[0]))


def drought_text(model):
    event = f'{{ tick = 10, until = 20, set = {{ "{HELD[model][0]}" = 0 }} }}'
    return f'model = "{model}"\n{SMALL[model]}\nevents = [{event}]'


@pytest.fixture(params=HELD)
def drought(request, lab):
    return lab.open(lab.write("dry.toml", drought_text(request.param))), *HELD[request.param]


def test_undoing_another_edit_brings_no_event_back(drought):
    run, path, first = drought
    undo = edit(at(run, 15), {"name": "Other"})
    assert value_of(run, path) == 0
    at(run, 30).edit(undo)
    assert (value_of(at(run, 31), path), now(run).name) == (first, run.simulation.scenarios[0].name)


def test_settings_seen_during_an_event_do_not_bring_it_back(drought):
    run, path, first = drought
    seen = now(at(run, 15))
    edit(at(run, 25), {"name": "Other"}, seen)
    assert (value_of(run, path), now(run).name) == (first, "Other")


def test_a_held_value_that_the_user_changes_is_theirs_until_it_is_undone(drought):
    run, path, first = drought
    undo = edit(at(run, 12), {path: 3})
    assert value_of(run, path) == 3
    redo = at(run, 14).edit(undo)
    assert value_of(run, path) == 0
    undo = run.edit(redo)
    assert value_of(at(run, 25), path) == 3
    run.edit(undo)
    assert value_of(run, path) == first


def test_an_undo_goes_beneath_an_event_that_began_since(drought):
    run, path, first = drought
    undo = edit(at(run, 5), {path: 3})
    at(run, 15).edit(undo)
    assert [value_of(at(run, tick), path) for tick in (19, 20)] == [0, first]


def test_a_hold_follows_its_species_when_another_is_removed(lab):
    text = drought_text("boids").replace("species[2]", "species.B")
    run = at(lab.open(lab.write("dry.toml", text)), 15)
    seen = now(run)
    run.edit(model_named("boids").revision(seen, replace(seen, species=seen.species[1:])))
    assert [now(at(run, tick)).species[0].cohesion.weight for tick in (19, 20)] == [0, 1]


def test_adding_an_allele_keeps_no_held_value(lab):
    event = {"tick": 10, "until": 20, "set": {"genes.g.alleles.A.survival": 5}}
    run = at(lab.start(genes=gene(), events=[event]), 15)
    seen = now(run)
    alleles = [*seen.genes["g"].alleles, replace(seen.genes["g"].alleles[1], name="b")]
    wanted = replace(seen, genes={"g": replace(seen.genes["g"], alleles=alleles)})
    run.edit(do.SetSettings.between(seen, wanted))
    assert [allele.survival for allele in now(at(run, 20)).genes["g"].alleles] == [100] * 3


def test_an_edit_is_refused_if_it_only_fits_while_an_event_lasts(lab):
    run = at(lab.start(events=[{"tick": 1, "until": 9, "set": {"mutation.max_vision": 20}}]), 2)
    with pytest.raises(InputError, match="min_vision"):
        edit(run, {"mutation.min_vision": 15})


@pytest.fixture
def flood(lab):
    return lab.start(events=[FLOOD], terrains=WATER, map={"rows": ["....."]})


def row(run):
    return "".join(".T^:~w"[code] for code in land(run).terrain[0])


def stroke(run, code, *places):
    return run.edit(do.Paint(cells(*places), "terrain", code))


def test_undoing_a_stroke_brings_no_past_flood_back(flood):
    undo = stroke(at(flood, 15), FOREST, 2, 3)
    assert (row(flood), row(at(flood, 20))) == ("wwTT.", "..TT.")
    flood.edit(undo)
    assert row(flood) == "....." and land(flood).vegetation.all()


def test_a_stroke_undone_during_a_flood_leaves_the_flood_until_it_ends(flood):
    before, during = stroke(at(flood, 5), DESERT, 0, 4), stroke(at(flood, 12), FOREST, 1)
    redo = flood.edit(during)
    assert row(flood) == "www.:"
    flood.edit(flood.edit(redo))
    flood.edit(before)
    assert (row(flood), row(at(flood, 20))) == ("www..", ".....")


def test_water_painted_on_a_flood_stays(flood):
    stroke(at(flood, 15), FLOODED, 0)
    assert row(at(flood, 20)) == "w...."


def test_a_flood_ends_on_a_resized_map_and_an_undo_does_not_bring_it_back(flood):
    undo = at(flood, 15).edit(do.Resize(6, 1, left=2, terrain=DESERT))
    assert (row(flood), row(at(flood, 20))) == ("::www.", "::....")
    flood.edit(undo)
    assert row(flood) == "....."


@pytest.mark.parametrize(("tick", "expected"), [(18, "www.."), (25, ".....")])
def test_undoing_a_new_map_brings_back_a_flood_only_while_it_lasts(flood, tick, expected):
    undo = at(flood, 15).edit(do.SetMap(Map(rows=["TT"])))
    at(flood, tick).edit(undo)
    assert (row(flood), row(at(flood, 30))) == (expected, ".....")


def test_a_save_keeps_them_apart(lab, flood):
    stroke(at(flood, 15), FOREST, 1)
    write_save(lab.folder / "flood.neonoe", flood)
    assert row(at(lab.open(lab.folder / "flood.neonoe"), 20)) == ".T..."


def test_the_events_of_a_save_of_release_2_end(lab):
    run = lab.open(ROOT / "tests/fixtures/release2/rewound.neonoe")
    run.seek(run.horizon)

    def weather(tick):
        rules = now(at(run, tick)).rules
        is_flooded = bool((land(run).terrain == FLOODED).any())
        return is_flooded, rules.growth_rate, rules.decay_rate, rules.combat_blur

    assert [weather(t) for t in (44, 45, 50)] == [
        (True, 0, 2, 25),
        (False, 0, 2, 25),
        (False, 1, 2, 25),
    ]
    run.reset(keep_map=True)
    assert now(run).rules.decay_rate == 1


STORMY = parse_scenario(
    """
    model = "neonoe"
    map.rows = [".T:.."]
    terrains.water = { symbol = "w", blocks = true }
    events = [
      { tick = 2, until = 9, set = { "rules.growth_rate" = 0 }, paint = { terrain = "water", cells = [[0, 0, 3]] } },
      { tick = 5, until = 14, set = { "rules.growth_rate" = 7 }, paint = { terrain = "marsh", cells = [[2, 0, 3]] } },
    ]
    """  # noqa: E501
)
MOVES = st.one_of(
    st.sampled_from(["step", "step", "undo", "redo"]),
    st.builds(do.Paint, st.builds(cells, st.integers(0, 4)), st.just("terrain"), st.integers(0, 5)),
    st.builds(do.Resize, st.integers(5, 7), st.just(1), st.integers(-1, 1)),
    st.builds(dict, name=st.sampled_from("AB")),
    st.fixed_dictionaries({"rules.growth_rate": st.sampled_from([0, 1, 3, 7])}),
)


@given(st.lists(MOVES, max_size=40))
def test_once_all_is_undone_and_the_events_are_over_the_world_is_as_it_began(moves):
    with start([STORMY], None) as run:
        first, stacks = land(advance(run, 1)).terrain, {"undo": [], "redo": []}
        for move in moves:
            if move == "step":
                advance(run, 2)
            elif move in ("undo", "redo"):
                if stacks[move]:
                    stacks["redo" if move == "undo" else "undo"].append(
                        run.edit(stacks[move].pop())
                    )
            else:
                stacks["undo"].append(edit(run, move) if isinstance(move, dict) else run.edit(move))
                stacks["redo"].clear()
        for undo in reversed(stacks["undo"]):
            run.edit(undo)
        assert now(advance(run, 14)) == STORMY
        assert np.array_equal(land(run).terrain, first)

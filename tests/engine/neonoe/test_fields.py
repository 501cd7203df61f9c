"""Fields: how they flow, where they come from, and what an edit does to them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.experiments import load, sweep
from engine.neonoe.edits import commands as do
from engine.neonoe.rules.fields.flow import _flow
from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Field
from engine.neonoe.tables.limits import MAX_FIELDS
from engine.neonoe.tables.rule_rows import FIELD_RULES
from engine.port.fields import MAX_HELD
from tests.engine.worlds import (
    amounts,
    cells,
    column,
    measures,
    puppet,
    replayed_digest,
    stage,
)
from tests.support import advance, faults

WALL = {"rock": {"symbol": "#", "blocks": True}}
WEST = {"West": {"from": [0, 0], "to": [2, 8]}}


def pour(tick=0, field="smell", **keys):
    return {"tick": tick, "pour": {"field": field, **keys}}


def revised(run, **changes):
    now = run.simulation.frame(0).settings
    return do.SetSettings.between(now, replace(now, **changes))


def test_a_scent_poured_on_one_cell_keeps_its_total_and_its_variance_grows_with_time(lab):
    run = lab.start(
        map={"rows": ["." * 61] * 61},
        fields={"smell": {"spread": 20}},
        events=[pour(amount=500, at=[30, 30])],
    )
    squares = ((np.indices((61, 61)) - 30) ** 2).sum(axis=0)
    for ticks in (50, 100, 150, 200):
        held = amounts(advance(run, 50), "smell")
        assert held.sum() == measures(run)["field.smell"] == 500
        assert (held * squares).sum() / 500 == pytest.approx(0.2 * ticks, rel=0.02)
    assert np.array_equal(held, held.T) and np.array_equal(held, held[::-1])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.integers(0, 10**6), st.sampled_from([5, 10**4, MAX_HELD]))
def test_spreading_keeps_the_total_of_each_zone_and_no_cell_goes_below_nothing(seed, spread, most):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 12, 2)
    fields = (rng.integers(0, most + 1, (1, *shape)) * rng.integers(0, 2, shape)).astype(np.int32)
    zones, rules = rng.integers(0, 2, shape).astype(np.uint8), FIELD_RULES.blank(1)
    rules["spread"] = spread
    before = [fields[0][zones == zone].sum() for zone in (0, 1)]
    for tick in range(20):
        _flow(fields, rules, np.pad(zones, 1, constant_values=9), np.zeros((0, 2), np.int32), tick)
    assert [fields[0][zones == zone].sum() for zone in (0, 1)] == before and fields.min() >= 0


def test_a_barrier_stops_it_even_along_a_diagonal(lab):
    rows = ["".join("#" if x == y else "." for x in range(9)) for y in range(9)]
    events = [pour(amount=1000, at=[5, 4])]
    run = lab.start(
        map={"rows": rows}, terrains=WALL, fields={"smell": {"spread": 100}}, events=events
    )
    held = amounts(advance(run, 60), "smell")
    assert not np.tril(held).any() and held[np.triu_indices(9, 1)].all()


@pytest.mark.parametrize(("start", "fade", "ticks"), [(1000, 10, 10), (0.05, 0.5, 200)])
def test_it_fades_at_its_rate_however_faint(lab, start, fade, ticks):
    run = lab.start(fields={"smell": {"fade": fade, "start": [{"amount": start}]}})
    left = amounts(advance(run, ticks), "smell")
    assert left == pytest.approx(start * (1 - fade / 100) ** ticks, rel=0.05)


def test_sources_feed_their_cells_at_each_tick(lab):
    sources = [
        {"region": "west", "amount": 5},
        {"terrain": "forest", "amount": 0.5},
        {"at": [8, 8], "amount": 2},
    ]
    rows = ["...TT....", *["." * 9] * 8]
    run = lab.start(map={"rows": rows}, regions=WEST, fields={"smell": {"sources": sources}})
    held = amounts(advance(run, 4), "smell")
    assert held[0].tolist() == [20, 20, 20, 2, 2, 0, 0, 0, 0] and held[8, 8] == 8
    run.edit(do.RenameRegion("West", "Sunset"))
    assert amounts(advance(run, 1), "smell")[5, 1] == 25


def test_an_amount_may_rise_across_the_map(lab):
    start = [{"amount": 10, "rises_to": 50, "towards": "north"}]
    held = amounts(lab.start(fields={"heat": {"kind": "climate", "start": start}}), "heat")
    assert held[:, 3].tolist() == [50, 45, 40, 35, 30, 25, 20, 15, 10]


def test_events_pour_on_a_region_or_everywhere_and_may_replace(lab):
    events = [
        pour(1, amount=5, region="West"),
        pour(2, amount=1, everywhere=True),
        pour(3, amount=0, replaces=True),
    ]
    run = lab.start(regions=WEST, fields={"smell": {}}, events=events)
    totals = [measures(advance(run, 1))["field.smell"] for _ in events]
    assert totals == [5 * 27, 5 * 27 + 81, 0]


def test_a_creature_lays_a_scent_where_it_stood_and_pays_for_it(lab):
    script = ["lay", "Smell", 250, "move", 1, 0], ["lay", "smell", 50, "stay"]
    refused = ["lay", "smell", 99, "move", 9, 0]
    run = stage(lab, puppet((0, 0), *script, refused), fields={"smell": {"cost": 2}})
    assert amounts(advance(run, 3), "smell")[0, :3].tolist() == [250, 50, 0]
    assert column(run, "power") == {1: 100 - 1 - 6}


def test_it_lays_only_what_it_can_pay_for_and_only_a_scent(lab):
    fields = {"smell": {"cost": 100}, "drug": {"kind": "poison"}}
    scripts = ["lay", "smell", 500, "stay"], ["lay", "drug", 1, "stay"]
    run = advance(stage(lab, puppet((0, 0), *scripts), fields=fields), 2)
    assert (measures(run)["field.smell"], column(run, "power")) == (99, {1: 1})
    assert "no scent 'drug': choose among smell" in faults(run)[0][2]


def test_a_stroke_is_undone_saved_and_repeated_as_an_event(lab):
    run = advance(lab.start(fields={"smell": {"spread": 30}}), 1)
    stroke = do.Pour(cells(3, 4, 4), "smell", 12.5)
    before = run.simulation.digest()
    undo = run.edit(stroke)
    assert amounts(run, "smell")[0, 3:6].tolist() == [12.5, 12.5, 0]
    (event,) = run.log[-1][1].as_events
    assert (event.pour.cells, event.pour.amount) == ([(3, 0, 2)], 12.5)
    run.edit(undo)
    assert run.simulation.digest() == before
    run.edit(stroke)
    copy = advance(run, 3).simulation.copy(run.simulation.save())
    assert copy.digest() == run.simulation.digest() == replayed_digest(run, lab.library)
    copy.close()


def test_what_is_painted_at_the_start_stays_when_the_rest_of_the_field_changes(lab):
    run = lab.start(fields={"smell": {"start": [{"amount": 1}]}})
    run.edit(do.Pour(cells(0), "smell", 7.25, replaces=True))
    field = run.simulation.frame(0).settings.fields["smell"]
    run.edit(revised(run, fields={"odour": replace(field, start=[])}))
    assert amounts(run, "odour")[0, :2].tolist() == [7.25, 0]
    assert [patch.fields for patch in run.simulation.scenarios[0].map.food] == [{"odour": 7.25}]


def test_a_field_that_is_removed_comes_back_whole_with_its_loads(lab):
    drug = {"kind": "poison", "builds_up": True, "lethal_dose": 1e6, "start": [{"amount": 44}]}
    land = {"rows": ["." * 9] * 9, "initial_vegetation": 100}
    run = stage(lab, puppet((0, 0), ["eat"]), map=land, fields={"smell": {}, "drug": drug})
    before = advance(run, 1).simulation.digest()
    fields, load = run.simulation.frame(0).settings.fields, column(run, "loads")[1][1]
    first = run.edit(revised(run, fields={"drug": fields["drug"]}))
    assert column(run, "loads")[1][:2] == [load, 0] and load > 0
    second = run.edit(revised(run, fields={}))
    assert not any(name.startswith(("field", "load")) for name in measures(run))
    run.edit(second)
    run.edit(first)
    assert run.simulation.digest() == before


def test_a_resized_map_keeps_its_fields(lab):
    run = advance(lab.start(fields={"smell": {}}, events=[pour(amount=3, at=[1, 1])]), 1)
    undo = run.edit(do.Resize(12, 12, left=2))
    assert np.argwhere(amounts(run, "smell")).tolist() == [[1, 3]]
    run.edit(undo)
    assert np.argwhere(amounts(run, "smell")).tolist() == [[1, 1]]


def test_every_ready_made_field_plays_beside_the_others(lab):
    run = stage(lab, puppet((4, 4)))
    more = {f"more {n}": Field() for n in range(MAX_FIELDS - len(READY_MADE_FIELDS))}
    run.edit(revised(run, fields=READY_MADE_FIELDS | more))
    found = measures(advance(run, 2))
    assert found["field.temperature"] == 20 * 81
    assert sum(name.startswith("field.") for name in found) == MAX_FIELDS >= 8


def test_a_world_with_none_measures_nothing_of_them(lab):
    groups = {name.split(".")[0] for name in measures(advance(stage(lab, puppet((0, 0))), 1))}
    assert groups.isdisjoint({"field", "load", "sex", "custom", "counted"})


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ({"events": [pour(field="smel", amount=1)]}, "events[1].pour.field", "smell"),
        ({"events": [pour(amount=1, at=[9, 0])]}, "events[1].pour.at", "9"),
        ({"events": [pour(amount=-1)]}, "events[1].pour.amount", "1000000"),
        (
            {"events": [pour(amount=1, at=[0, 0], everywhere=True)]},
            "events[1].pour.everywhere",
            "both",
        ),
        (
            {"fields": {"a": {"sources": [{"amount": 1, "region": "East"}]}}},
            "fields.a.sources[1].region",
            "East",
        ),
        ({"fields": {"a": {"builds_up": True}}}, "fields.a.builds_up", "only a poison"),
        ({"fields": {"a": {}, "A": {}}}, "fields", "two scents"),
        ({"fields": {"Corpse": {}}}, "fields.Corpse", "another name"),
        ({"fields": {f"f{n}": {} for n in range(MAX_FIELDS + 1)}}, "fields", str(MAX_FIELDS)),
        (
            {"genes": {"g": {"alleles": [{"name": "R", "resists": {"smell": 1}}]}}},
            "genes.g.alleles[1].resists",
            "unknown poison",
        ),
        ({"map": {"food": [{"fields": {"odour": 1}}]}}, "map.food[1].fields", "odour"),
    ],
)
def test_bad_input_names_its_place(lab, keys, place, cause):
    with pytest.raises(InputError) as raised:
        lab.start(**{"fields": {"smell": {}}} | keys)
    assert raised.value.place == place
    assert cause in english().render(raised.value.cause).replace(",", "")


def test_python_pours_sets_branches_and_sweeps(lab):
    drug = {"kind": "poison", "sources": [{"amount": 0}]}
    path = lab.scenario({"ia": "RulesIA", "count": 50}, regions=WEST, fields={"drug": drug})
    with load(path) as world, world.pour("Drug", 0.5, at=(8, 1)).step(1).branch() as other:
        world.pour("drug", 0, region="West", rises_to=1).set("fields.drug.sources.1.amount", 1)
        assert world.step(1).map()["field.drug"][1].tolist() == [1, 1.5, 2, 1, 1, 1, 1, 1, 1.5]
        assert other.step(1).measures()["field.drug"][-1] == 0.5
        with pytest.raises(InputError, match=r"pour\.at"):
            world.pour("drug", 1, at=(9, 9))
    found = sweep(path, {"fields.drug.sources.1.amount": [0, 1e5]}, seeds=1, ticks=2, workers=1)
    assert found["population.herbivore"].tolist() == [50, 0]

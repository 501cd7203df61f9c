"""Edits that a scenario schedules, and the regions that bound them."""

import pytest
from msgspec.structs import replace

from engine.core.edits.events import ScheduledEvent
from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.marks import Chronicle
from engine.core.run.varied_settings import settings_of
from engine.core.settings.assigning import assigned
from engine.core.texts.catalog import english
from engine.experiments import load
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.geography import Region
from engine.neonoe.scenario.settings import CreatureGroup, Disease, WorldEvent
from engine.storage.saves import write_save
from engine.storage.toml_files import read_scenario, write_scenario
from tests.engine.worlds import cells, lively, replayed_digest
from tests.support import advance, creatures

SEA = {"sea": {"symbol": "w", "blocks": True}}
REGIONS = {"West": {"from": [0, 0], "to": [3, 8]}, "Strait": {"from": [3, 0], "to": [5, 8]}}
HERD = {"ia": "RandomIA", "count": 40, "movement": 0}
BUSY = [
    {"tick": 0, "until": 4, "every": 9, "set": {"rules.growth_rate": 0}},
    {"tick": 3, "until": 12, "paint": {"region": "Strait", "terrain": "sea"}},
    {"tick": 5, "add": {"manager": "red", "ia": "Guest", "count": 7, "region": "West"}},
    {"tick": 6, "every": 5, "infect": {"count": 3}},
    {"tick": 8, "remove": {"percent": 30, "region": "West"}},
]
GUEST = "from ia_plugins.BasicIA import BasicIA\n\nclass Guest(BasicIA):\n    pass\n"


def now(run):
    return run.simulation.frame(0).settings


def rate(tick, value, **keys):
    return {"tick": tick, "set": {"rules.growth_rate": value}, **keys}


def over_time(run, ticks, look):
    return [look(run), *(look(advance(run, 1)) for _ in range(ticks))]


def revise(run, **changes):
    return run.edit(model_named(now(run).model).revision(now(run), replace(now(run), **changes)))


def busy(lab):
    lab.ia("Guest", GUEST)
    herd = {"count": 30}
    keys = {"regions": REGIONS, "terrains": SEA, "disease": {"lethality": 50, "duration": 3}}
    return lab.scenario(herd, events=BUSY, rules={"growth_rate": 2}, **keys)


@pytest.mark.parametrize(
    ("events", "rates"),
    [
        ([rate(2, 5)], "1155555555"),
        ([rate(0, 5, until=2, every=4)], "5511551155"),
        ([rate(1, 5, until=5), rate(3, 7, until=7)], "1557777111"),
        ([rate(1, 5, until=7), rate(3, 7, until=5)], "1557755111"),
        ([rate(1, 5, until=6), rate(3, 7)], "1557777777"),
        ([rate(1, 5), rate(3, 7, until=5)], "1557755555"),
        ([rate(2, 5, until=4), rate(2, 7, until=3)], "1175111111"),
        ([rate(0, 5, until=2, every=4), rate(2, 7, until=4, every=4)], "5577557755"),
        ([{"tick": 2, "until": 3, "set": {"Rules": {"GROWTH_RATE": 5}}}], "1151111111"),
    ],
)
def test_the_later_event_holds_and_the_first_value_returns(lab, events, rates):
    run = lab.start(events=events, rules={"growth_rate": 1})
    assert over_time(run, 9, lambda run: now(run).rules.growth_rate) == list(map(int, rates))
    run.reset(keep_map=True)
    assert run.simulation.scenarios[0].rules.growth_rate == 1


def test_paint_goes_back_layer_by_layer(lab):
    events = [
        {"tick": 1, "until": 3, "paint": {"cells": [[0, 0, 2]], "terrain": "forest"}},
        {"tick": 2, "until": 5, "paint": {"cells": [[1, 0, 2]], "terrain": "sea"}},
        {"tick": 4, "paint": {"terrain": "sea", "shore": 1}},
    ]
    run = lab.start(events=events[:2], terrains=SEA, map={"rows": [":~^.."]})

    def row(run):
        return "".join(".T^:~w"[code] for code in run.simulation.frame(0).land.terrain[0])

    assert over_time(run, 5, row) == [":~^..", "TT^..", "Tww..", ":ww..", ":ww..", ":~^.."]
    run = advance(lab.start(events=events, terrains=SEA, map={"rows": [":~^.."]}), 6)
    assert row(run) == "wwww."
    run.reset(keep_map=True)
    assert row(run) == ":~^.."


def test_a_lasting_paint_is_not_read_again_at_each_tick(lab, monkeypatch):
    event = {"tick": 1, "until": 99, "paint": {"terrain": "forest", "cells": [[0, 0, 2]]}}
    run = advance(lab.start(events=[event]), 2)
    monkeypatch.delattr(ScheduledEvent, "held"), monkeypatch.delattr(WorldEvent, "held")
    assert advance(run, 3).simulation.frame(0).land.terrain[0, :3].tolist() == [1, 1, 0]


def test_an_event_is_the_edit_that_a_user_would_make(lab):
    event = rate(3, 0, add={"manager": "RED", "count": 5})
    event["paint"] = {"cells": [[0, 0, 4]], "terrain": "sea"}
    scheduled = advance(lab.start({"count": 20}, events=[event], terrains=SEA), 9)
    by_hand = advance(lab.start({"count": 20}, terrains=SEA), 3)
    revise(by_hand, rules=replace(now(by_hand).rules, growth_rate=0))
    by_hand.edit(do.Paint(cells(0, 1, 2, 3), "terrain", 5))
    by_hand.edit(do.AddCreatures("red", [CreatureGroup(count=5)]))
    assert advance(by_hand, 6).simulation.digest() == scheduled.simulation.digest()


def test_removal_and_infection_keep_to_their_bounds_and_regions_are_measured(lab):
    events = [
        {"tick": 1, "remove": {"percent": 75, "region": "West", "species": "herbivore"}},
        {"tick": 2, "infect": {"count": 4, "manager": "blue"}},
    ]
    groups = HERD | {"at": [1, 1]}, HERD | {"at": [8, 8], "manager": "blue"}
    rules = {"combat_blur": 1000}
    path = lab.scenario(*groups, events=events, regions=REGIONS, disease={}, rules=rules)
    with load(path) as world:
        measures, living = world.step(2).measures(), world.creatures()
    assert measures["region.West.herbivore"].tolist() == [40, 10, 10]
    assert measures["deaths.event"].tolist() == [0, 30, 0]
    assert measures["region.Strait.herbivore"].tolist() == [0, 0, 0]
    assert living["manager"][living["health"] == "infected"].tolist() == ["blue"] * 4
    assert [name for name in measures if not name.startswith("turns.")][-8:] == [
        "health.susceptible", "health.infected", "health.immune", "deaths.disease",
        "power.red", "power.blue", "kills.red", "kills.blue",
    ]  # fmt: skip


@pytest.mark.parametrize("tick", [0, 2, 7, 10])
def test_saves_rewinds_and_branches_meet_the_same_events(lab, tick):
    path = busy(lab)
    straight = advance(lab.open(path), 20).simulation.digest()
    run = advance(lab.open(path), tick)
    write_save(lab.folder / "run.neonoe", run)
    (lab.folder / "ia_plugins/Guest.py").unlink()
    for other in (lab.open(lab.folder / "run.neonoe"), lab.enter_context(run.branch()), run):
        assert advance(other, 20 - tick).simulation.digest() == straight
    run.seek(1)
    assert advance(run, 19).simulation.digest() == straight
    assert not run.simulation.journal.since(0, ("notice",))


def test_an_edit_at_tick_0_takes_in_nothing_of_its_events(lab):
    events = [rate(0, 5, add={"manager": "red", "count": 2}, paint={"terrain": "forest"})]
    run = lab.start(HERD, events=events)
    (first,) = run.simulation.scenarios
    revise(run, name="Other")
    run.edit(do.Paint(cells(0), "corpse", 0))
    (scenario,) = run.simulation.scenarios
    assert replace(scenario, name=first.name, map=first.map) == first
    assert (scenario.map.rows, len(creatures(run))) == (first.map.rows, 42)


def test_a_scenario_is_written_back_whole(lab):
    scenario = read_scenario(path := busy(lab), lab.library)
    for source in ("", "# mine\n" + path.read_text("utf-8")):
        changed = replace(
            scenario, regions=scenario.regions | {"Île": Region(start=(1, 1), end=(2, 2))}
        )
        write_scenario(copy := lab.folder / "copy.toml", changed, source)
        assert read_scenario(copy, lab.library) == changed
    assert copy.read_text("utf-8").startswith("# mine")


def test_edits_kept_as_events_give_the_same_run_after_a_reset(lab):
    lab.ia("Guest", GUEST)
    run = advance(lab.open(lively(lab, disease={})), 2)
    run.edit(do.SetManager("Newcomers"))
    placed = [CreatureGroup(ia="Guest", at=(x, 1)) for x in range(3)]
    for edit in (
        do.SetSettings.between(now(run), assigned(now(run), {"species.herbivore.upkeep": 1.5})[0]),
        do.Paint(cells(1, 2, 3, 40), "terrain", 3),
        do.AddCreatures("Newcomers", placed),
        do.RemoveCreatures([1, 2]),
        do.Infect([3, 4]),
    ):
        advance(run, 1).edit(edit)
    lived = creatures(advance(run, 5))
    edits = Chronicle.of(run.simulation.scenarios[0], run.log, 0).edits
    assert [english().render(edit.label) for edit in edits] == [
        "Manager changed", "Species, herbivore: upkeep → 1.5", "Map painted", "Creatures added",
        "Creatures removed", "Creatures infected",
    ]  # fmt: skip
    revise(run, events=[event for edit in edits for event in edit.as_events])
    assert replayed_digest(run, lab.library) == run.simulation.digest()
    run.reset()
    assert creatures(advance(run, 12)) == lived


def test_marks_follow_the_list_as_it_stood(lab):
    run = advance(lab.start(events=[rate(2, 5, until=4, every=5, name="Dry")]), 8)
    revise(run, events=[WorldEvent(name="Late", tick=3, until=11, set={"rules.max_age": 9})])
    advance(run, 1)
    assert (now(run).rules.growth_rate, now(run).rules.max_age) == (0, 9)
    marks = Chronicle.of(run.simulation.scenarios[0], run.log, 0).marks(0, 20)
    assert [mark[:3] for mark in marks] == [(2, 4, "Dry"), (7, 9, "Dry"), (9, 11, "Late")]


@pytest.mark.parametrize("tick", [0, 2])
def test_a_region_is_renamed_everywhere_and_follows_a_resize(lab, tick):
    events = [{"tick": 5, "remove": {"percent": 100, "region": "west"}}]
    run = advance(lab.start(HERD | {"region": "West"}, regions=REGIONS, events=events), tick)
    before = creatures(run)
    run.edit(do.RenameRegion("West", "Ouest"))
    assert (now(run).groups[0].region, now(run).events[0].remove.region) == ("Ouest", "Ouest")
    assert creatures(run) == before
    with pytest.raises(InputError, match="Ouest"):
        revise(run, regions={})
    undo = run.edit(do.Resize(5, 5, left=1))
    assert now(run).regions["Strait"].bounds == (4, 0, 5, 5)
    run.edit(undo)
    assert now(run).regions["Strait"].bounds == (3, 0, 6, 9)
    assert creatures(advance(run, 5 - tick)) == []


def test_an_event_that_no_longer_fits_says_so_and_the_run_goes_on(lab):
    event = {"name": "Flood", "tick": 1, "paint": {"terrain": "sea"}}
    run = advance(lab.start(HERD, events=[event], terrains=SEA), 2)
    (notice,) = run.simulation.journal.since(0, ("notice",))
    assert notice.ia == "Flood" and "no free cell" in english().render(notice.text)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"regions": {"Far": {"from": [0, 0], "to": [9, 3]}}}, "regions.Far.to: "),
        ({"regions": {"Far": {"from": [0, 0]}}}, 'regions.Far: .*"to"'),
        ({"regions": {f"r{n}": REGIONS["West"] for n in range(65)}}, "regions: .*64"),
        ({"events": [rate(1, 0)] * 201}, "events: .*200"),
        ({"events": [{"tick": 1}]}, r"events\[1\]: this event does nothing"),
        ({"events": [rate(4, 0, until=4)]}, r"events\[1\].until: it must end after"),
        ({"events": [rate(4, 0, until=9, every=2)]}, "cannot come back every 2"),
        ({"events": [rate(1, -1)]}, r"events\[1\].set: rules.growth_rate: expected"),
        ({"events": [{"tick": 1, "set": {"rules.growth": 0}}]}, 'rules.growth: .*"growth_rate"'),
        ({"events": [{"tick": 1, "set": {"growth_rate": 0}}]}, '"rules.growth_rate"'),
        ({"events": [{"tick": 1, "set": {"map.width": 5}}]}, "map.width: this cannot change"),
        ({"events": [{"tick": 1, "set": {"seed": 5}}]}, "seed: this cannot change"),
        ({"events": [{"tick": 1, "set": {"": 5}}]}, r"events\[1\].set"),
        ({"events": [{"tick": 1, "infect": {}}]}, r"infect: this needs a disease"),
        ({"events": [{"tick": 1, "add": {"manager": "rde"}}]}, "add.manager: unknown manager"),
        ({"events": [{"tick": 1, "add": {"manager": "red", "ia": "No"}}]}, "add.ia: "),
        ({"events": [{"tick": 1, "paint": {"terrain": "lava"}}]}, "paint.terrain: unknown"),
        ({"terrains": {"plain": {"blocks": True}}}, r"creatures\[1\]: there would be no free"),
    ],
)
def test_bad_input_names_its_place(lab, keys, said):
    with pytest.raises(InputError, match=rf"world.toml: .*{said}"):
        lab.start(HERD, **keys)


@pytest.mark.parametrize(
    ("model", "path", "value"), [("minos", "food.value", 3.0), ("boids", "species.B.count", 7)]
)
def test_a_plane_takes_events_that_set_a_value(lab, model, path, value):
    text = f'model = "{model}"\n[[events]]\ntick = 2\nuntil = 5\nset = {{ "{path}" = {value} }}'
    run = advance(lab.open(lab.write("a.toml", text)), 3)
    write_save(lab.folder / "a.neonoe", run)
    assert not run.simulation.frame(0).map_edited
    by_hand = advance(lab.open(lab.write("b.toml", f'model = "{model}"')), 2)
    undo = by_hand.edit(
        model_named(model).revision(now(by_hand), assigned(now(by_hand), {path: value})[0])
    )
    advance(by_hand, 3).edit(undo)
    digest = advance(by_hand, 2).simulation.digest()
    assert advance(lab.open(lab.folder / "a.neonoe"), 4).simulation.digest() == digest
    kept = [event for _, edit in by_hand.log for event in model_named(model).as_events(edit)]
    revise(by_hand, events=kept)
    by_hand.reset()
    assert advance(by_hand, 7).simulation.digest() == digest


def test_switching_the_disease_off_cures_and_undo_makes_ill_again(lab):
    run = advance(lab.start(HERD | {"health": "infected"}, disease={}), 2)
    before, undo = run.simulation.digest(), revise(run, disease=None)
    assert not run.simulation.frame(0).creatures["health"].any()
    run.edit(undo)
    assert (run.simulation.digest(), now(run).disease) == (before, Disease())


def test_a_sweep_offers_and_reaches_an_events_values(lab):
    path = lab.scenario(events=[rate(2, 5, until=4, name="Rain")])
    offered = {
        english().render(s.label): s.path
        for s in settings_of(read_scenario(path, lab.library), lab.library)
    }
    values = {offered["Rain: ends at tick"]: 9, offered["Rain, rules: growth rate"]: 3}
    with load(path, settings=values) as world:
        assert now(world.step(8)._run).rules.growth_rate == 3

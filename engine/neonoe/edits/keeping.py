"""Turning an edit made by hand into events that repeat it, and keeping events over a reset."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from msgspec.structs import asdict, replace

from engine.core.edits.events import MAX_VALUES
from engine.core.jit.kernels import Array
from engine.core.settings.assigning import differences
from engine.core.settings.naming import names_in, renamed
from engine.neonoe.edits import commands
from engine.neonoe.edits.catching import as_event
from engine.neonoe.edits.commands import Edit
from engine.neonoe.edits.map import require, unpack
from engine.neonoe.scenario.fields import Pouring
from engine.neonoe.scenario.geography import MAX_EVENT_CELLS
from engine.neonoe.scenario.land import map_size, runs_of
from engine.neonoe.scenario.settings import (
    Among,
    Arrival,
    Infection,
    Manager,
    Painting,
    Removal,
    Scenario,
    WorldEvent,
    with_regions_on,
)
from engine.neonoe.scenario.validation import START_ONLY, UNSCHEDULED
from engine.neonoe.state.world import State, World

_MOST_EVENTS = 16  # for one edit


@dataclass
class _SoFar:
    """What the earlier parts of one edit will have done."""

    settings: Scenario
    cells_moved: bool = False


def noted(state: State, edit: Edit) -> Edit:
    """Returns the edit with the events that repeat it, which can only be worked out before it is
    applied."""
    world = state.worlds[edit.world]
    return _noted(state, world, edit, _SoFar(world.settings)) if state.tick else edit


def _noted(state: State, world: World, edit: Edit, so_far: _SoFar) -> Edit:
    terrains = [] if so_far.cells_moved else list(so_far.settings.terrains)
    match edit:
        case commands.Several():
            return replace(edit, edits=[_noted(state, world, part, so_far) for part in edit.edits])
        case commands.SetMap() | commands.Resize() | commands.RestoreLand():
            so_far.cells_moved = True
        case commands.MakeCatch():
            return replace(edit, as_events=[as_event(edit, state.tick)])
        case commands.PlayRound():
            return replace(edit, as_events=[WorldEvent(tick=state.tick, hunt=edit.hunt)])
        case commands.SetSettings():
            old, so_far.settings = so_far.settings, edit.revision.applied_to(so_far.settings)
            ignored = ("events", *START_ONLY, *UNSCHEDULED)
            values = differences(old, so_far.settings, ignored)
            fits = values and len(values) <= MAX_VALUES
            events = [WorldEvent(tick=state.tick, set=values or {})] if fits else []
            return replace(edit, as_events=events, changes_rules=values != {})
        case (
            commands.Paint()
            | commands.Pour()
            | commands.SetCells()
            | commands.AddCreatures()
            | commands.RemoveCreatures()
            | commands.Infect()
        ):
            events = _events(state, world, edit, terrains)
            return replace(edit, as_events=events if len(events) <= _MOST_EVENTS else [])
    return edit


def _events(state: State, world: World, edit: Edit, terrains: list[str]) -> list[WorldEvent]:
    event = WorldEvent(tick=state.tick)
    match edit:
        case commands.Paint(layer="terrain") if terrains:
            return _paintings(world, terrains, event, edit.cells, edit.value)
        case commands.SetCells() if terrains and "terrain" in edit.layers:
            codes = edit.layers["terrain"]
            if edit.beneath and edit.beneath.terrain:
                codes = edit.beneath.terrain
            return _paintings(world, terrains, event, edit.cells, np.frombuffer(codes, "u1"))
        case commands.Pour() if terrains:
            cells = [(x, y, length) for x, y, length, _ in _runs(world, edit.cells, 0)]
            is_all = sum(length for _, _, length in cells) == world.land.terrain.size
            pouring = Pouring(field=edit.field, amount=edit.amount, replaces=edit.replaces)
            pouring = replace(pouring, cells=[] if is_all else cells)
            return [replace(event, pour=pouring)] if cells else []
        case commands.AddCreatures():
            return [replace(event, add=arrival) for arrival in _arrivals(edit)]
        case commands.RemoveCreatures() | commands.Infect():
            rows = world.creatures[world.rows_of(edit.ids)]
            among, peers = _common_to(state, world, rows)
            if isinstance(edit, commands.Infect):
                return [replace(event, infect=Infection(**asdict(among), count=len(rows)))]
            percent = round(100 * len(rows) / max(1, peers), 2)
            return [replace(event, remove=Removal(**asdict(among), percent=percent))]
    return []


def _runs(world: World, cells: bytes, codes: Array | int) -> list[list[int]]:
    """Returns each run's x, y, length and code; none if they are too many for an event."""
    painted = np.full(world.land.terrain.shape, -1)
    places = unpack(cells, np.int32, painted.size)
    require(np.shape(codes) in ((), places.shape))
    painted.ravel()[places] = codes
    if (np.diff(painted) != 0).sum() > 2 * MAX_EVENT_CELLS - 2 * len(painted):
        return []
    runs = runs_of(painted, -1)
    return runs if len(runs) <= MAX_EVENT_CELLS else []


def _paintings(
    world: World, terrains: list[str], event: WorldEvent, cells: bytes, codes: Array | int
) -> list[WorldEvent]:
    runs, found = _runs(world, cells, codes), []
    for code, name in enumerate(terrains):
        if its_cells := [(x, y, length) for x, y, length, its in runs if its == code]:
            found.append(replace(event, paint=Painting(terrain=name, cells=its_cells)))
    return found


def _arrivals(edit: commands.AddCreatures) -> list[Arrival]:
    found = []
    for _, alike in groupby(edit.groups, lambda g: (replace(g, at=None), g.at is None and id(g))):
        first, *others = alike
        arrival = Arrival(**asdict(first), manager=edit.manager)
        places = [group.at for group in (first, *others) if group.at]
        found.append(replace(arrival, at=None, places=places) if others else arrival)
    return found if len(edit.groups) <= MAX_EVENT_CELLS else []


def _common_to(state: State, world: World, rows: Array) -> tuple[Among, int]:
    """What they have in common, for another run in which they never lived; and how many have it."""
    shared = {n: v[0] for n in ("species", "manager") if len(v := np.unique(rows[n])) == 1}
    peers = np.ones(world.count, bool)
    for name, value in shared.items():
        peers &= world.creatures[name] == value
    among = Among(
        species=world.settings.species_names[shared["species"]] if "species" in shared else None,
        manager=state.managers[shared["manager"]] if "manager" in shared else None,
        ids=rows["id"].tolist() if len(rows) <= MAX_EVENT_CELLS else [],
    )
    return among, int(peers.sum())


def with_schedule_of(state: State, scenario: Scenario, now: Scenario) -> Scenario:
    """Returns the scenario with the events and the regions as they are now, and whatever those
    need."""
    if (now.events, now.regions) == (scenario.events, scenario.regions):
        return scenario
    first_names = dict.fromkeys(m.name for each in state.scenarios for m in each.managers)
    former = dict(zip(state.managers, first_names, strict=False))
    events = [renamed(event, former, ["manager"]) for event in now.events]
    needed = {name.casefold() for event in events for name in names_in(event, ["manager"])}
    needed -= {manager.name.casefold() for manager in scenario.managers}
    newer = (Manager(name=former.get(m.name, m.name), colour=m.colour) for m in now.managers)
    founded = {name.casefold() for m in scenario.managers for name in names_in(m, ["region"])}
    founded |= {n.casefold() for f in scenario.fields.values() for n in names_in(f, ["region"])}
    founded -= {name.casefold() for name in now.regions}
    regions = {n: r for n, r in scenario.regions.items() if n.casefold() in founded} | now.regions
    is_ill = any(e.infect or (e.add and e.add.health != "susceptible") or e.set for e in events)
    kept = replace(
        scenario,
        events=events,
        regions=regions,
        managers=[*scenario.managers, *(m for m in newer if m.name.casefold() in needed)],
        terrains=scenario.terrains | now.terrains | scenario.terrains,
        species=scenario.species | now.species | scenario.species,
        plants=scenario.plants
        | (now.plants if len(now.species) > len(scenario.species) else {})
        | scenario.plants,
        genes=scenario.genes
        | (now.genes if any(map(_needs_genes, events)) else {})
        | scenario.genes,
        fields=scenario.fields
        | (now.fields if any(map(_needs_fields, events)) else {})
        | scenario.fields,
        disease=scenario.disease or (now.disease if is_ill else None),
    )
    pins = (state.pins.get(event.add.ia) for event in events if event.add and "@" in event.add.ia)
    brought = {p.reference: p for p in pins if p and not kept.embeds(p.reference)}
    return with_regions_on(replace(kept, ias=[*kept.ias, *brought.values()]), map_size(kept))


def _needs_fields(event: WorldEvent) -> bool:
    return bool(event.pour or _needs_genes(event)) or any(p.startswith("fields") for p in event.set)


def _needs_genes(event: WorldEvent) -> bool:
    return bool(event.add and event.add.genotype) or any(p.startswith("genes") for p in event.set)

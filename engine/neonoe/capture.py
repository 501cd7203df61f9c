"""Writing a world that was edited back as a scenario."""

from collections import Counter
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array, Record
from engine.core.plugins.library import Library, Plugin
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.founders import plugin_named
from engine.neonoe.rules.genes.effects import remove_gene_effects
from engine.neonoe.scenario.flora import caps_on
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.land import (
    build_land,
    drawn_map,
    fresh_land,
    initial_vegetation,
)
from engine.neonoe.scenario.settings import (
    CreatureGroup,
    Scenario,
    fitted,
    with_groups,
    with_regions_on,
)
from engine.neonoe.state.world import State, World, group_key
from engine.neonoe.tables.creatures import HEALTH_NAMES, as_body
from engine.neonoe.tables.traits import REACH_NAMES
from engine.port.sexes import sex_name


def capture_map(world: World) -> Map:
    """Returns the settings that build the world's present land. A generated map stays generated for
    as long as nobody has painted on it."""
    settings = world.settings
    if not settings.map.rows and world.land.equals(build_land(settings)):
        return settings.map
    return drawn_map(settings, world.land)


def capture(state: State, teams: Teams, world: World, pins: dict[str, Plugin]) -> Scenario:
    """Returns a scenario that starts as this world now stands. ``pins`` gains the IA that each name
    in the scenario stands for."""
    managers, used = [], dict[str, Plugin]()

    def name_for(plugin: Plugin) -> str:
        taken = pins.setdefault(plugin.name, plugin).reference != plugin.reference
        name = plugin.reference if taken else plugin.name
        pins[name] = used[name] = plugin
        return name

    for manager in world.settings.managers:
        rows = world.creatures[world.creatures["manager"] == state.manager_number(manager.name)]
        groups, start = [], 0
        alike: Counter[object] = Counter()
        for _, run in groupby(rows["id"].tolist(), lambda c: id(state.origins[c])):
            members = rows[start : start + len(list(run))]
            start += len(members)
            name = name_for(teams.all[members["team"][0]].ia.plugin)
            group, rank, count = state.origins[members["id"][0]]
            # Its rank decides where a group lands: one whose rank changes would jump.
            whole = len(members) == count and rank in (None, alike[group_key(group)])
            whole &= len(np.unique(members["health"])) == 1
            written = _groups(
                world, fitted(replace(group, ia=name), world.settings), members, whole
            )
            alike.update(map(group_key, written))
            groups += written
        groups += (  # a floor outlasts its first members
            replace(
                fitted(g, world.settings),
                count=0,
                ia=name_for(plugin_named(state, teams, g.ia, world.settings)),
            )
            for g in manager.creatures
            if g.keep
            and not any(other.keep == g.keep and other.species == g.species for other in groups[:])
        )
        groups += (  # so does a species that the land cannot feed as it is now
            replace(g, ia=name_for(plugin_named(state, teams, g.ia, world.settings)))
            for g in state.empty_groups.get((world.address, manager.name), ())
            if g.species.casefold() in map(str.casefold, world.settings.species)
        )
        managers.append(replace(manager, creatures=groups))
    events = []
    for event in world.settings.events:
        if event.add:
            plugin = plugin_named(state, teams, event.add.ia, world.settings)
            event = replace(event, add=replace(event.add, ia=name_for(plugin)))
        events.append(event)
    ias, its_map = _to_embed(used, teams.library), capture_map(world)
    return replace(world.settings, map=its_map, managers=managers, events=events, ias=ias)


def _to_embed(used: dict[str, Plugin], library: Library) -> list[Plugin]:
    """A bare name finds the first embedded IA that has it, so namesakes go in together."""
    foreign = {p.name.lower() for name, p in used.items() if "@" in name or not library.gives(p)}
    ordered = (used[name] for name in sorted(used, key=lambda name: ("@" in name, name)))
    return list({p.reference: p for p in ordered if p.name.lower() in foreign}.values())


def self_contained(scenario: Scenario, pins: dict[str, Plugin], library: Library) -> Scenario:
    """Returns a save's scenario, carrying the IAs that this computer lacks."""
    used = {
        name: pins[name]
        for name in (group.ia for group in scenario.groups)
        if not scenario.embeds(name)
    }
    return replace(scenario, ias=[*scenario.ias, *_to_embed(used, library)])


def scenarios_of(state: State) -> list[Scenario]:
    """Returns the scenarios, once what was painted at tick 0 is written into them."""
    if state.painted:
        pairs = zip(state.scenarios, state.worlds, strict=True)
        state.scenarios = [replace(old, map=capture_map(world)) for old, world in pairs]
        state.painted = False
    return state.scenarios


def after_reloads(
    state: State, teams: Teams, scenarios: list[Scenario]
) -> tuple[list[Scenario], dict[str, Plugin]]:
    """Returns the scenarios with the newest code of each IA, and their pins."""
    newest = teams.successors
    pins = {
        newest[name].reference if name in newest else name: newest.get(old.reference, old)
        for name, old in state.pins.items()
    }
    return [_with_newest(s, newest) for s in scenarios] if newest else scenarios, pins


def for_sharing(state: State, teams: Teams, world: int) -> Scenario:
    """Returns the scenario, carrying the newest code of each IA that its name would not find
    everywhere."""
    scenarios, pins = after_reloads(state, teams, scenarios_of(state))
    carrying = self_contained(scenarios[world], pins, Library.shipped())
    return self_contained(carrying, pins, teams.library)  # one's own may hide a shipped one


def _with_newest(scenario: Scenario, newest: dict[str, Plugin]) -> Scenario:
    """``newest`` gives the IA that has replaced each former reference."""
    ias = [newest.get(plugin.reference, plugin) for plugin in scenario.ias]

    def updated(group: CreatureGroup) -> CreatureGroup:
        return replace(group, ia=newest[group.ia].reference) if group.ia in newest else group

    return with_groups(replace(scenario, ias=ias), updated)


def with_map_of(scenario: Scenario, now: Scenario, terrain: Array) -> Scenario:
    """Returns the scenario with the world's present terrain, and its creatures kept on it. Food
    starts as in the scenario, since what is left of it comes from the run more than from the
    editor."""
    settings, start = replace(scenario, terrains=now.terrains), build_land(scenario)
    height, width = terrain.shape
    if settings == scenario and np.array_equal(start.terrain, terrain):
        return scenario
    land = fresh_land(settings, terrain)
    if terrain.shape == start.terrain.shape:
        placed = start.vegetation != initial_vegetation(scenario, start.terrain, start.plant)
        placed &= (terrain == start.terrain) & (caps_on(settings, terrain, land.plant) > 0)
        vegetation = np.where(placed, start.vegetation, land.vegetation)
        land = start.replacing(terrain=terrain, plant=land.plant, vegetation=vegetation)

    def kept_on(group: CreatureGroup) -> CreatureGroup:
        at = group.at and (min(group.at[0], width - 1), min(group.at[1], height - 1))
        return replace(group, at=at)

    settings = with_regions_on(replace(settings, map=drawn_map(settings, land)), land.size)
    return with_groups(settings, kept_on)


def _groups(
    world: World, origin: CreatureGroup, members: Array, whole: bool
) -> list[CreatureGroup]:
    """The group as it was written if it is whole, and otherwise its members one by one."""
    if whole:
        place = int(members["x"][0]), int(members["y"][0])
        origin = replace(origin, health=HEALTH_NAMES[members["health"][0]])
        return [replace(origin, at=place) if origin.at else origin]
    members = members.copy()
    remove_gene_effects(members)
    return [_alone(world, origin, member) for member in members]


def _alone(world: World, origin: CreatureGroup, member: Record) -> CreatureGroup:
    """Returns a group that founds this one creature, as it is and where it is."""
    numbers = {key: int(member[key]) for key in ("power", *REACH_NAMES, "age")}
    return replace(
        origin,
        species=world.settings.species_names[member["species"]],
        count=1,
        at=(int(member["x"]), int(member["y"])),
        mixed_ages=False,
        region=None,
        terrain=None,
        keep=0,
        health=HEALTH_NAMES[member["health"]],
        genotype=world.genome.genotypes(member),
        sex=sex_name(as_body(member), world.rulebook.biology[member["species"]]),
        traits=replace(origin.traits, vision=None, movement=None),
        **numbers,
    )

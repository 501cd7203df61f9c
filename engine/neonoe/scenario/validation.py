"""The checks on a scenario that involve several of its keys."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from engine.core.edits.events import check_events
from engine.core.errors import InputError, unknown
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Library
from engine.core.settings.declaring import MAX_NESTING, check_at_most, check_plain, check_unique
from engine.core.settings.paths import as_path_part
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.biology import biology_of, can_enter, check_food_web
from engine.neonoe.scenario.capacity import counts_of
from engine.neonoe.scenario.field_checks import check_deposits_on_map, check_fields, check_pouring
from engine.neonoe.scenario.genes import check_copies, check_genes, check_genotypes
from engine.neonoe.scenario.geography import MAX_SIDE, SHIPPED_TERRAINS
from engine.neonoe.scenario.land import build_land, has_room_for, map_size
from engine.neonoe.scenario.map_checks import check_on_map, check_region_on_map, check_runs_on_map
from engine.neonoe.scenario.settings import Arena, CreatureGroup, Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES, species_label
from engine.neonoe.tables.traits import REACH_NAMES

START_ONLY = ("type", "port", "seed")
UNSCHEDULED = ("map", "managers", "ias", "regions", "network")
Placed = list[tuple[str, CreatureGroup]]  # each with its place in the file


def check(scenario: Scenario, library: Library) -> None:
    """Raises InputError on the first thing that is wrong in a scenario, a missing IA included."""
    check_alone(scenario)
    first_places = {group.ia: place for place, group in reversed(placed_groups(scenario))}
    for ia, place in reversed(first_places.items()):
        try:
            library.find(ia, scenario.ias)
        except InputError as error:
            error.place = error.place if error.file else f"{place}.ia"
            raise


def check_alone(scenario: Scenario) -> None:
    """Checks everything but whether its IAs exist."""
    check_settings(scenario)
    check_map(scenario)
    groups = _groups(scenario)
    for place, group in groups:
        check_group(scenario, group, map_size(scenario), place)
    founders = [group for _, group in groups]
    has_barriers = not all(all(can_enter(scenario, each)) for each in scenario.species.values())
    needs_map = has_barriers or any(group.terrain or group.count == "auto" for group in founders)
    terrain = build_land(scenario).terrain if needs_map else np.zeros((1, 1), np.uint8)
    counts = counts_of(scenario, terrain, founders)
    check_room(scenario, sum(counts))
    check_regions(scenario, map_size(scenario))
    check_schedule(scenario, map_size(scenario))
    check_deposits_on_map(scenario, map_size(scenario))
    if needs_map:
        check_free_cells(scenario, terrain, groups)
    remaining = iter(counts)
    for manager in scenario.managers:
        check_share(scenario, manager.name, sum(islice(remaining, len(manager.creatures))))


def _groups(scenario: Scenario) -> Placed:
    return [
        (f"managers[{manager_number}].creatures[{number}]", group)
        for manager_number, manager in enumerate(scenario.managers, 1)
        for number, group in enumerate(manager.creatures, 1)
    ]


def placed_groups(scenario: Scenario) -> Placed:
    """Returns each group of founders or of an event, after its path in the file."""
    events = enumerate(scenario.events, 1)
    return [*_groups(scenario), *((f"events[{n}].add", e.add) for n, e in events if e.add)]


def check_free_cells(scenario: Scenario, terrain: Array, groups: Placed | None = None) -> None:
    """Raises InputError if one of these groups, or else of the founders, has no cell to start
    on."""
    listed = _groups(scenario) if groups is None else groups
    counts = counts_of(scenario, terrain, [group for _, group in listed])
    tried = set()
    for (place, group), count in zip(listed, counts, strict=True):
        if count and (kind := (group.species, group.region, group.terrain)) not in tried:
            tried.add(kind)
            if not has_room_for(scenario, terrain, group):
                raise InputError(no_room_for(scenario, group.species), place)


def no_room_for(scenario: Scenario, species: str) -> Message:
    """Says that no cell is free; for a species that keeps to some terrains, it names it."""
    name = scenario.species_name(species)
    if scenario.species[name].terrains is None:
        return message("error.no_free_cell")
    return message("error.no_cell_for", species=species_label(name))


def check_regions(scenario: Scenario, size: tuple[int, int]) -> None:
    check_unique(map(str.casefold, scenario.regions), "error.same_region", "regions")
    for name, region in scenario.regions.items():
        check_region_on_map(region, size, f"regions.{as_path_part(name)}")


def check_schedule(scenario: Scenario, size: tuple[int, int]) -> None:
    check_events(scenario, ("model", "events", *START_ONLY, *UNSCHEDULED), check_settings)
    for number, event in enumerate(scenario.events, 1):
        for key in ("paint", "remove", "add", "infect", "catch"):
            place, effect = f"events[{number}].{key}", getattr(event, key)
            if effect and effect.region:
                scenario.region(effect.region, f"{place}.region")
            if species := getattr(effect, "species", None):
                scenario.species_code(species, f"{place}.species")
            if manager := getattr(effect, "manager", None):
                scenario.manager_name(manager, f"{place}.manager")
        place = f"events[{number}]"
        if event.paint:
            scenario.terrain_code(event.paint.terrain, f"{place}.paint.terrain")
        for rank, cell in enumerate(event.add.places if event.add else (), 1):
            check_on_map(*cell, *size, f"{place}.add.places[{rank}]")
        for group in event.add.groups if event.add else ():
            check_group(scenario, group, size, f"{place}.add")
        if event.add and event.add.keep:
            raise InputError(message("error.only_founders_keep"), f"{place}.add.keep")
        if event.hunt:
            scenario.species_code(event.hunt.species, f"{place}.hunt.species")
        if event.infect and not scenario.disease:
            raise InputError(message("error.no_disease"), f"{place}.infect")
        if event.pour:
            check_pouring(scenario, event.pour, size, f"{place}.pour")


def cells_off_map(scenario: Scenario, size: tuple[int, int]) -> Iterator[InputError]:
    """Yields an error for each event that paints, pours or catches beyond the map, with its first
    such cell."""
    for number, event in enumerate(scenario.events, 1):
        try:
            for key, effect in (("paint", event.paint), ("pour", event.pour)):
                check_runs_on_map(
                    effect.cells if effect else [], size, f"events[{number}].{key}.cells"
                )
            if area := event.catch and event.catch.area:
                check_region_on_map(area, size, f"events[{number}].catch.area")
        except InputError as error:
            yield error


def check_room(scenario: Scenario, population: int) -> None:
    """Raises InputError if the world cannot hold that many creatures."""
    if population > (cap := scenario.rules.max_creatures):
        raise InputError(
            message("error.too_many", count=population, cap=cap), "rules.max_creatures"
        )


def check_share(scenario: Scenario, manager: str, count: int) -> None:
    """Raises InputError if one manager may not have that many creatures."""
    if 0 < (cap := scenario.rules.max_per_manager) < count:
        cause = message("error.too_many_of_one", count=count, manager=manager, cap=cap)
        raise InputError(cause, "rules.max_per_manager")


def check_settings(scenario: Scenario) -> None:
    rules, mutation = scenario.rules, scenario.mutation
    check_unique((manager.name for manager in scenario.managers), "error.same_manager", "managers")
    if len(scenario.managers) > rules.max_managers:
        raise InputError(
            message("error.too_many_managers", limit=rules.max_managers), "rules.max_managers"
        )
    check_at_most(
        scenario.arena.min_managers, "arena.min_managers", rules.max_managers, "rules.max_managers"
    )
    check_at_most(
        scenario.arena.min_creatures,
        "arena.min_creatures",
        rules.max_creatures,
        "rules.max_creatures",
    )
    if scenario.type == "domain" and scenario.arena != Arena():
        raise InputError(message("error.arena_in_domain"), "arena")
    check_unique((t.symbol for t in scenario.terrains.values()), "error.same_symbol", "terrains")
    check_unique(map(str.lower, scenario.terrains), "error.same_terrain", "terrains")
    for name in SHIPPED_TERRAINS:  # a scenario file has no way to leave one out
        if name not in scenario.terrains:
            raise InputError(message("error.shipped_terrain", name=name), "terrains")
    _check_species(scenario)
    check_fields(scenario)
    poisons = [name for name, field in scenario.fields.items() if field.kind == "poison"]
    check_genes(scenario.genes, scenario.terrains, scenario.species, poisons)
    for trait in REACH_NAMES:
        low, high = getattr(mutation, f"min_{trait}"), getattr(mutation, f"max_{trait}")
        check_at_most(low, f"mutation.min_{trait}", high, f"mutation.max_{trait}")
    _check_traits(scenario)


def _check_traits(scenario: Scenario) -> None:
    for name, trait in scenario.traits.declared.items():
        place = f"traits.{name}"
        check_at_most(trait.min, f"{place}.min", trait.max, f"{place}.max")
        for species in trait.species or ():
            scenario.species_code(species, f"{place}.species")


def _check_species(scenario: Scenario) -> None:
    for code, name in enumerate(SHIPPED_SPECIES):  # a scenario file has no way to leave one out
        if scenario.species_names[code : code + 1] != [name]:
            raise InputError(message("error.shipped_species", name=name), "species")
    for name, species in scenario.species.items():
        if species.eats is None:  # it may be a built-in one, misspelt
            cause = unknown("error.species_needs_diet", name, SHIPPED_SPECIES)
            raise InputError(cause, f"species.{as_path_part(name)}")
        if species.sexes and species.ploidy == 1:
            raise InputError(message("error.haploid_sexes"), f"species.{as_path_part(name)}.sexes")
    check_food_web(scenario)
    scenario.species_code(scenario.network.newcomer.species, "network.newcomer.species")
    if scenario.rules.reproduction != "none":
        for name, each in biology_of(scenario).items():
            place = f"species.{as_path_part(name)}.birth_power"
            check_at_most(each.birth_power, place, scenario.rules.max_power, "rules.max_power")


def check_map(scenario: Scenario) -> None:
    rows, (width, height) = scenario.map.rows, map_size(scenario)
    symbols = {terrain.symbol for terrain in scenario.terrains.values()}
    if not rows and scenario.map.layout != "land":
        scenario.terrain_code(scenario.map.water, "map.water")
    if rows and not 1 <= width <= MAX_SIDE:
        raise InputError(message("error.row_size", size=width, limit=MAX_SIDE), "map.rows[1]")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            cause = message("error.ragged_row", row=number, size=len(row), width=width)
            raise InputError(cause, f"map.rows[{number}]")
        if strangers := set(row) - symbols:
            column = min(map(row.index, strangers))
            known = ", ".join(f"{t.symbol} {name}" for name, t in scenario.terrains.items())
            cause = message("error.symbol", symbol=row[column], column=column + 1, known=known)
            raise InputError(cause, f"map.rows[{number}]")
    for number, patch in enumerate(scenario.map.food, 1):
        x, y = patch.at
        check_on_map(x + patch.length - 1, y, width, height, f"map.food[{number}].at")
        for name in patch.fields:
            scenario.field_name(name, f"map.food[{number}].fields")


def check_group(
    scenario: Scenario, group: CreatureGroup, size: tuple[int, int], place: str = ""
) -> None:
    prefix = f"{place}." if place else ""
    scenario.species_code(group.species, f"{prefix}species")
    check_plain(group.config or [], f"{prefix}config", MAX_NESTING + 1)
    if group.at is not None:
        check_on_map(*group.at, *size, f"{prefix}at")
        if group.region or group.terrain:
            raise InputError(message("error.two_places"), f"{prefix}at")
    if group.region:
        scenario.region(group.region, f"{prefix}region")
    if group.terrain:
        scenario.terrain_code(group.terrain, f"{prefix}terrain")
    if group.health != "susceptible" and not scenario.disease:
        raise InputError(message("error.no_disease"), f"{prefix}health")
    ploidy = scenario.species[scenario.species_name(group.species)].ploidy
    check_copies(group.genotype, ploidy, f"{prefix}genotype")
    check_genotypes(scenario.genes, group.species, group.genotype, f"{prefix}genotype")
    for trait in ("power", *REACH_NAMES):
        cap = getattr(scenario.rules, f"max_{trait}")
        for table, within in ((group, prefix), (group.traits, f"{prefix}traits.")):
            if (value := getattr(table, trait, None)) is not None:
                check_at_most(value, f"{within}{trait}", cap, f"rules.max_{trait}")


def check_linked(scenarios: Sequence[Scenario]) -> None:
    """Raises InputError unless these worlds can step together: all domains, on different ports."""
    if any(scenario.type != "domain" for scenario in scenarios):
        raise InputError(message("error.only_domains"), "type")
    check_unique((str(scenario.port) for scenario in scenarios), "error.same_port", "port")

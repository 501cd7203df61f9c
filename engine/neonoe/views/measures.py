"""A world's figures for one tick. Each family of them is declared once, with its labels."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.core.jit.switches import column_reader
from engine.core.plugins.naming import ia_name
from engine.core.simulation.labels import (
    STATISTICS,
    births_and_deaths,
    number_of,
    owned_by,
    statistic_of,
)
from engine.core.simulation.protocol import Measure, Measures
from engine.core.texts.message import Message, message
from engine.neonoe.formulas import count_species
from engine.neonoe.minds.teams import Teams
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import DEATH_NAMES, DISEASE, HEALTH_NAMES
from engine.neonoe.tables.layers import LAYERS, Layer
from engine.neonoe.tables.limits import CHARTED_VARIABLES
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.evolution import (
    Listing,
    body_figures,
    body_measures,
    clade_measures,
    sex_figures,
    sex_measures,
    turn_measures,
)
from engine.neonoe.views.field_study import catch_figures, catch_measures, is_studied
from engine.neonoe.views.fields import field_figures, field_measures
from engine.neonoe.views.food_web import WebCensus
from engine.neonoe.views.genetics import (
    gene_figures,
    gene_measures,
    marker_figures,
    marker_measures,
    region_bounds,
)
from engine.neonoe.views.hunts import hunt_figures, hunt_measures, is_hunted
from engine.neonoe.views.local_traits import local_figures, local_measures

# The columns whose mean and spread are measured for each species.
MEASURED = ("power", *REACH_NAMES, "age", "generation")
_MEASURED_COUNT = len(MEASURED)
_measured = column_reader(MEASURED)


@kernel_in_place
def _add(sums: Array, row: int, value: float) -> None:
    sums[row, 0] += 1
    sums[row, 1] += value
    sums[row, 2] += value * value


@kernel
def _spreads(creatures: Array, species: int, ia_of_team: Array, variables: Array) -> Array:
    """Returns a mean and a standard deviation for each species' columns, then for each IA's
    variables by species. ``variables`` has each IA's number of them."""
    first_variable = species * _MEASURED_COUNT
    sums = np.zeros((first_variable + len(variables) * species * CHARTED_VARIABLES, 3))
    for creature in creatures:
        for column in range(_MEASURED_COUNT):
            value = float(_measured(column, creature))
            _add(sums, creature.species * _MEASURED_COUNT + column, value)
        ia = ia_of_team[creature.team]
        row = first_variable + (ia * species + creature.species) * CHARTED_VARIABLES
        for slot in range(variables[ia]):
            if not np.isnan(creature.variables[slot]):
                _add(sums, row + slot, np.float64(creature.variables[slot]))
    spreads = np.full((len(sums), 2), np.nan)
    for row in range(len(sums)):
        if sums[row, 0]:
            mean = sums[row, 1] / sums[row, 0]
            spreads[row, 0] = mean
            spreads[row, 1] = np.sqrt(max(0.0, sums[row, 2] / sums[row, 0] - mean * mean))
    return spreads.ravel()


@kernel
def _total(layer: Array) -> int:
    return int(layer.sum())


class _Family(NamedTuple):
    listed: Callable[[State, Teams, World], Listing]
    figures: Callable[[State, Teams, World], ArrayLike]


def _fixed(names: dict[Measure, Message], figures: Callable[[World], ArrayLike]) -> _Family:
    return _Family(lambda *_: list(names.items()), lambda _, __, world: figures(world))


def _managers(state: State, _: Teams, world: World) -> Listing:
    present = {manager.name for manager in world.settings.managers}
    labels = {"manager": "chart.number", "power": "measure.power", "kills": "measure.kills"}
    return [
        (Measure(group, name), owned_by(name, message(label))) if name in present else None
        for group, label in labels.items()
        for name in state.managers
    ]


def _manager_figures(state: State, _: Teams, world: World) -> ArrayLike:
    creatures, power = state.by_manager(world)
    kills = [world.kills.get(manager, 0) for manager in range(len(creatures))]
    return [*creatures.tolist(), *power.tolist(), *kills]


def _traits_and_variables(_: State, teams: Teams, world: World) -> Listing:
    spreads: list[tuple[str, str, str, Message] | None] = [
        ("trait", species, trait, message(f"trait.{trait}"))
        for species in world.settings.species
        for trait in MEASURED
    ]
    for ia, species in product(teams.ias, world.settings.species):
        for name, description in ia.variables.items():
            what = message(
                "label.of_ia",
                what=ia.plugin.in_languages(description or name),
                ia=ia_name(ia.label, [ia.plugin]),
            )
            spreads.append(("variable", species, f"{ia.label}.{name}", what))
        spreads += [None] * (CHARTED_VARIABLES - len(ia.variables))
    return [
        found
        and (
            Measure(*found[:3], kind),
            statistic_of(owned_by(species_label(found[1]), found[3]), kind),
        )
        for found in spreads
        for kind in STATISTICS
    ]


def _spread_figures(_: State, teams: Teams, world: World) -> Array:
    ia_of_team = np.array([teams.ias.index(team.ia) for team in teams.all], np.int64)
    variables = np.array([len(ia.variables) for ia in teams.ias], np.int64)
    return _spreads(world.creatures, len(world.settings.species), ia_of_team, variables)


def _regions(_: State, __: Teams, world: World) -> Listing:
    return [
        (Measure("region", region, name), owned_by(region, species_label(name)))
        for region in world.settings.regions
        for name in world.settings.species
    ]


@kernel
def _count_in(creatures: Array, bounds: Array, species: int) -> Array:
    counts = np.zeros((len(bounds), species), np.int64)
    for creature in creatures:
        for region in range(len(bounds)):
            across = (bounds[region, 0] <= creature.x) & (creature.x < bounds[region, 2])
            down = (bounds[region, 1] <= creature.y) & (creature.y < bounds[region, 3])
            counts[region, creature.species] += across & down
    return counts.ravel()


def _region_figures(_: State, __: Teams, world: World) -> ArrayLike:
    return _count_in(world.creatures, region_bounds(world), len(world.settings.species))


def _removes(world: World) -> bool:
    return any(event.remove for event in world.settings.events)


def _health(_: State, __: Teams, world: World) -> Listing:
    states = {Measure("health", n): number_of(message(f"health.{n}")) for n in HEALTH_NAMES}
    deaths = list(births_and_deaths([DEATH_NAMES[DISEASE]]).items())[1:]
    return [*states.items(), *deaths] if world.settings.disease else []


def _health_figures(_: State, __: Teams, world: World) -> ArrayLike:
    if not world.settings.disease:
        return ()
    counts = np.bincount(world.creatures["health"], minlength=len(HEALTH_NAMES))
    return np.append(counts, world.deaths[DISEASE])


def _counted(state: State, _: Teams, world: World) -> Listing:
    """Lists what the IAs counted during the tick, then since the start."""
    present = {manager.name for manager in world.settings.managers}
    names = [(state.managers[manager], name) for manager, name in world.counts.names]
    return [
        (Measure(group, owner, name), owned_by(owner, message(f"measure.{group}", name=name)))
        if owner in present
        else None
        for group in ("custom", "counted")
        for owner, name in names
    ]


def _counted_figures(_: State, __: Teams, world: World) -> ArrayLike:
    latest, totals, names = world.counts.latest, world.counts.totals, world.counts.names
    return [each.get(owner, {}).get(name, 0) for each in (latest, totals) for owner, name in names]


def populations(settings: Scenario) -> dict[Measure, Message]:
    """Returns the measure of each species' numbers, with its label."""
    return {
        Measure("population", name): number_of(species_label(name)) for name in settings.species
    }


def layer_measure(layer: Layer) -> Measure:
    return Measure(layer.measure, layer.name)


def _layer_totals(layers: list[Layer]) -> _Family:
    labels = {}
    for layer in layers:
        name = message(f"layer.{layer.name}")
        label = owned_by(message("chart.food"), name) if layer.is_food else name
        labels[layer_measure(layer)] = label
    return _fixed(labels, lambda world: [_total(world.land.layers[each.name]) for each in layers])


_REMOVED = Measure("deaths", "event"), message("death.event")
_FIRST_DEATHS = [name for cause, name in DEATH_NAMES.items() if cause < DISEASE]
_LAST = ("power", "kills")  # counted with the managers' numbers, but newer than what follows those
_NEWEST = ("clades", "turns", "sex", "local", "field", "load", "custom", "counted")
# In the order of a CSV's columns, so a new one goes last.
_FAMILIES = (
    _Family(
        lambda _, __, world: [*populations(world.settings).items()],
        lambda _, __, world: count_species(world.creatures, len(world.settings.species)),
    ),
    _Family(_managers, _manager_figures),
    _fixed(births_and_deaths(_FIRST_DEATHS), lambda w: [w.births, *w.deaths[1:DISEASE].tolist()]),
    _layer_totals([layer for layer in LAYERS.values() if layer.is_food]),
    _Family(_traits_and_variables, _spread_figures),
    _Family(_regions, _region_figures),
    _Family(
        lambda _, __, world: [_REMOVED] if _removes(world) else [],
        lambda _, __, world: [world.removed] if _removes(world) else (),
    ),
    _Family(_health, _health_figures),
    _Family(
        lambda _, __, world: (
            [(Measure("arrivals"), message("chart.arrivals"))] if world.floors else []
        ),
        lambda _, __, world: [world.arrivals] if world.floors else (),
    ),
    _Family(lambda _, __, world: [*gene_measures(world)], lambda _, __, w: gene_figures(w)),
    _Family(lambda _, __, world: [*marker_measures(world)], lambda _, __, w: marker_figures(w)),
    _Family(lambda _, __, world: [*catch_measures(world)], lambda _, __, w: catch_figures(w)),
    _layer_totals([layer for layer in LAYERS.values() if not layer.is_food]),
    _Family(lambda _, __, world: body_measures(world), lambda _, __, w: body_figures(w)),
    _Family(lambda _, __, w: clade_measures(w), lambda _, __, world: [len(world.meals.clades)]),
    _Family(lambda _, __, world: turn_measures(world), lambda _, __, world: world.turns.ravel()),
    _Family(lambda _, __, world: hunt_measures(world), lambda _, __, world: hunt_figures(world)),
    _Family(
        lambda _, __, world: sex_measures(world),
        lambda _, __, world: sex_figures(world.creatures, world.rulebook.species),
    ),
    _Family(lambda _, __, world: local_measures(world), lambda _, __, w: local_figures(w)),
    _Family(lambda _, __, world: field_measures(world), lambda _, __, w: field_figures(w)),
    _Family(_counted, _counted_figures),
)


_BY_SPECIES = (
    "population trait variable allele genotype heterozygosity divergence markers turns load".split()
)


def _species_of(measure: Measure) -> str | None:
    if measure.group in ("region", "local"):
        return measure.variable
    return measure.subject if measure.group in _BY_SPECIES else None


class Census:
    """Measures one world, and only lists the names again when they may have changed."""

    def __init__(self) -> None:
        self._shape: object = None
        self._in_use: tuple[Scenario | None, list[str]] = None, []
        self._families: list[_Family] = []
        self._names: tuple[Measure, ...] = ()
        self._labels: tuple[Message, ...] = ()
        self._picked: Array = np.zeros(0, int)

    def _species_shown(self, world: World) -> list[str]:
        """Returns all of them; but in a food web, a built-in one only if it is named or lives."""
        settings = world.settings
        if not settings.is_food_web:
            return settings.species_names
        if self._in_use[0] is not settings:
            self._in_use = settings, species_in_use(settings)
        counts = zip(
            settings.species, count_species(world.creatures, len(settings.species)), strict=True
        )
        return [name for name, count in counts if count or name in self._in_use[1]]

    def take(self, state: State, teams: Teams, world: World) -> Measures:
        variables = [len(ia.variables) for ia in teams.ias]
        settings = world.settings
        names = (
            settings.managers,
            list(state.managers),
            [*settings.regions],
            [*settings.species],
            variables,
        )
        shown = self._species_shown(world)
        web = (
            (shown, settings.species, settings.plants, settings.terrains)
            if settings.is_food_web
            else None
        )
        shape = (
            names,
            not settings.disease,
            _removes(world),
            world.genome.shape,
            is_studied(world),
            is_hunted(world),
            web,
            settings.traits,
            not settings.speciation,
            settings.fields,
            [each.sexes for each in settings.species.values()],
            world.has_gifts,
            world.counts.names,
        )
        if shape != self._shape:
            families = list(_FAMILIES)
            if web:
                census = WebCensus(settings, shown)
                families.append(_fixed(dict(census.listing), census.figures))
            listings = {family: family.listed(state, teams, world) for family in families}
            listed = [each for listing in listings.values() for each in listing]
            hidden = settings.species.keys() - shown
            self._shape, self._families = shape, [f for f in families if listings[f]]
            kept = [
                (place, *each)
                for place, each in enumerate(listed)
                if each and _species_of(each[0]) not in hidden
            ]
            kept.sort(key=lambda each: (each[1].group in _NEWEST, each[1].group in _LAST))
            places, self._names, self._labels = zip(*kept, strict=True)
            self._picked = np.array(places)
        figures = np.concatenate([family.figures(state, teams, world) for family in self._families])
        return Measures(self._names, figures[self._picked], self._labels)

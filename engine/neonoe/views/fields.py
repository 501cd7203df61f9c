"""The measures of fields and of loads, and what one creature is exposed to."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.core.simulation.labels import owned_by
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.rules.fields.climates import strain_on
from engine.neonoe.rules.fields.poisons import chance_to_die, dose_of, exposed_share
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.flora import caps_on
from engine.neonoe.scenario.species import ANY_PLANT
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import POISONED
from engine.neonoe.views.evolution import Listing
from engine.neonoe.views.food_web import food_label
from engine.port.fields import UNIT


def _loaded(world: World) -> dict[int, str]:
    """Returns the poisons that build up, by number."""
    fields = enumerate(world.settings.fields.items())
    return {number: name for number, (name, field) in fields if field.leaves_load}


def field_measures(world: World) -> Listing:
    settings = world.settings
    listed: Listing = [
        (Measure("field", name), owned_by(field_label(name), message("measure.field")))
        for name in settings.fields
    ]
    listed += (
        (
            Measure("load", bearer, name),
            owned_by(
                food_label(settings, bearer), message("measure.load", field=field_label(name))
            ),
        )
        for name in _loaded(world).values()
        for bearer in (ANY_PLANT, *settings.species)
    )
    if settings.has_poison:
        listed.append((Measure("deaths", "poison"), message("death.poison")))
    return listed


@kernel
def _totals(fields: Array) -> Array:
    totals = np.empty(len(fields))
    for field in range(len(fields)):
        totals[field] = fields[field].sum() / UNIT
    return totals


@kernel
def _concentrations(
    creatures: Array, species: int, field: int, amounts: Array, vegetation: Array, caps: Array
) -> Array:
    """Returns a poison's amount for each unit of plants, then for each unit of each species."""
    loads, biomass = np.zeros(1 + species), np.zeros(1 + species)
    for cell in range(np.uint64(amounts.size)):
        plants = vegetation.flat[cell]
        loads[0] += amounts.flat[cell] * plants / max(1, plants, caps.flat[cell])
        biomass[0] += plants
    for creature in creatures:
        loads[1 + creature.species] += creature.loads[field]
        biomass[1 + creature.species] += creature.power + creature.body
    for bearer in range(len(loads)):
        loads[bearer] = loads[bearer] / UNIT / biomass[bearer] if biomass[bearer] else np.nan
    return loads


def field_figures(world: World) -> Array:
    settings, land = world.settings, world.land
    figures = [_totals(land.fields)]
    for field in _loaded(world):
        plants = land.vegetation, caps_on(settings, land.terrain, land.plant)
        species = len(settings.species)
        figures.append(
            _concentrations(world.creatures, species, field, land.fields[field], *plants)
        )
    if settings.has_poison:
        figures.append(world.deaths[POISONED : POISONED + 1])
    return np.concatenate(figures)


class Exposure(NamedTuple):
    """One creature and one field. The last four are 0 unless it is a poison."""

    field: str
    here: float  # the amount on its cell
    dose: float
    load: float
    resistance: float  # from 0 to 1
    risk: float  # the chance that it dies of it in a tick


def exposures_of(world: World, row: int) -> list[Exposure]:
    me, fields, pairs = world.creatures[row], world.land.fields, world.genome.pairs
    found = []
    for number, (name, field) in enumerate(world.settings.fields.items()):
        rule, of_poison = world.rulebook.fields[number], [0.0] * 4
        if field.kind == "poison":
            of_poison = [
                dose_of(me, number, fields, rule),
                int(me["loads"][number]) / UNIT,
                1 - exposed_share(me, number, pairs),
                chance_to_die(me, number, fields, rule, pairs),
            ]
        found.append(Exposure(name, int(fields[number, me["y"], me["x"]]) / UNIT, *of_poison))
    return found


def strain_of(world: World, row: int) -> float:
    """Returns what the climates multiply a creature's upkeep by."""
    me, book = world.creatures[row], world.rulebook
    if not world.settings.has_climate:
        return 1.0
    return strain_on(me, book.species[me["species"]], world.land.fields, book.fields)

"""The measures of bodies, of sexes, of clades, and of what creatures spend their turns on."""

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.core.simulation.labels import STATISTICS, owned_by, statistic_of
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.species import species_label
from engine.neonoe.state.world import World
from engine.neonoe.tables.traits import BODY_TRAITS, REACH_COUNT, TRAIT_COUNT
from engine.port.bodies import UNSET
from engine.port.kinds import traits_of
from engine.port.layout import TURN_NAMES
from engine.port.sexes import SEX_NAMES, sex_of

# Each figure's name and label; None for one that means nothing in this world.
Listing = list[tuple[Measure, Message] | None]
_UNITS = tuple(trait.unit for trait in BODY_TRAITS)


def body_measures(world: World) -> Listing:
    """Lists the mean and the spread of each body trait, in the species where it is declared."""
    traits = world.settings.traits
    return [
        (
            Measure("trait", species, trait.name, kind),
            statistic_of(owned_by(species_label(species), message(f"trait.{trait.name}")), kind),
        )
        if trait.name in traits.of_species(species)
        else None
        for species in (world.settings.species if traits.declared else ())
        for trait in BODY_TRAITS
        for kind in STATISTICS
    ]


@kernel
def _body_spreads(creatures: Array, species: Array) -> Array:
    sums = np.zeros((len(species), TRAIT_COUNT - REACH_COUNT, 3), np.int64)
    for creature in creatures:
        traits = traits_of(creature, species[creature.species])
        for trait in range(TRAIT_COUNT - REACH_COUNT):
            value = traits[REACH_COUNT + trait]
            if value != UNSET:
                sums[creature.species, trait, 0] += 1
                sums[creature.species, trait, 1] += value
                sums[creature.species, trait, 2] += value * value
    spreads = np.full((sums.shape[0] * sums.shape[1], 2), np.nan)
    for row, (count, total, squares) in enumerate(sums.reshape(-1, 3)):
        if count:
            mean, unit = total / count, _UNITS[row % len(_UNITS)]
            spreads[row, 0] = mean / unit
            spreads[row, 1] = np.sqrt(max(0.0, squares / count - mean * mean)) / unit
    return spreads.ravel()


def body_figures(world: World) -> Array:
    return _body_spreads(world.creatures, world.rulebook.species)


def sex_measures(world: World) -> Listing:
    species = world.settings.species
    return [
        (Measure("sex", name, sex), owned_by(species_label(name), message(f"measure.sex.{sex}")))
        if species[name].sexes and sex != "none"
        else None
        for name in (species if any(each.sexes for each in species.values()) else ())
        for sex in SEX_NAMES
    ]


@kernel
def sex_figures(creatures: Array, species: Array) -> Array:
    counts = np.zeros((len(species), len(SEX_NAMES)), np.int64)
    for creature in creatures:
        counts[creature.species, sex_of(creature, species[creature.species])] += 1
    return counts.ravel()


def clade_measures(world: World) -> Listing:
    has_clades = world.settings.speciation is not None
    return [(Measure("clades", "living"), message("measure.clades"))] if has_clades else []


def turn_measures(world: World) -> Listing:
    """Lists, for each species, how many did each thing during the tick."""
    is_unused = {"jump": world.settings.type != "domain", "give": not world.has_gifts}
    return [
        None
        if is_unused.get(name)
        else (
            Measure("turns", species, name),
            owned_by(species_label(species), message(f"measure.turns.{name}")),
        )
        for species in world.settings.species
        for name in TURN_NAMES
    ]

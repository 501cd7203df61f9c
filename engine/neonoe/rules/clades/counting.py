"""Counting each living clade's members, their traits and their meals."""

from typing import Final

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.formulas import index_of
from engine.neonoe.state.world import Turn, World
from engine.neonoe.tables.creatures import WIN
from engine.neonoe.tables.traits import TRAIT_COUNT, TRAITS
from engine.port import layout
from engine.port.bodies import UNSET
from engine.port.kinds import traits_of

STRANGER: Final = -1  # as the place of a creature that is of no living clade


@kernel_in_place
def _place_of(clades: Array, number: int) -> int:
    for place in range(len(clades)):
        if clades[place] == number:
            return place
    return STRANGER


@kernel
def count_members(creatures: Array, clades: Array) -> Array:
    """Returns the number in each of these clades, then the number of strangers."""
    counts = np.zeros(len(clades) + 1, np.int64)
    for creature in creatures:
        counts[_place_of(clades, creature.clade)] += 1
    return counts


@kernel
def _trait_sums(creatures: Array, clades: Array, species: Array) -> Array:
    """Returns, by clade and by trait, how many have it and their total."""
    sums = np.zeros((len(clades) + 1, TRAIT_COUNT, 2), np.int64)
    for creature in creatures:
        place = _place_of(clades, creature.clade)
        traits = traits_of(creature, species[creature.species])
        for trait in range(TRAIT_COUNT):
            if traits[trait] != UNSET:
                sums[place, trait, 0] += 1
                sums[place, trait, 1] += traits[trait]
    return sums[:-1]


def mean_traits(world: World, clades: list[int]) -> list[tuple[int, dict[str, float]]]:
    """Returns the number of each clade's members, and their mean traits."""
    sums = _trait_sums(world.creatures, np.array(clades, np.int64), world.rulebook.species)
    return [
        (
            own[0][0],
            {
                trait.name: round(total / bearers / trait.unit, 4)
                for trait, (bearers, total) in zip(TRAITS, own, strict=True)
                if bearers
            },
        )
        for own in sums.tolist()
    ]


@kernel_in_place
def _note_meals(
    creatures: Array, actions: Array, outcomes: Array, clades: Array, kinds: int, eaten: Array
) -> None:
    foods = eaten.shape[1] - len(clades)
    for row in range(len(actions)):
        if outcomes[row, 0] != layout.ACCEPTED or creatures[row].id != actions[row, 1]:
            continue
        if actions[row, 0] == layout.EAT:
            gain, kind = outcomes[row, 1], outcomes[row, 2]
            column = kind if kind >= 0 else foods - 1
        elif actions[row, 0] == layout.ATTACK and outcomes[row, 1] == WIN:
            gain, prey = outcomes[row, 2], creatures[index_of(creatures, actions[row, 2])]
            place = _place_of(clades, prey.clade)
            column = kinds + prey.species if place == STRANGER else foods + place
        else:
            continue
        eater = _place_of(clades, creatures[row].clade)
        if eater != STRANGER:
            eaten[eater, column] += gain


def note_meals(world: World, turn: Turn) -> None:
    """Counts what each clade gained in a turn, while the dead still have their rows."""
    meals, kinds = world.meals, len(world.rulebook.plants)
    if world.settings.speciation and meals.foods == world.rulebook.foods:
        _note_meals(world.creatures, turn.actions, turn.outcomes, meals.clades, kinds, meals.eaten)

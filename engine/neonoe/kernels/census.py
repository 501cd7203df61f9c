"""Counting the living, for the charts."""

import numpy as np

from engine.jit import Array, kernel
from engine.neonoe.kernels.records import CHARTED_VARIABLES

TRAITS = ("power", "vision", "movement", "age", "generation")
_TRAIT_COUNT = len(TRAITS)


@kernel
def _add(sums: Array, row: int, value: float) -> None:
    sums[row, 0] += 1
    sums[row, 1] += value
    sums[row, 2] += value * value


@kernel
def tally(creatures: Array, managers: int) -> Array:
    """By manager: its number of creatures, their power and their kills."""
    sums = np.zeros((3, managers), np.int64)
    for creature in creatures:
        sums[0, creature.manager] += 1
        sums[1, creature.manager] += creature.power
        sums[2, creature.manager] += creature.kills
    return sums


@kernel
def take_census(
    creatures: Array, ia_of_team: Array, ias: int, managers: int
) -> tuple[Array, Array]:
    """The count by species then by manager; and a mean and a standard deviation for each species'
    traits, then for each IA's variables by species."""
    counts = np.zeros(3 + managers)
    sums = np.zeros((3 * _TRAIT_COUNT + ias * 3 * CHARTED_VARIABLES, 3))
    for creature in creatures:
        counts[creature.species] += 1
        counts[3 + creature.manager] += 1
        traits = (
            creature.power,
            creature.vision,
            creature.movement,
            creature.age,
            creature.generation,
        )
        for trait in range(_TRAIT_COUNT):
            _add(sums, creature.species * _TRAIT_COUNT + trait, float(traits[trait]))
        row = (
            3 * _TRAIT_COUNT
            + (ia_of_team[creature.team] * 3 + creature.species) * CHARTED_VARIABLES
        )
        for slot in range(CHARTED_VARIABLES):
            value = creature.variables[slot]
            if value == value:
                _add(sums, row + slot, np.float64(value))
    spreads = np.full((len(sums), 2), np.nan)
    for row in range(len(sums)):
        if sums[row, 0]:
            mean = sums[row, 1] / sums[row, 0]
            spreads[row, 0] = mean
            spreads[row, 1] = np.sqrt(max(0.0, sums[row, 2] / sums[row, 0] - mean * mean))
    return counts, spreads

"""Finding, within a clade, a group that has moved away from the rest."""

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.tables.traits import TRAIT_COUNT
from engine.port.kinds import position_of

_ROUNDS = 4  # in which a group that starts from one creature settles
# Along the line from the rest's centre, at 0, to the group's, at 1.
_BAND = 1 / 6  # half the width of the two stretches whose creatures are counted
_DIP = 0.5  # halfway, there may be that many for each one at the group's centre


@kernel
def positions_of(creatures: Array, rows: Array, species: Array) -> Array:
    """Returns these creatures' traits, each in percent of its range."""
    positions = np.empty((len(rows), TRAIT_COUNT))
    for number in range(len(rows)):
        creature = creatures[rows[number]]
        position = position_of(creature, species[creature.species])
        for trait in range(TRAIT_COUNT):
            positions[number, trait] = position[trait]
    return positions


@kernel_in_place
def _centre(positions: Array, is_in: Array, centres: Array) -> int:
    """Writes the centre of the rest, then that of the group. Returns the group's size."""
    size = 0
    for trait in range(TRAIT_COUNT):
        centres[0, trait] = centres[1, trait] = 0
    for number in range(len(positions)):
        size += is_in[number]
        for trait in range(TRAIT_COUNT):
            centres[int(is_in[number]), trait] += positions[number, trait]
    for trait in range(TRAIT_COUNT):
        centres[0, trait] /= max(1, len(positions) - size)
        centres[1, trait] /= max(1, size)
    return size


@kernel_in_place
def _part(positions: Array, centres: Array, is_in: Array) -> tuple[float, int, int]:
    """Puts in the group those who are nearer its centre. Returns the squared distance between the
    two centres, the number who are about halfway, and the number about the group's centre."""
    squared, halfway, central = 0.0, 0, 0
    for trait in range(TRAIT_COUNT):
        squared += (centres[1, trait] - centres[0, trait]) ** 2
    for number in range(len(positions)):
        along = 0.0
        for trait in range(TRAIT_COUNT):
            offset = positions[number, trait] - centres[0, trait]
            along += offset * (centres[1, trait] - centres[0, trait])
        is_in[number] = along > squared / 2
        halfway += abs(along - squared / 2) <= _BAND * squared
        central += abs(along - squared) <= _BAND * squared
    return squared, halfway, central


@kernel
def group_apart(positions: Array, distance: float, fewest: int) -> Array:
    """Tells which creatures form a group of their own; none if the clade holds together.

    A group must be the smaller part, have ``fewest`` members, lie ``distance`` from the rest, and
    be parted from it by a dip in numbers, which the tail of one cloud is not. One is looked for
    around each creature that has the least or the most of a trait, and the farthest is taken.
    """
    count, centres = len(positions), np.empty((2, TRAIT_COUNT))
    best, is_in, farthest = np.zeros(count, np.bool_), np.zeros(count, np.bool_), 0.0
    for start in range(2 * TRAIT_COUNT):
        trait, sign = start // 2, 1 - 2 * (start % 2)
        extreme, differs = 0, False
        for number in range(count):
            is_in[number] = False
            differs |= positions[number, trait] != positions[0, trait]
            if sign * positions[number, trait] > sign * positions[extreme, trait]:
                extreme = number
        if not differs:
            continue
        is_in[extreme] = True
        for _ in range(_ROUNDS):
            _centre(positions, is_in, centres)
            squared, halfway, central = _part(positions, centres, is_in)
            size = _centre(positions, is_in, centres)
            is_apart = squared >= distance * distance and halfway <= _DIP * central
            if is_apart and fewest <= size <= count - size and squared > farthest:
                farthest = squared
                for number in range(count):
                    best[number] = is_in[number]
    return best

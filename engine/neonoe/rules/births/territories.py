"""A creature with a territory does not breed while others of its species crowd it.

Where the diet is a trait, only the hunters have one, and only they count.
"""

import numpy as np

from engine.core.arrays.grouping import LEFT_OUT, group_rows
from engine.core.jit.kernels import Array, kernel
from engine.port.bodies import UNSET, is_hunter, own_diet

CROWDED_BY = 3  # others, within its territory
_LEAST_SQUARE = 8  # cells across, so that a large map has few squares


@kernel
def hold_back_the_crowded(
    creatures: Array, species: Array, width: int, height: int, free: Array
) -> None:
    """Clears ``free`` for those who are crowded.

    Each species is listed in squares at least as wide as its territory, so that a creature only
    looks at its own square and the eight around it.
    """
    sides, firsts = np.empty(len(species), np.int64), np.zeros(len(species) + 1, np.int64)
    for code in range(len(species)):
        sides[code] = side = max(_LEAST_SQUARE, species[code].territory)
        squares = (width // side + 1) * (height // side + 1) if species[code].territory else 0
        firsts[code + 1] = firsts[code] + squares
    if firsts[-1] == 0:
        return
    keys = np.full(len(creatures), LEFT_OUT, np.int32)
    for row in range(len(creatures)):
        me = creatures[row]
        own = species[me.species]
        if own.territory and (own_diet(me, own) == UNSET or is_hunter(me, own)):
            side = sides[me.species]
            keys[row] = firsts[me.species] + me.y // side * (width // side + 1) + me.x // side
    rows, starts = group_rows(keys, firsts[-1])
    for row in rows:
        if not free[row]:
            continue
        me = creatures[row]
        side, radius = sides[me.species], species[me.species].territory
        left, right = max(0, me.x - radius) // side, min(width - 1, me.x + radius) // side
        top, bottom = max(0, me.y - radius) // side, min(height - 1, me.y + radius) // side
        others = -1  # it is about to count itself
        for y in range(top, bottom + 1):
            first = firsts[me.species] + y * (width // side + 1)
            for place in range(starts[first + left], starts[first + right + 1]):
                other = creatures[rows[place]]
                others += max(abs(other.x - me.x), abs(other.y - me.y)) <= radius
                if others >= CROWDED_BY:
                    break
        free[row] = others < CROWDED_BY

"""Who is on which cell, as linked lists: the cost follows the creatures, not the map."""

import numpy as np

from engine.jit import Array, kernel


@kernel
def link(creatures: Array, order: Array, first: Array) -> Array:
    """Fill ``first``, a map of -1, and return each creature's successor on its cell."""
    following = np.empty(len(creatures), np.int32)
    for position in range(len(order) - 1, -1, -1):
        index = order[position]
        creature = creatures[index]
        following[index] = first[creature.y, creature.x]
        first[creature.y, creature.x] = index
    return following


@kernel
def unlink(creatures: Array, first: Array) -> None:
    for creature in creatures:
        first[creature.y, creature.x] = -1

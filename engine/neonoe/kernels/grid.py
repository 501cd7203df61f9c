"""Who is on which cell, as linked lists: the cost follows the creatures, not the map."""

import numpy as np

from engine.jit import Array, Record, kernel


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


@kernel
def window(creature: Record, width: int, height: int) -> tuple[int, int, int, int]:
    """The cells in its sight: left, top, and one past the right and the bottom."""
    x, y, reach = creature.x, creature.y, creature.vision
    return (
        max(0, x - reach),
        max(0, y - reach),
        min(width, x + reach + 1),
        min(height, y + reach + 1),
    )

"""Who is on which cell, as linked lists: the cost follows the creatures, not the map."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place

# For a creature: the next of its kin on its cell. For the one that stands for a group of kin: the
# first of that group, and who stands for the cell's next group.
NEXT_KIN, FIRST_KIN, NEXT_GROUP = range(3)


@kernel_in_place
def group_on(x: int, y: int, like: Record, creatures: Array, first: Array, links: Array) -> int:
    """Who stands for those of that manager and species on a cell; -1 if there are none."""
    group = first[y, x]
    while group >= 0 and not (
        creatures[group].species == like.species and creatures[group].manager == like.manager
    ):
        group = links[group, NEXT_GROUP]
    return int(group)


@kernel
def link(creatures: Array, order: Array, first: Array, anywhere: bool) -> Array:
    """Fill ``first``, a map of -1, with each cell's first group. Kin are listed in this order.
    With ``anywhere``, all count as being on the first cell."""
    links = np.empty((len(creatures), 3), np.int32)
    for position in range(len(order) - 1, -1, -1):
        index = order[position]
        creature = creatures[index]
        x, y = (0, 0) if anywhere else (creature.x, creature.y)
        group = group_on(x, y, creature, creatures, first, links)
        if group < 0:
            group, links[index, FIRST_KIN], links[index, NEXT_GROUP] = index, -1, first[y, x]
            first[y, x] = index
        links[index, NEXT_KIN] = links[group, FIRST_KIN]
        links[group, FIRST_KIN] = index
    return links


@kernel_in_place
def unlink(creatures: Array, order: Array, first: Array) -> None:
    first[0, 0] = -1
    for index in order:
        first[creatures[index].y, creatures[index].x] = -1

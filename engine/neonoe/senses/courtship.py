"""The nearest possible mate, where markers keep some from breeding with each other."""

import numpy as np

from engine.core.jit import Array, kernel
from engine.neonoe.formulas import can_interbreed, can_join, is_ready, window
from engine.neonoe.senses.ranking import NONE, item_of, mirror_of, ranked_place, salt_of
from engine.neonoe.state import World
from engine.neonoe.tables import MAX_SUITORS

ANY_MATE = np.zeros(0, np.int64)


@kernel
def _ready_by_cell(
    creatures: Array, manager: int, species: Array, width: int, cells: int
) -> tuple[Array, Array]:
    """Their rows, and where those of each cell begin."""
    rows, starts = np.empty(len(creatures), np.int64), np.zeros(cells + 2, np.int32)
    for creature in creatures:
        if creature.manager == manager and is_ready(creature, species):
            starts[creature.y * width + creature.x + 2] += 1
    for cell in range(2, len(starts)):
        starts[cell] += starts[cell - 1]
    for row in range(len(creatures)):
        if creatures[row].manager == manager and is_ready(creatures[row], species):
            cell = creatures[row].y * width + creatures[row].x + 1
            rows[starts[cell]] = row
            starts[cell] += 1
    return rows, starts


@kernel
def _mates(
    creatures: Array,
    members: Array,
    species: Array,
    walls: Array,
    size: tuple[int, int],
    gap: int,
    tick: int,
    salt: int,
) -> Array:
    (width, height), found = size, np.full(len(creatures), -1)
    rows, starts = _ready_by_cell(
        creatures, creatures[members[0]].manager, species, width, width * height
    )
    for own in members:
        me, best, mirror = creatures[own], NONE, mirror_of(creatures[own].id, tick, salt)
        left, top, right, bottom = window(me, width, height)
        for y in range(top, bottom):
            for x in range(left, right):
                start, stop = starts[y * width + x], starts[y * width + x + 1]
                for row in rows[start : min(stop, start + MAX_SUITORS)]:
                    ranked = ranked_place(x - me.x, y - me.y, mirror, row)
                    if (
                        ranked < best
                        and row != own
                        and creatures[row].species == me.species
                        and can_interbreed(me, creatures[row], gap)
                        and can_join(walls, width, me.x, me.y, x, y)
                    ):
                        best = ranked
        found[own] = item_of(best)
    return found


def possible_mates(world: World, members: Array, tick: int) -> Array:
    """By row, for these creatures of one manager: a row, or -1. Empty if any kin would do."""
    book = world.rulebook
    if not (book.info.has_mating_barrier and len(members)) or book.info.reproduction == "none":
        return ANY_MATE
    gap, salt = book.world["marker_gap"][0], salt_of(world, tick)
    return _mates(world.creatures, members, book.species, world.walls, world.size, gap, tick, salt)

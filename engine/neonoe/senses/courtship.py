"""The nearest possible mate, where markers keep some from breeding with each other."""

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.formulas import can_interbreed, can_join, is_ready, window
from engine.neonoe.senses.cell_index import LEFT_OUT, list_by_cell
from engine.neonoe.senses.ranking import NONE, item_of, mirror_of, ranked_place
from engine.neonoe.state.world import World
from engine.neonoe.tables import MAX_SUITORS

ANY_MATE = np.zeros(0, np.int64)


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
    cells = np.full(len(creatures), LEFT_OUT, np.int32)
    for row in range(len(creatures)):
        creature = creatures[row]
        if creature.manager == creatures[members[0]].manager and is_ready(creature, species):
            cells[row] = creature.y * width + creature.x
    rows, starts = list_by_cell(creatures, cells, width * height, tick, salt)
    for own in members:
        me, best, mirror = creatures[own], NONE, mirror_of(creatures[own].id, tick, salt)
        left, top, right, bottom = window(me, width, height)
        for y in range(top, bottom):
            for x in range(left, right):
                start, stop = starts[y * width + x], starts[y * width + x + 1]
                for place in range(start, min(stop, start + MAX_SUITORS)):
                    row, ranked = rows[place], ranked_place(x - me.x, y - me.y, mirror, place)
                    if (
                        ranked < best
                        and row != own
                        and creatures[row].species == me.species
                        and can_interbreed(me, creatures[row], gap)
                        and can_join(walls, width, me.x, me.y, x, y)
                    ):
                        best = ranked
        found[own] = -1 if best == NONE else rows[item_of(best)]
    return found


def possible_mates(world: World, members: Array, tick: int) -> Array:
    """By row, for these creatures of one manager: a row, or -1. Empty if any kin would do."""
    book = world.rulebook
    if not (book.info.has_mating_barrier and len(members)) or book.info.reproduction == "none":
        return ANY_MATE
    gap, salt = book.world["marker_gap"][0], world.salt
    return _mates(world.creatures, members, book.species, world.walls, world.size, gap, tick, salt)

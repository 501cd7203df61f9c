"""What a team sees, packed as engine.port.messages.Percepts describes."""

import numpy as np

from engine.jit import Array, Record, kernel
from engine.neonoe.kernels.combat import attack_of
from engine.neonoe.kernels.grid import link, unlink, window
from engine.neonoe.kernels.hints import LOOK, find_creatures, find_food, note_look
from engine.neonoe.kernels.records import NO_BIRTHS
from engine.port import layout


@kernel
def _write_body(row: Array, creature: Record, cover: int) -> None:
    row[layout.ID], row[layout.MANAGER] = creature.id, creature.manager
    row[layout.SPECIES], row[layout.POWER] = creature.species, creature.power
    row[layout.X], row[layout.Y] = creature.x, creature.y
    row[layout.VISION], row[layout.MOVEMENT] = creature.vision, creature.movement
    row[layout.AGE], row[layout.COVER] = creature.age, cover


@kernel
def own_rows(creatures: Array, members: Array, terrain: Array, terrains: Array) -> Array:
    rows = np.empty((len(members), layout.OWN_COLUMNS), np.int64)
    for turn in range(len(members)):
        creature, row = creatures[members[turn]], rows[turn]
        _write_body(row, creature, terrains[terrain[creature.y, creature.x]].defence_bonus)
        row[layout.GENERATION], row[layout.REFUSAL] = creature.generation, creature.refusal
        row[layout.REFUSAL + 1], row[layout.REFUSAL + 2] = creature.refusal_a, creature.refusal_b
        row[layout.REFUSAL + 3] = creature.refusal_c
    return rows


@kernel
def _number_seen_cells(creatures: Array, members: Array, slots: Array) -> Array:
    """Give each seen cell its number in ``slots``, a map of -1. Returns their x and y."""
    height, width = slots.shape
    lefts, rights = np.full(height, width), np.zeros(height, np.int64)
    area = 0
    for index in members:
        left, top, right, bottom = window(creatures[index], width, height)
        area += (right - left) * (bottom - top)
        for y in range(top, bottom):
            lefts[y], rights[y] = min(lefts[y], left), max(rights[y], right)
            for x in range(np.uint64(left), np.uint64(right)):
                slots[y, x] = 0
    cells, seen = np.empty((min(area, slots.size), 2), np.int32), 0
    for y in range(height):
        for x in range(lefts[y], rights[y]):
            if slots[y, x] == 0:
                slots[y, x], cells[seen, 0], cells[seen, 1] = seen, x, y
                seen += 1
    return cells[:seen]


@kernel
def perceive(
    creatures: Array,
    members: Array,
    terrain: Array,
    vegetation: Array,
    corpse: Array,
    first: Array,
    slots: Array,
    terrains: Array,
    species: Array,
    world: Array,
    tick: int,
) -> tuple[Array, Array, Array, Array, Array, Array, Array]:
    """``first`` and ``slots`` are maps of -1 to work in; they are left as they came."""
    rules, (height, width) = world[0], terrain.shape
    cells = _number_seen_cells(creatures, members, slots)
    seen = len(cells)
    seen_terrain = np.zeros(seen + 1, np.uint8)
    seen_vegetation, seen_corpse = np.zeros(seen + 1, np.int32), np.zeros(seen + 1, np.int32)
    first_body = np.empty(seen + 1, np.int32)
    bodies = np.empty((len(creatures), layout.BODY_COLUMNS), np.int64)
    looks, body_of, found = np.empty(len(creatures), LOOK), np.empty(len(creatures), np.int32), 0
    following = link(creatures, np.arange(len(creatures)), first)
    for cell in range(seen):
        x, y = cells[cell, 0], cells[cell, 1]
        seen_terrain[cell], first_body[cell] = terrain[y, x], found
        seen_vegetation[cell], seen_corpse[cell] = vegetation[y, x], corpse[y, x]
        index = first[y, x]
        while index >= 0:
            creature, cover = creatures[index], terrains[terrain[y, x]].defence_bonus
            _write_body(bodies[found], creature, cover)
            note_look(looks[found], creature, cover, species, rules.reproduction != NO_BIRTHS)
            body_of[index], index = found, following[index]
            found += 1
    first_body[seen] = found
    unlink(creatures, first)

    rows = widest = 0
    for index in members:
        side = 2 * creatures[index].vision + 1
        rows, widest = rows + side, max(widest, side)
    row_starts, runs, rows = np.empty(rows, np.int32), np.empty((widest, 2), np.int64), 0
    hints = np.empty((len(members), layout.HINT_COLUMNS), np.int32)
    for turn in range(len(members)):
        me, own = creatures[members[turn]], body_of[members[turn]]
        mirror, (left, top, right, bottom) = (me.id + tick) & 3, window(me, width, height)
        hints[turn, layout.FIRST_ROW] = rows
        for y in range(top, bottom):
            row_starts[rows] = start = slots[y, left]
            runs[y - top, 0], runs[y - top, 1] = first_body[start], first_body[start + right - left]
            rows += 1
        foods = find_food(me, species[me.species], vegetation, corpse, mirror)
        hints[turn, layout.NEAREST_FOOD], hints[turn, layout.BEST_FOOD] = foods
        attack, in_sight = attack_of(me, species), runs[: bottom - top]
        find_creatures(hints, turn, looks, own, attack, in_sight, mirror, rules.combat_blur)
    for cell in range(seen):
        slots[cells[cell, 1], cells[cell, 0]] = -1
    return (
        hints, row_starts[:rows], seen_terrain, seen_vegetation, seen_corpse, first_body,
        bodies[:found],
    )  # fmt: skip

"""What a team sees, packed as engine.port.messages.Percepts describes."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel
from engine.neonoe.formulas import window
from engine.neonoe.senses.camouflage import unseen_by
from engine.neonoe.senses.cell_index import LEFT_OUT, list_by_cell
from engine.neonoe.senses.courtship import possible_mates
from engine.neonoe.senses.crowded_cells import index_throngs
from engine.neonoe.senses.food import cell_in_view, find_food, largest_pile
from engine.neonoe.senses.hints import LOOK, find_cell_by_cell, find_creatures, note_look
from engine.neonoe.senses.ranking import mirror_of
from engine.neonoe.state.world import World
from engine.neonoe.tables import INFECTED, NO_BIRTHS
from engine.port import layout
from engine.port.messages import Percepts


@kernel
def _write_body(rows: Array, n: int, creature: Record, cover: int) -> None:
    rows[n, layout.ID], rows[n, layout.MANAGER] = creature.id, creature.manager
    rows[n, layout.SPECIES], rows[n, layout.POWER] = creature.species, creature.power
    rows[n, layout.X], rows[n, layout.Y] = creature.x, creature.y
    rows[n, layout.VISION], rows[n, layout.MOVEMENT] = creature.vision, creature.movement
    rows[n, layout.AGE], rows[n, layout.COVER] = creature.age, cover
    rows[n, layout.IS_INFECTED], rows[n, layout.COLOUR] = (
        creature.health == INFECTED,
        creature.colour,
    )


@kernel
def _own_rows(creatures: Array, members: Array, terrain: Array, terrains: Array) -> Array:
    rows, refusal = np.empty((len(members), layout.OWN_COLUMNS), np.int64), layout.REFUSAL
    for n in range(len(members)):
        creature = creatures[members[n]]
        _write_body(rows, n, creature, terrains[terrain[creature.y, creature.x]].defence_bonus)
        rows[n, layout.GENERATION], rows[n, refusal] = creature.generation, creature.refusal
        rows[n, refusal + 1], rows[n, refusal + 2] = creature.refusal_a, creature.refusal_b
        rows[n, refusal + 3] = creature.refusal_c
        for word in range(2):
            pairs = np.int64(0)
            for gene in range(8):
                pairs |= np.int64(creature.alleles[8 * word + gene]) << 8 * gene
            rows[n, layout.GENES + word] = pairs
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
    cells, seen = np.empty((min(area, slots.size) + 1, 2), np.int32), 0
    for y in range(height):
        for x in range(lefts[y], rights[y]):
            in_sight = slots[y, np.uint64(x)] + 1  # 0 or 1: a branch here is hard to predict
            slots[y, np.uint64(x)] = (seen + 1) * in_sight - 1
            cells[seen, 0], cells[seen, 1] = x, y
            seen += in_sight
    return cells[:seen]


@kernel
def _perceive(
    creatures: Array,
    members: Array,
    terrain: Array,
    vegetation: Array,
    corpse: Array,
    walls: Array,
    slots: Array,
    terrains: Array,
    species: Array,
    world: Array,
    tick: int,
    salt: int,
    unseen: Array,
    mates: Array,
) -> tuple[Array, Array, Array, Array, Array, Array, Array]:
    """``slots`` is a map of -1 to work in; it is left as it came."""
    rules, (height, width) = world[0], terrain.shape
    cells = _number_seen_cells(creatures, members, slots)
    stands_on = np.empty(len(creatures), np.int32)  # a cell out of sight has the slot LEFT_OUT
    for index in range(len(creatures)):
        is_hidden = len(unseen) and unseen[index]
        stands_on[index] = LEFT_OUT if is_hidden else slots[creatures[index].y, creatures[index].x]
    listed, first_body = list_by_cell(creatures, stands_on, len(cells), tick, salt)
    places = np.full(len(creatures), -1, np.int32)  # of each creature, among the bodies in sight
    for body in range(len(listed)):
        places[listed[body]] = body
    bodies = np.empty((first_body[-1], layout.BODY_COLUMNS), np.int64)
    looks = np.empty(len(bodies), LOOK)
    for index in range(len(creatures)):
        creature, body = creatures[index], places[index]
        if body >= 0:
            cover = terrains[terrain[creature.y, creature.x]].defence_bonus
            _write_body(bodies, body, creature, cover)
            note_look(looks[body], creature, cover, species, rules.reproduction != NO_BIRTHS)

    hints, rows, widest = np.empty((len(members), layout.HINT_COLUMNS), np.int32), 0, 0
    for turn in range(len(members)):
        creature, look = creatures[members[turn]], looks[places[members[turn]]]
        _, top, _, bottom = window(creature, width, height)
        look.turn, look.mirror = turn, mirror_of(creature.id, tick, salt)
        hints[turn, layout.FIRST_ROW] = rows
        rows, widest = rows + bottom - top, max(widest, bottom - top)
    row_starts, runs = np.empty(rows, np.int32), np.empty((widest, 2), np.int64)
    throngs, blur = index_throngs(looks, first_body), rules.combat_blur
    seen_terrain = np.zeros(len(cells) + 1, np.uint8)
    seen_vegetation, seen_corpse = np.zeros((2, len(cells) + 1), np.int32)
    for cell in range(len(cells)):
        at = np.uint64(cells[cell, 1]), np.uint64(cells[cell, 0])
        seen_terrain[cell] = terrain[at]
        seen_vegetation[cell], seen_corpse[cell] = vegetation[at], corpse[at]
    piles = largest_pile(seen_vegetation), largest_pile(seen_corpse)
    for body in range(len(looks)):  # in the map's order, so that the cache holds what is read
        me = looks[body]
        if me.turn < 0:
            continue
        left, top, right, bottom = window(me, width, height)
        for row in range(bottom - top):
            row_starts[hints[me.turn, layout.FIRST_ROW] + row] = start = slots[top + row, left]
            runs[row, 0], runs[row, 1] = first_body[start], first_body[start + right - left]
        nearest, best = find_food(me, species[me.species], vegetation, corpse, walls, piles)
        hints[me.turn, layout.NEAREST_FOOD] = cell_in_view(nearest, me.vision)
        hints[me.turn, layout.BEST_FOOD] = cell_in_view(best, me.vision)
        if not (len(throngs) or len(walls)):
            find_creatures(hints, looks, body, runs, bottom - top, blur)
    if len(throngs) or len(walls):
        find_cell_by_cell(hints, looks, slots, first_body, throngs, walls, blur)
    for turn in range(len(members) if len(mates) else 0):
        hints[turn, layout.MATE] = places[mates[members[turn]]] if mates[members[turn]] >= 0 else -1
    for cell in range(len(cells)):
        slots[np.uint64(cells[cell, 1]), np.uint64(cells[cell, 0])] = -1
    return hints, row_starts, seen_terrain, seen_vegetation, seen_corpse, first_body, bodies


def own_rows(world: World, rows: Array) -> Array:
    return _own_rows(world.creatures, rows, world.land.terrain, world.rulebook.terrains)


def perceive(world: World, rows: Array, tick: int, salt: int | None = None) -> Percepts:
    """Returns what these creatures see. Their lots come from ``salt``, or else the world's."""
    land, book, salt = world.land, world.rulebook, world.salt if salt is None else salt
    tables = _perceive(
        world.creatures, rows, land.terrain, land.vegetation, land.corpse, world.walls,
        world.scratch, book.terrains, book.species, book.world, tick, salt,
        unseen_by(world, rows, tick), possible_mates(world, rows, tick),
    )  # fmt: skip
    own = own_rows(world, rows).tobytes()
    hints, starts, terrain, plants, meat, firsts, bodies = (table.tobytes() for table in tables)
    return Percepts(
        book.info, tick, own, hints, starts, terrain, plants, meat, firsts, bodies, salt
    )

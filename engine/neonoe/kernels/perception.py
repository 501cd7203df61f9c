"""What a team sees, packed as engine.port.messages.Percepts describes."""

import numpy as np

from engine.jit import Array, Record, kernel
from engine.neonoe.kernels.births import is_ready
from engine.neonoe.kernels.combat import combat
from engine.neonoe.kernels.grid import link, unlink
from engine.neonoe.kernels.records import NO_BIRTHS, WIN
from engine.port import layout

_FAR = 1 << 30


@kernel
def _window(creature: Record, width: int, height: int) -> tuple[int, int, int, int]:
    """Left, top, and one past the right and the bottom."""
    x, y, reach = creature.x, creature.y, creature.vision
    return (
        max(0, x - reach),
        max(0, y - reach),
        min(width, x + reach + 1),
        min(height, y + reach + 1),
    )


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
        left, top, right, bottom = _window(creatures[index], width, height)
        area += (right - left) * (bottom - top)
        for y in range(top, bottom):
            lefts[y], rights[y] = min(lefts[y], left), max(rights[y], right)
            for x in range(left, right):
                slots[y, x] = 0
    cells, seen = np.empty((min(area, slots.size), 2), np.int32), 0
    for y in range(height):
        for x in range(lefts[y], rights[y]):
            if slots[y, x] == 0:
                slots[y, x], cells[seen, 0], cells[seen, 1] = seen, x, y
                seen += 1
    return cells[:seen]


@kernel
def _remoteness(dx: int, dy: int, mirror: int) -> int:
    """Orders by distance, then by cost. ``mirror`` varies the last ties, or herds would drift."""
    side = (int(dx > 0) + 2 * int(dy > 0)) ^ mirror
    return (max(abs(dx), abs(dy)) * 128 + abs(dx) + abs(dy)) * 4 + side


@kernel
def _find_food(
    hints: Array, me: Record, kind: Record, vegetation: Array, corpse: Array, mirror: int
) -> None:
    left, top, right, bottom = _window(me, vegetation.shape[1], vegetation.shape[0])
    grazes, scavenges = int(kind.food_eat_capacity > 0), int(kind.corpse_eat_capacity > 0)
    nearest = best_rank = _FAR
    best_worth, best_cost = -1, 1
    for y in range(top, bottom):
        for x in range(left, right):
            plants, meat = vegetation[y, x] * grazes, corpse[y, x] * scavenges
            if plants + meat == 0:
                continue
            dx, dy = x - me.x, y - me.y
            place = (dy + me.vision) * (2 * me.vision + 1) + dx + me.vision
            rank = _remoteness(dx, dy, mirror)
            if rank < nearest:
                nearest, hints[layout.NEAREST_FOOD] = rank, place
            worth = plants * (100 - kind.food_malus) + meat * (100 - kind.corpse_malus)
            cost = 1 + abs(dx) + abs(dy)
            lead = worth * best_cost - best_worth * cost
            if lead > 0 or (lead == 0 and rank < best_rank):
                best_worth, best_cost, best_rank = worth, cost, rank
                hints[layout.BEST_FOOD] = place


@kernel
def _offer(hints: Array, ranks: Array, hint: int, body: int, rank: int) -> None:
    if rank < ranks[hint]:
        ranks[hint], hints[hint] = rank, body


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
    owners, found = np.empty(len(creatures), np.int64), 0
    following = link(creatures, np.arange(len(creatures)), first)
    for cell in range(seen):
        x, y = cells[cell, 0], cells[cell, 1]
        seen_terrain[cell], first_body[cell] = terrain[y, x], found
        seen_vegetation[cell], seen_corpse[cell] = vegetation[y, x], corpse[y, x]
        index = first[y, x]
        while index >= 0:
            _write_body(bodies[found], creatures[index], terrains[terrain[y, x]].defence_bonus)
            owners[found], index = index, following[index]
            found += 1
    first_body[seen] = found
    unlink(creatures, first)

    rows = 0
    for index in members:
        rows += 2 * creatures[index].vision + 1
    row_starts, rows = np.empty(rows, np.int32), 0
    all_hints = np.full((len(members), layout.HINT_COLUMNS), -1, np.int32)
    ranks = np.empty(layout.HINT_COLUMNS, np.int64)
    for turn in range(len(members)):
        me, hints = creatures[members[turn]], all_hints[turn]
        mirror, cover = (me.id + tick) & 3, terrains[terrain[me.y, me.x]].defence_bonus
        hints[layout.FIRST_ROW] = rows
        for column in range(layout.HINT_COLUMNS):
            ranks[column] = _FAR
            if column >= layout.COUNT_BY_SPECIES:
                hints[column] = 0
        _find_food(hints, me, species[me.species], vegetation, corpse, mirror)
        left, top, right, bottom = _window(me, width, height)
        for y in range(top, bottom):
            row_starts[rows] = start = slots[y, left]
            rows += 1
            for body in range(first_body[start], first_body[start + right - left]):
                other = creatures[owners[body]]
                if other.id == me.id:
                    continue
                hints[layout.COUNT_BY_SPECIES + other.species] += 1
                rank = _remoteness(other.x - me.x, other.y - me.y, mirror)
                if other.species == me.species and other.manager == me.manager:
                    if rules.reproduction != NO_BIRTHS and is_ready(other, species):
                        _offer(hints, ranks, layout.MATE, body, rank)
                    continue
                if combat(me, other, bodies[body, layout.COVER], species, rules.combat_blur) == WIN:
                    _offer(hints, ranks, layout.PREY, body, rank)
                    _offer(hints, ranks, layout.PREY_BY_SPECIES + other.species, body, rank)
                hunts = other.species != layout.HERBIVORE
                if hunts and combat(other, me, cover, species, rules.combat_blur) == WIN:
                    _offer(hints, ranks, layout.THREAT, body, rank)
    for cell in range(seen):
        slots[cells[cell, 1], cells[cell, 0]] = -1
    return (
        all_hints, row_starts[:rows], seen_terrain, seen_vegetation, seen_corpse, first_body,
        bodies[:found],
    )  # fmt: skip

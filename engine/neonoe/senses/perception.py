"""What a team sees, packed for its process as ``engine.port.messages.Percepts`` describes."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.senses.neighbours import is_hidden
from engine.neonoe.senses.ranking import LAST, item_of
from engine.neonoe.senses.scene import Scene, scene_for
from engine.neonoe.senses.sensing import room_to_search, search
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import INFECTED
from engine.neonoe.tables.layers import LAYERS
from engine.port import layout
from engine.port.bodies import is_hunter
from engine.port.fields import layer_name
from engine.port.messages import Percepts
from engine.port.packed_traits import packed_more_traits, packed_traits
from engine.port.situation import FOOD_SEARCH, NOTHING, PREY_SEARCH, offset_of
from engine.port.steps import sight_bounds


@kernel
def _write_body(rows: Array, n: int, creature: Record, cover: int, traits: int) -> None:
    rows[n, layout.ID], rows[n, layout.MANAGER] = creature.id, creature.manager
    rows[n, layout.SPECIES], rows[n, layout.POWER] = creature.species, creature.power
    rows[n, layout.X], rows[n, layout.Y] = creature.x, creature.y
    rows[n, layout.VISION], rows[n, layout.MOVEMENT] = creature.vision, creature.movement
    rows[n, layout.AGE], rows[n, layout.COVER] = creature.age, cover
    rows[n, layout.IS_INFECTED], rows[n, layout.COLOUR] = (
        creature.health == INFECTED,
        creature.colour,
    )
    rows[n, layout.TRAITS], rows[n, layout.MORE_TRAITS] = traits, packed_more_traits(creature)
    rows[n, layout.LINE], rows[n, layout.OTHER_LINE] = creature.line, creature.other_line


@kernel
def _own_rows(
    creatures: Array, members: Array, species: Array, terrain: Array, terrains: Array
) -> Array:
    rows, refusal = np.empty((len(members), layout.OWN_COLUMNS), np.int64), layout.REFUSAL
    for n in range(len(members)):
        creature = creatures[members[n]]
        cover = terrains[terrain[creature.y, creature.x]].defence_bonus
        traits = packed_traits(creature, species[creature.species], False)
        _write_body(rows, n, creature, cover, traits)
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
        left, top, right, bottom = sight_bounds(creatures[index], width, height)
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
def _list_seen_bodies(scene: Scene, cells: Array) -> tuple[Array, Array, Array]:
    """Returns the rows of the bodies on these cells; where each cell's begin; and the number that
    each body of the scene has among them. That of NOTHING, the last, is NOTHING."""
    index, land = scene.by_cell, scene.land
    first_body = np.empty(len(cells) + 1, np.int32)
    numbers = np.full(len(index.bodies) + 1, NOTHING, np.int32)
    seen = 0
    for slot in range(len(cells)):
        first_body[slot] = seen
        cell = np.uint64(cells[slot, 1] * land.width + cells[slot, 0])
        for body in range(index.first_body[cell], index.first_body[cell + np.uint64(1)]):
            numbers[body] = seen
            seen += 1
    first_body[-1] = seen
    rows = np.empty((seen, layout.BODY_COLUMNS), np.int64)
    for row in range(len(scene.creatures)):  # in their own order, which suits the cache
        creature, number = scene.creatures[row], numbers[index.body_of[row]]
        if number != NOTHING:
            cover = land.terrains[land.terrain[creature.y, creature.x]].defence_bonus
            traits = packed_traits(creature, scene.species[creature.species], is_hidden(scene, row))
            _write_body(rows, number, creature, cover, traits)
    return rows, first_body, numbers


@kernel_in_place
def _cell_in_view(spot: int, vision: int) -> int:
    dx, dy = offset_of(spot)
    return NOTHING if spot == NOTHING else (dy + vision) * (2 * vision + 1) + dx + vision


@kernel_in_place
def _write_hints(
    hints: Array, vision: int, hunts: bool, found: Record, diets: Array, numbers: Array
) -> None:
    """Fills one creature's row. An IA asks for prey and counts by diet, and not by species."""
    hints[layout.NEAREST_FOOD] = _cell_in_view(found.nearest_food, vision)
    hints[layout.BEST_FOOD] = _cell_in_view(found.best_food, vision)
    hints[layout.THREAT], hints[layout.MATE] = numbers[found.threat], numbers[found.mate]
    hints[layout.CHOSEN_PREY] = numbers[found.prey]
    hints[layout.KIN], hints[layout.KIN_COUNT] = numbers[found.kin], found.kin_count
    any_prey = LAST
    for diet in range(layout.DIET_COUNT):
        prey, count = LAST, 0
        for group in range(len(diets)):
            if diets[group] == diet:
                prey = min(prey, found.nearest_prey[group])
                count += found.in_sight[group]
        hints[layout.PREY_BY_DIET + diet] = numbers[item_of(prey)]
        hints[layout.COUNT_BY_DIET + diet] = count
        any_prey = min(any_prey, prey)
    hints[layout.PREY] = numbers[found.prey if hunts else item_of(any_prey)]


@kernel
def _perceive(
    scene: Scene, members: Array, diets: Array, slots: Array, room: Array
) -> tuple[Array, Array, Array, Array, Array]:
    """Returns the cells in sight, then the hints, the rows' starts, each cell's first body and the
    bodies. ``slots`` is a map of -1 to work in; it is left as it came."""
    index, width, height = scene.by_cell, scene.land.width, scene.land.height
    cells = _number_seen_cells(scene.creatures, members, slots)
    bodies, first_body, numbers = _list_seen_bodies(scene, cells)
    hints = np.empty((len(members), layout.HINT_COLUMNS), np.int32)
    turns, row_count = np.full(len(index.bodies), NOTHING, np.int32), 0
    for turn in range(len(members)):
        body = index.body_of[members[turn]]
        _, top, _, bottom = sight_bounds(index.bodies[body], width, height)
        turns[body], hints[turn, layout.FIRST_ROW] = turn, row_count
        row_count += bottom - top
    row_starts, found = np.empty(row_count, np.int32), room[0]
    for body in range(len(turns)):  # in the map's order, so that the cache holds what is read
        me, turn = index.bodies[body], turns[body]
        if turn != NOTHING:
            left, top, _, bottom = sight_bounds(me, width, height)
            for y in range(top, bottom):
                row_starts[hints[turn, layout.FIRST_ROW] + y - top] = slots[y, left]
            found.searches = 0
            search(FOOD_SEARCH | PREY_SEARCH, scene, me.row, found)
            hunts = is_hunter(scene.creatures[me.row], scene.species[me.species])
            _write_hints(hints[turn], me.vision, hunts, found, diets, numbers)
    for slot in range(len(cells)):
        slots[np.uint64(cells[slot, 1]), np.uint64(cells[slot, 0])] = -1
    return cells, hints, row_starts, first_body, bodies


@kernel
def _on_cells(layer: Array, cells: Array) -> Array:
    """Returns a layer's values on these cells, then a 0 for the blank cell."""
    values = np.zeros(len(cells) + 1, layer.dtype)
    for slot in range(len(cells)):
        values[slot] = layer[np.uint64(cells[slot, 1]), np.uint64(cells[slot, 0])]
    return values


def own_rows(world: World, rows: Array) -> Array:
    """Returns these creatures as their own IAs know them, in ``layout.OWN`` rows."""
    book = world.rulebook
    return _own_rows(world.creatures, rows, book.species, world.land.terrain, book.terrains)


def perceive(world: World, rows: Array, tick: int, salt: int | None = None) -> Percepts:
    """Returns what these creatures see. Their lots come from ``salt``, or else the world's."""
    scene = scene_for(world, rows, tick, salt)
    cells, hints, row_starts, first_body, bodies = _perceive(
        scene, rows, world.rulebook.diets, world.scratch, room_to_search()
    )
    names = (*LAYERS, *map(layer_name, world.settings.fields))
    layers = {name: _on_cells(world.land.layers[name], cells).tobytes() for name in names}
    if world.settings.plants:
        layers["plant"] = _on_cells(world.land.plant, cells).astype(np.int32).tobytes()
    return Percepts(
        world=world.rulebook.info,
        tick=tick,
        own=own_rows(world, rows).tobytes(),
        hints=hints.tobytes(),
        row_starts=row_starts.tobytes(),
        terrain=_on_cells(world.land.terrain, cells).tobytes(),
        layers=layers,
        first_body=first_body.tobytes(),
        bodies=bodies.tobytes(),
        salt=scene.salt,
    )

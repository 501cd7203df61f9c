"""What a creature knows: no more than a Python IA could, and only worked out once it is asked."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import prefetch
from engine.neonoe.formulas import can_join, is_ready, window
from engine.neonoe.minds.data import layout as codes
from engine.neonoe.senses.camouflage import NOBODY
from engine.neonoe.senses.cell_index import LEFT_OUT, accumulate, list_by_cell
from engine.neonoe.senses.courtship import ANY_MATE
from engine.neonoe.senses.crowded_cells import BODY, END, THRONG, index_throngs
from engine.neonoe.senses.food import find_food, largest_pile, offset_of
from engine.neonoe.senses.hints import (
    LOOK,
    NOTHING,
    Counts,
    Found,
    counted,
    look_at_cell,
    note_look,
    weighed,
)
from engine.neonoe.senses.ranking import NONE, item_of, lot, mirror_of, ranked_place
from engine.neonoe.tables import BUSY_BYTES, INFECTED, Land
from engine.port.layout import CARNIVORE, HERBIVORE, OMNIVORE
from engine.port.lots import LOTS
from engine.port.messages import WorldInfo

# What one creature has found this turn. KNOWN holds the searches made; foods are spots,
# creatures are bodies of the scene, and -1 is none.
KNOWN, NEAREST_FOOD, BEST_FOOD, THREAT, MATE, PREY, KIN, KIN_COUNT, FACT_COUNT = range(9)
FOOD_SEARCH, BODY_SEARCH, KIN_SEARCH, THREAT_SEARCH = 1, 2, 4, 8


class Scene(NamedTuple):
    """A world as it is before a tick, with its creatures listed cell by cell."""

    creatures: Array
    terrain: Array
    vegetation: Array
    corpse: Array
    walls: Array
    terrains: Array
    species: Array
    looks: Array  # ``turn`` is a body's row among the creatures
    first_body: Array  # by cell
    bodies: Array  # by row
    hunters: Array  # by cell: the meat eaters on the cells before it
    throngs: Array
    mates: Array  # as possible_mates gives them
    piles: tuple[int, int]  # the most plants, and the most meat, on one cell
    tick: int
    salt: int
    blur: int
    breeds: bool
    is_domain: bool
    is_rough: bool


@kernel
def _listed(
    creatures: Array,
    terrain: Array,
    terrains: Array,
    species: Array,
    breeds: bool,
    tick: int,
    salt: int,
    unseen: Array,
) -> tuple[Array, Array, Array, Array, Array]:
    width, cells = terrain.shape[1], np.full(len(creatures), LEFT_OUT, np.int32)
    hunters = np.zeros(terrain.size + 1, np.int32)
    for row in range(len(creatures)):
        if not (len(unseen) and unseen[row]):
            cells[row] = creatures[row].y * width + creatures[row].x
            hunters[cells[row] + 1] += creatures[row].species != HERBIVORE
    accumulate(hunters)
    rows, first_body = list_by_cell(creatures, cells, terrain.size, tick, salt)
    looks, bodies = np.empty(len(rows), LOOK), np.empty(len(creatures), np.int32)
    has_throng = False
    for body in range(len(rows)):
        bodies[rows[body]] = body
        has_throng |= body >= THRONG and cells[rows[body]] == cells[rows[body - THRONG]]
    for row in range(len(creatures)):  # in their own order, so that the cache holds what is read
        if cells[row] != LEFT_OUT:
            creature, look = creatures[row], looks[bodies[row]]
            cover = terrains[terrain[creature.y, creature.x]].defence_bonus
            note_look(look, creature, cover, species, breeds)
            look.turn, look.mirror = row, mirror_of(creature.id, tick, salt)
    throngs = index_throngs(looks, first_body if has_throng else first_body[:1])
    return looks, first_body, bodies, hunters, throngs


def scene_of(
    creatures: Array,
    land: Land,
    walls: Array,
    terrains: Array,
    species: Array,
    info: WorldInfo,
    tick: int,
    salt: int,
    unseen: Array = NOBODY,
    mates: Array = ANY_MATE,
) -> Scene:
    breeds = info.reproduction != "none"
    listed = _listed(creatures, land.terrain, terrains, species, breeds, tick, salt, unseen)
    piles = largest_pile(land.vegetation), largest_pile(land.corpse)
    return Scene(
        creatures, land.terrain, land.vegetation, land.corpse, walls, terrains, species, *listed,
        mates, piles, tick, salt, info.combat_blur, breeds, info.domain is not None, info.is_rough,
    )  # fmt: skip


@kernel_in_place
def prefetch_turn(scene: Scene, row: int) -> None:
    prefetch(scene.creatures, row, BUSY_BYTES)
    prefetch(scene.looks, scene.bodies[row], 1)


@kernel_in_place
def drawn(scene: Scene, me: Record, purpose: int, tick: int) -> float:
    """From 0 to just below 1: what ``World.drawLot`` gives a Python IA."""
    return lot(scene.salt, me.id, tick, purpose) / LOTS


@kernel_in_place
def _look_over_rows(scene: Scene, own: int, facts: Array) -> tuple[Found, Counts]:
    """With no barrier and no throng. It finds its kin on the way."""
    looks, first_body, (height, width) = scene.looks, scene.first_body, scene.terrain.shape
    me, kin_count, nearest_kin = looks[own], -1, NONE
    found, counts = NOTHING, counted((0, 0, 0), me.species, -1)
    left, top, right, bottom = window(me, width, height)
    for y in range(top, bottom):
        start, stop = np.uint64(y * width + left), np.uint64(y * width + right)
        for body in range(first_body[start], first_body[stop]):
            other = looks[np.uint64(body)]
            found = weighed(found, me, other, body, own, scene.blur)
            counts = counted(counts, other.species, 1)
            is_kin = (other.species == me.species) & (other.manager == me.manager)
            dx, dy = other.x - me.x, other.y - me.y
            kin_count += is_kin
            is_elsewhere = is_kin & ((dx != 0) | (dy != 0))
            nearest_kin = min(
                nearest_kin, ranked_place(dx, dy, me.mirror, body) if is_elsewhere else NONE
            )
    facts[KIN], facts[KIN_COUNT] = item_of(nearest_kin), kin_count
    facts[KNOWN] |= KIN_SEARCH
    return found, counts


@kernel_in_place
def _look_over_cells(scene: Scene, own: int) -> tuple[Found, Counts]:
    looks, first_body, (height, width) = scene.looks, scene.first_body, scene.terrain.shape
    me = looks[own]
    found, counts = NOTHING, counted((0, 0, 0), me.species, -1)
    left, top, right, bottom = window(me, width, height)
    for y in range(top, bottom):
        for x in range(left, right):
            start, stop = first_body[y * width + x], first_body[y * width + x + 1]
            if start < stop:
                in_reach = can_join(scene.walls, width, me.x, me.y, x, y)
                found, counts = look_at_cell(
                    found, counts, looks, own, start, stop, scene.throngs, in_reach, scene.blur
                )
    return found, counts


@kernel_in_place
def _search_bodies(scene: Scene, own: int, facts: Array) -> None:
    me = scene.looks[own]
    if len(scene.walls) or len(scene.throngs):
        found, counts = _look_over_cells(scene, own)
    else:
        found, counts = _look_over_rows(scene, own, facts)
    # As BasicIA does: hunting whichever is commoner spares the one that has become rare.
    herbivore, omnivore = item_of(found[2 + HERBIVORE]), item_of(found[2 + OMNIVORE])
    prey = (
        omnivore
        if herbivore < 0 or (omnivore >= 0 and counts[OMNIVORE] > counts[HERBIVORE])
        else herbivore
    )
    facts[PREY] = prey if prey >= 0 else item_of(found[2 + CARNIVORE])
    facts[MATE], facts[THREAT] = item_of(found[0]), item_of(found[1])
    if len(scene.mates):
        facts[MATE] = scene.bodies[scene.mates[me.turn]] if scene.mates[me.turn] >= 0 else -1


@kernel_in_place
def _search_kin(scene: Scene, own: int, facts: Array) -> None:
    """All those in sight, and the nearest on another cell that a move could reach."""
    looks, first_body, (height, width) = scene.looks, scene.first_body, scene.terrain.shape
    me, count, nearest = looks[own], -1, NONE
    left, top, right, bottom = window(me, width, height)
    for y in range(top, bottom):
        row, stop = first_body[y * width + left], first_body[y * width + right]
        while row < stop:
            body, size, cell = row, 1, y * width + looks[row].x
            if len(scene.throngs) and first_body[cell + 1] - first_body[cell] > THRONG:
                body, size = scene.throngs[row, BODY], scene.throngs[row, END] - row
            other = looks[body]
            if other.manager == me.manager and other.species == me.species:
                count += size
                ranked = ranked_place(other.x - me.x, y - me.y, me.mirror, body)
                is_nearer = ranked < nearest and (other.x != me.x or y != me.y)
                if is_nearer and can_join(scene.walls, width, me.x, me.y, other.x, y):
                    nearest = ranked
            row += size
    facts[KIN], facts[KIN_COUNT] = item_of(nearest), count


@kernel_in_place
def _sees_a_hunter(scene: Scene, me: Record) -> bool:
    """Most do not, and so need not weigh all those in sight to know that they are safe."""
    (height, width), hunters = scene.terrain.shape, -int(me.species != HERBIVORE)
    left, top, right, bottom = window(me, width, height)
    for y in range(top, bottom):
        hunters += scene.hunters[np.uint64(y * width + right)]
        hunters -= scene.hunters[np.uint64(y * width + left)]
    return hunters > 0


@kernel_in_place
def search(wanted: int, scene: Scene, own: int, facts: Array) -> None:
    missing = wanted & ~facts[KNOWN]
    if missing & THREAT_SEARCH and not (wanted | facts[KNOWN]) & BODY_SEARCH:
        facts[THREAT] = -1
        missing |= BODY_SEARCH if _sees_a_hunter(scene, scene.looks[own]) else 0
    if missing & FOOD_SEARCH:
        me = scene.looks[own]
        foods = find_food(
            me, scene.species[me.species], scene.vegetation, scene.corpse, scene.walls, scene.piles
        )
        facts[NEAREST_FOOD], facts[BEST_FOOD] = foods
    if missing & BODY_SEARCH:
        _search_bodies(scene, own, facts)
    if wanted & KIN_SEARCH & ~facts[KNOWN]:
        _search_kin(scene, own, facts)
    facts[KNOWN] |= missing


@kernel_in_place
def food_at(scene: Scene, me: Record, with_plants: bool) -> int:
    kind = scene.species[me.species]
    plants = scene.vegetation[me.y, me.x] if with_plants and kind.food_eat_capacity > 0 else 0
    return int(plants + (scene.corpse[me.y, me.x] if kind.corpse_eat_capacity > 0 else 0))


@kernel_in_place
def search_for(sense: int) -> int:
    if sense == codes.FOOD_DISTANCE or sense == codes.BEST_FOOD_DISTANCE:
        return FOOD_SEARCH
    if codes.PREY_DISTANCE <= sense <= codes.MATE_DISTANCE:
        return THREAT_SEARCH if sense == codes.THREAT_DISTANCE else BODY_SEARCH
    return KIN_SEARCH if sense == codes.KIN_COUNT else 0


@kernel_in_place
def sensed(sense: int, scene: Scene, me: Record, facts: Array, draw: int) -> float:
    """Once its search is made. ``draw`` tells apart the chances of one turn."""
    if sense == codes.FULLNESS:
        return float(me.power * 100 / scene.species[me.species].birth_power)
    if codes.PREY_DISTANCE <= sense <= codes.MATE_DISTANCE:
        fact = (
            PREY
            if sense == codes.PREY_DISTANCE
            else THREAT
            if sense == codes.THREAT_DISTANCE
            else MATE
        )
        if facts[fact] < 0:
            return np.inf
        return float(
            max(abs(scene.looks[facts[fact]].x - me.x), abs(scene.looks[facts[fact]].y - me.y))
        )
    if sense == codes.FOOD_DISTANCE or sense == codes.BEST_FOOD_DISTANCE:
        spot = facts[NEAREST_FOOD if sense == codes.FOOD_DISTANCE else BEST_FOOD]
        dx, dy = offset_of(spot)
        return np.inf if spot < 0 else float(max(abs(dx), abs(dy)))
    if sense == codes.FOOD_HERE or sense == codes.MEAT_HERE:
        return float(food_at(scene, me, sense == codes.FOOD_HERE))
    if sense == codes.CHANCE:
        return 100 * drawn(scene, me, draw, scene.tick)
    if sense == codes.READY:
        return 1.0 * (scene.breeds and is_ready(me, scene.species))
    if sense == codes.COVER:
        return float(scene.terrains[scene.terrain[me.y, me.x]].defence_bonus)
    if sense == codes.NAMED_TERRAIN:
        return float(scene.terrain[me.y, me.x])
    if sense == codes.TERRAIN:
        return float(min(scene.terrain[me.y, me.x], codes.OTHER_TERRAIN))
    if sense == codes.REFUSED or sense == codes.ILL:
        return float(int(me.refusal != 0 if sense == codes.REFUSED else me.health == INFECTED))
    if sense == codes.KIN_COUNT or sense == codes.SPECIES:
        return float(facts[KIN_COUNT] if sense == codes.KIN_COUNT else me.species)
    return float(me.power if sense == codes.POWER else me.age)

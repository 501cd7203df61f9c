"""What creatures see, as rows of numbers for a learning program. It is what an IA could know."""

from typing import Final, NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import attack_of, beats, can_join, defence_of, is_ready
from engine.neonoe.senses.camouflage import unseen_by
from engine.neonoe.senses.cell_index import LEFT_OUT, list_by_cell
from engine.neonoe.state.world import World
from engine.neonoe.tables import INFECTED, NO_BIRTHS

# Trained policies depend on these orders.
CHANNELS: Final = (
    "seen", "blocking", "move_cost", "cover", "vegetation", "corpse", "kin", "mates",
    "herbivores", "carnivores", "omnivores", "prey", "threats", "infected",
)  # fmt: skip
FEATURES: Final = (
    "alive", "power", "age", "ready", "infected", "refused", "x", "y", "vision", "movement",
    "herbivore", "carnivore", "omnivore",
)  # fmt: skip
DEEDS: Final = ("rest", "eat", "attack")  # the actions that come before the moves

_DEPTH, _OWN, _FIRST_MOVE = len(CHANNELS), len(FEATURES), len(DEEDS)
_SEEN, _BLOCKING, _MOVE_COST, _COVER, _VEGETATION, _CORPSE, _KIN, _MATES, _RIVALS = range(9)
_PREY, _THREATS, _ILL = range(_DEPTH - 3, _DEPTH)


class Observations(NamedTuple):
    """By creature."""

    values: Array  # float32: the view by row, column and channel, then the features
    masks: Array  # int8: 1 for each action that it has no reason to think will be refused
    targets: Array  # the id of the one that it would attack; 0 for nobody


def size_of(radius: int) -> int:
    return (2 * radius + 1) ** 2 * _DEPTH + _OWN


def moves_within(radius: int) -> Array:
    """Each dx and dy, row by row."""
    span = range(-radius, radius + 1)
    return np.array([(dx, dy) for dy in span for dx in span if dx or dy], np.int64).reshape(-1, 2)


@kernel_in_place
def _note_body(out: Array, me: Record, species: Array, breeds: bool, size: tuple[int, int]) -> None:
    at = len(out) - _OWN
    out[at], out[at + 1], out[at + 2] = 1, me.power / species[me.species].birth_power, me.age / 1000
    out[at + 3] = breeds and is_ready(me, species)
    out[at + 4], out[at + 5] = me.health == INFECTED, me.refusal != 0
    out[at + 6], out[at + 7] = me.x / max(1, size[1] - 1), me.y / max(1, size[0] - 1)
    out[at + 8], out[at + 9], out[at + 10 + me.species] = me.vision / 10, me.movement / 10, 1


@kernel_in_place
def _note_other(
    cell: Array, me: Record, other: Record, covers: tuple[int, int], species: Array, rules: Record
) -> None:
    """``covers`` are those of its own ground and of the other's."""
    cell[_ILL] += other.health == INFECTED
    if other.manager == me.manager:
        cell[_KIN] += 1
        is_alike = rules.reproduction != NO_BIRTHS and other.species == me.species
        cell[_MATES] += is_alike and is_ready(other, species)
    else:
        blur = rules.combat_blur
        cell[_RIVALS + other.species] += 1
        cell[_PREY] += beats(attack_of(me, species), defence_of(other, covers[1], species), blur)
        cell[_THREATS] += beats(attack_of(other, species), defence_of(me, covers[0], species), blur)


@kernel_in_place
def _allow_moves(
    mask: Array, me: Record, moves: Array, terrain: Array, terrains: Array, walls: Array
) -> None:
    height, width = terrain.shape
    for number in range(len(moves)):
        dx, dy = moves[number, 0], moves[number, 1]
        x, y, length = me.x + dx, me.y + dy, max(abs(dx), abs(dy))
        if length <= me.movement and 0 <= x < width and 0 <= y < height:
            cost, is_clear = abs(dx) + abs(dy), True
            if length <= me.vision:  # or the mask would tell of ground that is out of sight
                cost *= terrains[terrain[y, x]].move_cost
                is_clear = can_join(walls, width, me.x, me.y, x, y)
            mask[_FIRST_MOVE + number] = is_clear and cost <= me.power


@kernel
def _observe(
    creatures: Array,
    members: Array,
    land: tuple[Array, Array, Array, Array],
    book: tuple[Array, Array, Array],
    unseen: Array,
    lots: tuple[int, int],
    radius: int,
    moves: Array,
    out: tuple[Array, Array, Array],
) -> None:
    """``lots`` are the tick and the salt."""
    terrain, vegetation, corpse, walls = land
    terrains, species, world = book
    values, masks, targets = out
    rules, (height, width), side = world[0], terrain.shape, 2 * radius + 1
    cells = np.full(len(creatures), LEFT_OUT, np.int32)
    for row in range(len(creatures)):
        if not (len(unseen) and unseen[row]):
            cells[row] = creatures[row].y * width + creatures[row].x
    rows, starts = list_by_cell(creatures, cells, terrain.size, lots[0], lots[1])
    for number in range(len(members)):
        own, mask = values[number], masks[number]
        mask[0] = True
        if members[number] < 0:
            continue
        me = creatures[members[number]]
        kind, cover = species[me.species], terrains[terrain[me.y, me.x]].defence_bonus
        reach, unit = min(radius, me.vision), 1 / kind.birth_power
        for y in range(max(0, me.y - reach), min(height, me.y + reach + 1)):
            for x in range(max(0, me.x - reach), min(width, me.x + reach + 1)):
                at = ((y - me.y + radius) * side + x - me.x + radius) * _DEPTH
                cell, ground = own[at : at + _DEPTH], terrains[terrain[y, x]]
                cell[_SEEN], cell[_BLOCKING] = 1, ground.blocks
                cell[_MOVE_COST], cell[_COVER] = ground.move_cost - 1, ground.defence_bonus * 0.01
                cell[_VEGETATION], cell[_CORPSE] = vegetation[y, x] * unit, corpse[y, x] * unit
                for row in rows[starts[y * width + x] : starts[y * width + x + 1]]:
                    if row != members[number]:
                        covers = cover, ground.defence_bonus
                        _note_other(cell, me, creatures[row], covers, species, rules)
        here, weakest = me.y * width + me.x, 2**62
        for row in rows[starts[here] : starts[here + 1]]:
            other = creatures[row]
            if other.manager != me.manager and defence_of(other, cover, species) < weakest:
                targets[number], weakest = other.id, defence_of(other, cover, species)
        grazes = vegetation[me.y, me.x] > 0 and kind.food_eat_capacity > 0
        scavenges = corpse[me.y, me.x] > 0 and kind.corpse_eat_capacity > 0
        mask[1], mask[2] = grazes or scavenges, targets[number] != 0
        _allow_moves(mask, me, moves, terrain, terrains, walls)
        _note_body(own, me, species, rules.reproduction != NO_BIRTHS, (height, width))


def observe(world: World, members: Array, tick: int, radius: int, moves: Array) -> Observations:
    """For these rows, which are of one manager. -1 is nobody, who sees nothing and may rest."""
    land, book, count = world.land, world.rulebook, len(members)
    out = (
        np.zeros((count, size_of(radius)), np.float32),
        np.zeros((count, len(DEEDS) + len(moves)), np.int8),
        np.zeros(count, np.int64),
    )
    unseen = unseen_by(world, members[members >= 0], tick)
    _observe(
        world.creatures, members, (land.terrain, land.vegetation, land.corpse, world.walls),
        (book.terrains, book.species, book.world), unseen, (tick, world.salt), radius, moves, out,
    )  # fmt: skip
    return Observations(*out)

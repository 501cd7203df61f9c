"""What the rules, the senses and the views all work out, so that they cannot disagree."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import (
    Array,
    Record,
    kernel,
    kernel_in_place,
    kernel_inlined,
    share_with_kernels,
)
from engine.neonoe.scenario.geography import Region
from engine.neonoe.tables.creatures import DRAW, LOSS, WIN
from engine.port import (
    behaviours,
    bodies,
    combat,
    diets,
    fields,
    kinds,
    kinship,
    lines,
    lots,
    mutating,
    packed_traits,
    senses,
    sexes,
    situation,
    steps,
)
from engine.port.combat import attack_strength, beats, defence_strength
from engine.port.lines import TerrainMap

# An IA's process runs these as plain Python. Every world imports this module before it compiles.
for _module in (
    behaviours, bodies, combat, diets, fields, kinds, kinship, lines, lots, mutating, packed_traits,
    senses, sexes, situation, steps,
):  # fmt: skip
    share_with_kernels(_module)


@kernel_inlined
def as_walked_by(land: TerrainMap, species: Record) -> TerrainMap:
    """Returns the map with the barriers and the effort of that species."""
    return TerrainMap(
        land.width, land.height, land.terrain, land.terrains, land.highest_cost,
        species.barriers, species.effort,
    )  # fmt: skip


@kernel_inlined
def as_felt_by(land: TerrainMap, me: Record, species: Record) -> TerrainMap:
    """Returns the map with the barriers of its species, and the effort of its own body."""
    return TerrainMap(
        land.width, land.height, land.terrain, land.terrains, land.highest_cost,
        species.barriers, bodies.effort_of(me, species),
    )  # fmt: skip


@kernel_in_place
def attack_of(creature: Record, species: Array) -> int:
    """Returns the strength with which a creature attacks."""
    return attack_strength(creature, species[creature.species])


@kernel_in_place
def defence_of(creature: Record, cover: int, species: Array) -> int:
    """Returns the strength with which a creature defends itself, under that cover."""
    return defence_strength(creature, species[creature.species], cover)


@kernel_in_place
def fight(attacker: Record, target: Record, cover: int, species: Array, blur: int) -> int:
    """Returns WIN, DRAW or LOSS, for the attacker."""
    attack, defence = attack_of(attacker, species), defence_of(target, cover, species)
    if beats(attack, defence, blur):
        return WIN
    return LOSS if beats(defence, attack, blur) else DRAW


class Tally(NamedTuple):
    """The number of creatures and their total power, by manager."""

    creatures: Array
    power: Array


@kernel
def _sums(creatures: Array, managers: int) -> Array:
    sums = np.zeros((2, managers), np.int64)
    for creature in creatures:
        sums[0, creature.manager] += 1
        sums[1, creature.manager] += creature.power
    return sums


def tally(creatures: Array, managers: int) -> Tally:
    return Tally(*_sums(creatures, managers))


@kernel
def count_species(creatures: Array, species: int) -> Array:
    counts = np.zeros(species, np.int64)
    for creature in creatures:
        counts[creature.species] += 1
    return counts


def is_inside(creatures: Array, region: Region) -> Array:
    (left, top, right, bottom), x, y = region.bounds, creatures["x"], creatures["y"]
    inside: Array = (left <= x) & (x < right) & (top <= y) & (y < bottom)
    return inside


@kernel_in_place
def are_kin(one: Record, other: Record) -> bool:
    """Kin are of one manager and one species."""
    return bool((one.species == other.species) & (one.manager == other.manager))


@kernel_in_place
def index_of(creatures: Array, wanted: int) -> int:
    """Returns the row of an id among rows in order of id; a nearby row if it is not there."""
    low, high = 0, len(creatures) - 1
    while low < high:
        middle = (low + high) // 2
        if creatures[middle].id < wanted:
            low = middle + 1
        else:
            high = middle
    return low


@kernel_in_place
def _ones(bits: np.uint64) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - np.uint64(1)), count + 1
    return count


@kernel_in_place
def marker_gap(one: Record, other: Record) -> int:
    """Returns the number of copies by which two creatures' markers differ."""
    gap = 0
    for word in range(4):
        gap += _ones(one.markers[word] ^ other.markers[word])
    return gap


@kernel_in_place
def can_interbreed(one: Record, other: Record, species: Record, most: int) -> bool:
    """Tells whether two kin are of both sexes and of one kind, where there are such, and whether
    their markers differ by at most that many copies; -1 allows any number."""
    if species.has_sexes and sexes.sex_of(one, species) == sexes.sex_of(other, species):
        return False
    if species.has_clades and not kinds.is_own_kind(one, other, species):
        return False
    return most < 0 or marker_gap(one, other) <= most

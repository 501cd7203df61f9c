"""The one index of creatures by cell, which every kind of mind looks through.

Of two that are equally good on one cell, a search takes the first. So their order there is drawn
anew each tick: in order of id, the eldest and the first manager's would always be hunted first.
"""

from typing import NamedTuple

import numpy as np

from engine.core.arrays.grouping import LEFT_OUT, group_rows
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import attack_of, defence_of
from engine.neonoe.senses.crowded_cells import CROWDED, index_crowds
from engine.port.bodies import UNSET, diet_class, is_hunter, own_diet
from engine.port.lines import TerrainMap
from engine.port.lots import TIES, lot, mirror_of
from engine.port.situation import is_ready

# How a creature shows during a tick. Kin that hide are seen, but taken for neither prey nor threat.
SEEN, HIDDEN_KIN, UNSEEN = range(3)
_ROW = 0xFFFFFFFF  # the low half of a key; the high half is a lot

# A body is what a search needs of a creature in sight, close together in memory. Its
# group is its species; or, if its diet is a trait, one of three that come after all the species.
BODY = np.dtype(
    [(name, "i8") for name in ("attack", "defence")]
    + [("row", "i4")]  # among the creatures
    + [(name, "i2") for name in ("x", "y", "manager")]
    + [(name, "i1") for name in ("species", "vision", "mirror", "is_ready", "eats_meat", "group")],
    align=True,
)


class CellIndex(NamedTuple):
    bodies: Array  # cell after cell, row by row
    first_body: Array  # by cell: its bodies run up to the next cell's first
    body_of: Array  # by creature's row; LEFT_OUT if it goes unseen
    hunters_before: Array  # by body: the meat eaters among all the bodies before it
    crowds: Array  # empty if no cell is crowded


@kernel_in_place
def _sort(keys: Array, start: int, stop: int) -> None:
    """Shell's sort. Nearly all cells hold two or three, where numba's own is slower."""
    gap = 1
    while 9 * gap < stop - start:
        gap = 3 * gap + 1
    while gap:
        for last in range(start + gap, stop):
            key, at = keys[last], last
            while at - gap >= start and keys[at - gap] > key:
                keys[at] = keys[at - gap]
                at -= gap
            keys[at] = key
        gap //= 3


@kernel
def list_by_cell(
    creatures: Array, cells: Array, cell_count: int, tick: int, salt: int
) -> tuple[Array, Array]:
    """Groups the rows by their cells, as ``group_rows`` does, in an order drawn for each cell."""
    rows, starts = group_rows(cells, cell_count)
    start = 0
    while start < len(rows):
        stop = starts[cells[rows[start]] + 1]
        if stop - start > 1:
            for at in range(start, stop):
                rows[at] |= lot(salt, creatures[rows[at]].id, tick, TIES) >> 3 << 32
            _sort(rows, start, stop)
            for at in range(start, stop):
                rows[at] &= _ROW
        start = stop
    return rows, starts


@kernel_in_place
def _note_diet(body: Record, creature: Record, species: Array) -> None:
    own = species[creature.species]
    if own_diet(creature, own) == UNSET:
        body.eats_meat, body.group = own.eats_meat, creature.species
    else:
        body.eats_meat = is_hunter(creature, own)
        body.group = len(species) + diet_class(creature, own)


@kernel
def build_index(
    creatures: Array,
    land: TerrainMap,
    species: Array,
    breeds: bool,
    tick: int,
    salt: int,
    sight: Array,
) -> tuple[Array, Array, Array, Array, Array]:
    """Returns the parts of a CellIndex. ``sight`` tells by row whom to leave out, if anybody."""
    cell_count = land.width * land.height
    cells = np.full(len(creatures), LEFT_OUT, np.int32)
    for row in range(len(creatures)):
        if not (len(sight) and sight[row] == UNSEEN):
            cells[row] = creatures[row].y * land.width + creatures[row].x

    rows, first_body = list_by_cell(creatures, cells, cell_count, tick, salt)
    body_of = np.full(len(creatures), LEFT_OUT, np.int32)
    has_crowd = False
    for number in range(len(rows)):
        body_of[rows[number]] = number
        has_crowd |= number >= CROWDED and cells[rows[number]] == cells[rows[number - CROWDED]]

    bodies = np.empty(len(rows), BODY)
    for row in range(len(creatures)):  # in their own order, so that the cache holds what is read
        if body_of[row] != LEFT_OUT:
            creature, body = creatures[row], bodies[body_of[row]]
            cover = land.terrains[land.terrain[creature.y, creature.x]].defence_bonus
            body.attack = attack_of(creature, species)
            body.defence = defence_of(creature, cover, species)
            body.row, body.x, body.y = row, creature.x, creature.y
            body.manager = 0 if species[creature.species].is_one_herd else creature.manager
            body.species = creature.species
            body.vision, body.mirror = creature.vision, mirror_of(creature.id, tick, salt)
            body.is_ready = breeds and is_ready(creature, species[creature.species])
            _note_diet(body, creature, species)
    hunters_before = np.zeros(len(bodies) + 1, np.int32)
    for number in range(len(bodies)):
        hunters_before[number + 1] = hunters_before[number] + bodies[number].eats_meat
    crowds = index_crowds(bodies, first_body if has_crowd else first_body[:1], len(species))
    return bodies, first_body, body_of, hunters_before, crowds

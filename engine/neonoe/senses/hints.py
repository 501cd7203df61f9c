"""The answers to a view's helpers that find creatures, such as ``nearestThreat``."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import attack_of, beats, can_join, defence_of, is_ready, window
from engine.neonoe.senses.crowded_cells import BODY, END, THRONG, telling_bodies
from engine.neonoe.senses.ranking import NONE, item_of, ranked_place
from engine.port import layout

Found = tuple[int, int, int, int, int]  # ranked: a mate, a threat, and a prey of each species
Counts = tuple[int, int, int]  # by species
NOTHING = NONE, NONE, NONE, NONE, NONE
# What the search needs of each body in sight, close together in memory.
LOOK = np.dtype(
    [(name, "i8") for name in ("attack", "defence")]
    + [("turn", "i4")]  # its place in the batch; -1 in another team
    + [(name, "i2") for name in ("x", "y", "manager")]
    + [(name, "i1") for name in ("species", "is_ready", "vision", "mirror")],
    align=True,
)


@kernel_in_place
def note_look(look: Record, creature: Record, cover: int, species: Array, breeding: bool) -> None:
    look.attack = attack_of(creature, species)
    look.defence = defence_of(creature, cover, species)
    look.x, look.y, look.vision, look.turn = creature.x, creature.y, creature.vision, -1
    look.manager, look.species = creature.manager, creature.species
    look.is_ready = breeding and is_ready(creature, species)


@kernel_in_place
def weighed(found: Found, me: Record, other: Record, body: int, own: int, blur: int) -> Found:
    """What is found once this body has been looked at too."""
    mate, threat, herbivore, carnivore, omnivore = found
    ranked = ranked_place(other.x - me.x, other.y - me.y, me.mirror, body)
    kin = (other.species == me.species) & (other.manager == me.manager)
    mate = min(mate, ranked if kin & (body != own) & (other.is_ready != 0) else NONE)
    ranked = NONE if kin else ranked
    fearsome = (other.species != layout.HERBIVORE) & beats(other.attack, me.defence, blur)
    prey = ranked if beats(me.attack, other.defence, blur) else NONE
    return (
        mate,
        min(threat, ranked if fearsome else NONE),
        min(herbivore, prey if other.species == layout.HERBIVORE else NONE),
        min(carnivore, prey if other.species == layout.CARNIVORE else NONE),
        min(omnivore, prey if other.species == layout.OMNIVORE else NONE),
    )


@kernel
def counted(counts: Counts, species: int, more: int) -> Counts:
    return (
        counts[0] + more * (species == layout.HERBIVORE),
        counts[1] + more * (species == layout.CARNIVORE),
        counts[2] + more * (species == layout.OMNIVORE),
    )


@kernel_in_place
def _write_hints(hints: Array, turn: int, found: Found, counts: Counts) -> None:
    hints[turn, layout.MATE], hints[turn, layout.THREAT] = item_of(found[0]), item_of(found[1])
    hints[turn, layout.PREY] = item_of(min(found[2], found[3], found[4]))
    for code in range(3):
        hints[turn, layout.PREY_BY_SPECIES + code] = item_of(found[2 + code])
        hints[turn, layout.COUNT_BY_SPECIES + code] = counts[code]


@kernel_in_place
def find_creatures(hints: Array, looks: Array, own: int, runs: Array, rows: int, blur: int) -> None:
    """``runs`` holds the first and last body of each row in sight, ``own`` the seer's."""
    me = looks[own]
    found, counts = NOTHING, counted((0, 0, 0), me.species, -1)
    for run in range(rows):
        for body in range(runs[run, 0], runs[run, 1]):
            found = weighed(found, me, looks[np.uint64(body)], body, own, blur)
            counts = counted(counts, looks[np.uint64(body)].species, 1)
    _write_hints(hints, me.turn, found, counts)


@kernel_in_place
def look_at_cell(
    found: Found,
    counts: Counts,
    looks: Array,
    own: int,
    row: int,
    stop: int,
    index: Array,
    in_reach: bool,
    blur: int,
) -> tuple[Found, Counts]:
    """Its bodies go from ``row`` to ``stop``."""
    me = looks[own]
    if stop - row <= THRONG:
        for body in range(row, stop):
            if in_reach:
                found = weighed(found, me, looks[body], body, own, blur)
            counts = counted(counts, looks[body].species, 1)
        return found, counts
    while row < stop:
        for body in telling_bodies(index, row, me, blur):
            if body >= 0 and in_reach:
                found = weighed(found, me, looks[body], body, own, blur)
        size = index[row, END] - row
        counts = counted(counts, looks[index[row, BODY]].species, size)
        row += size
    return found, counts


@kernel_in_place
def find_cell_by_cell(
    hints: Array,
    looks: Array,
    slots: Array,
    first_body: Array,
    index: Array,
    walls: Array,
    blur: int,
) -> None:
    """The same answers, for all the seers, among throngs or barriers."""
    for own in range(len(looks)):
        me = looks[own]
        if me.turn < 0:
            continue
        found, counts = NOTHING, counted((0, 0, 0), me.species, -1)
        left, top, right, bottom = window(me, slots.shape[1], slots.shape[0])
        for y in range(top, bottom):
            for cell in range(slots[y, left], slots[y, left] + right - left):
                row, stop = first_body[cell], first_body[cell + 1]
                if row < stop:
                    in_reach = can_join(walls, slots.shape[1], me.x, me.y, looks[row].x, y)
                    found, counts = look_at_cell(
                        found, counts, looks, own, row, stop, index, in_reach, blur
                    )
        _write_hints(hints, me.turn, found, counts)

"""The answers to a view's helpers, such as ``bestFood`` and ``nearestThreat``."""

import numpy as np

from engine.core.chance import new_stream, scramble
from engine.core.jit import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import attack_of, beats, can_join, defence_of, is_ready, window
from engine.neonoe.senses.throngs import BODY, END, THRONG, telling_bodies
from engine.neonoe.state import World
from engine.port import layout

_NONE = (1 << 62) - 1
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
Found = tuple[int, int, int, int, int]  # ranked: a mate, a threat, and a prey of each species
Counts = tuple[int, int, int]  # by species
NOTHING = _NONE, _NONE, _NONE, _NONE, _NONE
# What the search needs of each body in sight, close together in memory.
LOOK = np.dtype(
    [(name, "i8") for name in ("attack", "defence")]
    + [("turn", "i4")]  # its place in the batch; -1 in another team
    + [(name, "i2") for name in ("x", "y", "manager")]
    + [(name, "i1") for name in ("species", "is_ready", "vision", "mirror")],
    align=True,
)


@kernel
def note_look(look: Record, creature: Record, cover: int, species: Array, breeding: bool) -> None:
    look.attack = attack_of(creature, species)
    look.defence = defence_of(creature, cover, species)
    look.x, look.y, look.vision, look.turn = creature.x, creature.y, creature.vision, -1
    look.manager, look.species = creature.manager, creature.species
    look.is_ready = breeding and is_ready(creature, species)


@kernel
def mirror_of(creature: int, tick: int, salt: int) -> int:
    """What breaks its ties. With no salt, it is release 1's way, which leans east and repeats on
    every seed. With one, each of the eight directions is as likely, and the bit of 8 says so."""
    if not salt:
        return (creature + tick) & 3
    return 8 + int(8 * scramble(np.uint64(salt) + np.uint64(creature) * _STRIDE))


def salt_of(world: World, tick: int) -> int:
    settings = world.settings
    return (
        int(new_stream(settings.seed, "ties", tick)[0]) >> 2 | 1 if settings.rules.fair_ties else 0
    )


@kernel
def _remoteness(dx: int, dy: int, mirror: int) -> int:
    """Orders by distance, then by cost. ``mirror`` varies the last ties, or herds would drift."""
    side = int(dx > 0) + 2 * int(dy > 0) + (4 * int(abs(dx) > abs(dy)) & mirror >> 1)
    return (max(abs(dx), abs(dy)) * 128 + abs(dx) + abs(dy)) * 8 + (side ^ mirror & 7)


@kernel
def ranked_place(dx: int, dy: int, mirror: int, item: int) -> int:
    """One number, so that ``min`` picks the first of the nearest items with no branch."""
    return _remoteness(dx, dy, mirror) << 32 | item


@kernel
def item_of(ranked: int) -> int:
    return -1 if ranked == _NONE else ranked & 0xFFFFFFFF


@kernel_in_place
def find_food(
    me: Record, kind: Record, vegetation: Array, corpse: Array, walls: Array
) -> tuple[int, int]:
    """The nearest and the best, as cells of the view."""
    left, top, right, bottom = window(me, vegetation.shape[1], vegetation.shape[0])
    grazes, scavenges = int(kind.food_eat_capacity > 0), int(kind.corpse_eat_capacity > 0)
    per_plant, per_meat = grazes * (100 - kind.food_malus), scavenges * (100 - kind.corpse_malus)
    my_x, my_y, vision, mirror = me.x, me.y, me.vision, me.mirror
    nearest = best = _NONE
    best_worth, best_cost = 0, 1
    # Food underfoot is the nearest and is seldom outdone, so most cells need no ranking.
    hungry = vegetation[my_y, my_x] * grazes + corpse[my_y, my_x] * scavenges == 0
    if not hungry:
        nearest = best = ranked_place(0, 0, mirror, vision * (2 * vision + 2))
        best_worth = vegetation[my_y, my_x] * per_plant + corpse[my_y, my_x] * per_meat
    for y in range(top, bottom):
        for x in range(left, right):
            at = np.uint64(y), np.uint64(x)  # unsigned: no check for a negative index
            plants, meat, dx, dy = vegetation[at], corpse[at], x - my_x, y - my_y
            worth, cost = plants * per_plant + meat * per_meat, 1 + abs(dx) + abs(dy)
            lead = worth * best_cost - best_worth * cost
            if (hungry | (lead >= 0)) & (plants * grazes + meat * scavenges > 0):
                if not can_join(walls, vegetation.shape[1], my_x, my_y, x, y):
                    continue
                place = (dy + vision) * (2 * vision + 1) + dx + vision
                ranked = ranked_place(dx, dy, mirror, place)
                nearest = min(nearest, ranked)
                if lead > 0 or (lead == 0 and ranked < best):
                    best, best_worth, best_cost = ranked, worth, cost
    return item_of(nearest), item_of(best)


@kernel_in_place
def weighed(found: Found, me: Record, other: Record, body: int, own: int, blur: int) -> Found:
    """What is found once this body has been looked at too."""
    mate, threat, herbivore, carnivore, omnivore = found
    ranked = ranked_place(other.x - me.x, other.y - me.y, me.mirror, body)
    kin = (other.species == me.species) & (other.manager == me.manager)
    mate = min(mate, ranked if kin & (body != own) & (other.is_ready != 0) else _NONE)
    ranked = _NONE if kin else ranked
    fearsome = (other.species != layout.HERBIVORE) & beats(other.attack, me.defence, blur)
    prey = ranked if beats(me.attack, other.defence, blur) else _NONE
    return (
        mate,
        min(threat, ranked if fearsome else _NONE),
        min(herbivore, prey if other.species == layout.HERBIVORE else _NONE),
        min(carnivore, prey if other.species == layout.CARNIVORE else _NONE),
        min(omnivore, prey if other.species == layout.OMNIVORE else _NONE),
    )


@kernel
def counted(counts: Counts, species: int, more: int) -> Counts:
    return (
        counts[0] + more * (species == layout.HERBIVORE),
        counts[1] + more * (species == layout.CARNIVORE),
        counts[2] + more * (species == layout.OMNIVORE),
    )


@kernel
def _write_hints(hints: Array, turn: int, found: Found, counts: Counts) -> None:
    hints[turn, layout.MATE], hints[turn, layout.THREAT] = item_of(found[0]), item_of(found[1])
    hints[turn, layout.PREY] = item_of(min(found[2], found[3], found[4]))
    for code in range(3):
        hints[turn, layout.PREY_BY_SPECIES + code] = item_of(found[2 + code])
        hints[turn, layout.COUNT_BY_SPECIES + code] = counts[code]


@kernel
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


@kernel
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

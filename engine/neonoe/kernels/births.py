"""Who breeds, and what a child inherits of its parents' bodies."""

import numpy as np

from engine.chance import below, shuffled
from engine.jit import Array, Record, kernel
from engine.neonoe.kernels.grid import FIRST_KIN, NEXT_KIN, group_on, link, unlink
from engine.neonoe.kernels.records import ASEXUAL, FRACTION, NO_BIRTHS


@kernel
def is_ready(creature: Record, species: Array) -> bool:
    kind = species[creature.species]
    return bool(creature.power >= kind.birth_power and creature.age >= kind.maturity)


@kernel
def _find_mate(
    seeker: Record, creatures: Array, free: Array, first: Array, links: Array, start: int
) -> int:
    for turn in range(start, start + 9):
        x, y = seeker.x + turn % 3 - 1, seeker.y + turn // 3 % 3 - 1
        if 0 <= x < first.shape[1] and 0 <= y < first.shape[0]:
            group = group_on(x, y, seeker, creatures, first, links)
            index = links[group, FIRST_KIN] if group >= 0 else -1
            while index >= 0 and not free[index]:
                links[group, FIRST_KIN] = index = links[index, NEXT_KIN]
            if index >= 0:
                return int(index)
    return -1


@kernel
def _inherit(child: Record, parent: Record, other: Record, stream: Array) -> None:
    eyes = parent if below(stream, 2) else other
    legs = parent if below(stream, 2) else other
    child.vision, child.movement = eyes.vision, legs.movement
    child.generation = max(parent.generation, other.generation) + 1
    child.parent = parent.id
    child.other_parent = other.id if other.id != parent.id else 0
    child.debt = child.age = child.kills = child.vision_frozen = child.movement_frozen = 0
    child.refusal = child.refusal_a = child.refusal_b = child.refusal_c = 0


@kernel
def breed(
    table: Array,
    count: int,
    next_id: int,
    first: Array,
    species: Array,
    world: Array,
    stream: Array,
) -> Array:
    """Add children after the ``count`` living rows. Returns the two parents' rows for each; the
    first gives it its place and its IA."""
    rules, creatures = world[0], table[:count]
    parents = np.empty((count, 2), np.int64)
    if rules.reproduction == NO_BIRTHS:
        return parents[:0]
    free = np.zeros(count, np.bool_)
    order, ready = shuffled(stream, count), 0
    for index in order:
        if is_ready(creatures[index], species):
            free[index], order[ready] = True, index
            ready += 1
    links = link(creatures, order[:ready], first)
    born, managers = 0, 0
    for creature in creatures:
        managers = max(managers, creature.manager + 1)
    room = np.full(managers, rules.max_per_manager or 2 * count)
    for creature in creatures:
        room[creature.manager] -= 1
    for index in order[:ready]:
        if not free[index] or count + born >= rules.max_creatures:
            continue
        if room[creatures[index].manager] <= 0:
            continue
        free[index] = False
        parent, mate = creatures[index], index
        if rules.reproduction != ASEXUAL:
            mate = _find_mate(parent, creatures, free, first, links, below(stream, 9))
            if mate < 0:
                continue
        other, body = creatures[mate], species[parent.species].body
        gift = parent.power * rules.birth_share // 100
        other_gift = other.power * rules.birth_share // 100 if mate != index else 0
        if gift + other_gift <= body:
            continue
        free[mate] = False
        parent.power -= gift
        other.power -= other_gift
        table[count + born] = parent
        child = table[count + born]
        child.id, child.body = next_id + born, body
        child.power = min(gift + other_gift - body, rules.max_power)
        _inherit(child, parent, other, stream)
        parents[born, 0], parents[born, 1] = index, mate
        room[parent.manager] -= 1
        born += 1
    unlink(creatures, first)
    return parents[:born]


@kernel
def _stepped(value: int, low: int, high: int, stream: Array) -> int:
    """One up or one down, staying within the bounds or heading for them."""
    if value < low or value > high:
        return value + (1 if value < low else -1)
    moved = value + 2 * below(stream, 2) - 1
    return moved if low <= moved <= high else value


@kernel
def mutate_features(children: Array, world: Array, stream: Array) -> Array:
    """Returns each child's vision and movement from before."""
    rules, before = world[0], np.empty((len(children), 2), np.int64)
    for index in range(len(children)):
        child = children[index]
        before[index, 0], before[index, 1] = child.vision, child.movement
        if below(stream, FRACTION) >= rules.feature_rate:
            continue
        if below(stream, 2):
            if not child.vision_frozen:
                child.vision = _stepped(child.vision, rules.min_vision, rules.max_vision, stream)
        elif not child.movement_frozen:
            child.movement = _stepped(
                child.movement, rules.min_movement, rules.max_movement, stream
            )
    return before

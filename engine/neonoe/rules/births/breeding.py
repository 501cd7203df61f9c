"""Who breeds, and what a child inherits of its parents' bodies."""

import numpy as np

from engine.core.chance import below, shuffled
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import can_interbreed, can_join, is_ready
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.births.mates import FIRST_KIN, NEXT_KIN, group_on, link, unlink
from engine.neonoe.rules.births.mutation import mutate, record_mutations
from engine.neonoe.rules.genes.effects import express
from engine.neonoe.rules.genes.inheriting import conceive
from engine.neonoe.rules.init_minds import awaken
from engine.neonoe.state.world import State, World
from engine.neonoe.tables import ASEXUAL, CREATURES, MAX_SUITORS, NO_BIRTHS
from engine.port.messages import Birth


@kernel_in_place
def _suitor(
    group: int, seeker: Record, creatures: Array, free: Array, links: Array, gap: int
) -> int:
    """The first of a group that is free and could breed with it. Those taken leave the list."""
    before, column = group, FIRST_KIN
    for _ in range(MAX_SUITORS if group >= 0 else 0):
        index = links[before, column]
        while index >= 0 and not free[index]:
            links[before, column] = index = links[index, NEXT_KIN]
        if index < 0 or can_interbreed(seeker, creatures[index], gap):
            return int(index)
        before, column = index, NEXT_KIN
    return -1


@kernel_in_place
def _find_mate(
    seeker: Record,
    creatures: Array,
    free: Array,
    first: Array,
    links: Array,
    walls: Array,
    rules: Record,
    stream: Array,
) -> int:
    """Each touching cell that holds a suitor is as likely. -1 if there is none."""
    if rules.mating_anywhere:
        group = group_on(0, 0, seeker, creatures, first, links)
        return _suitor(group, seeker, creatures, free, links, rules.marker_gap)
    mate, cells, (height, width) = -1, 0, first.shape
    for y in range(max(0, seeker.y - 1), min(height, seeker.y + 2)):
        for x in range(max(0, seeker.x - 1), min(width, seeker.x + 2)):
            group = group_on(x, y, seeker, creatures, first, links)
            index = _suitor(group, seeker, creatures, free, links, rules.marker_gap)
            if index >= 0 and can_join(walls, width, seeker.x, seeker.y, x, y):
                cells += 1
                mate = index if below(stream, cells) == 0 else mate
    return mate


@kernel_in_place
def _inherit(child: Record, parent: Record, other: Record, stream: Array) -> None:
    eyes = parent if below(stream, 2) else other
    legs = parent if below(stream, 2) else other
    child.vision, child.vision_bonus = eyes.vision, eyes.vision_bonus
    child.movement, child.movement_bonus = legs.movement, legs.movement_bonus
    child.generation = max(parent.generation, other.generation) + 1
    child.parent = parent.id
    child.other_parent = other.id if other.id != parent.id else 0
    child.debt = child.age = child.kills = child.vision_frozen = child.movement_frozen = 0
    child.health = child.health_ticks = child.marked = 0
    child.refusal = child.refusal_a = child.refusal_b = child.refusal_c = 0


@kernel
def _breed(
    table: Array,
    count: int,
    next_id: int,
    first: Array,
    walls: Array,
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
    free, managers = np.empty(count, np.bool_), 0
    for index in range(count):
        free[index] = is_ready(creatures[index], species)
        managers = max(managers, creatures[index].manager + 1)
    order, ready = shuffled(stream, count), 0
    for index in order:
        order[ready] = index
        ready += free[index]
    links = link(creatures, order[:ready], first, rules.mating_anywhere != 0)
    born, room = 0, np.full(managers, rules.max_per_manager or 2 * count)
    for creature in creatures[: count if rules.max_per_manager else 0]:
        room[creature.manager] -= 1
    for index in order[:ready]:
        if not free[index] or count + born >= rules.max_creatures:
            continue
        if room[creatures[index].manager] <= 0:
            continue
        free[index] = False
        parent, mate = creatures[index], index
        if rules.reproduction != ASEXUAL:
            mate = _find_mate(parent, creatures, free, first, links, walls, rules, stream)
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
    unlink(creatures, order[:ready], first)
    return parents[:born]


def breed(world: World, next_id: int, tick: int = 0) -> Array:
    """The children are the last rows. Returns their parents' rows."""
    if len(world.table) < 2 * world.count:
        roomier = CREATURES.blank(3 * world.count)
        roomier[: world.count] = world.creatures
        world.table = roomier
    book = world.rulebook
    parents = _breed(
        world.table,
        world.count,
        next_id,
        world.scratch,
        world.walls,
        book.species,
        book.world,
        world.stream,
    )
    parents = conceive(world, parents, tick)
    world.births = len(parents)
    world.count += len(parents)
    return parents


def bear_children(state: State, teams: Teams, world: World) -> None:
    parents = breed(world, state.next_id, state.tick)
    if not len(parents):
        return
    state.next_id += len(parents)
    creatures, first = world.creatures, world.count - len(parents)
    couples, their_teams = creatures["id"][parents].tolist(), creatures["team"][parents].tolist()
    births = [
        Birth(b"", (parent, other) if parent != other and team == other_team else (parent,))
        for (parent, other), (team, other_team) in zip(couples, their_teams, strict=True)
    ]
    changes = awaken(state, teams, world, np.arange(first, world.count), births)
    express(world, with_bonuses=False)
    mutations, ids = mutate(world, creatures[first:], changes, state.tick), creatures["id"]
    express(world)
    for child, couple, (team, _), own in zip(
        ids[first:].tolist(), couples, their_teams, mutations, strict=True
    ):
        record_mutations(state, child, couple, own, teams.all[team])
        state.pedigree.add(child, couple, state.tick, own)
    if world.genome.genes:
        _record_genes(state, world, np.column_stack([np.arange(first, world.count), parents]))
    state.pedigree.prune(state.living)
    if ids[first] < ids[first - 1]:  # that of a creature from another computer
        world.set_creatures(creatures)


def _record_genes(state: State, world: World, families: Array) -> None:
    """Each has the rows of a child and of its parents."""
    creatures, copies = world.creatures, world.genome.copies
    for child, alleles in zip(
        creatures["id"][families[:, 0]].tolist(), creatures["alleles"][families], strict=True
    ):
        state.pedigree.add_genes(child, [copies(each.tobytes()) for each in alleles])

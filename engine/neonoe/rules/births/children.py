"""Who has a child in this tick, and what it inherits of its parents' bodies."""

import numpy as np

from engine.core.chance import below, shuffled
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import as_walked_by
from engine.neonoe.minds.teams import Teams
from engine.neonoe.records.energy import SPENT
from engine.neonoe.rules.births.mates import NO_MATE, choose_mate, find_mate, list_suitors
from engine.neonoe.rules.births.mutation import mutate, mutate_bodies, record_mutations
from engine.neonoe.rules.births.territories import hold_back_the_crowded
from engine.neonoe.rules.fields.loads import share_load
from engine.neonoe.rules.genes.effects import apply_gene_effects
from engine.neonoe.rules.genes.inheriting import inherit_genes
from engine.neonoe.rules.init_minds import init_minds
from engine.neonoe.scenario.habitats import Habitats
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.rule_rows import NO_BIRTHS
from engine.neonoe.tables.traits import (
    REACH_COUNT,
    TRAIT_COUNT,
    get_bonus,
    get_trait,
    set_bonus,
    set_frozen,
    set_trait,
)
from engine.port.bodies import UNSET, body_of
from engine.port.kinship import line_from
from engine.port.lines import TerrainMap
from engine.port.messages import Birth
from engine.port.sexes import FEMALE, MALE, NO_SEX, preference_of, sex_of
from engine.port.situation import is_ready


@kernel_in_place
def _inherit(child: Record, parent: Record, other: Record, species: Record, stream: Array) -> None:
    """Finishes a child whose row is a copy of its first parent's."""
    for trait in range(REACH_COUNT):
        giver = parent if below(stream, 2) else other
        set_trait(trait, child, get_trait(trait, giver))
        set_bonus(trait, child, get_bonus(trait, giver))
        set_frozen(trait, child, 0)
    for trait in range(REACH_COUNT, TRAIT_COUNT):
        if get_trait(trait, parent) != get_trait(trait, other) and below(stream, 2):
            set_trait(trait, child, get_trait(trait, other))
    child.generation = max(parent.generation, other.generation) + 1
    child.parent = parent.id
    child.other_parent = other.id if other.id != parent.id else 0
    child.line, child.other_line = line_from(parent), line_from(other)
    child.sex = FEMALE + below(stream, 2) if species.has_sexes else NO_SEX
    child.debt = child.age = child.kills = 0
    child.health = child.health_ticks = child.marked = 0
    child.refusal = child.refusal_a = child.refusal_b = child.refusal_c = 0


@kernel
def _add_children(
    table: Array,
    count: int,
    next_id: int,
    land: TerrainMap,
    habitats: Habitats,
    species: Array,
    world: Array,
    flows: Array,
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
        free[index] = is_ready(creatures[index], species[creatures[index].species])
        managers = max(managers, creatures[index].manager + 1)
    hold_back_the_crowded(creatures, species, land.width, land.height, free)
    order, ready = shuffled(stream, count), 0
    for index in order:
        order[ready] = index
        ready += free[index]
    suitors = list_suitors(
        creatures, order[:ready], species, land, habitats, rules.mating_anywhere != 0
    )
    born = 0
    room = np.full(managers, rules.max_per_manager or 2 * count)
    if rules.max_per_manager:
        for creature in creatures:
            room[creature.manager] -= 1
    for index in order[:ready]:
        if not free[index] or count + born >= rules.max_creatures:
            continue
        if room[creatures[index].manager] <= 0:
            continue
        parent, mate = creatures[index], index
        own = species[parent.species]
        if sex_of(parent, own) == MALE:  # he waits to be chosen
            continue
        free[index] = False
        if own.is_sexual:
            among = creatures, suitors, free, as_walked_by(land, own), habitats
            if own.has_sexes or preference_of(parent, own) != UNSET:
                mate = choose_mate(parent, own, *among, rules, stream)
            else:
                mate = find_mate(parent, own, *among, rules, stream)
            if mate == NO_MATE:
                continue
        other, body = creatures[mate], body_of(parent, own)
        gift = parent.power * rules.birth_share // 100
        shares_cost = mate != index and not own.has_sexes  # a male pays nothing, and stays free
        other_gift = other.power * rules.birth_share // 100 if shares_cost else 0
        if gift + other_gift <= body:
            continue
        free[mate] &= not shares_cost
        parent.power -= gift
        other.power -= other_gift
        table[count + born] = parent
        child = table[count + born]
        child.id, child.body = next_id + born, body
        child.power = min(gift + other_gift - body, rules.max_power)
        flows[SPENT] += gift + other_gift - body - child.power
        _inherit(child, parent, other, own, stream)
        share_load(parent, child)
        parents[born, 0], parents[born, 1] = index, mate
        room[parent.manager] -= 1
        born += 1
    return parents[:born]


def add_children(world: World, next_id: int, tick: int = 0) -> Array:
    """Pairs those who are ready, and adds their children as the last rows. Returns each child's
    parents' rows."""
    if len(world.table) < 2 * world.count:
        roomier = CREATURES.blank(3 * world.count)
        roomier[: world.count] = world.creatures
        world.table = roomier
    book = world.rulebook
    parents = _add_children(
        world.table,
        world.count,
        next_id,
        world.terrain_map,
        world.habitats,
        book.species,
        book.world,
        world.energy.flows,
        world.stream,
    )
    parents = inherit_genes(world, parents, tick)
    world.births = len(parents)
    world.count += len(parents)
    return parents


def give_birth(state: State, teams: Teams, world: World) -> None:
    """Plays this tick's births: adds the children, gives them their IA, mutates and records
    them."""
    parents = add_children(world, state.next_id, state.tick)
    if not len(parents):
        return
    state.next_id += len(parents)
    creatures, first = world.creatures, world.count - len(parents)
    couples, their_teams = creatures["id"][parents].tolist(), creatures["team"][parents].tolist()
    births = [
        Birth(b"", (parent, other) if parent != other and team == other_team else (parent,))
        for (parent, other), (team, other_team) in zip(couples, their_teams, strict=True)
    ]
    of_bodies = mutate_bodies(world, creatures[first:], state.tick)  # before their IAs look
    changes = init_minds(state, teams, world, np.arange(first, world.count), births)
    apply_gene_effects(world, with_bonuses=False)
    mutations = mutate(world, creatures[first:], changes, state.tick)
    for number, record in of_bodies:
        mutations[number].append(record)
    ids = creatures["id"]
    apply_gene_effects(world)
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
    children = creatures[["id", "species"]][families[:, 0]].tolist()
    for (child, species), alleles in zip(children, creatures["alleles"][families], strict=True):
        state.pedigree.add_genes(child, [copies(each.tobytes(), species) for each in alleles])

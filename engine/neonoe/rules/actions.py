"""The table of actions: when each is legal, and what it does."""

from typing import Any, NamedTuple

import numpy as np

from engine.core.chance import shuffled
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.jit.switches import switch
from engine.neonoe.formulas import as_walked_by, fight, index_of
from engine.neonoe.minds.mind import Proposals
from engine.neonoe.records.energy import DIGESTION, SPENT
from engine.neonoe.rules.upkeep import die
from engine.neonoe.state.world import Turn, World
from engine.neonoe.tables.creatures import ALIVE, BUSY_BYTES, DRAW, EATEN, JUMPED, KILLED, WIN
from engine.port import layout
from engine.port.diets import NOT_EATEN, POUNCE, eats_species, plant_kind
from engine.port.layout import Outcome
from engine.port.lines import TerrainMap, can_join
from engine.port.steps import ALL_KNOWN, check_step, is_on_map

NO_EXITS = np.zeros((0, 2), np.int64), np.zeros((0, 0), np.int64)
_CORPSES = -1  # as a kind of food: the last column of the ledger
_FULL = 2  # a hunter stops eating its prey at that many times its birth_power
_DONE = layout.ACCEPTED, 0, 0, 0


class ActionContext(NamedTuple):
    """All that actions read and change."""

    creatures: Array
    land: TerrainMap
    layers: Any  # each as an attribute
    species: Array
    world: Array  # the one row of its rules
    flows: Array  # these two are those of its EnergyLedger
    eaten: Array
    exits: Array  # by direction of a jump: its row of ``rooms``, and a bit for each species there
    rooms: Array  # by domain: the room for each manager, then for all


def context_of(world: World, exits: tuple[Array, Array] = NO_EXITS) -> ActionContext:
    """Gathers the arrays of a world that the kernels of actions take."""
    book, land = world.rulebook, world.terrain_map
    ledger = world.energy.flows, world.energy.eaten
    return ActionContext(
        world.creatures, land, world.land.amounts, book.species, book.world, *ledger, *exits
    )


# Each kind of action has a check and an effect, which take the action's three arguments. The check
# changes nothing. If it accepts, the effect also gets the two values that it worked out.


@kernel_in_place
def _check_rest(context: ActionContext, me: Record, a: int, b: int, c: int) -> Outcome:
    return _DONE


@kernel_in_place
def _rest(context: ActionContext, me: Record, a: int, b: int, first: int, second: int) -> Outcome:
    return _DONE


@kernel_in_place
def _check_move(context: ActionContext, me: Record, dx: int, dy: int, _: int) -> Outcome:
    return check_step(
        as_walked_by(context.land, context.species[me.species]), me, dx, dy, ALL_KNOWN
    )


@kernel_in_place
def _move(context: ActionContext, me: Record, dx: int, dy: int, cost: int, _: int) -> Outcome:
    me.x += dx
    me.y += dy
    me.power -= cost
    context.flows[SPENT] += cost
    return _DONE


@kernel_in_place
def _check_eat(context: ActionContext, me: Record, a: int, b: int, c: int) -> Outcome:
    """Works out the amount of one meal, and its kind of plant; or _CORPSES, which come first."""
    species, land, x, y = context.species[me.species], context.land, me.x, me.y
    meat = min(context.layers.corpse[y, x], species.corpse_eat_capacity)
    if meat:
        return layout.ACCEPTED, meat, _CORPSES, 0
    kind = plant_kind(land.terrain[y, x], context.layers.plant[y, x], len(land.terrains))
    plants = min(context.layers.vegetation[y, x], species.food_eat_capacity)
    if plants and species.plant_gains[kind] != NOT_EATEN:
        return layout.ACCEPTED, plants, kind, 0
    return layout.NO_FOOD, x, y, 0


@kernel_in_place
def _digest(
    context: ActionContext, me: Record, amount: int, percent: int, room: int, food: int
) -> int:
    """Turns a meal into power, and returns the gain. ``food`` is its column in the ledger."""
    gain = min(amount * percent // 100, max(0, room))
    me.power += gain
    context.eaten[me.species, food] += gain
    context.flows[DIGESTION] += amount - gain
    return gain


@kernel_in_place
def _eat(context: ActionContext, me: Record, a: int, b: int, amount: int, kind: int) -> Outcome:
    """Comes to the power gained."""
    species = context.species[me.species]
    if kind == _CORPSES:
        context.layers.corpse[me.y, me.x] -= amount
        percent = 100 - species.corpse_malus
    else:
        context.layers.vegetation[me.y, me.x] -= amount
        percent = species.plant_gains[kind]
    gain = _digest(context, me, amount, percent, context.world[0].max_power - me.power, kind)
    return layout.ACCEPTED, gain, 0, 0


@kernel_in_place
def _check_attack(context: ActionContext, me: Record, target_id: int, b: int, c: int) -> Outcome:
    """Works out the target's row, and whether it is the prey of its diet."""
    row = index_of(context.creatures, target_id)
    target, species = context.creatures[row], context.species[me.species]
    is_prey = eats_species(species, target.species) and target.id != me.id
    distance = max(abs(target.x - me.x), abs(target.y - me.y))
    if (
        target.id != target_id
        or target.death != ALIVE
        or distance > (POUNCE if is_prey else 0)
        or not can_join(as_walked_by(context.land, species), me.x, me.y, target.x, target.y)
    ):
        return layout.NO_TARGET, target_id, me.x, me.y
    return layout.ACCEPTED, row, int(is_prey), 0


@kernel_in_place
def _catch(context: ActionContext, me: Record, prey: Record) -> int:
    """Eats a prey on the spot, as far as it has room, and returns the gain. The rest is corpse."""
    species, corpse = context.species[me.species], context.layers.corpse
    percent, meat = species.prey_gains[prey.species], prey.power + prey.body
    room = max(0, min(_FULL * species.birth_power, context.world[0].max_power) - me.power)
    amount = min(meat, (100 * room + percent - 1) // percent) if percent else 0
    die(prey, EATEN, corpse)
    corpse[prey.y, prey.x] -= min(amount, corpse[prey.y, prey.x])
    first_species = context.eaten.shape[1] - 1 - len(context.species)
    return _digest(context, me, amount, percent, room, first_species + prey.species)


@kernel_in_place
def _attack(context: ActionContext, me: Record, a: int, b: int, row: int, is_prey: int) -> Outcome:
    """Comes to the fight's result, then to the power gained from a prey."""
    target, land = context.creatures[row], context.land
    if is_prey:
        me.kills += me.manager != target.manager
        return layout.ACCEPTED, WIN, _catch(context, me, target), 0
    cover = land.terrains[land.terrain[me.y, me.x]].defence_bonus
    result = fight(me, target, cover, context.species, context.world[0].combat_blur)
    if result != DRAW:
        winner, loser = (me, target) if result == WIN else (target, me)
        winner.kills += winner.manager != loser.manager
        die(loser, KILLED, context.layers.corpse)
    return layout.ACCEPTED, result, 0, 0


@kernel_in_place
def _check_jump(context: ActionContext, me: Record, dx: int, dy: int, dz: int) -> Outcome:
    """Works out its direction and its cost."""
    if not context.world[0].is_domain:
        return layout.NO_JUMP, dx, dy, dz
    for length in (dx, dy, dz):
        if not -me.movement <= length <= me.movement:
            return layout.JUMP_TOO_FAR, length, me.movement, 0
    if dz == 0 and is_on_map(context.land, me.x + dx, me.y + dy):
        return layout.ON_MAP, me.x + dx, me.y + dy, 0
    dimension, length = (2, dz) if dz else (0, dx) if dx else (1, dy)
    if abs(length) > me.power:
        return layout.TOO_COSTLY, abs(length), me.power, 0
    direction = 2 * dimension + (length > 0)
    room, species_there = context.rooms[context.exits[direction, 0]], context.exits[direction, 1]
    if room[me.manager] <= 0 or room[-1] <= 0:
        return layout.FULL, 0, 0, 0
    if not species_there >> me.species & 1:
        return layout.UNREACHABLE, 0, 0, 0
    return layout.ACCEPTED, direction, abs(length), 0


@kernel_in_place
def _jump(context: ActionContext, me: Record, a: int, b: int, direction: int, cost: int) -> Outcome:
    """Comes to its direction and its cost."""
    room = context.rooms[context.exits[direction, 0]]
    room[me.manager] -= 1
    room[-1] -= 1
    me.power -= cost
    context.flows[SPENT] += cost
    me.death = JUMPED
    return layout.ACCEPTED, direction, cost, 0


_RULES = {
    layout.REST: (_check_rest, _rest),
    layout.MOVE: (_check_move, _move),
    layout.EAT: (_check_eat, _eat),
    layout.ATTACK: (_check_attack, _attack),
    layout.JUMP: (_check_jump, _jump),
}
_KIND_COUNT = len(layout.ACTION_KINDS)
check_action = switch([_RULES[kind][0] for kind in layout.ACTION_KINDS])
_carry_out = switch([_RULES[kind][1] for kind in layout.ACTION_KINDS])


@kernel_in_place
def _play(context: ActionContext, me: Record, actions: Array, row: int) -> Outcome:
    kind, actor = actions[row, 0], actions[row, 1]
    a, b, c = actions[row, 2], actions[row, 3], actions[row, 4]
    if me.death != ALIVE or kind == layout.REST:
        return _DONE
    if actor != me.id:
        return layout.WRONG_ACTOR, actor, 0, 0
    if not 0 <= kind < _KIND_COUNT:
        return layout.UNKNOWN_ACTION, kind, 0, 0
    verdict, first, second, third = check_action(kind, context, me, a, b, c)
    if verdict != layout.ACCEPTED:
        return verdict, first, second, third
    outcome: Outcome = _carry_out(kind, context, me, a, b, first, second)
    return outcome


@kernel
def _take_actions(context: ActionContext, actions: Array, stream: Array, refusals: Array) -> Array:
    """Plays the proposals in a random order. Returns one Outcome for each creature."""
    creatures = context.creatures
    outcomes = np.empty((len(creatures), 4), np.int64)
    order = shuffled(stream, len(creatures))
    for turn in range(len(order)):
        row, soon = order[turn], coming(order, turn)
        prefetch(creatures, soon, BUSY_BYTES)
        prefetch(actions, soon, 1)
        me = creatures[row]
        verdict, a, b, c = _play(context, me, actions, row)
        outcomes[row, 0], outcomes[row, 1], outcomes[row, 2], outcomes[row, 3] = verdict, a, b, c
        refusals[verdict] += 1
        if verdict != layout.ACCEPTED:
            me.refusal, me.refusal_a, me.refusal_b, me.refusal_c = verdict, a, b, c
        elif me.refusal:  # or else they are 0 already, and their memory need not be fetched
            me.refusal = me.refusal_a = me.refusal_b = me.refusal_c = 0
    return outcomes


def take_actions(
    world: World, proposals: Proposals, tick: int, exits: tuple[Array, Array] = NO_EXITS
) -> Turn:
    """Plays what each creature proposes, or refuses it, and returns what came of it."""
    world.energy.clear()  # actions are the first rule of a tick
    context = context_of(world, exits)
    outcomes = _take_actions(context, proposals.actions, world.stream, world.refusals)
    world.agent_steps += world.count
    turn = Turn(tick, context.creatures["id"].copy(), proposals.actions, outcomes, proposals.work)
    world.recent.append(turn)
    return turn

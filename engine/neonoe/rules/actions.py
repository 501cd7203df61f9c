"""The table of actions: when each is legal, and what it does."""

from typing import Any, NamedTuple

import numpy as np

from engine.core.chance import shuffled, uniform
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.jit.switches import switch
from engine.neonoe.formulas import as_felt_by, as_walked_by, fight, index_of
from engine.neonoe.minds.mind import Proposals
from engine.neonoe.records.energy import DIGESTION, SPENT
from engine.neonoe.rules.clades.counting import note_meals
from engine.neonoe.rules.dying import die
from engine.neonoe.rules.fields.loads import swallow, take_load_of
from engine.neonoe.rules.fields.scents import lay_scent
from engine.neonoe.state.world import Turn, World
from engine.neonoe.tables.creatures import ALIVE, BUSY_BYTES, DRAW, EATEN, JUMPED, KILLED, WIN
from engine.port import bodies, layout
from engine.port.diets import NOT_EATEN, POUNCE, eats_species, plant_kind
from engine.port.kinds import can_catch
from engine.port.layout import Outcome
from engine.port.lines import TerrainMap, can_join
from engine.port.steps import ALL_KNOWN, check_step, is_on_map

NO_EXITS = np.zeros((0, 2), np.int64), np.zeros((0, 0), np.int64)
CORPSES = -1  # as a kind of food: the last column of the ledger
_NO_PREY, _LISTED, _WEAKER = range(3)  # why a target is prey
_FULL = 2  # a hunter stops eating its prey at that many times its birth_power
_DONE = layout.ACCEPTED, 0, 0, 0


class ActionContext(NamedTuple):
    """All that actions read and change."""

    creatures: Array
    land: TerrainMap
    layers: Any  # each as an attribute
    species: Array
    world: Array  # the one row of its rules
    plants: Array  # the rules of each kind
    fields: Array  # the rules of each
    flows: Array  # these two are those of its EnergyLedger
    eaten: Array
    stream: Array
    exits: Array  # by direction of a jump: its row of ``rooms``, and a bit for each species there
    rooms: Array  # by domain: the room for each manager, then for all


def context_of(world: World, exits: tuple[Array, Array] = NO_EXITS) -> ActionContext:
    """Gathers the arrays of a world that the kernels of actions take."""
    book, land = world.rulebook, world.terrain_map
    written = world.energy.flows, world.energy.eaten, world.stream
    rules = book.species, book.world, book.plants, book.fields
    return ActionContext(world.creatures, land, world.land.amounts, *rules, *written, *exits)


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
    land = as_felt_by(context.land, me, context.species[me.species])
    return check_step(land, me, dx, dy, ALL_KNOWN)


@kernel_in_place
def _move(context: ActionContext, me: Record, dx: int, dy: int, cost: int, _: int) -> Outcome:
    me.x += dx
    me.y += dy
    me.power -= cost
    context.flows[SPENT] += cost
    return _DONE


@kernel_in_place
def _check_eat(context: ActionContext, me: Record, a: int, b: int, c: int) -> Outcome:
    """Works out the amount of one meal, and its kind of plant; or CORPSES. Those come first,
    unless its diet is a trait and the plants would give more."""
    species, land, x, y = context.species[me.species], context.land, me.x, me.y
    meat = min(context.layers.corpse[y, x], bodies.meat_bite(me, species))
    kind = plant_kind(land.terrain[y, x], context.layers.plant[y, x], len(land.terrains))
    plants = min(context.layers.vegetation[y, x], bodies.plant_bite(me, species))
    gain = bodies.plant_gain(me, species, kind)
    if meat and (
        bodies.own_diet(me, species) == bodies.UNSET
        or meat * bodies.corpse_gain(me, species) >= plants * gain
    ):
        return layout.ACCEPTED, meat, CORPSES, 0
    if plants and gain != NOT_EATEN:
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
    """Comes to the power gained, then to the kind of food."""
    species, layers = context.species[me.species], context.layers
    if context.world[0].has_loads:  # a cell's poison is in its corpses, or in a full-grown plant
        grown = max(layers.vegetation[me.y, me.x], context.plants[max(0, kind)].cap)
        whole = layers.corpse[me.y, me.x] if kind == CORPSES else grown
        swallow(me, amount, whole, layers.fields, context.fields)
    if kind == CORPSES:
        layers.corpse[me.y, me.x] -= amount
        percent = bodies.corpse_gain(me, species)
    else:
        layers.vegetation[me.y, me.x] -= amount
        percent = bodies.plant_gain(me, species, kind)
    gain = _digest(context, me, amount, percent, context.world[0].max_power - me.power, kind)
    return layout.ACCEPTED, gain, kind, 0


@kernel_in_place
def _fight(context: ActionContext, me: Record, target: Record) -> int:
    cover = context.land.terrains[context.land.terrain[target.y, target.x]].defence_bonus
    return fight(me, target, cover, context.species, context.world[0].combat_blur)


@kernel_in_place
def _why_prey(context: ActionContext, me: Record, target: Record) -> int:
    species = context.species[me.species]
    if bodies.own_diet(me, species) == bodies.UNSET:
        return _LISTED if eats_species(species, target.species) and target.id != me.id else _NO_PREY
    if not can_catch(me, species, target, _fight(context, me, target) == WIN):
        return _NO_PREY
    return _LISTED if species.hunts else _WEAKER


@kernel_in_place
def _check_attack(context: ActionContext, me: Record, target_id: int, b: int, c: int) -> Outcome:
    """Works out the target's row, and why it is prey."""
    row = index_of(context.creatures, target_id)
    target, species = context.creatures[row], context.species[me.species]
    is_prey = _why_prey(context, me, target)
    distance = max(abs(target.x - me.x), abs(target.y - me.y))
    if (
        target.id != target_id
        or target.death != ALIVE
        or distance > (POUNCE if is_prey else 0)
        or not can_join(as_walked_by(context.land, species), me.x, me.y, target.x, target.y)
    ):
        return layout.NO_TARGET, target_id, me.x, me.y
    return layout.ACCEPTED, row, is_prey, 0


@kernel_in_place
def _catch(context: ActionContext, me: Record, prey: Record) -> int:
    """Eats a prey on the spot, as far as it has room, and returns the gain. The rest is corpse."""
    species, corpse = context.species[me.species], context.layers.corpse
    usual = species.prey_gains[prey.species] if species.hunts else 100 - species.corpse_malus
    percent, meat = bodies.meat_gain(me, species, usual), prey.power + prey.body
    full = min(_FULL * bodies.birth_power_of(me, species), context.world[0].max_power)
    room = max(0, full - me.power)
    amount = min(meat, (100 * room + percent - 1) // percent) if percent else 0
    die(prey, EATEN, corpse)
    take_load_of(prey, me, context.fields)
    corpse[prey.y, prey.x] -= min(amount, corpse[prey.y, prey.x])
    first_species = context.eaten.shape[1] - 1 - len(context.species)
    return _digest(context, me, amount, percent, room, first_species + prey.species)


@kernel_in_place
def _attack(context: ActionContext, me: Record, a: int, b: int, row: int, is_prey: int) -> Outcome:
    """Comes to the fight's result, then to the power gained from a prey."""
    target = context.creatures[row]
    if is_prey == _LISTED:  # against any other hunter, armour has counted in its defence
        escapes = bodies.chance_to_escape(target, context.species[target.species])
        if escapes and uniform(context.stream) < escapes:
            return layout.ACCEPTED, DRAW, 0, 0
    if is_prey:
        me.kills += me.manager != target.manager
        return layout.ACCEPTED, WIN, _catch(context, me, target), 0
    result = _fight(context, me, target)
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


@kernel_in_place
def _check_give(context: ActionContext, me: Record, target_id: int, amount: int, _: int) -> Outcome:
    """Works out the row of the one that it gives to, and how much that one has room for."""
    row = index_of(context.creatures, target_id)
    target = context.creatures[row]
    is_beside = target.x == me.x and target.y == me.y and target.death == ALIVE
    if target.id != target_id or target_id == me.id or not is_beside:
        return layout.NO_TARGET, target_id, me.x, me.y
    if amount <= 0:
        return layout.NO_GIFT, amount, 0, 0
    if amount > me.power:
        return layout.TOO_COSTLY, amount, me.power, 0
    room = max(0, context.world[0].max_power - target.power)
    return layout.ACCEPTED, row, min(amount, room), 0


@kernel_in_place
def _give(context: ActionContext, me: Record, a: int, b: int, row: int, amount: int) -> Outcome:
    """Comes to the power given."""
    me.power -= amount
    context.creatures[row].power += amount
    return layout.ACCEPTED, amount, 0, 0


_RULES = {
    layout.REST: (_check_rest, _rest),
    layout.MOVE: (_check_move, _move),
    layout.EAT: (_check_eat, _eat),
    layout.ATTACK: (_check_attack, _attack),
    layout.JUMP: (_check_jump, _jump),
    layout.GIVE: (_check_give, _give),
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
def _take_actions(context: ActionContext, actions: Array, refusals: Array, turns: Array) -> Array:
    """Plays the proposals in a random order, and counts them. Returns each creature's Outcome."""
    creatures = context.creatures
    outcomes = np.empty((len(creatures), 4), np.int64)
    order = shuffled(context.stream, len(creatures))
    for turn in range(len(order)):
        row, soon = order[turn], coming(order, turn)
        prefetch(creatures, soon, BUSY_BYTES)
        prefetch(actions, soon, 1)
        me = creatures[row]
        has_turn, x, y = me.death == ALIVE, me.x, me.y
        verdict, a, b, c = _play(context, me, actions, row)
        scent, amount = actions[row, layout.LAID_SCENT], actions[row, layout.LAID_AMOUNT]
        if amount > 0 and verdict == layout.ACCEPTED and me.death == ALIVE:
            fields = context.layers.fields
            context.flows[SPENT] += lay_scent(me, x, y, scent, amount, fields, context.fields)
        if has_turn:
            turns[me.species, actions[row, 0] if verdict == layout.ACCEPTED else _KIND_COUNT] += 1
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
    world.turns.fill(0)
    outcomes = _take_actions(context, proposals.actions, world.refusals, world.turns)
    world.agent_steps += world.count
    world.has_gifts = world.has_gifts or any(world.turns[:, layout.GIVE].tolist())
    turn = Turn(tick, context.creatures["id"].copy(), proposals.actions, outcomes, proposals.work)
    world.recent.append(turn)
    note_meals(world, turn)
    return turn

"""Accepting or refusing what the IAs propose."""

from functools import lru_cache

import numpy as np

from engine.core.chance import shuffled
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.simulation.journal import Event, Journal
from engine.core.texts.message import Message
from engine.neonoe.formulas import can_join, combat, index_of
from engine.neonoe.minds.mind import Proposals
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.upkeep import die
from engine.neonoe.state.world import Turn, World
from engine.neonoe.tables import ALIVE, BUSY_BYTES, DRAW, JUMPED, KILLED, LOSS, WIN
from engine.port import layout

# A refusal's code and three values; or ACCEPTED, then the power gained, the fight's result, or
# a jump's direction and cost.
Outcome = tuple[int, int, int, int]
NO_EXITS = np.zeros(0, np.int64), np.zeros((0, 0), np.int64)
LOGGED_REFUSALS = 10  # per world and tick; all of them are counted


@kernel_in_place
def _move(
    creature: Record, dx: int, dy: int, terrain: Array, terrains: Array, walls: Array
) -> Outcome:
    reach, (height, width) = creature.movement, terrain.shape
    if not (-reach <= dx <= reach and -reach <= dy <= reach):
        return layout.TOO_FAR, dx, dy, reach
    x, y, cost = creature.x + dx, creature.y + dy, abs(dx) + abs(dy)
    if not (0 <= x < width and 0 <= y < height):
        return layout.OFF_MAP, x, y, 0
    if not can_join(walls, width, creature.x, creature.y, x, y):
        return layout.BLOCKED, x, y, 0
    cost *= terrains[terrain[y, x]].move_cost
    if cost > creature.power:
        return layout.TOO_COSTLY, cost, creature.power, 0
    creature.x, creature.y = x, y
    creature.power -= cost
    return layout.ACCEPTED, 0, 0, 0


@kernel_in_place
def _jump(
    creature: Record, dx: int, dy: int, dz: int, terrain: Array, exits: Array, rooms: Array
) -> Outcome:
    reach, (height, width) = creature.movement, terrain.shape
    for length in (dx, dy, dz):
        if not -reach <= length <= reach:
            return layout.JUMP_TOO_FAR, length, reach, 0
    x, y = creature.x + dx, creature.y + dy
    if dz == 0 and 0 <= x < width and 0 <= y < height:
        return layout.ON_MAP, x, y, 0
    dimension, length = (2, dz) if dz else (0, dx) if dx else (1, dy)
    if abs(length) > creature.power:
        return layout.TOO_COSTLY, abs(length), creature.power, 0
    direction = 2 * dimension + (length > 0)
    room = rooms[exits[direction]]
    if room[creature.manager] <= 0 or room[-1] <= 0:
        return layout.FULL, 0, 0, 0
    room[creature.manager] -= 1
    room[-1] -= 1
    creature.power -= abs(length)
    creature.death = JUMPED
    return layout.ACCEPTED, direction, abs(length), 0


@kernel_in_place
def _eat(creature: Record, vegetation: Array, corpse: Array, kind: Record, cap: int) -> Outcome:
    x, y = creature.x, creature.y
    if corpse[y, x] > 0 and kind.corpse_eat_capacity > 0:
        eaten, malus = min(corpse[y, x], kind.corpse_eat_capacity), kind.corpse_malus
        corpse[y, x] -= eaten
    elif vegetation[y, x] > 0 and kind.food_eat_capacity > 0:
        eaten, malus = min(vegetation[y, x], kind.food_eat_capacity), kind.food_malus
        vegetation[y, x] -= eaten
    else:
        return layout.NO_FOOD, x, y, 0
    gain = min(eaten * (100 - malus) // 100, max(0, cap - creature.power))
    creature.power += gain
    return layout.ACCEPTED, gain, 0, 0


@kernel_in_place
def _attack(
    attacker: Record,
    target_id: int,
    creatures: Array,
    corpse: Array,
    cover: int,
    species: Array,
    blur: int,
) -> Outcome:
    target = creatures[index_of(creatures, target_id)]
    here = target.x == attacker.x and target.y == attacker.y
    if target.id != target_id or target.death != ALIVE or not here:
        return layout.NO_TARGET, target_id, attacker.x, attacker.y
    result = combat(attacker, target, cover, species, blur)
    rivals = int(attacker.manager != target.manager)
    if result == WIN:
        attacker.kills += rivals
        die(target, KILLED, corpse)
    elif result == LOSS:
        target.kills += rivals
        die(attacker, KILLED, corpse)
    return layout.ACCEPTED, result, 0, 0


@kernel
def _take_actions(
    creatures: Array,
    actions: Array,
    terrain: Array,
    vegetation: Array,
    corpse: Array,
    walls: Array,
    terrains: Array,
    species: Array,
    world: Array,
    stream: Array,
    refusals: Array,
    exits: Array,
    rooms: Array,
) -> Array:
    """Play the proposals in a random order. Returns one Outcome per creature."""
    outcomes = np.zeros((len(creatures), 4), np.int64)
    rules = world[0]
    order = shuffled(stream, len(creatures))
    for turn in range(len(order)):
        index, soon = order[turn], coming(order, turn)
        prefetch(creatures, soon, BUSY_BYTES)
        prefetch(actions, soon, 1)
        creature, kind, actor = creatures[index], actions[index, 0], actions[index, 1]
        a, b, c = actions[index, 2], actions[index, 3], actions[index, 4]
        if creature.death != ALIVE or kind == layout.REST:
            outcome = layout.ACCEPTED, 0, 0, 0
        elif actor != creature.id:
            outcome = layout.WRONG_ACTOR, actor, 0, 0
        elif kind == layout.MOVE:
            outcome = _move(creature, a, b, terrain, terrains, walls)
        elif kind == layout.EAT:
            outcome = _eat(creature, vegetation, corpse, species[creature.species], rules.max_power)
        elif kind == layout.ATTACK:
            cover = terrains[terrain[creature.y, creature.x]].defence_bonus
            outcome = _attack(creature, a, creatures, corpse, cover, species, rules.combat_blur)
        elif kind == layout.JUMP and rules.is_domain:
            outcome = _jump(creature, a, b, c, terrain, exits, rooms)
        elif kind == layout.JUMP:
            outcome = layout.NO_JUMP, a, b, c
        else:
            outcome = layout.UNKNOWN_ACTION, kind, 0, 0
        for column in range(4):
            outcomes[index, column] = outcome[column]
        refusals[outcome[0]] += 1
        told = outcome if outcome[0] != layout.ACCEPTED else (0, 0, 0, 0)
        creature.refusal, creature.refusal_a, creature.refusal_b, creature.refusal_c = told
    return outcomes


def take_actions(
    world: World, proposals: Proposals, tick: int, exits: tuple[Array, Array] = NO_EXITS
) -> Turn:
    creatures, land, book = world.creatures, world.land, world.rulebook
    outcomes = _take_actions(
        creatures, proposals.actions, land.terrain, land.vegetation, land.corpse, world.walls,
        book.terrains, book.species, book.world, world.stream, world.refusals, *exits,
    )  # fmt: skip
    world.agent_steps += len(creatures)
    turn = Turn(tick, creatures["id"].copy(), proposals.actions, outcomes, proposals.work)
    world.recent.append(turn)
    return turn


@kernel
def _kills(creatures: Array, actions: Array, outcomes: Array, managers: int) -> Array:
    kills = np.zeros(managers, np.int64)
    for row in range(len(actions)):
        is_fight = actions[row, 0] == layout.ATTACK and outcomes[row, 0] == layout.ACCEPTED
        if is_fight and outcomes[row, 1] != DRAW:
            own, other = (
                creatures[row].manager,
                creatures[index_of(creatures, actions[row, 2])].manager,
            )
            kills[own if outcomes[row, 1] == WIN else other] += own != other
    return kills


def count_kills(world: World, turn: Turn, managers: int) -> dict[int, int]:
    """Of each manager's rivals, while the dead still have their rows."""
    counts = _kills(world.creatures, turn.actions, turn.outcomes, managers).tolist()
    kills = {manager: count for manager, count in enumerate(counts) if count}
    for manager, count in kills.items():
        world.kills[manager] = world.kills.get(manager, 0) + count
    return kills


@lru_cache(1024)  # a creature that is stuck is refused alike at every tick
def refusal_message(code: int, *values: int) -> Message:
    reason, names = layout.REFUSALS[code]
    return Message(f"refusal.{reason}", dict(zip(names, map(str, values), strict=False)))


@kernel
def sample_refusals(creatures: Array, outcomes: Array) -> Array:
    """Spread over the rows: each one's id, team and outcome."""
    refused = 0
    for row in range(len(outcomes)):
        refused += outcomes[row, 0] != 0
    every, seen = refused // (LOGGED_REFUSALS + 1) + 1, 0
    sample, taken = np.empty((LOGGED_REFUSALS, 6), np.int64), 0
    for row in range(len(outcomes)):
        if outcomes[row, 0] and taken < LOGGED_REFUSALS:
            if seen % every == 0:
                sample[taken, 0], sample[taken, 1] = creatures[row].id, creatures[row].team
                for column in range(4):
                    sample[taken, 2 + column] = outcomes[row, column]
                taken += 1
            seen += 1
    return sample[:taken]


def log_refusals(journal: Journal, teams: Teams, world: World, turn: Turn) -> None:
    for creature, team, *outcome in sample_refusals(world.creatures, turn.outcomes).tolist():
        text = refusal_message(*outcome)
        journal.add(Event(turn.tick, "refusal", teams.all[team].label, text, creature))

"""What a tick's actions came to: the kills that are scored, and the refusals that are logged."""

from functools import lru_cache

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.core.simulation.journal import Event, Journal
from engine.core.texts.message import Message
from engine.neonoe.formulas import index_of
from engine.neonoe.minds.teams import Teams
from engine.neonoe.state.world import Turn, World
from engine.neonoe.tables.creatures import DRAW, WIN
from engine.port import layout

LOGGED_REFUSALS = 3  # per world and tick; all of them are counted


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
    """Counts the rivals that each manager killed, while the dead still have their rows."""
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
    """Returns a few refusals, spread over the rows: each one's id, team and outcome."""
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

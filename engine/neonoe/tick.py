"""One tick of a universe, in the order of the rules."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from engine.jit import Array
from engine.journal import Event
from engine.message import Message
from engine.neonoe import arena, nursery
from engine.neonoe.jumps import Crossings
from engine.neonoe.teams import Team
from engine.neonoe.world import Turn, World
from engine.port.layout import ACTION, ACTION_COLUMNS, REFUSALS
from engine.port.messages import Decide

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe

LOGGED_REFUSALS = 10  # per world and tick; all of them are counted


def play_tick(universe: "Universe") -> None:
    seen_at = universe.tick
    universe.tick += 1
    worlds, proposals = universe.worlds, _collect_proposals(universe, seen_at)
    if worlds[0].settings.type == "domain":
        crossings = Crossings(universe)
        for world, (actions, work) in zip(worlds, proposals, strict=True):
            turn = world.act(
                actions, work, universe.tick, (crossings.exits(world), crossings.rooms)
            )
            _log_refusals(universe, world, turn)
            crossings.take_from(world, turn)
        crossings.land()
    else:
        _contest(universe, worlds[0], *proposals[0])
    for world in worlds:
        for creature, team, _ in world.wear().tolist():
            universe.forget(creature, team)
        nursery.bear_children(universe, world)
        world.sort_children()
        world.grow(seen_at)
        if world.settings.type == "arena":
            arena.judge(universe, world)


def _contest(universe: "Universe", world: World, actions: Array, work: Array) -> None:
    before = arena.by_manager(universe, world)
    _log_refusals(universe, world, world.act(actions, work, universe.tick))
    arena.note_kills(world.match, before, arena.by_manager(universe, world))


def _collect_proposals(universe: "Universe", tick: int) -> list[tuple[Array, Array]]:
    """For each world, everyone's action and the work that it took."""
    worlds = universe.worlds
    members: dict[Team, list[Array]] = {}

    def requests() -> Iterator[tuple[Team, Decide]]:
        # Lazily, so that one team thinks while the next one's percepts are computed.
        for team in (team for team in universe.teams.all if team.port):
            rows = [np.flatnonzero(world.creatures["team"] == team.number) for world in worlds]
            if seen := [w.perceive(r, tick) for w, r in zip(worlds, rows, strict=True) if len(r)]:
                members[team] = rows
                yield team, Decide(seen, team.take_deaths())

    proposals = [
        (np.zeros((count, ACTION_COLUMNS), np.int64), np.zeros(count, np.int64))
        for count in (len(world.creatures) for world in worlds)
    ]
    for team, reply in universe.teams.exchange(requests()).items():
        count = sum(map(len, members[team]))
        if (len(reply.actions), len(reply.work)) != (count * ACTION.size, count * 8):
            universe.teams.reject_reply(team)
            continue
        chosen = np.frombuffer(reply.actions, np.int64).reshape(count, ACTION_COLUMNS)
        left = np.frombuffer(reply.work, np.int64)
        for world, rows, (actions, work) in zip(worlds, members[team], proposals, strict=True):
            actions[rows], chosen = chosen[: len(rows)], chosen[len(rows) :]
            work[rows] = world.settings.rules.work_budget - left[: len(rows)]
            left = left[len(rows) :]
    return proposals


def refusal_message(code: int, *values: int) -> Message:
    reason, names = REFUSALS[code]
    return Message(f"refusal.{reason}", {n: str(v) for n, v in zip(names, values, strict=False)})


def _log_refusals(universe: "Universe", world: World, turn: Turn) -> None:
    refused = np.flatnonzero(turn.outcomes[:, 0])
    for row in refused[:: len(refused) // (LOGGED_REFUSALS + 1) + 1].tolist()[:LOGGED_REFUSALS]:
        team = universe.teams.all[world.creatures["team"][row]]
        text = refusal_message(*turn.outcomes[row].tolist())
        universe.journal.add(Event(turn.tick, "refusal", team.label, text, int(turn.ids[row])))

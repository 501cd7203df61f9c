"""An arena's triggers and referee."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from engine.jit import Array
from engine.neonoe import nursery
from engine.neonoe.kernels.census import tally
from engine.neonoe.land import build_land, fresh_land
from engine.neonoe.standings import MAX_VERDICTS, Match, Score, Standings, Verdict
from engine.neonoe.world import World

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe

JUDGED_BY = {
    "most_creatures": "creatures",
    "most_power": "power",
    "most_kills": "kills",
    "longest_survival": "survived",
}


class Tally(NamedTuple):
    creatures: Array
    power: Array
    kills: Array


def by_manager(universe: "Universe", world: World) -> Tally:
    return Tally(*tally(world.creatures, len(universe.managers)))


def is_waiting(universe: "Universe", world: World) -> bool:
    rules = world.settings.arena
    if universe.tick != world.match.began or not (rules.min_managers or rules.min_creatures):
        return False
    counts = zip(universe.managers, by_manager(universe, world).creatures.tolist(), strict=True)
    present = [count for name, count in counts if count and name not in universe.vacant_seats]
    return len(present) < rules.min_managers or sum(present) < rules.min_creatures


def note_kills(match: Match, before: Tally, after: Tally) -> None:
    """From the tallies on either side of the creatures' actions."""
    kills = after.kills - before.kills
    for manager in np.flatnonzero(before.creatures).tolist():
        match.survived.setdefault(manager, 0)
        match.kills[manager] = match.kills.get(manager, 0) + int(kills[manager])


def judge(universe: "Universe", world: World) -> None:
    match, rules = world.match, world.settings.arena
    living = np.flatnonzero(by_manager(universe, world).creatures).tolist()
    for manager in living:
        match.survived[manager] += 1
    ticks, contestants = universe.tick - match.began, len(match.survived)
    triggers: dict[Any, bool] = {
        "last_manager": rules.end_on_last_manager and len(living) < min(2, contestants),
        "wipeout": rules.end_on_wipeout and len(living) < contestants,
        "tick_limit": 0 < rules.tick_limit <= ticks,
    }
    if reason := next((name for name, met in triggers.items() if met), None):
        scores, judged = _scores(universe, world), JUDGED_BY[rules.referee]
        winners = [s.manager for s in scores if getattr(s, judged) == getattr(scores[0], judged)]
        verdict = Verdict(match.number, ticks, reason, rules.referee, winners, scores)
        match.verdicts, match.over = [*match.verdicts, verdict][-MAX_VERDICTS:], True
        match.wins = match.wins | {name: match.wins.get(name, 0) + 1 for name in winners}


def _scores(universe: "Universe", world: World) -> list[Score]:
    counts, power, _ = (sums.tolist() for sums in by_manager(universe, world))
    match = world.match
    scores = (
        Score(name, counts[n], power[n], match.kills.get(n, 0), match.survived.get(n, 0))
        for n, name in enumerate(universe.managers)
        if counts[n] or n in match.survived
    )
    return sorted(scores, key=lambda s: -getattr(s, JUDGED_BY[world.settings.arena.referee]))


def standings(universe: "Universe", world: World) -> Standings | None:
    if world.settings.type != "arena":
        return None
    match = world.match
    phase: Any = "over" if match.over else "waiting" if is_waiting(universe, world) else "playing"
    return Standings(
        phase,
        match.number,
        universe.tick - match.began,
        _scores(universe, world),
        match.verdicts,
        match.wins,
    )


def begin_next_match(universe: "Universe", world: World) -> None:
    """New founders and fresh food. The terrain stays, and so does the IAs' class state."""
    for creature, team in world.creatures[["id", "team"]].tolist():
        universe.forget(creature, team)
    world.set_creatures(world.creatures[:0])
    land, terrain = build_land(universe.scenarios[0]), world.land.terrain
    if not np.array_equal(land.terrain, terrain):
        land = fresh_land(world.settings, terrain)
    world.configure(world.settings, land)
    old = world.match
    world.match = Match(old.number + 1, universe.tick, verdicts=old.verdicts, wins=old.wins)
    nursery.found(universe, world, universe.founders(world.settings))

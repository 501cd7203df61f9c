"""An arena's triggers and referee."""

from contextlib import suppress

import numpy as np

from engine.core.errors import InputError
from engine.neonoe.minds.teams import Teams
from engine.neonoe.records.standings import (
    MAX_VERDICTS,
    Ending,
    Match,
    Phase,
    Score,
    Standings,
    Verdict,
)
from engine.neonoe.rules.founders import add_founders, groups_of
from engine.neonoe.scenario.land import build_land, fresh_land, has_room_for
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.state.world import State, World
from engine.neonoe.surroundings import Surroundings

JUDGED_BY = {
    "most_creatures": "creatures",
    "most_power": "power",
    "most_kills": "kills",
    "longest_survival": "survived",
}


def is_waiting(state: State, world: World, around: Surroundings) -> bool:
    """Tells whether the match cannot begin yet, for lack of managers or of creatures."""
    rules = world.settings.arena
    if state.tick != world.match.began or not (rules.min_managers or rules.min_creatures):
        return False
    counts = zip(state.managers, state.by_manager(world).creatures.tolist(), strict=True)
    vacant = around.vacant_seats(world.settings)
    present = [count for name, count in counts if count and name not in vacant]
    return len(present) < rules.min_managers or sum(present) < rules.min_creatures


def _enrol(match: Match, managers: list[int]) -> None:
    for manager in managers:
        match.survived.setdefault(manager, 0)
        match.kills.setdefault(manager, 0)


def note_kills(state: State, world: World, kills: dict[int, int]) -> None:
    """Adds this tick's kills to the scores. Those who were there as the tick began are contestants
    from then on."""
    match = world.match
    if match.survived.keys() != set(range(len(state.managers))):
        _enrol(match, np.flatnonzero(state.by_manager(world).creatures).tolist())
    for manager, count in kills.items():
        match.kills[manager] = match.kills.get(manager, 0) + count


def judge(state: State, world: World) -> None:
    """Scores the tick, and ends the match with a verdict if a trigger holds."""
    match, rules = world.match, world.settings.arena
    living = state.by_manager(world).creatures.nonzero()[0].tolist()
    _enrol(match, living)  # a floor may have just brought a manager its first creatures
    for manager in living:
        match.survived[manager] += 1
    ticks, contestants = state.tick - match.began, len(match.survived)
    triggers: dict[Ending, bool] = {
        "last_manager": rules.end_on_last_manager and len(living) < min(2, contestants),
        "wipeout": rules.end_on_wipeout and len(living) < contestants,
        "tick_limit": 0 < rules.tick_limit <= ticks,
    }
    if reason := next((name for name, met in triggers.items() if met), None):
        scores, judged = _scores(state, world), JUDGED_BY[rules.referee]
        winners = [s.manager for s in scores if getattr(s, judged) == getattr(scores[0], judged)]
        verdict = Verdict(match.number, ticks, reason, rules.referee, winners, scores)
        match.verdicts, match.over = [*match.verdicts, verdict][-MAX_VERDICTS:], True
        match.wins = match.wins | {name: match.wins.get(name, 0) + 1 for name in winners}


def _scores(state: State, world: World) -> list[Score]:
    counts, power = (sums.tolist() for sums in state.by_manager(world))
    match = world.match
    scores = (
        Score(name, counts[n], power[n], match.kills.get(n, 0), match.survived.get(n, 0))
        for n, name in enumerate(state.managers)
        if counts[n] or n in match.survived
    )
    return sorted(scores, key=lambda s: -getattr(s, JUDGED_BY[world.settings.arena.referee]))


def standings(state: State, world: World, around: Surroundings) -> Standings | None:
    if world.settings.type != "arena":
        return None
    match = world.match
    phase: Phase = (
        "over" if match.over else "waiting" if is_waiting(state, world, around) else "playing"
    )
    return Standings(
        phase,
        match.number,
        state.tick - match.began,
        _scores(state, world),
        match.verdicts,
        match.wins,
    )


def begin_next_match(state: State, teams: Teams, world: World) -> None:
    """Starts a match with new founders and fresh food. The terrain stays, and so does the IAs'
    class state."""
    teams.forget(world.creatures[["id", "team"]].tolist())
    world.set_creatures(world.creatures[:0])
    land, terrain = build_land(state.scenarios[0]), world.land.terrain
    if not np.array_equal(land.terrain, terrain):
        land = fresh_land(world.settings, terrain)
    world.configure(world.settings, land)
    old = world.match
    world.match = Match(old.number + 1, state.tick, verdicts=old.verdicts, wins=old.wins)
    groups = groups_of(state, teams, world.settings)
    add_founders(state, teams, world, [each for each in groups if _fits(world, each[1])])


def _fits(world: World, group: CreatureGroup) -> bool:
    """Its terrain may have been painted over, or removed, since the first match."""
    with suppress(InputError):
        return has_room_for(world.settings, world.land.terrain, group)
    return False

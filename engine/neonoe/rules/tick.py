"""One tick of a universe: the minds observe and propose, then the rules act, in this order."""

import numpy as np

from engine.core.arrays.grouping import group_rows
from engine.core.jit.kernels import Array, kernel
from engine.neonoe.formulas import tally
from engine.neonoe.minds.mind import Proposals
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.rules import arena
from engine.neonoe.rules.actions import take_actions
from engine.neonoe.rules.births.children import add_children, give_birth
from engine.neonoe.rules.births.mutation import mutate
from engine.neonoe.rules.counting import note_counts
from engine.neonoe.rules.disease import spread_disease
from engine.neonoe.rules.extinctions import announce_extinctions
from engine.neonoe.rules.fields.flow import flow_fields
from engine.neonoe.rules.fields.loads import release_loads
from engine.neonoe.rules.fields.poisons import poison
from engine.neonoe.rules.floors import keep_floors
from engine.neonoe.rules.growth import grow_and_decay
from engine.neonoe.rules.jumps import Jumps
from engine.neonoe.rules.orders import obey_orders
from engine.neonoe.rules.outcomes import count_kills, log_refusals, sample_refusals
from engine.neonoe.rules.seeding import seed_plants
from engine.neonoe.rules.upkeep import pay_upkeep_and_age, remove_dead
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.senses.camouflage import by_sight
from engine.neonoe.senses.perception import perceive
from engine.neonoe.state.world import State, World
from engine.neonoe.surroundings import Abroad
from engine.port.layout import ACTION_COLUMNS


def play_tick(state: State, teams: Teams, abroad: Abroad | None) -> None:
    state.tick += 1
    for world in state.worlds:
        world.counts.latest.clear()
    if state.worlds[0].match.over:
        arena.begin_next_match(state, teams, state.worlds[0])
    else:
        act(state, teams, obey_orders(observe(state, teams, state.tick - 1)), abroad)


def _by_team(creatures: Array, teams: int) -> tuple[Array, Array]:
    return group_rows(creatures["team"].astype(np.int32), teams)


@kernel
def _scatter(all_actions: Array, all_work: Array, rows: Array, actions: Array, work: Array) -> None:
    for number in range(len(rows)):
        all_work[rows[number]] = work[number]
        for column in range(ACTION_COLUMNS):
            all_actions[rows[number], column] = actions[number, column]


def observe(state: State, teams: Teams, tick: int) -> dict[World, Proposals]:
    """Asks every mind what its creatures do, and keeps what they count. Nothing else changes. A
    creature whose mind gives no answer rests."""
    members: dict[Team, list[tuple[World, Array]]] = {}
    grouped = [(world, *_by_team(world.creatures, len(teams.all))) for world in state.worlds]
    for team in teams.all:
        for world, rows, ends in grouped:
            if len(its_rows := rows[ends[team.number] : ends[team.number + 1]]):
                members.setdefault(team, []).extend(
                    (world, group) for group in by_sight(world, its_rows)
                )
    proposals = {world: resting(world) for world in state.worlds}
    try:
        for world in state.worlds:
            world.scenes = {}
        heard = teams.ask(members, lambda team, mind: mind.decide(members[team], tick))
    finally:
        for world in state.worlds:
            world.scenes = None
    for team, answers in heard.items():
        for (world, rows), (actions, work, counts) in zip(members[team], answers, strict=True):
            _scatter(proposals[world].actions, proposals[world].work, rows, actions, work)
            note_counts(state, world, team, counts)
    return proposals


def resting(world: World) -> Proposals:
    """Returns proposals in which everybody rests."""
    actions = np.zeros((world.count, ACTION_COLUMNS), np.int64)
    return Proposals(actions, np.zeros(world.count, np.int64))


def act(
    state: State, teams: Teams, proposals: dict[World, Proposals], abroad: Abroad | None
) -> None:
    """Plays the proposed actions, then every other rule."""
    if state.worlds[0].settings.type == "domain":
        _act_in_domains(state, teams, proposals, abroad)
    else:
        _act_in_arena(state, teams, state.worlds[0], proposals[state.worlds[0]])
    for world in state.worlds:
        spread_disease(world, state.tick)
        poison(world, state.tick)
        pay_upkeep_and_age(world)
        release_loads(world)
        teams.forget(remove_dead(world, state.tick).tolist())
        announce_extinctions(state, world)
        give_birth(state, teams, world)
        keep_floors(state, teams, world)
        seed_plants(world, state.tick)
        grow_and_decay(world, state.tick - 1)
        flow_fields(world, state.tick)
        if world.settings.type == "arena":
            arena.judge(state, world)


def _act_in_domains(
    state: State, teams: Teams, proposals: dict[World, Proposals], abroad: Abroad | None
) -> None:
    jumps = Jumps(state, abroad)
    for world, proposed in proposals.items():
        turn = take_actions(world, proposed, state.tick, (jumps.exits(world), jumps.rooms))
        log_refusals(state.journal, teams, world, turn)
        count_kills(world, turn, len(state.managers))
        jumps.take_from(world, turn)
    jumps.land()


def _act_in_arena(state: State, teams: Teams, world: World, proposals: Proposals) -> None:
    turn = take_actions(world, proposals, state.tick)
    log_refusals(state.journal, teams, world, turn)
    arena.note_kills(state, world, count_kills(world, turn, len(state.managers)))


def load_kernels() -> None:
    """Compiles or loads the kernels of a tick, by running each on an empty world."""
    settings = Scenario(model="neonoe", map=Map(rows=["."]))
    world = World(settings, build_land(settings))
    perceive(world, np.zeros(0, np.int64), 0)
    turn = take_actions(world, resting(world), 0)
    sample_refusals(world.creatures, turn.outcomes)
    count_kills(world, turn, 0)
    pay_upkeep_and_age(world)
    remove_dead(world)
    add_children(world, 0)
    mutate(world, world.creatures, [], 0)
    grow_and_decay(world, 0)
    tally(world.creatures, 0)
    nobody, (actions, work, _) = _by_team(world.creatures, 0)[0], resting(world)
    _scatter(actions, work, nobody, actions, work)
    received = np.frombuffer(b"", np.int64).reshape(0, ACTION_COLUMNS)  # a process's are read-only
    _scatter(actions, work, nobody, received, work)

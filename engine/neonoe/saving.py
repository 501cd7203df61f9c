"""A universe's whole state as bytes: for saves and digests."""

import hashlib
from typing import TYPE_CHECKING, Annotated

import msgspec
import numpy as np

from engine.arrays import within
from engine.errors import InputError
from engine.jit import Array
from engine.message import message
from engine.neonoe import validation
from engine.neonoe.capture import self_contained
from engine.neonoe.kernels.records import CHARTED_VARIABLES, CREATURE
from engine.neonoe.land import Land
from engine.neonoe.map_edits import LAYER_TYPES
from engine.neonoe.nursery import MutationRecord, awaken_anew
from engine.neonoe.pedigree import Kin, Pedigree
from engine.neonoe.scenario import MAX_SIDE, Scenario, Side
from engine.neonoe.standings import Match
from engine.neonoe.teams import IA, MAX_TEAMS, Team
from engine.neonoe.world import World, are_sound, to_be_born
from engine.port.messages import Count, Reply, Restore, Snapshot
from engine.sandbox.plugins import Plugin

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe

MAX_WORLDS = 64


class _WorldState(msgspec.Struct):
    settings: Scenario
    width: Side
    layers: tuple[bytes, bytes, bytes]
    creatures: bytes
    stream: Annotated[bytes, msgspec.Meta(min_length=8, max_length=8)]
    agent_steps: Count
    refusals: list[Count]
    deaths: list[Count]
    births: Count
    match: Match = msgspec.field(default_factory=Match)
    departures: dict[str, Count] = {}


class _IAState(msgspec.Struct):
    plugin: Plugin
    label: str
    variables: Annotated[dict[str, str], msgspec.Meta(max_length=CHARTED_VARIABLES)]
    former_references: list[str] = []


class _TeamState(msgspec.Struct):
    manager: Count
    ia: Count
    memory: bytes  # empty for a disabled team
    remote: bool = False  # a player drove it, and kept its memory


class _State(msgspec.Struct):
    tick: Count
    next_id: Count
    scenarios: list[Scenario]
    pins: dict[str, Plugin]
    managers: list[str]
    worlds: Annotated[list[_WorldState], msgspec.Meta(min_length=1, max_length=MAX_WORLDS)]
    ias: list[_IAState]
    teams: Annotated[list[_TeamState], msgspec.Meta(max_length=MAX_TEAMS)]
    mutations: dict[int, tuple[MutationRecord, ...]]
    map_edited: bool
    pedigree: dict[int, Kin] = {}


def _memories(universe: "Universe") -> dict[Team, Reply]:
    teams = universe.teams
    return teams.exchange((team, Snapshot(universe.members(team))) for team in teams.all)


def digest(universe: "Universe") -> str:
    """Names, colours and the IAs' source text are left out: only what they do counts."""
    found = hashlib.sha256(msgspec.msgpack.encode([universe.tick, universe.next_id]))
    for world in universe.worlds:
        mutation = world.settings.mutation
        found.update(
            repr((world.size, len(world.creatures), mutation.ia_rate, mutation.ia_step)).encode()
        )
        for table in (*world.land, world.creatures, world.stream, *world.rulebook[:3]):
            found.update(table.tobytes())
        found.update(msgspec.msgpack.encode([world.settings.arena, world.match.over]))
    for team, reply in _memories(universe).items():
        found.update(msgspec.msgpack.encode([team.number, reply.memory]))
    return found.hexdigest()


def save(universe: "Universe", quietly: bool = False) -> bytes:
    teams, memories = universe.teams, _memories(universe)
    for team, reply in () if quietly else memories.items():
        teams.note(team, reply)  # what was left out
    state = _State(
        universe.tick,
        universe.next_id,
        list(universe.scenarios),
        universe.pins,
        universe.managers,
        [
            _WorldState(
                w.settings,
                w.size[0],
                (w.land.terrain.tobytes(), w.land.vegetation.tobytes(), w.land.corpse.tobytes()),
                w.creatures.tobytes(),
                w.stream.tobytes(),
                w.agent_steps,
                w.refusals.tolist(),
                w.deaths.tolist(),
                w.births,
                w.match,
                dict(w.departures),
            )
            for w in universe.worlds
        ],
        [_IAState(ia.plugin, ia.label, ia.variables, ia.former_references) for ia in teams.ias],
        [
            _TeamState(
                t.manager, teams.ias.index(t.ia), memories.get(t, Reply()).memory, bool(t.driver)
            )
            for t in teams.all
        ],
        universe.mutations,
        universe.map_edited,
        universe.pedigree.records,
    )
    return msgspec.msgpack.encode(state)


def restore(universe: "Universe", stored: bytes) -> None:
    """Replace the state. Raises InputError, ValueError or LookupError on a damaged state."""
    state = msgspec.msgpack.decode(stored, type=_State)
    if len(state.scenarios) != len(state.worlds):
        raise ValueError("one scenario per world")
    if len(state.worlds) > 1:
        validation.check_linked([world.settings for world in state.worlds])
    for scenario in state.scenarios:
        validation.check_alone(scenario)
    scenarios = [self_contained(s, state.pins, universe.library) for s in state.scenarios]
    if state.tick == 0:  # the scenario is the whole state, and this keeps it editable
        universe.begin(scenarios, state.pins)
        return
    universe.clear(scenarios, state.pins)
    universe.tick, universe.next_id = state.tick, state.next_id
    universe.managers, universe.mutations = state.managers, state.mutations
    universe.map_edited, universe.pedigree = state.map_edited, Pedigree(state.pedigree)
    teams = universe.teams
    teams.ias = [IA(ia.plugin, ia.label, ia.variables, ia.former_references) for ia in state.ias]
    teams.all = [Team(n, t.manager, teams.ias[t.ia]) for n, t in enumerate(state.teams)]
    for world in state.worlds:
        universe.add_world(_restore_world(world, state, universe.hosted_at))
    running = [team for team in teams.all if state.teams[team.number].memory]
    teams.start(running)
    teams.exchange((team, Restore(state.teams[team.number].memory)) for team in running)
    stand_ins = [t for t in teams.all if state.teams[t.number].remote and t.ia.plugin.sources]
    teams.start(stand_ins)
    for team in teams.all:
        if team in stand_ins:
            awaken_anew(universe, team)
        elif team not in running and team.ia.plugin.sources:
            teams.report_disabled(team, message("fault.was_disabled"))


def _restore_world(stored: _WorldState, state: _State, hosted_at: str) -> World:
    validation.check_settings(stored.settings)
    layers = [
        np.frombuffer(raw, kind).reshape(-1, stored.width).copy()
        for raw, kind in zip(stored.layers, LAYER_TYPES, strict=True)
    ]
    world = World(stored.settings, Land(*layers), hosted_at)
    world.set_creatures(np.frombuffer(stored.creatures, CREATURE))
    world.stream = np.frombuffer(stored.stream, "<u8").copy()
    world.agent_steps, world.births = stored.agent_steps, stored.births
    world.match = stored.match
    world.departures.update(stored.departures)
    world.refusals[: len(stored.refusals)], world.deaths[:] = stored.refusals, stored.deaths
    _check_bounds(world, state)
    return world


def _check_bounds(world: World, state: _State) -> None:
    """Kernels do not check their indices, so nothing in a file may point outside an array."""
    creatures, (_, height) = world.creatures, world.size
    limits: list[tuple[Array, int, int]] = [
        (np.array([height]), 1, MAX_SIDE + 1),
        (np.array([layer.shape[0] for layer in world.land]), height, height + 1),
        (np.array([team.manager for team in state.teams]), 0, len(state.managers)),
        (world.land.terrain, 0, len(world.settings.terrains)),
        (world.land.vegetation, 0, 2**31),
        (world.land.corpse, 0, 2**31),
    ]
    listed = {manager.name for manager in world.settings.managers}
    owners = {state.managers[number] for number in np.unique(creatures["manager"])}
    if (
        to_be_born(state.next_id, creatures["id"])
        or not are_sound(creatures, world.size, len(state.teams), len(state.managers))
        or not owners <= listed <= set(state.managers)
        or not all(within(values, low, end - 1) for values, low, end in limits)
    ):
        raise InputError(message("error.damaged_save"))

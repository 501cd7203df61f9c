"""A universe's whole state as bytes: for saves and digests."""

import hashlib
from typing import Annotated

import msgspec
import numpy as np

from engine.core.arrays.tables import Columns
from engine.core.edits.schedule import Schedule
from engine.core.errors import InputError
from engine.core.plugins.faults import Count
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.message import message
from engine.neonoe.capture import scenarios_of, self_contained
from engine.neonoe.minds.teams import IA, MAX_TEAMS, Team, Teams
from engine.neonoe.records.catches import Study
from engine.neonoe.records.chronicle import Chronicle
from engine.neonoe.records.clades import Tree
from engine.neonoe.records.counts import Counts
from engine.neonoe.records.energy import StoredEnergy
from engine.neonoe.records.graveyard import Graveyard
from engine.neonoe.records.lineages import Lineages
from engine.neonoe.records.meals import Meals, StoredMeals
from engine.neonoe.records.orders import Order
from engine.neonoe.records.pedigree import Kin, MutationRecord, Pedigree
from engine.neonoe.records.rounds import Rounds
from engine.neonoe.records.standings import Match
from engine.neonoe.rules.init_minds import reset_minds
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.geography import MAX_SIDE, Side
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.state.claims import Claim
from engine.neonoe.state.event_paint import EventPaint
from engine.neonoe.state.world import State, World, has_future_id
from engine.neonoe.tables.creatures import CREATURES, DEATH_NAMES, GRAVES, are_sound
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.limits import CHARTED_VARIABLES
from engine.port.layout import REFUSALS, TURN_NAMES

MAX_WORLDS = 64


class _StoredWorld(msgspec.Struct):
    settings: Scenario
    width: Side
    layers: Columns
    creatures: Columns
    stream: Annotated[bytes, msgspec.Meta(min_length=8, max_length=8)]
    agent_steps: Count
    refusals: dict[str, Count]
    deaths: dict[str, Count]
    births: Count
    match: Match = msgspec.field(default_factory=Match)
    departures: dict[str, Count] = {}
    schedule: Schedule = msgspec.field(default_factory=Schedule)
    event_paint: EventPaint = EventPaint()
    removed: Count = 0
    graves: Columns | None = None
    arrivals: Count = 0
    kills: dict[Count, Count] = {}
    study: Study = Study()
    energy: StoredEnergy = StoredEnergy()
    turns: dict[str, list[Count]] = {}  # by what was done, then by species
    tree: Tree = Tree()
    meals: StoredMeals = StoredMeals()
    chronicle: Chronicle = ()
    rounds: Rounds = ()
    order: Order | None = None
    has_gifts: bool = False
    has_had_hiders: bool = False
    counts: Counts = msgspec.field(default_factory=Counts)


class _StoredIA(msgspec.Struct):
    plugin: Plugin
    label: str
    variables: Annotated[dict[str, str], msgspec.Meta(max_length=CHARTED_VARIABLES)]
    former_references: list[str] = []
    bounds: dict[str, tuple[float, float]] = {}


class _StoredTeam(msgspec.Struct):
    manager: Count
    ia: Count
    memory: bytes  # empty for a disabled team
    remote: bool = False  # a player drove it, and kept its memory


class Stored(msgspec.Struct):
    """A whole universe, as a save holds it."""

    tick: Count
    next_id: Count
    scenarios: list[Scenario]
    pins: dict[str, Plugin]
    managers: list[str]
    worlds: Annotated[list[_StoredWorld], msgspec.Meta(min_length=1, max_length=MAX_WORLDS)]
    ias: list[_StoredIA]
    teams: Annotated[list[_StoredTeam], msgspec.Meta(max_length=MAX_TEAMS)]
    mutations: dict[int, tuple[MutationRecord, ...]]
    map_edited: bool
    pedigree: dict[int, Kin] = {}
    lineages: Lineages = msgspec.field(default_factory=Lineages)
    claims: dict[str, Claim] = {}


def digest(state: State, teams: Teams) -> str:
    """Returns a hash of all that decides the run's future. Names, colours and the IAs' source text
    are left out: only what they do counts."""
    found = hashlib.sha256(msgspec.msgpack.encode([state.tick, state.next_id]))
    for world in state.worlds:
        mutation = world.settings.mutation
        found.update(
            repr((world.salt, world.size, world.count, mutation.ia_rate, mutation.ia_step)).encode()
        )
        found.update(b"".join(world.land.store().values()) + world.creatures.tobytes())
        found.update(world.stream.tobytes() + world.rulebook.digested())
        found.update(msgspec.msgpack.encode([world.settings.arena, world.match.over]))
        if world.order:
            found.update(msgspec.msgpack.encode(world.order))
    for team, response in teams.memories().items():
        found.update(msgspec.msgpack.encode([team.number, response.answer or b""]))
    return found.hexdigest()


def save(state: State, teams: Teams, quietly: bool = False) -> bytes:
    """Returns the state and the IAs' memories as bytes. Unless ``quietly``, the journal is told of
    what a memory left out."""
    heard = teams.memories()
    if not quietly:
        for team, response in heard.items():
            teams.note(team, response.remarks)  # what was left out
    memories = {team: response.answer for team, response in heard.items() if response.answer}
    stored = Stored(
        state.tick,
        state.next_id,
        list(scenarios_of(state)),
        state.pins,
        state.managers,
        list(map(_stored_world, state.worlds)),
        [
            _StoredIA(ia.plugin, ia.label, ia.variables, ia.former_references, ia.bounds)
            for ia in teams.ias
        ],
        [
            _StoredTeam(t.manager, teams.ias.index(t.ia), memories.get(t, b""), bool(t.driver))
            for t in teams.all
        ],
        state.mutations,
        state.map_edited,
        state.pedigree.records,
        state.lineages,
        state.claims,
    )
    return msgspec.msgpack.encode(stored)


def _stored_world(world: World) -> _StoredWorld:
    return _StoredWorld(
        world.settings,
        world.size[0],
        world.land.store(),
        CREATURES.store(world.creatures),
        world.stream.tobytes(),
        world.agent_steps,
        world.refusals_by_name(),
        {name: int(world.deaths[cause]) for cause, name in DEATH_NAMES.items()},
        world.births,
        world.match,
        dict(world.departures),
        world.schedule,
        world.event_paint,
        world.removed,
        GRAVES.store(world.graveyard.rows),
        world.arrivals,
        world.kills,
        world.study,
        world.energy.store(),
        dict(zip(TURN_NAMES, world.turns.T.tolist(), strict=True)),
        world.tree,
        world.meals.store(),
        world.chronicle,
        rounds=world.rounds,
        order=world.order,
        has_gifts=world.has_gifts,
        has_had_hiders=world.has_had_hiders,
        counts=world.counts,
    )


def read(packed: bytes, library: Library) -> Stored:
    """Decodes and checks what ``save`` returned. This and ``restore`` raise InputError, ValueError
    or LookupError on a damaged state."""
    stored = msgspec.msgpack.decode(packed, type=Stored)
    if len(stored.scenarios) != len(stored.worlds):
        raise ValueError("one scenario per world")
    stored.lineages.check([len(world.settings.species) for world in stored.worlds], stored.tick)
    if len(stored.worlds) > 1:
        validation.check_linked([world.settings for world in stored.worlds])
    for scenario in stored.scenarios:
        validation.check_alone(scenario)
    stored.scenarios = [self_contained(s, stored.pins, library) for s in stored.scenarios]
    return stored


def restore(state: State, teams: Teams, stored: Stored, hosted_at: str) -> None:
    """Fills a state that has no world yet from what ``read`` returned."""
    state.tick, state.next_id = stored.tick, stored.next_id
    state.managers, state.mutations = stored.managers, stored.mutations
    state.map_edited, state.pedigree = stored.map_edited, Pedigree(stored.pedigree)
    state.lineages = stored.lineages
    teams.ias = [
        IA(ia.plugin, ia.label, ia.variables, ia.former_references, ia.bounds) for ia in stored.ias
    ]
    teams.all = [Team(n, t.manager, teams.ias[t.ia]) for n, t in enumerate(stored.teams)]
    state.worlds = [_restored_world(world, stored, hosted_at) for world in stored.worlds]
    memories = {t: memory for t in teams.all if (memory := stored.teams[t.number].memory)}
    teams.start(list(memories))
    teams.recall(memories, [])
    stand_ins = [t for t in teams.all if stored.teams[t.number].remote and t.ia.plugin.sources]
    teams.start(stand_ins)
    for team in teams.all:
        if team in stand_ins:
            reset_minds(state, teams, team)
        elif team not in memories and team.ia.plugin.sources:
            teams.report_disabled(team, message("fault.was_disabled"))


def _restored_world(stored: _StoredWorld, whole: Stored, hosted_at: str) -> World:
    validation.check_settings(stored.settings)
    land = Land.load(stored.layers, stored.width)
    settings = stored.settings
    if not land.is_sound(len(settings.terrains), len(settings.plants), settings.fields):
        raise InputError(message("error.damaged_save"))
    validation.check_regions(stored.settings, land.size)
    world = World(stored.settings, land, hosted_at)
    world.schedule, world.event_paint = stored.schedule, stored.event_paint
    world.schedule.without_effects(world.settings)  # raises if its values are damaged
    world.arrivals = stored.arrivals
    world.set_creatures(CREATURES.load(stored.creatures))
    world.graveyard = Graveyard(GRAVES.load(stored.graves) if stored.graves else None)
    world.stream = np.frombuffer(stored.stream, "<u8").copy()
    world.agent_steps, world.births, world.match = stored.agent_steps, stored.births, stored.match
    world.removed, world.study = stored.removed, stored.study
    world.kills = stored.kills
    world.rounds, world.order = stored.rounds, stored.order
    world.energy.load(stored.energy)
    for column, name in enumerate(TURN_NAMES):
        world.turns[:, column] = stored.turns.get(name, 0)
    world.has_gifts, world.counts = stored.has_gifts, stored.counts
    world.has_had_hiders = stored.has_had_hiders
    world.tree, world.chronicle = stored.tree, stored.chronicle
    world.meals = Meals.load([clade.number for clade in stored.tree.living], stored.meals)
    world.departures.update(stored.departures)
    world.refusals[1:] = [stored.refusals.get(name, 0) for name, _ in REFUSALS.values()]
    world.deaths[1:] = [stored.deaths.get(name, 0) for name in DEATH_NAMES.values()]
    if not _is_sound(world, whole):
        raise InputError(message("error.damaged_save"))
    return world


def _is_sound(world: World, whole: Stored) -> bool:
    creatures, managers = world.creatures, whole.managers
    species = len(world.settings.species)
    listed = {manager.name for manager in world.settings.managers}
    return (
        0 < world.size[1] <= MAX_SIDE
        and all(team.manager < len(managers) for team in whole.teams)
        and are_sound(creatures, world.size, len(whole.teams), len(managers), species)
        and world.study.is_sound
        and world.tree.is_sound
        and all(manager < len(managers) for manager in world.counts.totals)
        and world.event_paint.is_sound(world.land.terrain.size, list(world.settings.terrains))
        and GRAVES.is_sound(world.graveyard.rows, manager=len(managers), species=species)
        and not has_future_id(whole.next_id, creatures["id"])
        and {managers[n] for n in np.unique(creatures["manager"])} <= listed <= set(managers)
    )

"""Looking at a universe without changing it: frames, one creature in detail, and reports."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
import numpy as np

from engine.arrays import copy_rows
from engine.errors import InputError
from engine.jit import Array
from engine.message import Message, message
from engine.neonoe.arena import standings
from engine.neonoe.jumps import domain_views
from engine.neonoe.land import Land
from engine.neonoe.nursery import MutationRecord
from engine.neonoe.rings import DIRECTIONS
from engine.neonoe.scenario import Scenario
from engine.neonoe.standings import DomainView, Standings
from engine.neonoe.teams import Team
from engine.neonoe.tick import refusal_message
from engine.neonoe.world import World
from engine.port import layout
from engine.port.messages import Description, Snapshot
from engine.sandbox.plugins import Plugin
from engine.texts import english

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


class IAView(NamedTuple):
    label: str
    plugin: Plugin
    variables: dict[str, str]


class NeoNoeFrame(NamedTuple):
    tick: int
    settings: Scenario
    land: Land
    creatures: Array
    managers: tuple[str, ...]  # by number
    ias: tuple[IAView, ...]  # by team
    map_edited: bool  # since tick 0
    standings: Standings | None = None  # of an arena
    domains: Sequence[DomainView] = ()
    address: str = ""
    lineages: Array | None = None  # each creature's founder, if they were asked for


class PastTurn(NamedTuple):
    tick: int
    action: Message
    outcome: Message
    refused: bool
    work: int


class Inspection(NamedTuple):
    creature: int
    description: Description
    mutations: tuple[MutationRecord, ...]  # its own and its ancestors', oldest first
    turns: list[PastTurn]  # newest first


def frame_of(universe: "Universe", world: World) -> NeoNoeFrame:
    land = world.land  # its terrain is replaced by edits, never written to
    return NeoNoeFrame(
        universe.tick,
        world.settings,
        Land(land.terrain, land.vegetation.copy(), land.corpse.copy()),
        copy_rows(world.creatures),
        tuple(universe.managers),
        tuple(IAView(t.label, t.ia.plugin, dict(t.ia.variables)) for t in universe.teams.all),
        universe.map_edited,
        standings(universe, world),
        domain_views(universe),
        world.address,
    )


def snapshot(universe: "Universe", team: Team, ids: list[int], shared: bool = True) -> bytes:
    """Empty if the team's IA cannot answer."""
    reply = universe.teams.exchange([(team, Snapshot(ids, shared))]).get(team)
    return reply.memory if reply else b""


def describe(
    universe: "Universe", world: World, team: Team, rows: Array, language: str
) -> list[Description]:
    try:
        if not (memory := snapshot(universe, team, world.creatures["id"][rows].tolist())):
            raise InputError(message("inspector.remote" if team.driver else "inspector.disabled"))
        team.ia.viewer.restore(memory)
        found = team.ia.viewer.describe(world.own_rows(rows).tobytes(), language)
        if len(found) != len(rows):
            raise InputError(message("fault.bad_reply"))
    except InputError as error:
        return [Description(error.cause)] * len(rows)
    return found


def inspect(universe: "Universe", creature: int, language: str) -> Inspection | None:
    for world in universe.worlds:
        if len(rows := world.rows_of([creature])):
            team = universe.teams.all[world.creatures["team"][rows[0]]]
            (description,) = describe(universe, world, team, rows, language)
            mutations = universe.mutations.get(creature, ())
            return Inspection(creature, description, mutations, _past_turns(world, creature))
    return None


def _past_turns(world: World, creature: int) -> list[PastTurn]:
    turns = []
    for turn in reversed(world.recent):
        for row in np.flatnonzero(turn.ids == creature):
            kind, _, a, b, c = turn.actions[row].tolist()
            code, *values = turn.outcomes[row].tolist()
            name = layout.ACTION_NAMES[kind if 0 <= kind <= layout.JUMP else layout.JUMP]
            if code:
                outcome = refusal_message(code, *values)
            elif kind == layout.ATTACK:
                outcome = message(f"outcome.{('loss', 'draw', 'win')[values[0] + 1]}")
            else:
                outcome = message(
                    "outcome.fed" if kind == layout.EAT else "outcome.done", gain=values[0]
                )
            action = message(f"turn.{name}", a=str(a), b=str(b), c=str(c))
            turns.append(PastTurn(turn.tick, action, outcome, bool(code), int(turn.work[row])))
    return turns


def report(universe: "Universe", world: World, with_creatures: bool) -> dict[str, Any]:
    counts = np.bincount(world.creatures["species"], minlength=3).tolist()
    found = {
        "name": world.settings.name,
        "population": dict(zip(layout.SPECIES_NAMES, counts, strict=True)),
        "agent_steps": world.agent_steps,
        "refusals": {
            reason: int(world.refusals[code])
            for code, (reason, _) in layout.REFUSALS.items()
            if world.refusals[code]
        },
    }
    if table := standings(universe, world):
        found["arena"] = msgspec.to_builtins(table)
    for view in domain_views(universe):
        if view.address == world.address:
            around = dict(zip(DIRECTIONS, view.neighbours, strict=True))
            found["domain"] = {
                "address": view.address,
                "neighbours": around,
                "departures": view.departures,
            }
    if with_creatures:
        found["creatures"] = _list_creatures(universe, world)
    return found


def _list_creatures(universe: "Universe", world: World) -> list[dict[str, Any]]:
    creatures, catalog = world.creatures, english()
    states: dict[int, str | Message] = {}
    for team in universe.teams.all:
        if len(rows := np.flatnonzero(creatures["team"] == team.number)):
            descriptions = describe(universe, world, team, rows, "en")
            states.update(zip(rows.tolist(), (d.state for d in descriptions), strict=True))
    columns = ["x", "y", "power", "vision", "movement", "generation", "age"]
    return [
        {
            "id": creature,
            "manager": universe.managers[manager],
            "species": layout.SPECIES_NAMES[species],
            "ia": universe.teams.all[team].label,
            **dict(zip(columns, values, strict=True)),
            "state": catalog.render(states[row]),
        }
        for row, (creature, manager, species, team, *values) in enumerate(
            creatures[["id", "manager", "species", "team", *columns]].tolist()
        )
    ]

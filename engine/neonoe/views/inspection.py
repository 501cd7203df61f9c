"""One creature in detail. Looking never changes the run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.errors import InputError
from engine.core.jit.kernels import Array, Record
from engine.core.simulation.protocol import Obituary
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.brains import Thought
from engine.neonoe.minds.data.mind import DataMind
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.records.pedigree import MutationRecord
from engine.neonoe.records.rounds import KILLERS
from engine.neonoe.rules.outcomes import refusal_message
from engine.neonoe.scenario.species import species_label
from engine.neonoe.senses.perception import own_rows
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import DEATH_NAMES
from engine.neonoe.views.fields import Exposure, exposures_of, strain_of
from engine.neonoe.views.turns import action_message, sketch_of
from engine.port import layout
from engine.port.messages import Description
from engine.port.traces import Sketch


class PastTurn(NamedTuple):
    tick: int
    action: Message
    outcome: Message
    refused: bool
    work: int


class NeoNoeInspection(NamedTuple):
    creature: int
    description: Description
    mutations: tuple[MutationRecord, ...]  # its own and its ancestors', oldest first
    turns: list[PastTurn]  # newest first
    thought: Thought | int | None = None  # of a brain; or the rule last played, -1 for none
    sketch: Sketch = Sketch()  # what it draws in its coming turn
    exposures: Sequence[Exposure] = ()  # one for each field
    strain: float = 1  # what the climates multiply its upkeep by


def describe(
    teams: Teams, world: World, team: Team, rows: Array, language: str
) -> list[Description]:
    try:
        if not (memory := teams.memory(team, world.creatures["id"][rows].tolist())):
            raise InputError(message("inspector.remote" if team.driver else "inspector.disabled"))
        team.ia.viewer.restore(memory)
        found = team.ia.viewer.describe(own_rows(world, rows).tobytes(), language)
        if len(found) != len(rows):
            raise InputError(message("fault.bad_reply"))
    except InputError as error:
        return [Description(error.cause)] * len(rows)
    return found


def inspect(
    state: State, teams: Teams, creature: int, language: str
) -> NeoNoeInspection | Obituary | None:
    for world in state.worlds:
        if len(rows := world.rows_of([creature])):
            team = teams.all[world.creatures["team"][rows[0]]]
            (description,) = describe(teams, world, team, rows, language)
            mutations = state.mutations.get(creature, ())
            mind, turns = team.mind, past_turns(world, creature)
            thought = mind.thought(world, rows, state.tick) if isinstance(mind, DataMind) else None
            sketch = sketch_of(state, teams, team, creature)
            of_fields = exposures_of(world, rows[0]), strain_of(world, rows[0])
            return NeoNoeInspection(
                creature, description, mutations, turns, thought, sketch, *of_fields
            )
    return obituary_of(state, creature)


def obituary_of(state: State, creature: int) -> Obituary | None:
    for graves in (world.graveyard.rows for world in state.worlds):
        for grave in graves[graves["id"] == creature][-1:]:
            return Obituary(creature, _obituary(state, grave))
    return None


def _who(state: State, creature: int, key: str = "obituary.who") -> Message:
    for world in state.worlds:
        for rows in (world.creatures, world.graveyard.rows):
            for species, manager in rows[rows["id"] == creature][["species", "manager"]].tolist():
                kind = species_label(world.settings.species_names[species])
                if world.settings.is_ecosystem:
                    return message(f"{key}.wild", species=kind, id=str(creature))
                return message(key, species=kind, id=str(creature), manager=state.managers[manager])
    return message("obituary.stranger", id=str(creature))


def _obituary(state: State, grave: Record) -> Message:
    killer = int(grave["killer"])
    cause = DEATH_NAMES.get(int(grave["death"]), "combat")
    cause = next((f"hunted.{eye}" for eye, code in KILLERS.items() if code == killer), cause)
    how = message(
        f"obituary.{cause}", killer=_who(state, killer, "obituary.killer") if killer > 0 else ""
    )
    when = {"tick": int(grave["tick"]), "age": int(grave["age"])}
    return message("obituary.text", who=_who(state, int(grave["id"])), how=how, **when)


def past_turns(world: World, creature: int) -> list[PastTurn]:
    turns = []
    for turn in reversed(world.recent):
        for row in np.flatnonzero(turn.ids == creature):
            kind = int(turn.actions[row, 0])
            code, *values = turn.outcomes[row].tolist()
            if code:
                outcome = refusal_message(code, *values)
            elif kind == layout.ATTACK and values[1]:
                outcome = message("outcome.fed", gain=values[1])
            elif kind == layout.ATTACK:
                outcome = message(f"outcome.{('loss', 'draw', 'win')[values[0] + 1]}")
            else:
                outcome = message(
                    "outcome.fed" if kind == layout.EAT else "outcome.done", gain=values[0]
                )
            action = action_message(turn.actions[row].tolist(), list(world.settings.fields))
            turns.append(PastTurn(turn.tick, action, outcome, bool(code), int(turn.work[row])))
    return turns

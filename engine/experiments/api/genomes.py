"""What the living inherited, as arrays with a row for each creature."""

import json
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.minds.data.brain_layout import (
    LAYOUT,
    USUAL_CHOICES,
    USUAL_INPUTS,
    USUAL_OUTPUTS,
    neurons_of,
)
from engine.neonoe.minds.data.brain_turns import is_social
from engine.neonoe.minds.data.brains import BrainProgram
from engine.neonoe.minds.data.creature_rows import read_memory
from engine.neonoe.minds.data.definitions import BRAIN_BEHAVIOURS, USUAL_SENSES
from engine.neonoe.minds.data.mind import DataMind
from engine.neonoe.minds.data.steering import PULLS
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.state.world import World
from engine.neonoe.views.inspection import describe
from engine.port.messages import Variable

_Found = Iterator[tuple[str, int, Array]]  # a column, a creature's row, and its value


def genomes_of(teams: Teams, world: World) -> dict[str, Array]:
    creatures, genome = world.creatures, world.genome
    found = {"id": creatures["id"].copy()}
    genotypes = list(map(genome.genotypes, creatures)) if genome.genes else []
    for gene in genome.genes:
        found[f"genotype.{gene}"] = np.array([own.get(gene, "") for own in genotypes], str)
    if genome.markers:
        words = np.ascontiguousarray(creatures["markers"]).view(np.uint8)
        bits = np.unpackbits(words, axis=1, bitorder="little")
        changed, twice = np.split(bits.astype(np.int64), 2, axis=1)
        found["markers"] = (changed + twice)[:, : genome.markers]
    columns: dict[str, dict[int, Array]] = {}
    for team in teams.all:
        if len(rows := world.rows_in(team.number)):
            for column, row, value in _of_team(teams, world, team, rows):
                columns.setdefault(column, {})[row] = value
    return found | {column: _padded(values, world.count) for column, values in columns.items()}


def _of_team(teams: Teams, world: World, team: Team, rows: Array) -> _Found:
    if isinstance(mind := team.mind, DataMind) and isinstance(mind.program, BrainProgram):
        ids = world.creatures["id"][rows].tolist()
        known = read_memory(mind.program, teams.memory(team, ids))
        places = dict(zip(ids, rows, strict=True))
        for creature, brain in zip(known.ids.tolist(), known.rows, strict=True):
            for name, weights in _layers(brain).items():
                yield f"brain.{team.ia.label}.{name}", places[creature], weights
    else:
        for row, told in zip(rows, describe(teams, world, team, rows, "en"), strict=True):
            for variable in told.variables:
                yield f"variable.{team.ia.label}.{variable.name}", row, _value(variable)


def _layers(brain: Array) -> dict[str, Array]:
    """Returns the weights and biases in a brain's row, by name. A lost neuron leaves NaN."""
    parts, present = LAYOUT.parts(brain), neurons_of(brain)
    places = present[-1] + 1
    exists = np.where(np.isin(range(places), present), 1, np.nan)[:, None]
    into = parts.hidden_weights[:places] * (parts.uses != 0) * exists
    senses, recall, social = np.split(into, [len(USUAL_SENSES), len(USUAL_INPUTS)], axis=1)
    layers = {
        "hidden_weights": senses,
        "hidden_biases": parts.hidden_biases[:places] * exists[:, 0],
        "recall_weights": recall,
    }
    kinds = ["action", "steering", "memory"]
    if is_social(brain):
        layers["social_sense_weights"] = social
        kinds.append("social")
    ends = [len(BRAIN_BEHAVIOURS), len(USUAL_CHOICES) + len(PULLS), len(USUAL_OUTPUTS)]
    weights = np.split(parts.output_weights[:places] * exists, ends, axis=1)
    biases = np.split(parts.output_biases, ends)
    for number, kind in enumerate(kinds):
        layers |= {f"{kind}_weights": weights[number], f"{kind}_biases": biases[number]}
    return layers


def _value(variable: Variable) -> Array:
    """A list comes as its text, which is cut if it is long: there is then only its mean."""
    with suppress(ValueError, TypeError, RecursionError, OverflowError):
        if variable.text.startswith("["):
            return np.array(json.loads(variable.text), float)
    return np.array(variable.value)


def _padded(values: dict[int, Array], count: int) -> Array:
    """NaN where a creature has no value, or a shorter one."""
    depth = max(value.ndim for value in values.values())
    fitting = {row: value for row, value in values.items() if value.ndim == depth}
    table = np.full(
        (count, *map(max, zip(*(v.shape for v in fitting.values()), strict=True))), np.nan
    )
    for row, value in fitting.items():
        table[(slice(row, row + 1), *(slice(size) for size in value.shape))] = value
    return table

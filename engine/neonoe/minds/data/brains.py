"""Brains: the program that makes, inherits, plays and shows them.

``brain_layout.py`` says where a creature's row holds each number, ``brain_turns.py`` how it
decides, ``brain_scents.py`` what it smells, ``brain_births.py`` how it mutates, and
``brain_settings.py`` what a user can set.
"""

from typing import NamedTuple

import numpy as np

from engine.core.chance import uniforms
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message
from engine.neonoe.minds.data import brain_settings
from engine.neonoe.minds.data.brain_births import FIRST_WEIGHTS, count_neurons, inherit_brains
from engine.neonoe.minds.data.brain_layout import (
    CELLS,
    CHOICES,
    HEAVIEST,
    IS_USUAL_WEIGHT,
    LAYOUT,
    LAYS,
    NEURONS,
    BrainLayout,
    neurons_of,
)
from engine.neonoe.minds.data.brain_scents import fields_smelt
from engine.neonoe.minds.data.brain_turns import has_output, is_social, no_activity, play_brains
from engine.neonoe.minds.data.definitions import MAX_HIDDEN, Brain
from engine.neonoe.minds.data.program import Legend, Plays, Program, room_for_plays
from engine.neonoe.minds.data.steering import PULLS, STEER
from engine.neonoe.records.brain_parts import output_label
from engine.neonoe.senses.scene import Scene
from engine.port.behaviours import BEHAVIOURS
from engine.port.layout import MOVE
from engine.port.messages import Variable, VariableChange, WorldInfo

_BOUNDS = {  # of a row's head; the others are flags
    "neurons": (1, 2**MAX_HIDDEN - 1),
    "mutation_rate": (0, 100),
    "mutation_size": (0, 10),
    "neuron_rate": (0, 100),
    **dict.fromkeys(CELLS, (-1, 1)),
}
_LOWEST, _HIGHEST = zip(*(_BOUNDS.get(name, (0, 1)) for name in LAYOUT.head), strict=True)
_ONLY_IN_DOMAINS = [name for name, each in BEHAVIOURS.items() if each.only_in_domains]


class Thought(NamedTuple):
    """One brain at one moment. Only the parts that it has are listed."""

    senses: dict[str, float]  # then the cells of its memory, as it reads them
    neurons: dict[int, float]  # by place
    scores: dict[str, float]
    pulls: dict[str, float]  # from -1, away, to 1
    laid: dict[str, float]  # its urge to lay each scent, from 0 to 1
    written: dict[str, float]  # in the cells of its memory, for the turn after
    choice: str
    step: tuple[int, int]  # of its move, if it makes one
    into: Array  # weights, by neuron then sense
    out_of: Array  # by neuron then output

    @property
    def outputs(self) -> dict[str, float]:
        return self.scores | self.pulls | self.laid | self.written


class BrainProgram(Program):
    """Runs a brain's file: each creature's row holds its own weights."""

    row_type = "<f4"
    legend = Legend(
        "brain", list(LAYOUT.head), senses=list(LAYOUT.inputs), behaviours=list(LAYOUT.outputs)
    )
    outcomes = len(LAYOUT.outputs)  # what it played is the output that won

    def __init__(self, plugin: Plugin, brain: Brain) -> None:
        super().__init__(plugin)
        self._brain = brain
        self.variables = [Variable("neurons", "Neurons", brain.hidden, "", 1, MAX_HIDDEN)]

    def neurons(self, pool: Array, slots: Array) -> Array:
        return count_neurons(pool, slots)

    def charted(self, pool: Array, slots: Array) -> Array:
        return self.neurons(pool, slots).astype(float).reshape(-1, 1)

    def founders(self, config: Config | None, count: int, stream: Array) -> Array:
        brain = brain_settings.configured(self._brain, config)
        blank = brain_settings.blank_row(brain)
        used = np.arange(LAYOUT.weights, LAYOUT.blocks + brain.hidden * LAYOUT.block)
        used = used if is_social(blank) else used[IS_USUAL_WEIGHT[used]]
        rows = np.tile(blank, (count, 1))
        drawn = uniforms(stream, count * len(used)).reshape(count, len(used))
        rows[:, used] = (2 * drawn - 1) * FIRST_WEIGHTS
        return rows

    def adopt(self, legend: Legend, rows: bytes, count: int) -> Array:
        stored = BrainLayout(tuple(legend.names), tuple(legend.senses), tuple(legend.behaviours))
        values = np.nan_to_num(np.frombuffer(rows, self.row_type)).reshape(count, stored.width)
        usual_head = brain_settings.blank_row(self._brain)[: LAYOUT.uses]
        found: Array = LAYOUT.converted(values, stored, usual_head)
        found[:, LAYOUT.weights :] = found[:, LAYOUT.weights :].clip(-HEAVIEST, HEAVIEST)
        found[:, : LAYOUT.uses] = found[:, : LAYOUT.uses].clip(_LOWEST, _HIGHEST)
        found[:, NEURONS] //= 1
        return found

    def adopt_played(self, legend: Legend, played: Array) -> Array:
        today = {name: LAYOUT.outputs.index(name) for name in CHOICES}
        numbers = np.array([*(today.get(name, -1) for name in legend.behaviours), -1], played.dtype)
        renumbered: Array = numbers[played.clip(-1, len(legend.behaviours))]
        return renumbered

    def inherit(
        self, pool: Array, family: Array, rate: float, step: float, stream: Array
    ) -> list[VariableChange | None]:
        """A world in which IAs do not mutate at all stops brains from mutating too."""
        return inherit_brains(pool, family, rate > 0, stream)

    def play(
        self, scene: Scene, info: WorldInfo, members: Array, pool: Array, slots: Array, out: Plays
    ) -> None:
        play_brains(scene, fields_smelt(info), members, pool, slots, out, no_activity())

    def thought(
        self, scene: Scene, info: WorldInfo, member: Array, pool: Array, slot: Array
    ) -> Thought:
        """What it would do in this scene. A copy thinks, since thinking writes to the memory."""
        copy, plays, activity = pool[slot], room_for_plays(1), no_activity()
        play_brains(scene, fields_smelt(info), member, copy, np.zeros(1, np.int64), plays, activity)
        brain, (actions, played, _) = copy[0], plays
        parts, (inputs, neurons, outputs) = LAYOUT.parts(brain), activity.tolist()
        used, present = np.flatnonzero(parts.uses).tolist(), neurons_of(brain)
        used.sort(key=lambda number: LAYOUT.inputs[number] in CELLS)
        offered = {
            name: number
            for number, name in enumerate(LAYOUT.outputs)
            if has_output(brain, number) and (scene.is_domain or name not in _ONLY_IN_DOMAINS)
        }
        # Steering is the last choice, since its pulls follow it.
        scores, pulls, laid, written = (
            {name: outputs[offered[name]] for name in kind if name in offered}
            for kind in (sorted(CHOICES, key=lambda name: name == STEER), PULLS, LAYS, CELLS)
        )
        shown = [offered[name] for name in (*scores, *pulls, *laid, *written)]
        kind, _, dx, dy, *_ = actions[0].tolist()
        return Thought(
            {LAYOUT.inputs[number]: inputs[number] for number in used},
            {place: neurons[place] for place in present},
            scores,
            pulls,
            laid,
            written,
            LAYOUT.outputs[played[0]],
            (dx, dy) if kind == MOVE else (0, 0),
            parts.hidden_weights[np.ix_(present, used)],
            parts.output_weights[np.ix_(present, shown)],
        )

    def saying(self, played: int) -> Message:
        return output_label(LAYOUT.outputs[played] if 0 <= played < self.outcomes else "rest")

    def fields(self, row: Array | None) -> list[FormField]:
        usual = self._brain
        return brain_settings.fields_of(
            usual if row is None else brain_settings.brain_of(row, usual), usual
        )

    def config_of(self, values: Config) -> Config:
        return brain_settings.config_of(brain_settings.filled_in(self._brain, values))

    def shown(self, row: Array) -> list[Variable]:
        return []

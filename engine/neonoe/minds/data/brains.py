"""Brains: one hidden layer, from the senses to the behaviours. It only adds, multiplies and
divides, so every computer gets the same bits.

``brain_layout.py`` says where a creature's row holds each of its weights.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.core.chance import below, uniform, uniforms
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.jit.switches import switch
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import expected
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.actions import BEHAVIOUR_CODES, plan_behaviour, propose
from engine.neonoe.minds.data.brain_layout import HIDDEN, LAYOUT, RATE, SIZE, USES, BrainLayout
from engine.neonoe.minds.data.definitions import BRAIN_BEHAVIOURS, BRAIN_SENSES, MAX_HIDDEN, Brain
from engine.neonoe.minds.data.program import Legend, Plays, Program, numbers_of, room_for_plays
from engine.neonoe.senses.scene import Scene
from engine.neonoe.senses.sensing import (
    SENSE_CODES,
    prefetch_turn,
    read_sense,
    search,
    situation_of,
)
from engine.port.behaviours import BEHAVIOURS
from engine.port.messages import Variable, VariableChange, WorldInfo
from engine.port.senses import SENSES

# By input and by output, in the order of a brain's row.
_SENSES = tuple(SENSE_CODES[name] for name in BRAIN_SENSES)
_SENSE_SEARCHES = tuple(SENSES[name].search for name in BRAIN_SENSES)
_scale = switch([scale for name in BRAIN_SENSES if (scale := SENSES[name].scale)])
_BEHAVIOURS = tuple(BEHAVIOUR_CODES[name] for name in BRAIN_BEHAVIOURS)
_BEHAVIOUR_SEARCHES = tuple(BEHAVIOURS[name].search for name in BRAIN_BEHAVIOURS)
_NEEDS_DOMAIN = tuple(BEHAVIOURS[name].only_in_domains for name in BRAIN_BEHAVIOURS)

_INPUTS, _OUTPUTS = len(BRAIN_SENSES), len(BRAIN_BEHAVIOURS)
_WEIGHTS, _BLOCKS, _BLOCK, _WIDTH = LAYOUT.weights, LAYOUT.blocks, LAYOUT.block, LAYOUT.width
_HEAVIEST = 8.0
_FIRST_WEIGHTS = 1.0  # a founder's lie within this of 0


class Thought(NamedTuple):
    """One brain at one moment. Only the senses and actions that it has are listed."""

    senses: dict[str, float]
    neurons: Array
    scores: dict[str, float]
    into: Array  # weights, by neuron then sense
    out_of: Array  # by neuron then action


@kernel_in_place
def _feel(brain: Array, scene: Scene, row: int, found: Record, inputs: Array) -> None:
    """Fills the inputs, each from -1 to 1; with 0 for a sense that this brain does not use."""
    searches = found.searches = 0
    for number in range(_INPUTS):
        if brain[USES + number]:
            searches |= _SENSE_SEARCHES[number]
    search(searches, scene, row, found)
    now = situation_of(scene, row, found, 0)
    for number in range(_INPUTS):
        is_used = brain[USES + number] != 0
        inputs[number] = _scale(number, read_sense(_SENSES[number], now), now) if is_used else 0


@kernel_in_place
def _think(brain: Array, is_domain: bool, inputs: Array, neurons: Array, scores: Array) -> int:
    """Returns the output with the highest score, among those that this world has."""
    for action in range(_OUTPUTS):
        scores[action] = brain[_WEIGHTS + action]
    for neuron in range(min(int(brain[HIDDEN]), MAX_HIDDEN)):
        at = np.uint64(_BLOCKS + neuron * _BLOCK)
        total = brain[at + np.uint64(_INPUTS)]
        for number in range(_INPUTS):
            total += brain[at + np.uint64(number)] * inputs[number]
        neurons[neuron] = level = total / (np.float32(1) + abs(total))
        for action in range(_OUTPUTS):
            scores[action] += brain[at + np.uint64(_INPUTS + 1 + action)] * level
    best = 0
    for action in range(1, _OUTPUTS):
        is_open = is_domain or not _NEEDS_DOMAIN[action]
        best = action if is_open and scores[action] > scores[best] else best
    return best


@kernel_in_place
def _play(
    scene: Scene, members: Array, pool: Array, slots: Array, out: Plays, activity: Array
) -> None:
    """An action that is not possible is a turn lost. The last member leaves its ``activity``."""
    actions, played, room = out
    inputs, neurons, scores, found = activity[0], activity[1], activity[2], room[0]
    for number in range(len(members)):
        row, brain = members[number], pool[slots[number]]
        prefetch_turn(scene, coming(members, number))
        used = _BLOCKS + min(int(brain[HIDDEN]), MAX_HIDDEN) * _BLOCK  # the next are likely alike
        prefetch(pool, coming(slots, number), used * pool.itemsize)
        _feel(brain, scene, row, found, inputs)
        played[number] = choice = _think(brain, scene.is_domain, inputs, neurons, scores)
        if _BEHAVIOUR_SEARCHES[choice] & ~found.searches:
            search(_BEHAVIOUR_SEARCHES[choice], scene, row, found)
        intent = plan_behaviour(_BEHAVIOURS[choice], situation_of(scene, row, found, 0))
        propose(intent, scene, row, actions, number)


@kernel
def _inherit(pool: Array, family: Array, mutates: bool, stream: Array) -> Array:
    """Each neuron comes whole from either parent. Returns each child's largest change."""
    changes = np.full((len(family), 3), -1.0)
    for number in range(len(family)):
        child, first, second = (
            pool[family[number, 0]],
            pool[family[number, 1]],
            pool[family[number, 2]],
        )
        for column in range(_WIDTH):
            child[column] = first[column]
        hidden, largest = min(int(child[HIDDEN]), MAX_HIDDEN), 0.0
        for neuron in range(min(hidden, int(second[HIDDEN]))):
            start = _BLOCKS + neuron * _BLOCK
            if below(stream, 2):
                for column in range(start, start + _BLOCK):
                    child[column] = second[column]
        for column in range(_WEIGHTS, _BLOCKS + hidden * _BLOCK if mutates else 0):
            if uniform(stream) * 100 < child[RATE]:
                # Close to a normal law, without the logarithm that systems round differently.
                change = (
                    2 * (uniform(stream) + uniform(stream) + uniform(stream) - 1.5) * child[SIZE]
                )
                before = child[column]
                child[column] = min(max(before + change, -_HEAVIEST), _HEAVIEST)
                if abs(child[column] - before) > largest:
                    largest = abs(child[column] - before)
                    changes[number, 0], changes[number, 1] = column - _WEIGHTS, before
                    changes[number, 2] = child[column]
    return changes


def _no_activity() -> Array:
    return np.zeros((3, max(_INPUTS, _OUTPUTS, MAX_HIDDEN)), np.float32)


class BrainProgram(Program):
    """Runs a brain's file: each creature's row holds its own weights."""

    row_type = "<f4"
    legend = Legend("brain", senses=list(BRAIN_SENSES), behaviours=list(BRAIN_BEHAVIOURS))
    outcomes = _OUTPUTS

    def __init__(self, plugin: Plugin, brain: Brain) -> None:
        super().__init__(plugin)
        uses = (float(name in brain.senses) for name in BRAIN_SENSES)
        self._weight = plugin.texts_in("en").get("Variable.weight", "weight")
        self._usual = [float(brain.hidden), brain.mutation_rate, brain.mutation_size, *uses]

    def founders(self, config: list[Any] | None, count: int, stream: Array) -> Array:
        settings, rows = numbers_of(config, self._usual), np.zeros((count, _WIDTH), self.row_type)
        for number, (field, value) in enumerate(
            zip(self.fields(None)[:USES], settings, strict=False), 1
        ):
            if not field.minimum <= value <= field.maximum or (value % 1 and not field.decimals):
                wanted = message(
                    "shape.number" if field.decimals else "shape.whole",
                    low=field.minimum,
                    high=field.maximum,
                )
                raise expected(wanted, value, f"config[{number}]")
        used = _OUTPUTS + int(settings[HIDDEN]) * _BLOCK
        rows[:, :_WEIGHTS] = settings
        drawn = uniforms(stream, count * used).reshape(count, used)
        rows[:, _WEIGHTS : _WEIGHTS + used] = (2 * drawn - 1) * _FIRST_WEIGHTS
        return rows

    def adopt(self, legend: Legend, rows: bytes, count: int) -> Array:
        stored = BrainLayout(tuple(legend.senses), tuple(legend.behaviours))
        values = np.nan_to_num(np.frombuffer(rows, self.row_type)).reshape(count, stored.width)
        found: Array = LAYOUT.converted(values, stored)
        found[:, _WEIGHTS:] = found[:, _WEIGHTS:].clip(-_HEAVIEST, _HEAVIEST)
        found[:, :USES] = found[:, :USES].clip([1, 0, 0], [MAX_HIDDEN, 100, 10])
        return found

    def adopt_played(self, legend: Legend, played: Array) -> Array:
        today = {name: number for number, name in enumerate(BRAIN_BEHAVIOURS)}
        numbers = np.array([*(today.get(name, -1) for name in legend.behaviours), -1], played.dtype)
        renumbered: Array = numbers[played.clip(-1, len(legend.behaviours))]
        return renumbered

    def inherit(
        self, pool: Array, family: Array, rate: float, step: float, stream: Array
    ) -> list[VariableChange | None]:
        """A world in which IAs do not mutate at all stops brains from mutating too."""
        return [
            VariableChange(self._weight, int(which), round(before, 2), round(after, 2))
            if which >= 0
            else None
            for which, before, after in _inherit(pool, family, rate > 0, stream).tolist()
        ]

    def play(
        self, scene: Scene, info: WorldInfo, members: Array, pool: Array, slots: Array, out: Plays
    ) -> None:
        _play(scene, members, pool, slots, out, _no_activity())

    def thought(self, scene: Scene, member: Array, pool: Array, slot: Array) -> Thought:
        """What it would do in this scene."""
        _play(scene, member, pool, slot, room_for_plays(1), activity := _no_activity())
        brain, (inputs, neurons, scores) = pool[slot[0]], activity
        parts, hidden = LAYOUT.parts(brain.copy()), int(brain[HIDDEN])
        used = np.flatnonzero(parts.uses).tolist()
        offered = [n for n in range(_OUTPUTS) if scene.is_domain or not _NEEDS_DOMAIN[n]]
        return Thought(
            {BRAIN_SENSES[number]: float(inputs[number]) for number in used},
            neurons[:hidden],
            {BRAIN_BEHAVIOURS[number]: float(scores[number]) for number in offered},
            parts.hidden_weights[:hidden, used],
            parts.action_weights[:hidden, offered],
        )

    def saying(self, played: int) -> Message:
        return message(f"activity.{BRAIN_BEHAVIOURS[played] if 0 <= played < _OUTPUTS else 'rest'}")

    def fields(self, row: Array | None) -> list[FormField]:
        usual = self._usual
        values = usual if row is None else [round(value, 4) for value in row[:_WEIGHTS].tolist()]

        def slider(at: int, name: str, low: int, high: int, end: int) -> FormField:
            value, default, decimals = values[at], usual[at], 2
            if at == HIDDEN:  # a number of neurons
                value, default, decimals = round(value), round(default), 0
            key, unit = f"brain.{name}", message("unit.percent") if at == RATE else ""
            return FormField(
                "slider", message(key), value, default, low, high, decimals, unit,
                message(f"{key}.help"), slider_end=end,
            )  # fmt: skip

        return [
            slider(HIDDEN, "hidden", 1, MAX_HIDDEN, MAX_HIDDEN),
            slider(RATE, "mutation_rate", 0, 100, 20),
            slider(SIZE, "mutation_size", 0, 10, 2),
            FormField("group", message("brain.senses")),
            *(
                FormField(
                    "check", message(f"brain.sense.{name}"), bool(values[at]), bool(usual[at])
                )
                for at, name in enumerate(BRAIN_SENSES, USES)
            ),
        ]

    def shown(self, row: Array) -> list[Variable]:
        return []

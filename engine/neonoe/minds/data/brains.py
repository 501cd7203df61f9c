"""Brains: one hidden layer, from the senses to the actions. It only adds, multiplies and divides,
so every computer gets the same bits.

A creature's row holds its configuration, a bias for each action, then a block for each neuron: its
weight for each sense, its bias, and its weight on each action. Saves hold such rows, so the lists
of senses and actions never change.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.core.chance import below, uniform, uniforms
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import expected
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data import layout as codes
from engine.neonoe.minds.data.actions import intent_to, propose, search_to
from engine.neonoe.minds.data.definitions import BRAIN_SENSES, MAX_HIDDEN, Brain
from engine.neonoe.minds.data.program import Legend, Plays, Program, numbers_of, room_for_plays
from engine.neonoe.minds.data.sensing import (
    FACT_COUNT,
    KNOWN,
    Scene,
    prefetch_turn,
    search,
    search_for,
    sensed,
)
from engine.port.messages import Variable, VariableChange, WorldInfo

BRAIN_ACTIONS = codes.ACTIONS[: codes.JUMP + 1]
_CODES = tuple(codes.SENSES.index(name) for name in BRAIN_SENSES)
_INPUTS, _OUTPUTS = len(_CODES), len(BRAIN_ACTIONS)
_HIDDEN, _RATE, _SIZE, _USES = range(4)  # then whether it has each sense
_WEIGHTS = _USES + _INPUTS
_BLOCKS, _BLOCK = _WEIGHTS + _OUTPUTS, _INPUTS + 1 + _OUTPUTS
_WIDTH = _BLOCKS + MAX_HIDDEN * _BLOCK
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
def _felt(sense: int, scene: Scene, me: Record, facts: Array) -> float:
    """From -1 to 1. What is near, plenty or true is high."""
    value, kind = sensed(sense, scene, me, facts, 0), scene.species[me.species]
    if sense == codes.FULLNESS:
        return min(value / 100, 2.0) - 1
    if sense == codes.FOOD_HERE:
        return float(
            2 * min(1.0, value / max(1, kind.food_eat_capacity, kind.corpse_eat_capacity)) - 1
        )
    if sense == codes.READY or sense == codes.REFUSED:
        return value
    if sense == codes.CHANCE:
        return value / 50 - 1
    if sense == codes.KIN_COUNT:
        return value / (value + 4)
    if sense == codes.AGE or sense == codes.COVER:
        return value / (value + 100)
    return 2 / (1 + value) - 1  # a distance: the widest gap is between here and one step away


@kernel_in_place
def _think(
    brain: Array, scene: Scene, row: int, facts: Array, inputs: Array, neurons: Array, scores: Array
) -> int:
    me, own = scene.creatures[row], scene.bodies[row]
    for fact in range(FACT_COUNT):
        facts[fact] = -1  # for the searches that it does not make
    facts[KNOWN] = searches = 0
    for number in range(_INPUTS):
        searches |= search_for(_CODES[number]) if brain[_USES + number] else 0
    search(searches, scene, own, facts)
    felt = (  # spelt out in the order of _CODES, so that each call is compiled for its sense
        _felt(codes.FULLNESS, scene, me, facts),
        _felt(codes.FOOD_HERE, scene, me, facts),
        _felt(codes.BEST_FOOD_DISTANCE, scene, me, facts),
        _felt(codes.PREY_DISTANCE, scene, me, facts),
        _felt(codes.THREAT_DISTANCE, scene, me, facts),
        _felt(codes.MATE_DISTANCE, scene, me, facts),
        _felt(codes.KIN_COUNT, scene, me, facts),
        _felt(codes.READY, scene, me, facts),
        _felt(codes.REFUSED, scene, me, facts),
        _felt(codes.AGE, scene, me, facts),
        _felt(codes.COVER, scene, me, facts),
        _felt(codes.CHANCE, scene, me, facts),
    )
    for number in range(_INPUTS):
        inputs[number] = felt[number] if brain[_USES + number] else 0
    for action in range(_OUTPUTS):
        scores[action] = brain[_WEIGHTS + action]
    for neuron in range(min(int(brain[_HIDDEN]), MAX_HIDDEN)):
        at = np.uint64(_BLOCKS + neuron * _BLOCK)
        total = brain[at + np.uint64(_INPUTS)]
        for number in range(_INPUTS):
            total += brain[at + np.uint64(number)] * inputs[number]
        neurons[neuron] = level = total / (np.float32(1) + abs(total))
        for action in range(_OUTPUTS):
            scores[action] += brain[at + np.uint64(_INPUTS + 1 + action)] * level
    best = 0
    for action in range(1, _OUTPUTS if scene.is_domain else codes.JUMP):
        best = action if scores[action] > scores[best] else best
    return best


@kernel_in_place
def _play(
    scene: Scene, members: Array, pool: Array, slots: Array, out: Plays, activity: Array
) -> None:
    """An action that is not possible is a turn lost. The last member leaves its ``activity``."""
    (actions, played, facts), inputs, neurons, scores = out, activity[0], activity[1], activity[2]
    for number in range(len(members)):
        row, brain = members[number], pool[slots[number]]
        prefetch_turn(scene, coming(members, number))
        used = _BLOCKS + min(int(brain[_HIDDEN]), MAX_HIDDEN) * _BLOCK  # the next are likely alike
        prefetch(pool, coming(slots, number), used * pool.itemsize)
        played[number] = action = _think(brain, scene, row, facts, inputs, neurons, scores)
        search(search_to(action), scene, scene.bodies[row], facts)
        me = scene.creatures[row]
        propose(intent_to(action, scene, me, facts), scene, me, actions, number)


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
        hidden, largest = min(int(child[_HIDDEN]), MAX_HIDDEN), 0.0
        for neuron in range(min(hidden, int(second[_HIDDEN]))):
            start = _BLOCKS + neuron * _BLOCK
            for column in range(start, start + _BLOCK * below(stream, 2)):
                child[column] = second[column]
        for column in range(_WEIGHTS, _BLOCKS + hidden * _BLOCK if mutates else 0):
            if uniform(stream) * 100 < child[_RATE]:
                # Close to a normal law, without the logarithm that systems round differently.
                change = (
                    2 * (uniform(stream) + uniform(stream) + uniform(stream) - 1.5) * child[_SIZE]
                )
                before = child[column]
                child[column] = min(max(before + change, -_HEAVIEST), _HEAVIEST)
                if abs(child[column] - before) > largest:
                    largest = abs(child[column] - before)
                    changes[number, 0], changes[number, 1] = column - _WEIGHTS, before
                    changes[number, 2] = child[column]
    return changes


def _no_activity() -> Array:
    return np.zeros((3, max(_INPUTS, MAX_HIDDEN)), np.float32)


class BrainProgram(Program):
    row_type = "<f4"
    legend = Legend("brain")
    outcomes = _OUTPUTS

    def __init__(self, plugin: Plugin, brain: Brain) -> None:
        super().__init__(plugin)
        uses = (float(name in brain.senses) for name in BRAIN_SENSES)
        self._weight = plugin.texts_in("en").get("Variable.weight", "weight")
        self._usual = [float(brain.hidden), brain.mutation_rate, brain.mutation_size, *uses]

    def founders(self, config: list[Any] | None, count: int, stream: Array) -> Array:
        settings, rows = numbers_of(config, self._usual), np.zeros((count, _WIDTH), self.row_type)
        for number, (field, value) in enumerate(
            zip(self.fields(None)[:_USES], settings, strict=False), 1
        ):
            if not field.minimum <= value <= field.maximum or (value % 1 and not field.decimals):
                wanted = message(
                    "shape.number" if field.decimals else "shape.whole",
                    low=field.minimum,
                    high=field.maximum,
                )
                raise expected(wanted, value, f"config[{number}]")
        used = _OUTPUTS + int(settings[_HIDDEN]) * _BLOCK
        rows[:, :_WEIGHTS] = settings
        drawn = uniforms(stream, count * used).reshape(count, used)
        rows[:, _WEIGHTS : _WEIGHTS + used] = (2 * drawn - 1) * _FIRST_WEIGHTS
        return rows

    def adopt(self, legend: Legend, rows: bytes, count: int) -> Array:
        found: Array = np.nan_to_num(np.frombuffer(rows, self.row_type)).reshape(count, _WIDTH)
        found[:, _WEIGHTS:] = found[:, _WEIGHTS:].clip(-_HEAVIEST, _HEAVIEST)
        found[:, :_USES] = found[:, :_USES].clip([1, 0, 0], [MAX_HIDDEN, 100, 10])
        return found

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
        has, hidden = np.flatnonzero(brain[_USES:_WEIGHTS]), int(brain[_HIDDEN])
        blocks = brain[_BLOCKS:].reshape(MAX_HIDDEN, _BLOCK)[:hidden].copy()
        actions = BRAIN_ACTIONS[: _OUTPUTS if scene.is_domain else codes.JUMP]
        return Thought(
            {BRAIN_SENSES[number]: float(inputs[number]) for number in has.tolist()},
            neurons[:hidden],
            dict(zip(actions, scores.tolist(), strict=False)),
            blocks[:, has],
            blocks[:, _INPUTS + 1 :][:, : len(actions)],
        )

    def saying(self, played: int) -> Message:
        return message(f"doing.{BRAIN_ACTIONS[played] if 0 <= played < _OUTPUTS else 'rest'}")

    def fields(self, row: Array | None) -> list[FormField]:
        usual = self._usual
        values = usual if row is None else [round(value, 4) for value in row[:_WEIGHTS].tolist()]

        def slider(at: int, name: str, low: int, high: int, end: int) -> FormField:
            value, default = (n if at else round(n) for n in (values[at], usual[at]))
            key, unit = f"brain.{name}", message("unit.percent") if at == _RATE else ""
            return FormField(
                "slider", message(key), value, default, low, high, 2 * bool(at), unit,
                message(f"{key}.help"), slider_end=end,
            )  # fmt: skip

        return [
            slider(_HIDDEN, "hidden", 1, MAX_HIDDEN, MAX_HIDDEN),
            slider(_RATE, "mutation_rate", 0, 100, 20),
            slider(_SIZE, "mutation_size", 0, 10, 2),
            FormField("group", message("brain.senses")),
            *(
                FormField(
                    "check", message(f"brain.sense.{name}"), bool(values[at]), bool(usual[at])
                )
                for at, name in enumerate(BRAIN_SENSES, _USES)
            ),
        ]

    def shown(self, row: Array) -> list[Variable]:
        return []

"""A brain's turn: from its senses and its memory, through one layer of neurons, to an action.

It only adds, multiplies and divides, so every computer gets the same bits.
"""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.jit.switches import switch
from engine.neonoe.minds.data.actions import BEHAVIOUR_CODES, plan_behaviour, propose
from engine.neonoe.minds.data.brain_layout import (
    CHOICES,
    LAYOUT,
    NEURONS,
    REMEMBERED,
    SECOND_CHOICE,
    STEERS,
)
from engine.neonoe.minds.data.definitions import (
    BRAIN_BEHAVIOURS,
    BRAIN_SENSES,
    MAX_HIDDEN,
    MAX_MEMORY,
)
from engine.neonoe.minds.data.program import Plays
from engine.neonoe.minds.data.steering import PULLS, STEER, steer
from engine.neonoe.senses.scene import Scene
from engine.neonoe.senses.sensing import (
    SENSE_CODES,
    prefetch_turn,
    read_sense,
    search,
    situation_of,
)
from engine.port.behaviours import BEHAVIOURS, IMPOSSIBLE, Intent
from engine.port.senses import SENSES

# By input and by output, in the order of a brain's row.
_SENSES = tuple(SENSE_CODES[name] for name in BRAIN_SENSES)
_SENSE_SEARCHES = tuple(SENSES[name].search for name in BRAIN_SENSES)
_scale = switch([scale for name in BRAIN_SENSES if (scale := SENSES[name].scale)])
_BEHAVIOURS = tuple(BEHAVIOUR_CODES[name] for name in BRAIN_BEHAVIOURS)
_BEHAVIOUR_SEARCHES = tuple(BEHAVIOURS[name].search for name in BRAIN_BEHAVIOURS)
_NEED_DOMAINS = sum(BEHAVIOURS[n].only_in_domains << at for at, n in enumerate(BRAIN_BEHAVIOURS))

_SENSE_COUNT, _INPUTS, _OUTPUTS = len(BRAIN_SENSES), len(LAYOUT.inputs), len(LAYOUT.outputs)
_CHOICES, _STEER, _WRITTEN = len(CHOICES), CHOICES.index(STEER), len(CHOICES) + len(PULLS)
_USES, _WEIGHTS, _BLOCKS, _BLOCK = LAYOUT.uses, LAYOUT.weights, LAYOUT.blocks, LAYOUT.block
# For each output, the place in a row of the flag without which it does nothing. NEURONS is never 0.
NEEDED_FLAGS = (
    *(STEERS if name == STEER else NEURONS for name in CHOICES),
    *(_USES + BRAIN_SENSES.index(sense) if sense else STEERS for sense in PULLS.values()),
    *(_USES + _SENSE_COUNT + cell for cell in range(MAX_MEMORY)),
)


def no_activity() -> Array:
    """Returns room for the levels of one brain's inputs, of its neurons and of its outputs."""
    return np.zeros((3, max(_INPUTS, _OUTPUTS, MAX_HIDDEN)), np.float32)


@kernel_in_place
def has_output(brain: Array, output: int) -> bool:
    is_pull = _CHOICES <= output < _WRITTEN
    return bool(brain[NEEDED_FLAGS[output]] != 0 and (brain[STEERS] != 0 or not is_pull))


@kernel_in_place
def _squashed(total: np.float32) -> np.float32:
    return total / (np.float32(1) + abs(total))


@kernel_in_place
def _feel(brain: Array, scene: Scene, row: int, found: Record, inputs: Array) -> None:
    """Fills the inputs, each from -1 to 1; with 0 for one that this brain does not use."""
    searches = found.searches = 0
    for number in range(_SENSE_COUNT):
        if brain[_USES + number]:
            searches |= _SENSE_SEARCHES[number]
    search(searches, scene, row, found)
    now = situation_of(scene, row, found, 0)
    for number in range(_SENSE_COUNT):
        is_used = brain[_USES + number] != 0
        inputs[number] = _scale(number, read_sense(_SENSES[number], now), now) if is_used else 0
    for cell in range(MAX_MEMORY):
        inputs[_SENSE_COUNT + cell] = brain[REMEMBERED + cell]


@kernel_in_place
def _think(brain: Array, inputs: Array, neurons: Array, outputs: Array) -> int:
    """Fills the neurons and the outputs, and writes the memory. Returns how far it read."""
    for output in range(_OUTPUTS):
        outputs[output] = brain[_WEIGHTS + output]
    present, end = int(brain[NEURONS]), 0
    for neuron in range(MAX_HIDDEN):
        if present >> neuron & 1:
            at = np.uint64(_BLOCKS + neuron * _BLOCK)
            total = brain[at + np.uint64(_INPUTS)]
            for number in range(_INPUTS):
                total += brain[at + np.uint64(number)] * inputs[number]
            neurons[neuron] = level = _squashed(total)
            for output in range(_OUTPUTS):
                outputs[output] += brain[at + np.uint64(_INPUTS + 1 + output)] * level
            end = _BLOCKS + (neuron + 1) * _BLOCK
    for output in range(_CHOICES, _WRITTEN):
        pull = min(max(outputs[output], np.float32(-1)), np.float32(1))
        outputs[output] = pull if has_output(brain, output) else np.float32(0)
    for cell in range(MAX_MEMORY):
        is_used = brain[_USES + _SENSE_COUNT + cell] != 0
        written = _squashed(outputs[_WRITTEN + cell]) if is_used else np.float32(0)
        brain[REMEMBERED + cell] = outputs[_WRITTEN + cell] = written
    return end


@kernel_in_place
def _choose(
    brain: Array, scene: Scene, row: int, found: Record, outputs: Array
) -> tuple[int, Intent]:
    """Returns the choice with the highest score, and its intent. With a second choice, it passes
    over those that are not possible. Resting always is."""
    closed = (0 if scene.is_domain else _NEED_DOMAINS) | (0 if brain[STEERS] else 1 << _STEER)
    while True:
        best = -1
        for choice in range(_CHOICES):
            if not closed >> choice & 1 and (best < 0 or outputs[choice] > outputs[best]):
                best = choice
        if best != _STEER and _BEHAVIOUR_SEARCHES[best] & ~found.searches:
            search(_BEHAVIOUR_SEARCHES[best], scene, row, found)
        now = situation_of(scene, row, found, 0)
        if best == _STEER:
            intent = steer(outputs[_CHOICES:_WRITTEN], now)
        else:
            intent = plan_behaviour(_BEHAVIOURS[best], now)
        if intent[0] != IMPOSSIBLE or not brain[SECOND_CHOICE]:
            return best, intent
        closed |= 1 << best


@kernel_in_place
def play_brains(
    scene: Scene, members: Array, pool: Array, slots: Array, out: Plays, activity: Array
) -> None:
    """Plays each member's turn, which changes its memory. The last leaves its ``activity``."""
    actions, played, room = out
    inputs, neurons, outputs, found = activity[0], activity[1], activity[2], room[0]
    used = 0
    for number in range(len(members)):
        row, brain = members[number], pool[slots[number]]
        prefetch_turn(scene, coming(members, number))
        prefetch(pool, coming(slots, number), used * pool.itemsize)  # it is likely like the last
        _feel(brain, scene, row, found, inputs)
        used = _think(brain, inputs, neurons, outputs)
        played[number], intent = _choose(brain, scene, row, found, outputs)
        propose(intent, scene, row, actions, number)

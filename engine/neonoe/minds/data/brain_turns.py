"""A brain's turn: from its senses and its memory, through one layer of neurons, to an action.

It only adds, multiplies and divides, so every computer gets the same bits.
"""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.jit.switches import switch
from engine.neonoe.minds.data.actions import BEHAVIOUR_CODES, plan_behaviour, propose
from engine.neonoe.minds.data.brain_layout import (
    AVOIDS,
    CELLS,
    CHOICES,
    FOLLOWS,
    GIVES,
    LAYOUT,
    LAYS,
    NEARBY_SMELLS,
    NEURONS,
    REMEMBERED,
    SECOND_CHOICE,
    SMELLS,
    STEERS,
    USUAL_CHOICES,
    USUAL_INPUTS,
    USUAL_OUTPUTS,
)
from engine.neonoe.minds.data.brain_scents import lay_strongest, sniff
from engine.neonoe.minds.data.definitions import (
    MAX_HIDDEN,
    MAX_MEMORY,
    MAX_SCENTS,
    SOCIAL_SENSES,
    USUAL_SENSES,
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
from engine.port.situation import NOTHING

_INPUTS, _OUTPUTS = len(LAYOUT.inputs), len(LAYOUT.outputs)
_USUAL_INPUTS, _USUAL_OUTPUTS = len(USUAL_INPUTS), len(USUAL_OUTPUTS)
_USES, _WEIGHTS, _BLOCKS, _BLOCK = LAYOUT.uses, LAYOUT.weights, LAYOUT.blocks, LAYOUT.block
_RECALLED, _SMELT, _SMELT_NEARBY = (
    LAYOUT.inputs.index(names[0]) for names in (CELLS, SMELLS, NEARBY_SMELLS)
)
_STEER, _PULLS, _WRITTEN, _LAID = map(
    LAYOUT.outputs.index, (STEER, next(iter(PULLS)), CELLS[0], LAYS[0])
)

# By sense, the usual ones first.
_SENSE_NAMES = (*USUAL_SENSES, *SOCIAL_SENSES)
_SENSE_COUNT, _USUAL_SENSES = len(_SENSE_NAMES), len(USUAL_SENSES)
_SENSES = tuple(SENSE_CODES[name] for name in _SENSE_NAMES)
_SENSE_INPUTS = tuple(map(LAYOUT.inputs.index, _SENSE_NAMES))
_SENSE_SEARCHES = tuple(SENSES[name].search for name in _SENSE_NAMES)
_scale = switch([scale for name in _SENSE_NAMES if (scale := SENSES[name].scale)])

# By choice, the usual ones first. Steering is no behaviour, and searches as resting does.
_CHOICE_COUNT, _USUAL_CHOICES = len(CHOICES), len(USUAL_CHOICES)
_CHOICE_OUTPUTS = tuple(map(LAYOUT.outputs.index, CHOICES))
_PLAYS = {STEER: "rest"} | dict.fromkeys(FOLLOWS, "follow") | dict.fromkeys(AVOIDS, "avoid")
_CHOSEN = [BEHAVIOURS[_PLAYS.get(name, name)] for name in CHOICES]
_BEHAVIOURS = tuple(BEHAVIOUR_CODES[each.name] for each in _CHOSEN)
_BEHAVIOUR_SEARCHES = tuple(each.search for each in _CHOSEN)
_NEED_DOMAINS = sum(each.only_in_domains << at for at, each in enumerate(_CHOSEN))
_SCENT_OF = {name: at for names in (FOLLOWS, AVOIDS, LAYS) for at, name in enumerate(names)}
_CHOICE_SCENTS = tuple(_SCENT_OF.get(name, 0) for name in CHOICES)


def _needed_flag(output: str) -> int:
    """Returns the place in a row of the flag without which it does nothing. NEURONS is never 0."""
    needs = {cell: cell for cell in CELLS} | {name: SMELLS[at] for name, at in _SCENT_OF.items()}
    if needed_input := (needs | PULLS).get(output):
        return _USES + LAYOUT.inputs.index(needed_input)
    return STEERS if output in (STEER, *PULLS) else GIVES if output == "give" else NEURONS


NEEDED_FLAGS = tuple(map(_needed_flag, LAYOUT.outputs))


def no_activity() -> Array:
    """Returns room for the levels of one brain's inputs, of its neurons and of its outputs."""
    return np.zeros((3, max(_INPUTS, _OUTPUTS, MAX_HIDDEN)), np.float32)


@kernel_in_place
def has_output(brain: Array, output: int) -> bool:
    is_pull = _PULLS <= output < _WRITTEN
    return bool(brain[NEEDED_FLAGS[output]] != 0 and (brain[STEERS] != 0 or not is_pull))


@kernel_in_place
def is_social(brain: Array) -> bool:
    """Tells whether it has any social input or output."""
    flags = brain[GIVES] != 0
    for number in range(_USUAL_INPUTS, _INPUTS):
        flags |= brain[_USES + number] != 0
    return bool(flags)


@kernel_in_place
def _squashed(total: np.float32) -> np.float32:
    return total / (np.float32(1) + abs(total))


@kernel_in_place
def _feel(
    brain: Array, social: bool, scene: Scene, row: int, found: Record, fields: Array, inputs: Array
) -> None:
    """Fills the inputs, each from -1 to 1; with 0 for one that this brain does not use."""
    searches = found.searches = 0
    senses = _SENSE_COUNT if social else _USUAL_SENSES
    for sense in range(senses):
        if brain[_USES + _SENSE_INPUTS[sense]]:
            searches |= _SENSE_SEARCHES[sense]
    search(searches, scene, row, found)
    now = situation_of(scene, row, found, 0)
    for sense in range(senses):
        number = _SENSE_INPUTS[sense]
        is_used = brain[_USES + number] != 0
        inputs[number] = _scale(sense, read_sense(_SENSES[sense], now), now) if is_used else 0
    for cell in range(MAX_MEMORY):
        inputs[_RECALLED + cell] = brain[REMEMBERED + cell]
    for scent in range(MAX_SCENTS if social else 0):
        field = fields[scent] if brain[_USES + _SMELT + scent] else NOTHING
        inputs[_SMELT + scent], inputs[_SMELT_NEARBY + scent] = sniff(field, now, found)


@kernel_in_place
def _think(brain: Array, social: bool, inputs: Array, neurons: Array, outputs: Array) -> int:
    """Fills the neurons and the outputs, and writes the memory. Returns how far it read. The social
    parts have loops of their own, since one of a fixed length is much faster."""
    for output in range(_OUTPUTS):
        outputs[output] = brain[_WEIGHTS + output]
    present, end = int(brain[NEURONS]), 0
    for neuron in range(MAX_HIDDEN):
        if present >> neuron & 1:
            at = np.uint64(_BLOCKS + neuron * _BLOCK)
            total = brain[at + np.uint64(_INPUTS)]
            for number in range(_USUAL_INPUTS):
                total += brain[at + np.uint64(number)] * inputs[number]
            for number in range(_USUAL_INPUTS, _INPUTS if social else 0):
                total += brain[at + np.uint64(number)] * inputs[number]
            neurons[neuron] = level = _squashed(total)
            for output in range(_USUAL_OUTPUTS):
                outputs[output] += brain[at + np.uint64(_INPUTS + 1 + output)] * level
            for output in range(_USUAL_OUTPUTS, _OUTPUTS if social else 0):
                outputs[output] += brain[at + np.uint64(_INPUTS + 1 + output)] * level
            end = _BLOCKS + (neuron + 1) * _BLOCK
    for output in range(_PULLS, _WRITTEN):
        pull = min(max(outputs[output], np.float32(-1)), np.float32(1))
        outputs[output] = pull if has_output(brain, output) else np.float32(0)
    for cell in range(MAX_MEMORY):
        is_used = brain[_USES + _RECALLED + cell] != 0
        written = _squashed(outputs[_WRITTEN + cell]) if is_used else np.float32(0)
        brain[REMEMBERED + cell] = outputs[_WRITTEN + cell] = written
    for output in range(_LAID, _OUTPUTS if social else 0):
        urge = min(max(outputs[output], np.float32(0)), np.float32(1))
        outputs[output] = urge if has_output(brain, output) else np.float32(0)
    return end


@kernel_in_place
def _choose(
    brain: Array, social: bool, scene: Scene, row: int, found: Record, fields: Array, outputs: Array
) -> tuple[int, Intent]:
    """Returns the output with the highest score, and its intent. With a second choice, it passes
    over those that are not possible. Resting always is."""
    closed = (0 if scene.is_domain else _NEED_DOMAINS) | (0 if brain[STEERS] else 1 << _STEER)
    choices = _CHOICE_COUNT if social else _USUAL_CHOICES
    for choice in range(_USUAL_CHOICES, choices):
        closed |= (not has_output(brain, _CHOICE_OUTPUTS[choice])) << choice
    while True:
        best, best_score = -1, np.float32(0)
        for choice in range(choices):
            score = outputs[_CHOICE_OUTPUTS[choice]]
            if not closed >> choice & 1 and (best < 0 or score > best_score):
                best, best_score = choice, score
        if _BEHAVIOUR_SEARCHES[best] & ~found.searches:
            search(_BEHAVIOUR_SEARCHES[best], scene, row, found)
        now, found.field = situation_of(scene, row, found, 0), fields[_CHOICE_SCENTS[best]]
        if best == _STEER:
            intent = steer(outputs[_PULLS:_WRITTEN], now)
        else:
            intent = plan_behaviour(_BEHAVIOURS[best], now)
        if intent[0] != IMPOSSIBLE or not brain[SECOND_CHOICE]:
            return _CHOICE_OUTPUTS[best], intent
        closed |= 1 << best


@kernel_in_place
def play_brains(
    scene: Scene,
    fields: Array,
    members: Array,
    pool: Array,
    slots: Array,
    out: Plays,
    activity: Array,
) -> None:
    """Plays each member's turn, which changes its memory. The last leaves its ``activity``.
    ``fields`` are those that brains smell here."""
    actions, played, room = out
    inputs, neurons, outputs, found = activity[0], activity[1], activity[2], room[0]
    used = 0
    for number in range(len(members)):
        row, brain = members[number], pool[slots[number]]
        prefetch_turn(scene, coming(members, number))
        prefetch(pool, coming(slots, number), used * pool.itemsize)  # it is likely like the last
        social = is_social(brain)
        _feel(brain, social, scene, row, found, fields, inputs)
        used = _think(brain, social, inputs, neurons, outputs)
        played[number], intent = _choose(brain, social, scene, row, found, fields, outputs)
        propose(intent, scene, row, actions, number)
        if social:
            lay_strongest(outputs[_LAID:_OUTPUTS], fields, actions, number)

"""A child's brain: its parents' neurons, a few changed weights, and maybe a neuron more or less."""

import numpy as np

from engine.core.chance import about_normal, below, uniform
from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.minds.data.brain_layout import (
    HEAVIEST,
    IS_USUAL_WEIGHT,
    LAYOUT,
    NEURON_RATE,
    NEURONS,
    RATE,
    REMEMBERED,
    SIZE,
    USUAL_OUTPUTS,
)
from engine.neonoe.minds.data.brain_turns import has_output, is_social
from engine.neonoe.minds.data.definitions import MAX_HIDDEN, MAX_MEMORY
from engine.neonoe.records.brain_parts import GAINED, LOST, link_name, neuron_name
from engine.port.messages import VariableChange

FIRST_WEIGHTS = 1.0  # a founder's lie within this of 0
_FIRST_VOICE = 0.25  # and those from a new neuron within this, so that it upsets little

_INPUTS, _OUTPUTS = len(LAYOUT.inputs), len(LAYOUT.outputs)
_USES, _WEIGHTS, _BLOCKS, _BLOCK = LAYOUT.uses, LAYOUT.weights, LAYOUT.blocks, LAYOUT.block
_WIDTH, _USUAL_OUTPUTS = LAYOUT.width, len(USUAL_OUTPUTS)
# What can mutate: each weight, then the gain of each neuron, then its loss.
_SUBJECTS = (
    *LAYOUT.links(),
    *(link_name(fate, neuron_name(n)) for fate in (GAINED, LOST) for n in range(MAX_HIDDEN)),
)
_GAINS = _WIDTH - _WEIGHTS
_LOSSES = _GAINS + MAX_HIDDEN


@kernel_in_place
def _count(present: int) -> int:
    count = 0
    for neuron in range(MAX_HIDDEN):
        count += present >> neuron & 1
    return count


@kernel
def count_neurons(pool: Array, slots: Array) -> Array:
    counts = np.empty(len(slots), np.int64)
    for number in range(len(slots)):
        counts[number] = _count(int(pool[slots[number], NEURONS]))
    return counts


@kernel_in_place
def _cross(child: Array, first: Array, second: Array, stream: Array) -> None:
    """It has its first parent's neurons. Each that both have comes whole from either."""
    for column in range(_WIDTH):
        child[column] = first[column]
    for cell in range(MAX_MEMORY):
        child[REMEMBERED + cell] = 0
    shared = int(first[NEURONS]) & int(second[NEURONS])
    for neuron in range(MAX_HIDDEN):
        if shared >> neuron & 1 and below(stream, 2):
            for column in range(_BLOCKS + neuron * _BLOCK, _BLOCKS + (neuron + 1) * _BLOCK):
                child[column] = second[column]


@kernel_in_place
def _nudge(child: Array, column: int, largest: Array, stream: Array) -> None:
    change = about_normal(stream) * child[SIZE]
    before = child[column]
    child[column] = min(max(before + change, -HEAVIEST), HEAVIEST)
    if abs(child[column] - before) > abs(largest[2] - largest[1]):
        largest[0], largest[1], largest[2] = column - _WEIGHTS, before, child[column]


@kernel_in_place
def _mutate_weights(child: Array, largest: Array, stream: Array) -> None:
    """Only the links that it uses mutate."""
    chance, social = child[RATE] / 100, is_social(child)
    for output in range(_OUTPUTS if social else _USUAL_OUTPUTS):
        if uniform(stream) < chance and has_output(child, output):
            _nudge(child, _WEIGHTS + output, largest, stream)
    for neuron in range(MAX_HIDDEN):
        for place in range(_BLOCK if int(child[NEURONS]) >> neuron & 1 else 0):
            if not (social or IS_USUAL_WEIGHT[_BLOCKS + place]) or uniform(stream) >= chance:
                continue
            if place > _INPUTS:
                is_used = has_output(child, place - _INPUTS - 1)
            else:
                is_used = place == _INPUTS or child[_USES + place] != 0
            if is_used:
                _nudge(child, _BLOCKS + neuron * _BLOCK + place, largest, stream)


@kernel_in_place
def _gain_or_lose(child: Array, change: Array, stream: Array) -> None:
    """Both are as likely, so only selection gives the number of neurons a trend."""
    present = int(child[NEURONS])
    count, gains = _count(present), below(stream, 2)
    if count == (MAX_HIDDEN if gains else 1):
        return
    neuron, passed = 0, 0 if gains else below(stream, count)
    while (present >> neuron & 1) == gains or passed:  # to the first free place, or to the loser
        passed -= (present >> neuron & 1) != gains
        neuron += 1
    social = is_social(child)
    for place in range(_BLOCK):
        bound, weight = FIRST_WEIGHTS if place <= _INPUTS else _FIRST_VOICE, 0.0
        if gains and (social or IS_USUAL_WEIGHT[_BLOCKS + place]):
            weight = (2 * uniform(stream) - 1) * bound
        child[_BLOCKS + neuron * _BLOCK + place] = weight
    child[NEURONS] = present ^ 1 << neuron
    change[0] = (_GAINS if gains else _LOSSES) + neuron
    change[1], change[2] = count, count + 2 * gains - 1


@kernel
def _inherit(pool: Array, family: Array, mutates: bool, stream: Array) -> Array:
    changes = np.full((len(family), 3), -1.0)
    for number in range(len(family)):
        child = pool[family[number, 0]]
        _cross(child, pool[family[number, 1]], pool[family[number, 2]], stream)
        if mutates:
            _mutate_weights(child, changes[number], stream)
            if uniform(stream) * 100 < child[NEURON_RATE]:
                _gain_or_lose(child, changes[number], stream)
    return changes


def inherit_brains(
    pool: Array, family: Array, mutates: bool, stream: Array
) -> list[VariableChange | None]:
    """Fills the children's rows. Returns the neuron that each gained or lost, or else its largest
    change of a weight."""
    return [
        _recorded(int(subject), before, after) if subject >= 0 else None
        for subject, before, after in _inherit(pool, family, mutates, stream).tolist()
    ]


def _recorded(subject: int, before: float, after: float) -> VariableChange:
    decimals = 2 if subject < _GAINS else None
    return VariableChange(_SUBJECTS[subject], None, round(before, decimals), round(after, decimals))

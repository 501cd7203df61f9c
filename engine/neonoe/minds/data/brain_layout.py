"""Where a brain's row holds each of its numbers.

A row has a head, with the brain's settings and what it remembers; whether it uses each input; a
bias for each output; then a block for each neuron that it could have: its weight for each input,
its bias, and its weight on each output. A stored brain comes with the names of all these, so each
list can grow or change order.

The *social* inputs and outputs, for scents, sexes and gifts, come last. A brain that has none of
them spends no time and no random draw on them.
"""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.minds.data.definitions import (
    BRAIN_BEHAVIOURS,
    MAX_HIDDEN,
    MAX_MEMORY,
    MAX_SCENTS,
    SOCIAL_SENSES,
    USUAL_SENSES,
)
from engine.neonoe.minds.data.steering import PULLS, STEER
from engine.neonoe.records.brain_parts import BIAS, cell_name, link_name, neuron_name, scent_name

HEAVIEST = 8.0
CELLS = tuple(map(cell_name, range(MAX_MEMORY)))
SMELLS, NEARBY_SMELLS, FOLLOWS, AVOIDS, LAYS = (
    tuple(scent_name(part, place) for place in range(MAX_SCENTS))
    for part in ("smell", "smell_nearby", "follow", "avoid", "lay")
)
# The outputs among which the highest is played.
USUAL_CHOICES, SOCIAL_CHOICES = (*BRAIN_BEHAVIOURS, STEER), ("give", *FOLLOWS, *AVOIDS)
CHOICES = (*USUAL_CHOICES, *SOCIAL_CHOICES)
USUAL_INPUTS, USUAL_OUTPUTS = (*USUAL_SENSES, *CELLS), (*USUAL_CHOICES, *PULLS, *CELLS)
# "neurons" has a bit for each block in use, so that a neuron keeps its number when another is lost.
_SETTINGS = "neurons mutation_rate mutation_size neuron_rate steers second_choice gives".split()
NEURONS, RATE, SIZE, NEURON_RATE, STEERS, SECOND_CHOICE, GIVES = range(len(_SETTINGS))
REMEMBERED = len(_SETTINGS)


class BrainParts(NamedTuple):
    """Views of a row, or of a table of rows with one more axis in front."""

    head: Array
    uses: Array  # by input
    output_biases: Array  # by output
    hidden_weights: Array  # by neuron, then input
    hidden_biases: Array  # by neuron
    output_weights: Array  # by neuron, then output


class BrainLayout(NamedTuple):
    """The places of the numbers in the row of a brain that has this head, inputs and outputs."""

    head: tuple[str, ...]
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    @property
    def uses(self) -> int:
        """Where the inputs' flags begin."""
        return len(self.head)

    @property
    def weights(self) -> int:
        """Where the numbers that mutate begin."""
        return self.uses + len(self.inputs)

    @property
    def blocks(self) -> int:
        """Where the first neuron begins."""
        return self.weights + len(self.outputs)

    @property
    def block(self) -> int:
        """The length of one neuron."""
        return len(self.inputs) + 1 + len(self.outputs)

    @property
    def width(self) -> int:
        return self.blocks + MAX_HIDDEN * self.block

    def parts(self, rows: Array) -> BrainParts:
        neurons = rows[..., self.blocks :].reshape(*rows.shape[:-1], MAX_HIDDEN, self.block)
        inputs = len(self.inputs)
        return BrainParts(
            head=rows[..., : self.uses],
            uses=rows[..., self.uses : self.weights],
            output_biases=rows[..., self.weights : self.blocks],
            hidden_weights=neurons[..., :inputs],
            hidden_biases=neurons[..., inputs],
            output_weights=neurons[..., inputs + 1 :],
        )

    def links(self) -> list[str]:
        """Returns the name of each number from ``weights`` on."""
        ends = [(BIAS, output) for output in self.outputs]
        for neuron in map(neuron_name, range(MAX_HIDDEN)):
            ends += [(start, neuron) for start in (*self.inputs, BIAS)]
            ends += [(neuron, output) for output in self.outputs]
        return [link_name(*each) for each in ends]

    def converted(self, rows: Array, source: "BrainLayout", usual_head: Array) -> Array:
        """Returns rows of another layout in this one, with brains that decide as they did.

        They do not use an input that is new to them. A new choice gets the weights of resting,
        which is always possible, and a lower bias: so it cannot win until a mutation lifts it.
        """
        if source == self:
            return rows
        converted = np.zeros((len(rows), self.width), rows.dtype)
        old, new = source.parts(rows), self.parts(converted)
        new.head[:], new.hidden_biases[:] = usual_head, old.hidden_biases
        for number, was in _shared(self.head, source.head):
            new.head[:, number] = old.head[:, was]
        for number, was in _shared(self.inputs, source.inputs):
            new.uses[:, number] = old.uses[:, was]
            new.hidden_weights[..., number] = old.hidden_weights[..., was]
        for number, was in _shared(self.outputs, source.outputs):
            new.output_biases[:, number] = old.output_biases[:, was]
            new.output_weights[..., number] = old.output_weights[..., was]
        rest = self.outputs.index("rest")
        for number, name in enumerate(self.outputs):
            if name not in (*source.outputs, *PULLS, *CELLS, *LAYS):
                new.output_biases[:, number] = new.output_biases[:, rest] - 1
                new.output_weights[..., number] = new.output_weights[..., rest]
        return converted


def _shared(names: tuple[str, ...], others: tuple[str, ...]) -> list[tuple[int, int]]:
    """Returns both places of each name that is in both lists."""
    return [(at, others.index(name)) for at, name in enumerate(names) if name in others]


def neurons_of(row: Array) -> list[int]:
    """Returns the places of the neurons that a brain has."""
    return [place for place in range(MAX_HIDDEN) if int(row[NEURONS]) >> place & 1]


LAYOUT = BrainLayout(
    (*_SETTINGS, *CELLS),
    (*USUAL_INPUTS, *SOCIAL_SENSES, *SMELLS, *NEARBY_SMELLS),
    (*USUAL_OUTPUTS, *SOCIAL_CHOICES, *LAYS),
)


def _usual_places() -> Array:
    row = np.zeros(LAYOUT.width, bool)
    parts = LAYOUT.parts(row)
    parts.output_biases[: len(USUAL_OUTPUTS)] = parts.hidden_biases[:] = True
    parts.hidden_weights[:, : len(USUAL_INPUTS)] = True
    parts.output_weights[:, : len(USUAL_OUTPUTS)] = True
    return row


IS_USUAL_WEIGHT = _usual_places()  # by place in a row

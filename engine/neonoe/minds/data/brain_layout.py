"""Where a brain's row holds each of its numbers.

A row has the brain's settings, whether it uses each sense, a bias for each behaviour, then a block
for each neuron: its weight for each sense, its bias, and its weight on each behaviour. A stored
brain comes with the names of its senses and behaviours, so both lists can grow or change order.
"""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.minds.data.definitions import BRAIN_BEHAVIOURS, BRAIN_SENSES, MAX_HIDDEN

HIDDEN, RATE, SIZE, USES = range(4)  # the settings, then the first of the senses' flags


class BrainParts(NamedTuple):
    """Views of a row, or of a table of rows with one more axis in front."""

    settings: Array
    uses: Array  # by sense
    action_biases: Array  # by behaviour
    hidden_weights: Array  # by neuron, then sense
    hidden_biases: Array  # by neuron
    action_weights: Array  # by neuron, then behaviour


class BrainLayout(NamedTuple):
    """The places of the weights in the row of a brain that has these senses and behaviours."""

    senses: tuple[str, ...]
    behaviours: tuple[str, ...]

    @property
    def weights(self) -> int:
        """Where the numbers that mutate begin."""
        return USES + len(self.senses)

    @property
    def blocks(self) -> int:
        """Where the first neuron begins."""
        return self.weights + len(self.behaviours)

    @property
    def block(self) -> int:
        """The length of one neuron."""
        return len(self.senses) + 1 + len(self.behaviours)

    @property
    def width(self) -> int:
        return self.blocks + MAX_HIDDEN * self.block

    def parts(self, rows: Array) -> BrainParts:
        neurons = rows[..., self.blocks :].reshape(*rows.shape[:-1], MAX_HIDDEN, self.block)
        inputs = len(self.senses)
        return BrainParts(
            settings=rows[..., :USES],
            uses=rows[..., USES : self.weights],
            action_biases=rows[..., self.weights : self.blocks],
            hidden_weights=neurons[..., :inputs],
            hidden_biases=neurons[..., inputs],
            action_weights=neurons[..., inputs + 1 :],
        )

    def converted(self, rows: Array, source: "BrainLayout") -> Array:
        """Returns rows of another layout in this one. The brains do not use a sense that is new
        to them, and a new behaviour gets the lowest bias, until mutations raise it."""
        if source == self:
            return rows
        converted = np.zeros((len(rows), self.width), rows.dtype)
        old, new = source.parts(rows), self.parts(converted)
        new.settings[:], new.hidden_biases[:] = old.settings, old.hidden_biases
        new.action_biases[:] = -np.inf  # the program clips it to its bounds
        for number, name in enumerate(self.senses):
            if name in source.senses:
                was = source.senses.index(name)
                new.uses[:, number] = old.uses[:, was]
                new.hidden_weights[..., number] = old.hidden_weights[..., was]
        for number, name in enumerate(self.behaviours):
            if name in source.behaviours:
                was = source.behaviours.index(name)
                new.action_biases[:, number] = old.action_biases[:, was]
                new.action_weights[..., number] = old.action_weights[..., was]
        return converted


LAYOUT = BrainLayout(BRAIN_SENSES, BRAIN_BEHAVIOURS)

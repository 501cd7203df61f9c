"""What a brain's picture says: the names of its parts, what it chose, and its tooltips."""

import numpy as np

from engine.neonoe.minds.data.brains import Thought
from engine.neonoe.minds.data.steering import STEER
from engine.neonoe.records.brain_parts import input_label, neuron_name, output_label
from workbench.models.neonoe.drawing.scent_words import Scents, with_scents_named
from workbench.shell.ui.language import render, tr

SENSES, NEURONS, ACTIONS = range(3)
Node = tuple[int, int]  # its layer, and its rank there

_FOLDED_FROM = 14  # letters
_ARROWS = "↖↑↗←·→↙↓↘"  # by the signs of a step, row by row


def winner_of(thought: Thought) -> int:
    """Returns the rank of the action that it takes."""
    return list(thought.scores).index(thought.choice)


def passed_over(thought: Thought) -> list[str]:
    """Returns the actions that it prefers to the one that it takes, and that are not possible."""
    return [name for name, n in thought.scores.items() if n > thought.scores[thought.choice]]


def names_of(thought: Thought, scents: Scents = ()) -> list[list[str]]:
    """Returns the translated names of the senses, of the neurons and of the outputs."""
    return [
        [render(with_scents_named(input_label(name), scents)) for name in thought.senses],
        [render(input_label(neuron_name(place))) for place in thought.neurons],
        [render(with_scents_named(output_label(name), scents)) for name in thought.outputs],
    ]


def labels_of(thought: Thought, scents: Scents, folded: bool) -> list[list[str]]:
    """Returns the names as they are drawn: ``folded`` on two lines or not, with the way
    that it steers, and only the numbers of the cells of its memory."""
    fold = _folded if folded else str
    labels = [[fold(name) for name in layer] for layer in names_of(thought, scents)]
    if cells := len(thought.written):
        numbers = [str(cell + 1) for cell in range(cells)]
        labels[SENSES][-cells:] = labels[ACTIONS][-cells:] = numbers
    if thought.choice == STEER:
        dx, dy = np.sign(thought.step).tolist()
        labels[ACTIONS][winner_of(thought)] += " " + _ARROWS[3 * (dy + 1) + dx + 1]
    return labels


def describe(thought: Thought, node: Node, scents: Scents = ()) -> str:
    """Returns a node's tooltip: its level, then its heaviest links."""
    layer, rank = node
    names = names_of(thought, scents)
    levels = thought.senses.values(), thought.neurons.values(), thought.outputs.values()
    level = list(levels[layer])[rank]
    if layer == NEURONS:
        others = names[SENSES] + names[ACTIONS]
        weights = np.concatenate([thought.into[rank], thought.out_of[rank]])
    else:
        others = names[NEURONS]
        weights = (thought.into if layer == SENSES else thought.out_of)[:, rank]
    lines = [tr("chart.value", name=names[layer][rank], value=round(level, 2))]
    if layer == ACTIONS:
        lines += _explanation(thought, list(thought.outputs)[rank])
    lines += (
        tr("brain.link", name=others[other], weight=round(float(weights[other]), 2))
        for other in np.argsort(-abs(weights))[:4]
    )
    return "\n".join(lines)


def _explanation(thought: Thought, output: str) -> list[str]:
    if output in thought.pulls:
        return [tr("brain.pulls.help")]
    if output in thought.laid:
        return [tr("brain.laid.help")]
    if output in thought.written:
        return [tr("brain.written.help")]
    return [tr("brain.impossible")] if output in passed_over(thought) else []


def _folded(name: str) -> str:
    """At the space that is nearest to its middle."""
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    if len(name) < _FOLDED_FROM or not spaces:
        return name
    at = min(spaces, key=lambda space: abs(2 * space - len(name)))
    return f"{name[:at]}\n{name[at + 1 :]}"

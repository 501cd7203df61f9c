"""A turn that was played again, as the workbench reads it: its steps, and trees of values."""

from typing import NamedTuple

from engine.port.traces import LINE, RAISE, STEP, Trace, Values


class Tree(NamedTuple):
    """A value of an IA's, as a text with its named parts."""

    text: str
    parts: tuple[tuple[str, "Tree"], ...]
    left_out: int
    fingerprint: int  # equal for equal trees, which may be too wide to compare


def trees_of(values: Values) -> list[Tree]:
    """Returns a tree for each root. Raises IndexError if a node holds one that is not before it."""
    trees: list[Tree] = []
    for node in values.nodes:
        parts = tuple((name, trees[number]) for name, number in node.parts)
        inside = tuple((name, part.fingerprint) for name, part in parts)
        trees.append(Tree(node.text, parts, node.left_out, hash((node.text, inside))))
    return [trees[root] for root in values.roots]


class TracedStep(NamedTuple):
    """One thing that an IA's code did during a turn."""

    file: str
    function: str
    line: int
    kind: int  # a line about to run, a return, or an error
    depth: int
    previous: int  # the step before it in the same call, or -1
    caller: int  # the step that made the call, or -1


class Outline:
    """Every step of a turn. Moves give a step's number, and stop at either end."""

    def __init__(self, trace: Trace) -> None:
        """Raises ValueError, IndexError or struct.error on a trace that makes no sense."""
        self.cut = trace.cut
        self.steps = [
            TracedStep(*trace.functions[function], *rest)
            for function, *rest in STEP.iter_unpack(trace.steps)
        ]
        for number, step in enumerate(self.steps):
            if not (-1 <= step.previous < number and -1 <= step.caller < number):
                raise ValueError("steps out of order")

    def into(self, start: int, direction: int) -> int:
        """Returns the next step in that direction, however deep."""
        return max(0, min(start + direction, len(self.steps) - 1))

    def over(self, start: int, direction: int) -> int:
        """Returns the next step in that direction, passing over the calls that this one makes."""
        return self._no_deeper(self.steps[start].depth, start, direction)

    def out(self, start: int) -> int:
        """Returns the first step after this call has returned."""
        return self._no_deeper(self.steps[start].depth - 1, start, 1)

    def next_at(self, marks: dict[str, list[int]], start: int = -1) -> int | None:
        """Returns the next step on a marked line, if any. ``marks`` are lines by file."""
        for number in range(start + 1, len(self.steps)):
            step = self.steps[number]
            if step.kind == LINE and step.line in marks.get(step.file, ()):
                return number
        return None

    def failure(self) -> int:
        """Where the error that ended the turn was raised, or else 0."""
        number = len(self.steps)
        while number and self.steps[number - 1].kind == RAISE:
            number -= 1
        return number if number < len(self.steps) else 0

    def stack(self, number: int) -> list[int]:
        """The steps that led to it, the outermost first, then itself."""
        found = []
        while number >= 0:
            found.append(number)
            number = self.steps[number].caller
        return found[::-1]

    def _no_deeper(self, depth: int, start: int, direction: int) -> int:
        number = self.into(start, direction)
        while self.steps[number].depth > depth and 0 < number < len(self.steps) - 1:
            number += direction
        return number

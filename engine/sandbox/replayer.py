"""Playing a team's tick again, on a copy, in a process of its own. The run cannot tell."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.plugins.faults import Fault
from engine.core.plugins.library import Plugin
from engine.core.texts.message import message
from engine.port import messages
from engine.port.layout import SCENTED_ACTION
from engine.port.messages import Percepts
from engine.port.traces import Sketch
from engine.sandbox.explanation import Outline, Tree, trees_of
from engine.sandbox.viewer import Viewer

_MAX_PROCESSES = 8


class TeamCopy(NamedTuple):
    """All that decides what a team does in one tick."""

    plugin: Plugin
    seed: str  # importing an IA may draw numbers
    memory: bytes
    percepts: list[Percepts]
    left_out: list[Fault]  # what its memory could not hold


class Replayed(NamedTuple):
    """What one creature did when its turn was played again."""

    action: tuple[int, ...] | None  # a layout.SCENTED_ACTION row; None if it gets no turn
    outline: Outline
    variables: dict[int, Tree]  # by step
    sketch: Sketch
    printed: list[str]
    faults: list[Fault]


class Replayers:
    """A process for each team lately looked into. Methods raise InputError when one fails."""

    def __init__(self) -> None:
        self._viewers: dict[tuple[str, str], Viewer] = {}

    def replay(self, copy: TeamCopy, creature: int, wanted: list[int] | None = None) -> Replayed:
        """Plays a creature's turn again.

        With ``wanted``, its steps are followed, and the variables at those ones kept.
        """
        steps = sorted(set(wanted or ()))
        request = messages.Replay(copy.percepts, creature, wanted is not None, steps)
        reply = self._ask(copy, request)
        with _checked():
            return Replayed(
                SCENTED_ACTION.unpack(reply.actions) if reply.actions else None,
                Outline(reply.trace),
                dict(zip(steps, trees_of(reply.values), strict=False)),
                reply.sketch,
                [line.text for line in reply.printed],
                reply.faults,
            )

    def first_to_reach(self, copy: TeamCopy, marks: dict[str, list[int]]) -> int | None:
        """Returns the first creature whose turn reaches a marked line, if any does."""
        return self._ask(copy, messages.FindMark(copy.percepts, marks)).reached

    def memory(self, copy: TeamCopy, own: bytes) -> Tree:
        """Returns what one creature remembers, as a tree."""
        reply = self._ask(copy, messages.ShowMemory(own))
        with _checked():
            return trees_of(reply.values)[0]

    def interrupt(self) -> None:
        for viewer in list(self._viewers.values()):
            viewer.interrupt()

    def close(self) -> None:
        while self._viewers:
            self._viewers.popitem()[1].close()

    def _ask(self, copy: TeamCopy, request: messages.Request) -> messages.Reply:
        key = copy.plugin.reference, copy.seed
        viewer = self._viewers.pop(key, None) or Viewer(copy.plugin, copy.seed)
        if len(self._viewers) == _MAX_PROCESSES:
            self._viewers.pop(next(iter(self._viewers))).close()
        self._viewers[key] = viewer
        try:
            viewer.restore(copy.memory)
            return viewer.ask(request)
        except InputError:
            self._viewers.pop(key).close()  # another turn may well end
            raise


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except (ValueError, IndexError, struct.error):
        raise InputError(message("fault.bad_reply")) from None

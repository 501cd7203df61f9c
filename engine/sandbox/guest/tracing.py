"""Following the lines that an IA runs. Frames stay in here: the IA is given nothing new."""

import sys
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache
from types import CodeType, FrameType
from typing import Any

from engine.port import traces
from engine.port.traces import MAX_DEPTH, MAX_STEPS, STEP, Trace, Values
from engine.sandbox.guest.faults import plain_text
from engine.sandbox.guest.language.importer import Importer
from engine.sandbox.guest.values import Trees, named, shared_state

_ROOM_PER_STEP = 3000  # nodes
TraceFunction = Callable[[FrameType, str, Any], Any]


@dataclass(slots=True)
class _Call:
    function: int
    caller: int
    latest: int = -1  # step
    raising: bool = False


class Tracer:
    """It notes every step, and the variables at those that are wanted."""

    def __init__(
        self, importer: Importer, wanted: Container[int], beat: Callable[[], None]
    ) -> None:
        self._importer, self._wanted, self._beat = importer, wanted, beat
        self._functions: dict[tuple[str, str], int] = {}
        self._calls: list[_Call] = []
        self._steps: list[bytes] = []
        self._cut = False
        self._trees = Trees()
        self._roots: list[int] = []

    @property
    def trace(self) -> Trace:
        functions = [(plain_text(file), plain_text(name)) for file, name in self._functions]
        return Trace(functions, b"".join(self._steps), self._cut)

    @property
    def values(self) -> Values:
        return Values(self._trees.nodes, self._roots)

    def __call__(self, frame: FrameType, event: str, argument: Any) -> TraceFunction | None:
        code = frame.f_code
        if code.co_filename not in self._importer.sources:
            return None
        if len(self._calls) == MAX_DEPTH:
            self._give_up()
            return None
        key = code.co_filename, code.co_name
        function = self._functions.setdefault(key, len(self._functions))
        self._calls.append(_Call(function, self._calls[-1].latest if self._calls else -1))
        return self._follow

    def _follow(self, frame: FrameType, event: str, argument: Any) -> TraceFunction:
        call = self._calls[-1]
        if event == "line":
            call.raising = False
            self._note(frame, traces.LINE)
        elif event == "return":
            if not call.raising:
                self._note(frame, traces.RETURN, (traces.RETURNED, argument))
            self._calls.pop()
        elif argument[0] is not StopIteration and argument[0] is not GeneratorExit:  # loops end so
            call.raising = True
            self._note(frame, traces.RAISE, (traces.RAISED, argument[1]))
        return self._follow

    def _note(self, frame: FrameType, kind: int, *result: tuple[str, Any]) -> None:
        call, number = self._calls[-1], len(self._steps)
        if number == MAX_STEPS:
            self._give_up()
            return
        where = call.function, frame.f_lineno or frame.f_code.co_firstlineno
        self._steps.append(STEP.pack(*where, kind, len(self._calls), call.latest, call.caller))
        call.latest = number
        if number in self._wanted:
            self._beat()
            shared = shared_state(self._importer.modules.values())
            parts = [*result, *named(frame.f_locals), (traces.SHARED, shared)]
            self._roots.append(self._trees.add(parts, _ROOM_PER_STEP))

    def _give_up(self) -> None:
        """The turn goes on to its end, unobserved."""
        self._cut = True
        sys.settrace(None)


def mark_watcher(marks: Mapping[str, list[int]], reached: Callable[[], None]) -> TraceFunction:
    """Returns a trace function that calls ``reached`` on a marked line. It only follows the
    functions that hold one."""

    @cache
    def marked(file: str, code: CodeType) -> set[int | None]:
        return {line for _, _, line in code.co_lines() if line in marks[file]}

    def enter(frame: FrameType, event: str, argument: Any) -> TraceFunction | None:
        file = frame.f_code.co_filename
        return follow if file in marks and marked(file, frame.f_code) else None

    def follow(frame: FrameType, event: str, argument: Any) -> TraceFunction:
        if event == "line" and frame.f_lineno in marks[frame.f_code.co_filename]:
            sys.settrace(None)
            reached()
        return follow

    return enter

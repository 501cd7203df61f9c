"""Turning what an IA raised into data."""

import re
from collections.abc import Container
from contextlib import suppress
from difflib import get_close_matches
from traceback import walk_tb

from msgspec.structs import replace

from engine.core.plugins.faults import MAX_STACK, MAX_TEXT, Call, Fault
from engine.core.texts.message import Message, message
from engine.port.messages import MAX_NOTES
from engine.sandbox.guest.confinement import MEMORY_LIMIT
from engine.sandbox.guest.language.names import RefusedError
from engine.skeleton.services import meter, stage

OUT_OF_MEMORY = message("fault.memory", limit=MEMORY_LIMIT >> 20)
_DESCRIBING_BUDGET = 1000


def plain_text(text: str, length: int = MAX_TEXT) -> str:
    """A true str that can be encoded, from whatever subclass or surrogates an IA produced."""
    return str.encode(str.__getitem__(text, slice(length)), "utf-8", "replace").decode()


class Faults:
    """The faults of one request. Repeats at the same place are counted, not listed."""

    def __init__(self) -> None:
        self.files: Container[str] = ()
        self._found: dict[tuple[object, ...], tuple[Fault, int]] = {}

    def add(
        self,
        cause: Message,
        file: str = "",
        line: int | None = None,
        creature: int | None = None,
        stack: tuple[Call, ...] = (),
    ) -> None:
        key = cause.key, cause.values.get("error"), cause.values.get("attribute"), file, line
        if key in self._found or len(self._found) < MAX_NOTES:
            new = Fault(cause, file, line, creature, 1, stack, stage.player()[1])
            fault, count = self._found.get(key, (new, 0))
            self._found[key] = fault, count + 1

    def add_error(self, error: BaseException, budget: int, creature: int | None = None) -> None:
        stack = tuple(
            Call(frame.f_code.co_filename, line or 0, frame.f_code.co_name[:MAX_TEXT])
            for frame, line in walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self.files
        )[-MAX_STACK:]
        file, line = (stack[-1].file, stack[-1].line or None) if stack else ("", None)
        error.__traceback__ = None  # its frames may hold all the memory there is
        if type(error) is RefusedError:
            self.add(error._cause_, error._file_ or file, error._line_ or line, creature, stack)
        else:
            self.add(_cause(error, budget), file, line, creature, stack)

    def take(self) -> list[Fault]:
        found, self._found = self._found, {}
        return [replace(fault, count=count) for fault, count in found.values()]


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]", name[:80])}


def _likely_meant(asked: str, names: list[str]) -> list[str]:
    """The likeliest comes first. A word left out, as in getX for getPosX, is likelier than the
    other name that a few letters would give, such as getSex."""
    by_lower, words = {name.lower(): name for name in names}, _words(asked)
    fuller = [name for name in names if len(words) > 1 and words < _words(name)]
    if fuller and asked.lower() not in by_lower:
        return sorted(fuller, key=len)
    return [by_lower[name] for name in get_close_matches(asked.lower(), by_lower, 1, 0.8)]


def _cause(error: BaseException, budget: int) -> Message:
    if meter.left < 0:
        return message("fault.overrun", budget=budget)
    if type(error) is MemoryError:
        return OUT_OF_MEMORY
    reason, close, left = "", list[str](), meter.left
    meter.left = _DESCRIBING_BUDGET  # str() runs the IA's code
    with suppress(BaseException):
        reason = plain_text(str(error), 300)
        if type(error) is AttributeError and type(error.name) is str:
            names = [n for n in dir(type(error.obj))[:500] if not n.startswith("_")]
            close = _likely_meant(error.name[:80], names)
    meter.left = left
    values = {"error": plain_text(type(error).__name__, 80), "reason": reason}
    if close and close[0] not in reason:
        return message("fault.misspelt", **values, name=plain_text(close[0], 80))
    return message("fault.raised", **values)

"""Python warnings, since a broken IA only rests, and its world still gives plausible figures."""

import inspect
import warnings
from collections.abc import Iterable

from engine.core.catalog import english
from engine.core.faults import Fault, located
from engine.core.message import Message, message


class IAWarning(UserWarning):
    """An IA could not be loaded, raised an error or was stopped."""


def warn(text: Message, category: type[Warning]) -> None:
    """At the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("engine."):
        frame, level = frame.f_back, level + 1
    warnings.warn(english().render(text), category, stacklevel=level)


class Alerts:
    """Tells each cause once: one kind of error at one line, whatever its values."""

    def __init__(self) -> None:
        self._told: set[tuple[object, ...]] = set()

    def tell(self, faults: Iterable[tuple[str, Fault]]) -> None:
        """All those of one run, each with its IA."""
        faults = list(faults)
        explained = {ia for ia, fault in faults if not _is_halt(fault)}
        halted = {ia for ia, fault in faults if _is_halt(fault)}
        for ia, fault in faults:
            details = (str(fault.cause.values.get(name)) for name in ("error", "attribute"))
            cause = ia, fault.cause.key, *details, fault.file, fault.line
            if cause not in self._told and not (_is_halt(fault) and ia in explained):
                self._told.add(cause)
                key = "python.cannot_run" if ia in halted else "python.fault"
                warn(message(key, ia=ia, cause=located(fault)), IAWarning)


def _is_halt(fault: Fault) -> bool:
    """It only follows from the fault that says why."""
    return fault.cause.values.get("cause") == message("fault.cannot_run")

"""Warning a Python caller of an IA's errors, which only cost a turn and so could go unseen."""

import inspect
import warnings
from collections.abc import Iterable

from engine.core.plugins.faults import Fault, located
from engine.core.texts.catalog import english
from engine.core.texts.message import Message, message


class IAWarning(UserWarning):
    """An IA raised an error, or made a run of a sweep fail."""


def warn(text: Message, category: type[Warning]) -> None:
    """Issues a Python warning that points at the line of the user's program."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("engine."):
        frame, level = frame.f_back, level + 1
    warnings.warn(english().render(text), category, stacklevel=level)


class FaultWarner:
    """Warns of each cause once: one kind of error at one line, whatever its values."""

    def __init__(self) -> None:
        self._warned_of: set[tuple[object, ...]] = set()

    def warn_of(self, faults: Iterable[tuple[str, Fault]]) -> None:
        """Warns of those that are new among a run's faults, each given with its IA."""
        for ia, fault in faults:
            details = (str(fault.cause.values.get(name)) for name in ("error", "attribute"))
            cause = ia, fault.cause.key, *details, fault.file, fault.line
            if cause not in self._warned_of:
                self._warned_of.add(cause)
                warn(message("python.fault", ia=ia, cause=located(fault)), IAWarning)

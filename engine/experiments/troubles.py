"""What went wrong over many runs, in a few lines."""

from engine.core.message import Message, message
from engine.experiments.runner import Outcome


class Troubles:
    def __init__(self) -> None:
        self._failures: list[Message] = []
        self._faults: dict[str, Message] = {}  # the first of each IA

    def note(self, outcome: Outcome) -> None:
        self._failures += [outcome.failure] if outcome.failure else []
        self._faults = outcome.first_faults | self._faults

    def messages(self) -> list[Message]:
        count = len(self._failures)
        failed = [message("lab.failed", count=count, cause=first) for first in self._failures[:1]]
        return failed + [message("lab.fault", ia=ia, cause=c) for ia, c in self._faults.items()]

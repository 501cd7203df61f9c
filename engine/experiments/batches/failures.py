"""What went wrong over many runs, in a few lines."""

from engine.core.texts.message import Message, message
from engine.experiments.batches.runner import Outcome


class FailureSummary:
    """Gathers the failures, forfeits and faults of many runs, and keeps one example of each."""

    def __init__(self) -> None:
        self._failures: list[Message] = []
        self._faults: dict[str, Message] = {}  # the first of each IA
        self._forfeits: dict[str, list[Message]] = {}  # by entrant

    @property
    def any_failed(self) -> bool:
        return bool(self._failures)

    def note(self, outcome: Outcome) -> None:
        if outcome.failure:
            self._failures.append(outcome.failure)
        self._faults = outcome.first_faults | self._faults

    def note_forfeit(self, entrant: str, cause: Message) -> None:
        self._forfeits.setdefault(entrant, []).append(cause)

    def messages(self) -> list[Message]:
        count = len(self._failures)
        return [
            *(message("lab.failed", count=count, cause=first) for first in self._failures[:1]),
            *(
                message("lab.forfeits", count=len(causes), cause=causes[0])
                for causes in self._forfeits.values()
            ),
            *(message("lab.fault", ia=ia, cause=cause) for ia, cause in self._faults.items()),
        ]

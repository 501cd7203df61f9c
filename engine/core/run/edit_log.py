"""The edits made to a run, each with its tick, from which the run can be played again."""

from collections import deque
from collections.abc import Iterable, Sequence

from engine.core.run.timelines import Entry
from engine.core.simulation.protocol import Simulation


class EditLog:
    """The edits that a simulation has been through, and after a rewind those still ahead of it."""

    def __init__(self, applied: Iterable[Entry] = (), ahead: Iterable[Entry] = ()) -> None:
        self.applied = list(applied)
        self.ahead = deque(ahead)

    @classmethod
    def split(cls, entries: Sequence[Entry], applied: int) -> "EditLog":
        """Returns the log of a simulation that has been through so many of these entries."""
        return cls(entries[:applied], entries[applied:])

    def replay_due(self, simulation: Simulation) -> None:
        """Applies the edits ahead whose tick the simulation has reached."""
        while self.ahead:
            tick, command = self.ahead[0]
            if tick > simulation.tick:
                return
            simulation.apply(command)
            self.applied.append(self.ahead.popleft())

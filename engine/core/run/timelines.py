"""A whole run as data: its timeline, its sealed ticks, and the courses that it has left."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.core.run.checkpoints import SAVED_BYTES, SAVED_COUNT, Checkpoint, thinned
from engine.core.run.history import Series
from engine.core.simulation.protocol import Command
from engine.core.texts.message import Message, message

Entry = tuple[int, Command]  # of a run's log: an edit, after its tick
# Those ticks were played under other rules, with other computers, or by a learning program.
SealReason = Literal["edition", "hosted", "agent"]
MAX_REPLACED = 8  # futures that a run keeps


class Seal(NamedTuple):
    """The part of a run's past that no replay would find again.

    It ends at its last state, and only these states show it.
    """

    reason: SealReason
    states: tuple[Checkpoint, ...]

    @classmethod
    def of(cls, reason: SealReason, earlier: Iterable[Checkpoint], last: Checkpoint) -> "Seal":
        """Returns the seal that ends at ``last``, with as many earlier states as a save holds."""
        before = (state for state in earlier if state.tick < last.tick)
        return cls(reason, (*thinned(before, SAVED_COUNT, SAVED_BYTES), last))

    @property
    def tick(self) -> int:
        return self.states[-1].tick

    @property
    def ticks(self) -> list[int]:
        return [state.tick for state in self.states]

    @property
    def explanation(self) -> Message:
        return message("sealed.past", tick=self.tick, why=message(f"sealed.{self.reason}"))

    def until(self, tick: int) -> "Seal":
        """Returns the seal of a run that goes its own way from the state of that tick."""
        return self._replace(states=tuple(state for state in self.states if state.tick <= tick))


class Timeline(NamedTuple):
    """All that it takes to go to any tick of a run that can be reached."""

    log: tuple[Entry, ...]
    series: list[Series]  # by world
    end: Checkpoint
    checkpoints: tuple[Checkpoint, ...]
    seal: Seal | None


class ReplacedFuture(NamedTuple):
    """A run as it was before it took another course at that tick."""

    tick: int
    timeline: Timeline

    @property
    def length(self) -> int:
        return self.timeline.end.tick - self.tick


class ReplacedFutures(list[ReplacedFuture]):
    """The courses that a run has left, the newest last, which the user may still open."""

    def add(self, future: ReplacedFuture) -> None:
        """Keeps one more. If there is no room, the shortest goes."""
        if len(self) == MAX_REPLACED:
            del self[min(range(MAX_REPLACED), key=lambda n: self[n].length)]
        self.append(future)

    def discard(self, timeline: Timeline) -> None:
        self[:] = [each for each in self if each.timeline.end is not timeline.end]

"""A whole run as data, and the part of its past that cannot be replayed."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.core.run.checkpoints import SAVED_BYTES, SAVED_COUNT, Checkpoint, thinned
from engine.core.run.history import Series
from engine.core.simulation.protocol import Command
from engine.core.texts.message import Message, message

Entry = tuple[int, Command]  # of a run's log: an edit, after its tick
# Those ticks were played under other rules, with other computers, or by a learning program.
SealReason = Literal["edition", "hosted", "agent"]


class Seal(NamedTuple):
    """No replay would find the ticks before its last state again. Only these states show them."""

    reason: SealReason
    states: tuple[Checkpoint, ...]

    @classmethod
    def of(cls, reason: SealReason, earlier: Iterable[Checkpoint], last: Checkpoint) -> "Seal":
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
        """For a run that goes its own way from the state of that tick."""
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

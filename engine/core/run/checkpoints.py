"""Saved states of a run, from which any earlier tick is a short replay away."""

import zlib
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import NamedTuple

MAX_COUNT, MAX_BYTES = 200, 48 << 20
SAVED_COUNT, SAVED_BYTES = 16, 8 << 20  # of those that a save holds
MAX_STATE_BYTES = 1 << 30  # unpacked, since one may come from a file
_SHARE = 0.03  # of the run's time
_LEAST_SECONDS = 0.05  # of computing between two


class Checkpoint(NamedTuple):
    """A simulation's state at one tick, compressed."""

    tick: int
    logged: int  # the number of commands that it has been through
    packed: bytes

    @classmethod
    def of(cls, tick: int, logged: int, state: bytes, is_kept: bool = True) -> "Checkpoint":
        """Packs a state. One that is not kept is not worth compressing."""
        return cls(tick, logged, zlib.compress(state, 1 if is_kept else 0))

    @property
    def state(self) -> bytes:
        """The state, unpacked. Raises ValueError or zlib.error if it is damaged."""
        stream = zlib.decompressobj()
        state = stream.decompress(self.packed, MAX_STATE_BYTES)
        if not stream.eof:
            raise ValueError("not a whole state")
        return state


def thinned(checkpoints: Iterable[Checkpoint], count: int, size: int) -> list[Checkpoint]:
    """Returns at most so many checkpoints, of that size in all, as evenly spread as can be."""
    kept = list(checkpoints)
    while len(kept) > count or sum(len(c.packed) for c in kept) > size:
        ticks = [0, *(c.tick for c in kept)]
        del kept[min(range(len(kept) - 1), key=lambda n: ticks[n + 2] - ticks[n], default=0)]
    return kept


class Checkpoints:
    """A run's checkpoints, the oldest first.

    When they are taken depends on the clock. That is harmless: saving changes no run.
    """

    def __init__(self, taken: Iterable[Checkpoint] = ()) -> None:
        self.all = list(taken)
        self._owed = _LEAST_SECONDS  # of computing, before the next is due

    def note(self, seconds: float, tick: int, logged: int, save: Callable[[], bytes]) -> None:
        """Counts a tick that took so many seconds, and takes a checkpoint if one is due."""
        self._owed -= seconds
        if self._owed <= 0 and not (self.all and self.all[-1].tick >= tick):
            self.take(tick, logged, save)

    def take(self, tick: int, logged: int, save: Callable[[], bytes]) -> None:
        started = perf_counter()
        earlier = [each for each in self.all if each.tick < tick]
        new = Checkpoint.of(tick, logged, save())
        self.all = thinned([*earlier, new], MAX_COUNT, MAX_BYTES)
        self._owed = max(_LEAST_SECONDS, (perf_counter() - started) / _SHARE)

    def before(self, tick: int) -> Checkpoint | None:
        """Returns the latest at or before that tick, if there is one."""
        return next((c for c in reversed(self.all) if c.tick <= tick), None)

    def discard(self, checkpoint: Checkpoint | None) -> None:
        self.all = [each for each in self.all if each is not checkpoint]

    def drop_after(self, tick: int, logged: int) -> None:
        self.all = [c for c in self.all if c.tick <= tick and c.logged <= logged]

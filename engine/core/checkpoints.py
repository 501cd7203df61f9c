"""Saved states of a run, from which any earlier tick is a short replay away."""

import zlib
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

MAX_COUNT, MAX_BYTES = 200, 48 << 20
_SHARE = 0.03  # of the run's time
_LEAST_SECONDS = 0.5  # of computing between two


class Checkpoint(NamedTuple):
    tick: int
    logged: int  # the number of commands that it has been through
    packed: bytes

    @classmethod
    def of(cls, tick: int, logged: int, state: bytes) -> "Checkpoint":
        return cls(tick, logged, zlib.compress(state, 1))

    @property
    def state(self) -> bytes:
        return zlib.decompress(self.packed)


class Checkpoints:
    """When they are taken depends on the clock. That is harmless: saving changes no run."""

    def __init__(self) -> None:
        self.all: list[Checkpoint] = []
        self._owed = _LEAST_SECONDS

    def note(self, seconds: float, tick: int, logged: int, save: Callable[[], bytes]) -> None:
        """After a tick that took that long."""
        self._owed -= seconds
        if self._owed <= 0 and not (self.all and self.all[-1].tick >= tick):
            self.take(tick, logged, save)

    def take(self, tick: int, logged: int, save: Callable[[], bytes]) -> None:
        started = perf_counter()
        kept = self.all = [
            *(c for c in self.all if c.tick < tick),
            Checkpoint.of(tick, logged, save()),
        ]
        self._owed = max(_LEAST_SECONDS, (perf_counter() - started) / _SHARE)
        while len(kept) > MAX_COUNT or sum(len(c.packed) for c in kept) > MAX_BYTES:
            ticks = [0, *(c.tick for c in kept)]
            del kept[min(range(len(kept) - 1), key=lambda n: ticks[n + 2] - ticks[n], default=0)]

    def before(self, tick: int) -> Checkpoint | None:
        return next((c for c in reversed(self.all) if c.tick <= tick), None)

    def drop_after(self, tick: int, logged: int) -> None:
        self.all = [c for c in self.all if c.tick <= tick and c.logged <= logged]

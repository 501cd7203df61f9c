"""What the API needs from the process that hosts it. IAs cannot import this module."""

from collections.abc import Callable
from operator import index
from random import Random
from typing import Any

from engine.port.messages import WorldInfo

UNMETERED = 1 << 60  # more work than anything can do


class Meter:
    """The work that the running call may still do. Below zero, its next check stops it."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = 0


class BudgetExceeded(BaseException):
    """Every handler raises it anew, so catching it is of no use."""


def spend(units: int) -> bool:
    """Charges work to the running call. Raises BudgetExceeded once none is left."""
    meter.left -= units
    if meter.left < 0:
        raise BudgetExceeded
    return True


class SeededRandom(Random):
    """A generator that never takes its seed from the clock or the system, and that charges for
    drawing in bulk."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(chance.getrandbits(64) if a is None else a, version)

    def shuffle(self, x: Any) -> None:
        spend(len(x))
        super().shuffle(x)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        spend(max(0, index(k)) + (0 if counts is None else len(population)))
        return super().sample(population, k, counts=counts)

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        spend(max(0, index(k)) + (0 if weights is None else len(population)))
        return super().choices(population, weights, cum_weights=cum_weights, k=k)

    def randbytes(self, n: int) -> bytes:
        spend(max(0, index(n)))
        return super().randbytes(n)


class Stage:
    """Whose code is running, and who is looking."""

    def __init__(self) -> None:
        # The creature and the tick. Asked for only when needed, so that turns pay nothing for it.
        self.player: Callable[[], tuple[int | None, int | None]] = nobody
        self.draw_recorder: Callable[..., None] | None = None  # only ever on a copy of the run
        self.world: WorldInfo | None = None  # that of the creature


def nobody() -> tuple[None, None]:
    return None, None


stage = Stage()
meter = Meter()
chance = SeededRandom(0)
texts: dict[str, str] = {}
notices: list[str] = []
counts: dict[str, float] = {}  # since they were last taken

"""What the API needs from the process that hosts it. IAs cannot import this module."""

from random import Random
from typing import Any


class SeededRandom(Random):
    """A generator that never takes its seed from the clock or the system."""

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(chance.getrandbits(64) if a is None else a, version)


class Meter:
    """The work that the running call may still do. Below zero, its next check stops it."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = 0


meter = Meter()
chance = SeededRandom(0)
texts: dict[str, str] = {}
notices: list[str] = []

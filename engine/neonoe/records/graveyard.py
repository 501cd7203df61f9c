"""The recent dead, for the inspector and the map. It is bounded, and no rule reads it."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.tables.creatures import GRAVES

REMEMBERED = 10_000


class Graveyard:
    def __init__(self, rows: Array | None = None) -> None:
        self._parts = [GRAVES.blank(0) if rows is None else rows]
        self._count = len(self._parts[0])
        self.newest = GRAVES.blank(0)  # of the last tick

    @property
    def rows(self) -> Array:
        """Oldest first."""
        joined = np.concatenate([part.view(np.uint8) for part in self._parts])
        self._parts = [joined.view(GRAVES.dtype)[-REMEMBERED:]]
        self._count = len(self._parts[0])
        return self._parts[0]

    def add(self, dead: Array) -> None:
        self.newest = dead
        if len(dead):
            self._parts.append(dead)
            self._count += len(dead)
            if self._count > 2 * REMEMBERED:
                self._parts = [self.rows.copy()]

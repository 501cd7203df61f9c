"""The terrain that events have painted, kept apart from the terrain that the user drew."""

from collections.abc import Callable, Iterable, Sequence

import msgspec
import numpy as np
from msgspec.structs import replace

from engine.core.arrays.records import within
from engine.core.jit.kernels import Array


class Patch(msgspec.Struct, frozen=True):
    """Cells to which an event gives a terrain."""

    occurrence: str  # of the event; empty for one that never ends
    terrain: str
    packed: bytes  # int32: y × width + x

    @property
    def cells(self) -> Array:
        return np.frombuffer(self.packed, np.int32)

    def is_sound(self, cell_count: int, terrains: Sequence[str]) -> bool:
        is_known = self.terrain in terrains and len(self.packed) % 4 == 0
        return is_known and within(self.cells, 0, cell_count - 1)


class EventPaint(msgspec.Struct, frozen=True):
    """A world's terrain is the user's with these patches laid over it, the later on top."""

    beneath: bytes = b""  # the user's terrain on the whole map; empty if there is no patch
    patches: tuple[Patch, ...] = ()

    @classmethod
    def over(cls, own: Array, patches: Iterable[Patch]) -> "EventPaint":
        kept = tuple(patch for patch in patches if patch.packed)
        return cls(own.tobytes() if kept else b"", kept)

    def own(self, shown: Array) -> Array:
        """A copy of the user's terrain, given the one on show."""
        own = np.frombuffer(self.beneath, np.uint8).reshape(shown.shape) if self.patches else shown
        return own.copy()

    def laid_over(self, own: Array, terrains: Sequence[str]) -> Array:
        shown = own.copy()
        for patch in self.patches:
            shown.ravel()[patch.cells] = terrains.index(patch.terrain)
        return shown

    def split(
        self, cells: Array, concerns: Callable[[Patch], bool] = lambda _: True
    ) -> tuple[list[Patch], list[Patch]]:
        """The patches without these cells, and the pieces that were taken off."""
        chosen, left, taken = np.zeros(len(self.beneath), bool), [], []
        chosen[cells if self.patches else []] = True
        for patch in self.patches:
            goes = chosen[patch.cells] & concerns(patch)
            left.append(replace(patch, packed=patch.cells[~goes].tobytes()))
            if goes.any():
                taken.append(replace(patch, packed=patch.cells[goes].tobytes()))
        return left, taken

    def is_sound(self, cell_count: int, terrains: Sequence[str]) -> bool:
        return not self.patches or (
            len(self.beneath) == cell_count
            and within(np.frombuffer(self.beneath, np.uint8), 0, len(terrains) - 1)
            and all(patch.is_sound(cell_count, terrains) for patch in self.patches)
        )

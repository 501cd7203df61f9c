"""Which cells a gesture covers. A mask is an array of booleans, by row and column."""

from functools import lru_cache

import numpy as np

from engine.core.jit.kernels import Array

Cell = tuple[int, int]  # x, y
_AS_IS, _FLIPPED = slice(None), slice(None, None, -1)
_ACROSS, _DOWN, _OPPOSITE = (_AS_IS, _FLIPPED), (_FLIPPED, _AS_IS), (_FLIPPED, _FLIPPED)
MIRRORS = {
    "none": (),
    "left_right": (_ACROSS,),
    "top_bottom": (_DOWN,),
    "opposite": (_OPPOSITE,),
    "four": (_ACROSS, _DOWN, _OPPOSITE),
}


def reflections(mask: Array, mirror: str) -> list[Array]:
    """Returns views of the mask, such that what is drawn on each of them comes out mirrored."""
    return [mask, *(mask[flip] for flip in MIRRORS[mirror])]


@lru_cache(maxsize=4)
def _disc(size: int) -> Array:
    offsets = np.arange(size) - (size - 1) / 2
    disc: Array = np.hypot(offsets[:, None], offsets) <= size / 2 - 0.1
    return disc


def stamp(mask: Array, cell: Cell, size: int, allowed: Array | None = None) -> None:
    """Covers a disc, ``size`` cells wide.

    Given the mask ``allowed``, it covers only those cells.
    """
    left, top = (coordinate - (size - 1) // 2 for coordinate in cell)
    crop = np.s_[max(0, top) : max(0, top + size), max(0, left) : max(0, left + size)]
    height, width = mask[crop].shape
    disc = _disc(size)[max(0, -top) :, max(0, -left) :][:height, :width]
    mask[crop] |= disc if allowed is None else disc & allowed[crop]


def line(mask: Array, start: Cell, end: Cell, size: int, allowed: Array | None = None) -> None:
    """Stamps each cell from ``start`` to ``end``."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    for x, y in np.floor(np.linspace(start, end, steps) + 0.5).astype(int).tolist():
        stamp(mask, (x, y), size, allowed)


def rectangle(mask: Array, start: Cell, end: Cell) -> None:
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    mask[max(0, top) : max(0, bottom + 1), max(0, left) : max(0, right + 1)] = True


def flood(terrain: Array, cell: Cell) -> Array:
    """Returns the patch of one terrain around a cell.

    It walks whole runs of a row, not single cells.
    """
    (x, y), (height, width) = cell, terrain.shape
    stride = width + 1  # a spare column ends each row's last run
    alike = np.zeros((height, stride), np.int8)
    alike[:, :width] = terrain == terrain[y, x]
    edges = np.flatnonzero(np.diff(alike.ravel(), prepend=0))
    starts, ends = edges[::2], edges[1::2]
    touching = [
        (
            ends.searchsorted(starts + shift, "right").tolist(),
            starts.searchsorted(ends + shift).tolist(),
        )
        for shift in (-stride, stride)
    ]
    pending = [int(ends.searchsorted(y * stride + x, "right"))]
    reached = set(pending)
    while pending:
        run = pending.pop()
        for firsts, lasts in touching:
            new = set(range(firsts[run], lasts[run])) - reached
            pending += new
            reached |= new
    changes = np.zeros(alike.size, np.int8)
    changes[starts[list(reached)]], changes[ends[list(reached)]] = 1, -1
    return changes.cumsum(dtype=np.int8).reshape(height, stride)[:, :width].astype(bool)

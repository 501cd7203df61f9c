"""Creatures listed cell by cell.

Of two that are equally good on one cell, a helper takes the first. So their order there is drawn
anew each tick: in order of id, the eldest and the first manager's would always be hunted first.
"""

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.senses.ranking import lot
from engine.port.lots import TIES

LEFT_OUT = -1
_ROW = 0xFFFFFFFF  # the low half of a key; the high half is a lot


@kernel_in_place
def accumulate(counts: Array) -> int:
    """Turn counts into running totals. Returns the last."""
    total = np.int32(0)
    for cell in range(np.uint64(len(counts))):  # unsigned: no check for a negative index
        counts[cell] = total = np.int32(total + counts[cell])
    return int(total)


@kernel_in_place
def _sort(keys: Array, start: int, stop: int) -> None:
    """Shell's sort. Nearly all cells hold two or three, where numba's own is slower."""
    gap = 1
    while 9 * gap < stop - start:
        gap = 3 * gap + 1
    while gap:
        for last in range(start + gap, stop):
            key, at = keys[last], last
            while at - gap >= start and keys[at - gap] > key:
                keys[at] = keys[at - gap]
                at -= gap
            keys[at] = key
        gap //= 3


@kernel
def list_by_cell(
    creatures: Array, cells: Array, cell_count: int, tick: int, salt: int
) -> tuple[Array, Array]:
    """``cells`` has each creature's, or LEFT_OUT. Returns the rows of the others, cell after cell;
    and where those of each cell begin, then the end."""
    starts = np.zeros(cell_count + 2, np.int32)
    for cell in cells:
        starts[cell + 2] += cell != LEFT_OUT
    rows = np.empty(accumulate(starts), np.int64)
    for row in range(len(cells)):
        if cells[row] != LEFT_OUT:
            rows[starts[cells[row] + 1]] = row
            starts[cells[row] + 1] += 1
    start = 0
    while start < len(rows):
        stop = starts[cells[rows[start]] + 1]
        if stop - start > 1:
            for at in range(start, stop):
                rows[at] |= lot(salt, creatures[rows[at]].id, tick, TIES) >> 3 << 32
            _sort(rows, start, stop)
            for at in range(start, stop):
                rows[at] &= _ROW
        start = stop
    return rows, starts[:-1]

"""Points sorted by the cell that they are in, so that those near a place are a few runs."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, kernel

Patch = tuple[int, int, int, int]  # of cells: the first column, how many, the first row, how many


class Cells(NamedTuple):
    """How a plane is cut into cells."""

    columns: int
    rows: int
    width: float  # of one
    height: float
    wraps: bool


class Grid(NamedTuple):
    """Points sorted by their cell."""

    cells: Cells
    order: Array  # the points' indices, cell after cell
    starts: Array  # where each cell begins in that order
    x: Array  # in that order
    y: Array


@kernel
def cell_of(cells: Cells, x: float, y: float) -> int:
    column = max(0, min(int(x / cells.width), cells.columns - 1))
    return max(0, min(int(y / cells.height), cells.rows - 1)) * cells.columns + column


@kernel
def sort_into_grid(cells: Cells, points: Array) -> Grid:
    count = len(points)
    homes, starts = np.empty(count, np.int64), np.zeros(cells.columns * cells.rows + 2, np.int64)
    for index in range(count):
        homes[index] = cell_of(cells, points[index].x, points[index].y)
        starts[homes[index] + 2] += 1
    for cell in range(2, len(starts)):
        starts[cell] += starts[cell - 1]
    order, x, y = np.empty(count, np.int64), np.empty(count), np.empty(count)
    for index in range(count):
        place = starts[homes[index] + 1]
        starts[homes[index] + 1] += 1
        order[place], x[place], y[place] = index, points[index].x, points[index].y
    return Grid(cells, order, starts, x, y)


@kernel
def new_runs(cells: Cells) -> Array:
    """Returns an array that is large enough for ``runs_in`` to fill."""
    return np.empty((2 * cells.rows, 2), np.int64)


@kernel
def _covered(low: float, high: float, size: float, count: int, wraps: bool) -> tuple[int, int]:
    """The first cell along an axis, and how many."""
    first, last = int(np.floor(low / size)), int(np.floor(high / size))
    if not wraps:
        first, last = max(0, min(first, count - 1)), max(0, min(last, count - 1))
    elif last - first >= count:
        first, last = 0, count - 1
    return first + count * (first < 0) - count * (first >= count), last - first + 1


@kernel
def patch_around(cells: Cells, x: float, y: float, reach: float) -> Patch:
    """The cells that a square touches."""
    column, across = _covered(x - reach, x + reach, cells.width, cells.columns, cells.wraps)
    row, down = _covered(y - reach, y + reach, cells.height, cells.rows, cells.wraps)
    return column, across, row, down


@kernel
def runs_in(cells: Cells, starts: Array, patch: Patch, runs: Array) -> int:
    """Fill ``runs`` with the start and end, in the grid's order, of the points in a patch. Returns
    the number of runs."""
    column, across, row, down = patch
    beyond, count = max(0, column + across - cells.columns), 0
    for _ in range(down):
        first = row * cells.columns
        runs[count, 0] = starts[first + column]
        runs[count, 1] = starts[first + column + across - beyond]
        count += 1
        if beyond:
            runs[count, 0], runs[count, 1] = starts[first], starts[first + beyond]
            count += 1
        row = row + 1 if row + 1 < cells.rows else 0
    return count


@kernel
def runs_around(cells: Cells, starts: Array, x: float, y: float, reach: float, runs: Array) -> int:
    """Calls ``runs_in`` for the cells that a square around that point touches."""
    return runs_in(cells, starts, patch_around(cells, x, y, reach), runs)

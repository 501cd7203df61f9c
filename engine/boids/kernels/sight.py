"""Whom a boid sees.

Each pass is a loop of its own, with no branch that depends on a neighbour, so that the processor
takes several at once. Neighbours keep the grid's order: a sum in another would end in other bits.
"""

from typing import NamedTuple

import numpy as np

from engine.boids.kernels.records import Plane
from engine.core.jit.kernels import Array, Record, kernel
from engine.plane.kernels.grid import Grid, Patch, new_runs, runs_in

_BATCH = 8  # the longest loop is rounded up to so many, which spares it a slow end


class Nearby(NamedTuple):
    """Room for the boids of one patch, which serve all who look into that patch in a row."""

    runs: Array
    rows: Array
    x: Array
    y: Array
    # As the last boid that looked found them:
    dx: Array
    dy: Array
    squared: Array
    in_view: Array
    seen: Array  # indices into the arrays above
    close: Array  # those of ``seen`` that push it away


@kernel
def new_nearby(plane: Plane, count: int) -> Nearby:
    size = count + _BATCH
    return Nearby(
        new_runs(plane.cells),
        np.empty(size, np.uint64),
        np.zeros(size),
        np.zeros(size),
        np.empty(size),
        np.empty(size),
        np.empty(size),
        np.empty(size, np.int64),
        np.empty(size, np.uint64),
        np.empty(size, np.uint64),
    )


@kernel
def gather(grid: Grid, patch: Patch, near: Nearby) -> int:
    """List the boids of a patch side by side. Returns their number."""
    total = 0
    for run in range(runs_in(grid.cells, grid.starts, patch, near.runs)):
        for place in range(np.uint64(near.runs[run, 0]), np.uint64(near.runs[run, 1])):
            slot = np.uint64(total)
            near.rows[slot] = grid.order[place]
            near.x[slot], near.y[slot] = grid.x[place], grid.y[place]
            total += 1
    return total


@kernel
def look(
    plane: Plane, row: int, boid: Record, reach: float, cone: float, total: int, near: Nearby
) -> tuple[int, float]:
    """List those in view, among the ``total`` gathered. Returns their number, and the least
    squared distance met on the way."""
    x, y, vx, vy, own = boid.x, boid.y, boid.vx, boid.vy, np.uint64(row)
    width, height, edge = plane.width, plane.height, cone * (vx * vx + vy * vy)
    half_x, half_y = width / 2, height / 2
    # The compiler makes one loop for each case, and most boids take a short one.
    crosses = plane.cells.wraps and min(x, y, width - x, height - y) <= reach
    for index in range(np.uint64((total + _BATCH - 1) & -_BATCH)):
        dx, dy = near.x[index] - x, near.y[index] - y
        if crosses:
            dx += (width if dx < -half_x else 0.0) - (width if dx > half_x else 0.0)
            dy += (height if dy < -half_y else 0.0) - (height if dy > half_y else 0.0)
        squared = dx * dx + dy * dy if near.rows[index] != own else np.inf
        ahead = dx * vx + dy * vy
        near.dx[index], near.dy[index], near.squared[index] = dx, dy, squared
        near.in_view[index] = (squared < reach * reach) & (ahead * abs(ahead) >= edge * squared)
    count, least = 0, np.inf
    for index in range(np.uint64(total)):
        least, in_view = min(least, near.squared[index]), near.in_view[index]
        # Always written, and only kept by counting it: a branch here would cost far more.
        near.seen[np.uint64(count)] = index
        count += in_view
    return count, least

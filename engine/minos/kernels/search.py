"""Finding food."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel
from engine.minos.kernels.records import NO_TARGET
from engine.plane.kernels.grid import Cells, Grid, new_runs, runs_around, sort_into_grid


class Larder(NamedTuple):
    """The food, indexed by cell, with room for the results of a search."""

    food: Array
    grid: Grid
    runs: Array
    found: Array  # room for rows of food


@kernel
def open_larder(cells: Cells, food: Array) -> Larder:
    found = np.empty(2 * len(food), np.int64)
    return Larder(food, sort_into_grid(cells, food), new_runs(cells), found)


@kernel
def in_zone(land: Record, x: float, y: float) -> bool:
    return bool(max(abs(x - land.x), abs(y - land.y)) < land.half_width)


@kernel
def collect(
    larder: Larder, mino: Record, sight: float, x: float, y: float, reach: float, count: int
) -> int:
    """Add to ``found`` the food within sight, of the cells that a square around (x, y) touches."""
    grid, runs = larder.grid, larder.runs
    for run in range(runs_around(grid.cells, grid.starts, x, y, reach, runs)):
        for place in range(runs[run, 0], runs[run, 1]):
            dx, dy = grid.x[place] - mino.x, grid.y[place] - mino.y
            if dx * dx + dy * dy <= sight * sight and not larder.food[grid.order[place]].eaten:
                larder.found[count] = grid.order[place]
                count += 1
    return count


@kernel
def _sight(rules: Record, mino: Record) -> float:
    everywhere = rules.width + rules.height
    return float(min(mino.vision, everywhere) if rules.foraging_limited_by_vision else everywhere)


@kernel
def _look_close(rules: Record, land: Record, larder: Larder, mino: Record) -> tuple[int, int]:
    """List the food of its own cells, then that of the zone. Returns where each part ends."""
    sight = _sight(rules, mino)
    own = count = collect(larder, mino, sight, mino.x, mino.y, rules.body_radius, 0)
    if (
        land.half_width
        and max(abs(mino.x - land.x), abs(mino.y - land.y)) <= land.half_width + sight
    ):
        for row in larder.found[
            own : collect(larder, mino, sight, land.x, land.y, land.half_width, own)
        ]:
            if in_zone(land, larder.food[row].x, larder.food[row].y):
                larder.found[count] = row
                count += 1
    return own, count


@kernel
def _nearest(larder: Larder, mino: Record, start: int, end: int) -> int:
    least, nearest = np.inf, NO_TARGET
    for index in range(start, end):
        row = larder.found[index]
        dx, dy = larder.food[row].x - mino.x, larder.food[row].y - mino.y
        squared = dx * dx + dy * dy
        if squared < least:
            least, nearest = squared, row
    return nearest


@kernel
def choose_target(rules: Record, land: Record, larder: Larder, mino: Record) -> int:
    """Returns the row of the food that a Mino goes for, or NO_TARGET."""
    own, count = _look_close(rules, land, larder, mino)
    capacity = mino.resistance * rules.body_gauge
    if count > own and 100 * mino.gauge > rules.foraging_zone_above * capacity:
        return _nearest(larder, mino, own, count)
    # The rest of the map, in widening circles: the first that holds food holds the nearest.
    sight, reach = _sight(rules, mino), 0.0
    while not count and reach < sight and len(larder.food):
        reach = min(sight, max(2 * reach, rules.foraging_cell_size))
        count = collect(larder, mino, reach, mino.x, mino.y, reach, 0)
    return _nearest(larder, mino, 0, count)


@kernel
def considered(
    tables: tuple[Array, Array], cells: Cells, food: Array, minos: Array, row: int
) -> Array:
    """The rows of food among which that Mino would choose now."""
    rules, land, mino, larder = tables[0][0], tables[1][0], minos[row], open_larder(cells, food)
    _, count = _look_close(rules, land, larder, mino)
    if not count:
        sight = _sight(rules, mino)
        count = collect(larder, mino, sight, mino.x, mino.y, sight, 0)
    return larder.found[:count]

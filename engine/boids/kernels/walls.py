"""Turning away from walls, and never crossing one."""

import numpy as np

from engine.boids.kernels.records import Walls
from engine.core.jit.kernels import Array, Record, kernel
from engine.plane.kernels.grid import Cells, cell_of

SKIN = 1e-6  # a boid stays this far from a wall, so that rounding cannot put it on the other side


@kernel
def offset_from(segments: Array, row: int, x: float, y: float) -> tuple[float, float]:
    """Returns the vector from the segment's nearest point to this one."""
    x, y, ux, uy = x - segments[row, 0], y - segments[row, 1], segments[row, 2], segments[row, 3]
    along = min(max(x * ux + y * uy, 0.0), segments[row, 4])
    return x - along * ux, y - along * uy


@kernel
def index_walls(cells: Cells, segments: Array, reach: float) -> Walls:
    """Lists, for each cell, the segments that may be within reach of a boid in it."""
    radius = reach + (cells.width + cells.height) / 2
    starts, near = np.zeros(cells.columns * cells.rows + 1, np.int64), [0][:0]
    for cell in range(len(starts) - 1):
        x = (cell % cells.columns + 0.5) * cells.width
        y = (cell // cells.columns + 0.5) * cells.height
        for row in range(len(segments)):
            dx, dy = offset_from(segments, row, x, y)
            if dx * dx + dy * dy <= radius * radius:
                near.append(row)
        starts[cell + 1] = len(near)
    return Walls(cells, starts, np.array(near, np.int32), segments)


@kernel
def avoidance(walls: Walls, x: float, y: float, reach: float) -> tuple[float, float]:
    """Returns the push away from each wall within reach, which is stronger when closer."""
    if not len(walls.near):
        return 0.0, 0.0
    cell, segments = cell_of(walls.cells, x, y), walls.segments
    place, end = walls.starts[cell], walls.starts[cell + 1]
    fx = fy = 0.0
    while place < end:
        wall = segments[walls.near[place], 5]
        best, away_x, away_y = reach * reach, 0.0, 0.0
        while place < end and segments[walls.near[place], 5] == wall:
            dx, dy = offset_from(segments, walls.near[place], x, y)
            if dx * dx + dy * dy < best:
                best, away_x, away_y = dx * dx + dy * dy, dx, dy
            place += 1
        if 0 < best < reach * reach:
            strength = 1 / np.sqrt(best) - 1 / reach
            fx, fy = fx + away_x * strength, fy + away_y * strength
    return fx, fy


@kernel
def bounces(walls: Walls, boid: Record) -> bool:
    """Mirrors the boid's velocity on the first wall that it would meet. False if it meets none."""
    if not len(walls.near):
        return False
    cell, segments = cell_of(walls.cells, boid.x, boid.y), walls.segments
    soonest, normal_x, normal_y = np.inf, 0.0, 0.0
    for place in range(walls.starts[cell], walls.starts[cell + 1]):
        row = walls.near[place]
        x, y = boid.x - segments[row, 0], boid.y - segments[row, 1]
        ux, uy = segments[row, 2], segments[row, 3]
        side = y * ux - x * uy
        closing = (boid.vx * uy - boid.vy * ux) * np.sign(side)
        if closing > 0 and abs(side) - closing < SKIN:
            when = min(1.0, abs(side) / closing)
            along = (x + when * boid.vx) * ux + (y + when * boid.vy) * uy
            if when < soonest and -2 * SKIN <= along <= segments[row, 4] + 2 * SKIN:
                soonest, normal_x, normal_y = when, -uy, ux
    if soonest > 1:
        return False
    into = boid.vx * normal_x + boid.vy * normal_y
    boid.vx, boid.vy = boid.vx - 2 * into * normal_x, boid.vy - 2 * into * normal_y
    return True

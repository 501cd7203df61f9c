"""Turning a Boids scenario into the arrays that its kernels take."""

from functools import lru_cache
from math import cos, hypot, radians, sqrt

import numpy as np

from engine.boids.kernels.records import SPECIES, Plane, Walls
from engine.boids.kernels.walls import index_walls
from engine.boids.scenario import Scenario, Wall
from engine.core.jit.kernels import Array
from engine.plane.kernels.grid import Cells

_MOST_WALL_CELLS = 32  # a side


def _cells(width: float, height: float, wraps: bool, size: float) -> Cells:
    columns, rows = (max(1, int(side / size)) for side in (width, height))
    return Cells(columns, rows, width / columns, height / rows, wraps)


def plane_of(settings: Scenario) -> Plane:
    """Returns the plane, with grid cells that suit the boids' density and sight."""
    width, height = settings.width, settings.height
    spacing = sqrt(width * height / max(1, sum(flock.size for flock in settings.species)))
    size = max(spacing, min(flock.sight for flock in settings.species) / 2)
    return Plane(
        width, height, settings.attack_ratio, _cells(width, height, settings.edges == "wrap", size)
    )


def species_of(settings: Scenario) -> Array:
    """Returns a row of SPECIES for each flock."""
    rows = []
    for flock in settings.species:
        edge = cos(radians(flock.view_angle / 2)) if flock.view_angle < 360 else -2
        body = flock.mass, flock.max_speed, flock.max_force, edge * abs(edge), flock.sight
        rows.append((*body, [f.reach for f in flock.forces], [f.weight for f in flock.forces]))
    return np.array(rows, SPECIES)


def walls_of(settings: Scenario) -> Walls:
    """Returns the walls indexed by cell, with the plane's edges unless it wraps."""
    reach = max(max(flock.avoidance.reach, flock.max_speed) for flock in settings.species)
    return _indexed(
        tuple(settings.walls), settings.width, settings.height, settings.edges == "wrap", reach
    )


@lru_cache(maxsize=4)
def _indexed(
    walls: tuple[Wall, ...], width: float, height: float, wraps: bool, reach: float
) -> Walls:
    shifts = [(x * width, y * height) for x in (0, -1, 1) for y in (0, -1, 1)]
    if not wraps:
        shifts = shifts[:1]
        walls += (
            (0, 0, width, 0),
            (0, height, width, height),
            (0, 0, 0, height),
            (width, 0, width, height),
        )
    segments = [
        (x + right, y + down, (to_x - x) / length, (to_y - y) / length, length, number)
        for number, (x, y, to_x, to_y) in enumerate(walls)
        if (length := hypot(to_x - x, to_y - y))
        for right, down in shifts
    ]
    cells = _cells(width, height, False, max(reach, max(width, height) / _MOST_WALL_CELLS))
    return index_walls(cells, np.array(segments, float).reshape(-1, 6), reach)

"""Moving the boids, and counting them."""

import numpy as np

from engine.boids.kernels.records import Plane, Walls
from engine.boids.kernels.steering import cut, steer
from engine.boids.kernels.walls import SKIN, bounces
from engine.core.jit.kernels import Array, kernel
from engine.plane.kernels.grid import sort_into_grid

CENSUS = ("population", "alignment", "nearest", "attacking")


@kernel
def _inside(value: float, size: float, wraps: bool) -> float:
    if not wraps:
        return min(max(value, SKIN), size - SKIN)
    return value if 0 <= value < size else value % size % size  # -1e-20 % size is size


@kernel
def confine(plane: Plane, boids: Array) -> None:
    """Brings back onto the plane each boid that has passed an edge."""
    for boid in boids:
        boid.x = _inside(boid.x, plane.width, plane.cells.wraps)
        boid.y = _inside(boid.y, plane.height, plane.cells.wraps)


@kernel
def fly(plane: Plane, walls: Walls, species: Array, boids: Array) -> None:
    """Moves each boid by one tick, with the acceleration that ``steer`` gave it."""
    for boid in boids:
        limit = species[boid.species].max_speed
        boid.vx, boid.vy = cut(boid.vx + boid.ax, boid.vy + boid.ay, limit)
        if not bounces(walls, boid):
            boid.x, boid.y = boid.x + boid.vx, boid.y + boid.vy
    confine(plane, boids)


@kernel
def fly_and_steer(plane: Plane, walls: Walls, species: Array, boids: Array) -> None:
    """A whole tick in one call: for a small flock, each call from Python counts."""
    fly(plane, walls, species, boids)
    steer(plane, walls, species, boids, sort_into_grid(plane.cells, boids), 0, len(boids))


@kernel
def take_census(boids: Array, species: int) -> Array:
    """Returns each measure of CENSUS in turn, by species.

    Alignment is the length of the mean heading.
    """
    counts, nearest, attacking, east, south = np.zeros((5, species))
    for boid in boids:
        own, speed = boid.species, np.sqrt(boid.vx * boid.vx + boid.vy * boid.vy)
        counts[own] += 1
        nearest[own] += boid.nearest if len(boids) > 1 else np.nan
        attacking[own] += boid.attacking
        if speed > 0:
            east[own] += boid.vx / speed
            south[own] += boid.vy / speed
    return np.concatenate((counts, np.hypot(east, south) / counts, nearest / counts, attacking))

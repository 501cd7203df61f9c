"""The tables of a Boids world. Saves hold BOID, so its columns are a format."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.plane.kernels.grid import Cells

SEPARATION, COHESION, ALIGNMENT, REPULSION, AVOIDANCE = range(5)

# The last four derive from the others: the acceleration is the one that the next move will take.
BOID = np.dtype(
    [("id", "<i8"), ("species", "<i8")]
    + [(name, "<f8") for name in ("x", "y", "vx", "vy", "ax", "ay", "nearest")]
    + [("attacking", "<i8")]
)
SPECIES = np.dtype(
    [(name, "f8") for name in ("mass", "max_speed", "max_force", "cone", "sight")]
    + [("reach", "f8", 5), ("weight", "f8", 5)]
)


class Plane(NamedTuple):
    width: float
    height: float
    attack_ratio: float
    cells: Cells


class Walls(NamedTuple):
    """The walls near each cell of a coarse grid, with their images across a wrapping edge."""

    cells: Cells
    starts: Array  # where each cell begins in ``near``
    near: Array  # rows of ``segments``; the images of one wall follow each other
    segments: Array  # x, y, the unit vector along it, its length, and the wall's number

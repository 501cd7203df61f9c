"""The tables of a Boids world."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays.tables import Column, Table, columns
from engine.core.jit.kernels import Array
from engine.plane.kernels.grid import Cells

SEPARATION, COHESION, ALIGNMENT, REPULSION, AVOIDANCE = range(5)

# The last four derive from the others: the acceleration is the one that the next move will take.
BOID = Table(
    *columns("id species"), *columns("x y vx vy ax ay nearest", "<f8"), Column("attacking")
)
SPECIES = np.dtype(
    [(name, "f8") for name in ("mass", "max_speed", "max_force", "cone", "sight")]
    + [("reach", "f8", 5), ("weight", "f8", 5)]
)


class Plane(NamedTuple):
    """The size and the grid of a world, as kernels read them."""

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

"""The tables of a Minos world. Saves hold them, so their columns are a format."""

from typing import Any

import numpy as np


def _table(wholes: str, reals: str) -> np.dtype[Any]:
    return np.dtype([(n, "<i8") for n in wholes.split()] + [(n, "<f8") for n in reals.split()])


NO_TARGET, LOST_TARGET = -1, -2  # a target is otherwise a row of the food table
ALIVE, STARVED, OLD_AGE = range(3)
FATES = ("alive", "starvation", "old_age")

MINO = _table(
    "id parent generation born age meals children target sprinting fate",
    "x y goal_x goal_y gauge distance resistance speed vision satiety",
)
FOOD = _table("rich eaten", "x y")
# One row. The zone is a square around (x, y); ``owed`` is the fraction of a food still to come.
LAND = _table("zone_until births starved aged", "x y half_width owed")

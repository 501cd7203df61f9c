"""The tables of a Minos world."""

from engine.core.arrays.tables import Table, columns


def _table(wholes: str, reals: str) -> Table:
    return Table(*columns(wholes), *columns(reals, "<f8"))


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

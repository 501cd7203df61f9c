"""The ways in which an IA can name a place on the map."""

from operator import index
from typing import Any

from engine.port.layout import X, Y
from engine.skeleton.bestiole import Bestiole
from engine.skeleton.ground import Ground

Place = Bestiole | Ground | tuple[int, int] | int


def position_of(target: Any, y: int | None) -> tuple[int, int]:
    """Returns the map coordinates of a creature, of a ground, of a pair, or of x and y."""
    if type(target) is Ground:
        return target._x_, target._y_
    if isinstance(target, Bestiole):
        return target._row_[X], target._row_[Y]
    try:
        x, y = target if y is None else (target, y)
        return index(x), index(y)
    except (TypeError, ValueError):
        raise TypeError(
            f"expected a creature, a ground or map coordinates, not {target!r}"
        ) from None

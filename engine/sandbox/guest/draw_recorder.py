"""Keeping what ``self.draw`` is given. It runs none of the IA's code, and raises nothing."""

from collections import deque
from itertools import islice
from typing import Any, Literal

from engine.port.layout import X, Y
from engine.port.traces import MAX_COORDINATE, MAX_LABEL, MAX_POINTS, MAX_SHAPES, Shape, Sketch
from engine.sandbox.guest.faults import plain_text
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet
from engine.skeleton import Bestiole, BestioleList, Ground

_MAX_POINTS_IN_ALL = 5000
Point = tuple[float, float]


class DrawRecorder:
    def __init__(self) -> None:
        self._shapes: list[Shape] = []
        self._left_out = 0
        self._room = _MAX_POINTS_IN_ALL

    @property
    def sketch(self) -> Sketch:
        return Sketch(self._shapes, self._left_out)

    def __call__(
        self, kind: Literal["line", "cell", "text"], given: tuple[Any, ...], colour: object
    ) -> None:
        if len(self._shapes) == MAX_SHAPES or self._room <= 0:
            self._left_out += 1
            return
        try:
            self._add(kind, list(given[: 2 * MAX_POINTS + 3]), colour)
        except Exception:
            self._left_out += 1
            self._room -= 1  # mistakes in a loop must not be slow either

    def _add(self, kind: Literal["line", "cell", "text"], given: list[Any], colour: object) -> None:
        text: object = ""
        if kind == "text":
            length = 2 if _is_number(given[0]) else 1
            given, (text, *rest) = given[:length], given[length:]
            colour = rest[0] if rest else colour
        elif type(given[-1]) is str:
            colour = given.pop()
        if not (given and (type(text) in (str, bool) or _is_number(text))):
            raise TypeError
        points = _points(given)
        self._room -= len(points)
        self._left_out += len(points) > MAX_POINTS
        if points:
            named = plain_text(colour, MAX_LABEL) if type(colour) is str else ""
            label = plain_text(f"{text:g}" if type(text) is float else str(text), MAX_LABEL)
            self._shapes.append(Shape(kind, points[:MAX_POINTS], named, label))


def _is_number(value: object) -> bool:
    return type(value) is int or type(value) is float


def _points(given: list[Any]) -> list[Point]:
    if len(given) == 1 and (items := _items(given[0])) is not None:
        given = items
    points, rest = [], iter(given)
    for place in rest:
        points.append(_point((place, next(rest)) if _is_number(place) else place))
    return points


def _items(value: Any) -> list[Any] | None:
    if type(value) is BestioleList:
        value = value._bestioles_
    elif type(value) in (OrderedSet, OrderedFrozenSet):
        value = value._items_
    bases: tuple[Any, ...] = (list, tuple, deque, dict)
    for base in bases:
        if issubclass(type(value), base):
            return list(islice(base.__iter__(value), 2 * MAX_POINTS + 2))
    return None


def _point(place: Any) -> Point:
    if type(place) is Ground:
        place = place._x_, place._y_
    elif issubclass(type(place), Bestiole) and type(place._row_) is tuple:
        place = place._row_[X], place._row_[Y]
    x, y = _items(place) or []
    if not all(_is_number(number) and abs(number) <= MAX_COORDINATE for number in (x, y)):
        raise ValueError
    return float(x), float(y)

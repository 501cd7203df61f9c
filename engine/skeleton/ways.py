"""Where a creature can go among barriers, as far as it can see."""

from collections.abc import Callable
from operator import index
from typing import Any

from engine.port.layout import ID, MOVEMENT, POWER, VISION, X, Y
from engine.port.lines import is_clear
from engine.port.lots import WAY_ROUND, lot
from engine.skeleton.bestiole import Bestiole
from engine.skeleton.ground import Ground
from engine.skeleton.scene import Scene
from engine.skeleton.services import meter

Place = Bestiole | Ground | tuple[int, int] | int
Step = tuple[int, int]


def position_of(target: Any, y: int | None) -> tuple[int, int]:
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


class Ways:
    def __init__(self, scene: Scene, own: tuple[int, ...], hints_at: int) -> None:
        self.own, self._info, self._terrain = own, scene.rules._info_, scene.terrain
        self._rows, self._columns = scene.window(own, hints_at)
        self._vision, self._salt = own[VISION], scene.salt

    def __getitem__(self, place: int) -> int:
        """Whether a cell of the view blocks."""
        y, x = divmod(place, len(self._rows))
        return self._info.terrains[self._terrain[self._rows[y] + self._columns[x]]].blocks

    def can_reach(self, dx: int, dy: int) -> bool:
        """Where there are barriers, one may stand anywhere out of sight."""
        info, vision = self._info, self._vision
        if not (0 <= self.own[X] + dx < info.width and 0 <= self.own[Y] + dy < info.height):
            return False
        if not info.has_barriers:
            return True
        if max(abs(dx), abs(dy)) > vision:
            return False
        meter.left -= abs(dx) + abs(dy)
        return is_clear(self, len(self._rows), vision, vision, dx, dy)

    def step(self, wanted: Step, remoteness: Callable[[int, int], int]) -> Step:
        """The wanted one if it will be accepted. Or else the least remote that will, even if it is
        no better than staying: that slides along a shore."""
        if wanted == (0, 0) or self._is_accepted(*wanted):
            return wanted
        reach = self.own[MOVEMENT]
        reach = min(reach, self._vision) if self._info.has_barriers else reach
        # A creature keeps to one side for life, or it would dither along a shore.
        side = 1 if lot(self._salt, self.own[ID], 0, WAY_ROUND) & 1 else -1
        span = range(-reach, reach + 1)
        meter.left -= len(span) ** 2
        ranked = sorted(
            (
                remoteness(dx, dy),
                abs(dx) + abs(dy),
                side * (dx * wanted[1] - dy * wanted[0]),
                dx * wanted[0] + dy * wanted[1],
                dx,
                dy,
            )
            for dy in span
            for dx in span
            if dx or dy
        )
        return next(((dx, dy) for *_, dx, dy in ranked if self._is_accepted(dx, dy)), (0, 0))

    def _is_accepted(self, dx: int, dy: int) -> bool:
        if not self.can_reach(dx, dy):
            return False
        terrains, vision = self._info.terrains, self._vision
        if max(abs(dx), abs(dy)) > vision:
            cost = max(terrain.move_cost for terrain in terrains)
        else:
            cell = self._rows[vision + dy] + self._columns[vision + dx]
            cost = terrains[self._terrain[cell]].move_cost
        return (abs(dx) + abs(dy)) * cost < self.own[POWER]


class _Turn:
    """In a rough world, where the creature whose turn it is finds what it sees."""

    sight: tuple[Scene, tuple[int, ...], int] | None = None


turn = _Turn()

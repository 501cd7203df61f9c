"""Noticing an IA that mixes up the view's coordinates and the map's. Only its trial asks for this.

Far from the map's top left corner the two cannot be confused: the view's are small numbers, and
the map's lie around the creature. So each line of the IA is judged by the places that it passes.
"""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import wraps
from traceback import walk_stack
from typing import Any

from engine.core.plugins.faults import Fault
from engine.core.texts.message import message
from engine.port.layout import VISION, X, Y
from engine.skeleton import BestioleFacade, World

_TAKE_MAP_COORDINATES = (
    (BestioleFacade, "distanceTo"),
    (BestioleFacade, "moveToward"),
    (BestioleFacade, "moveAwayFrom"),
    (World, "canReach"),
)
_ENOUGH_PLACES = 5  # fewer may be a nest, or the corners of a patrol, near the map's own corner
_MOST_SITES = 1000
_CALLERS = 3  # tell sites apart, since a helper may be called rightly here and wrongly there

Cell = tuple[int, int]


class _Site:
    """What one line of the IA has passed to one method."""

    def __init__(self, method: str, file: str, line: int) -> None:
        self.method, self.file, self.line = method, file, line
        self.suspect_places: dict[Cell, None] = {}  # in the order that they came
        self.is_cleared = False  # by a place that the slip would not explain

    def fault(self, key: str) -> Fault:
        x, y = next(iter(self.suspect_places))
        return Fault(message(key, method=self.method, x=str(x), y=str(y)), self.file, self.line)


class CoordinateWatch:
    """Wraps the API's methods that take coordinates, for the rest of this process's life."""

    def __init__(self, files: Container[str]) -> None:
        self._files = files
        self._map_sites: dict[object, _Site] = {}
        self._view_sites: dict[object, _Site] = {}
        for owner, name in _TAKE_MAP_COORDINATES:
            _before(owner, name, self._note_map_place)
        for name in [name for name in vars(World) if name.endswith(("At", "CoordsOK"))]:
            _before(World, name, self._note_view_place)
        self._watch_nearest()

    def slips(self) -> list[Fault]:
        """Returns a fault for each line that seems to pass the wrong kind of coordinates."""
        kinds = (
            (self._map_sites, _ENOUGH_PLACES, "check.view_coordinates"),
            (self._view_sites, 1, "check.map_coordinates"),
        )
        found: dict[tuple[str, int], Fault] = {}
        for sites, enough, key in kinds:
            for site in sites.values():
                if len(site.suspect_places) >= enough and not site.is_cleared:
                    found.setdefault((site.file, site.line), site.fault(key))
        return list(found.values())

    def _watch_nearest(self) -> None:
        nearest = World.nearest

        @wraps(nearest)
        def watched(world: World, things: Iterable[Any]) -> Any:
            def noted() -> Iterator[Any]:
                for thing in things:
                    self._note_map_place("nearest", world._own_, _cell_in([thing]))
                    yield thing

            return nearest(world, noted())

        World.nearest = watched  # type: ignore[assignment]

    def _note_map_place(self, method: str, body: Sequence[int], cell: Cell | None) -> None:
        if cell and _can_tell(body) and not _is_around(body, cell):
            # A step such as (-1, 0) is the same slip, counted from the view's centre.
            is_small = all(-body[VISION] <= n <= 2 * body[VISION] for n in cell)
            self._note(self._map_sites, method, cell, is_small)

    def _note_view_place(self, method: str, body: Sequence[int], cell: Cell | None) -> None:
        if cell and _can_tell(body):
            is_in_view = all(0 <= n <= 2 * body[VISION] for n in cell)
            if is_in_view or _is_around(body, cell):
                self._note(self._view_sites, method, cell, not is_in_view)

    def _note(self, sites: dict[object, _Site], method: str, cell: Cell, is_suspect: bool) -> None:
        calls = tuple(
            (frame.f_code.co_filename, line)
            for frame, line in walk_stack(sys._getframe())
            if frame.f_code.co_filename in self._files
        )[:_CALLERS]
        if not calls or (len(sites) >= _MOST_SITES and (method, calls) not in sites):
            return
        site = sites.setdefault((method, calls), _Site(method, *calls[0]))
        if not is_suspect:
            site.is_cleared = True
        elif len(site.suspect_places) < _ENOUGH_PLACES:
            site.suspect_places[cell] = None


def _before(
    owner: type, name: str, note: Callable[[str, Sequence[int], Cell | None], None]
) -> None:
    """Makes a method tell ``note`` its name, the creature's body and the place that it is given."""
    method = getattr(owner, name)

    @wraps(method)
    def watched(self: World | BestioleFacade, *arguments: Any, **named: Any) -> Any:
        body = self._own_ if isinstance(self, World) else self._row_
        place = [named[key] for key in ("target", "x", "y") if key in named]
        note(name, body, _cell_in([*arguments, *place]))
        return method(self, *arguments, **named)

    setattr(owner, name, watched)


def _cell_in(arguments: Sequence[Any]) -> Cell | None:
    """Returns the last two arguments, or the only one, if they are a pair of whole numbers."""
    match arguments:
        case [*_, int(x), int(y)] | [[int(x), int(y)]] if type(x) is type(y) is int:
            return x, y
    return None


def _can_tell(body: Sequence[int]) -> bool:
    """Whether the creature is so far from the corner that no cell in sight has small numbers."""
    return min(body[X], body[Y]) > 3 * body[VISION]


def _is_around(body: Sequence[int], cell: Cell) -> bool:
    """Whether these, read as map coordinates, are those of a cell in the creature's sight."""
    return max(abs(cell[0] - body[X]), abs(cell[1] - body[Y])) <= body[VISION]

"""A batch of percepts, opened for reading. IAs only ever reach it through a World."""

from array import array

from engine.port import layout
from engine.port.layout import BODY, FIRST_ROW, HINT_COLUMNS, VISION, X, Y
from engine.skeleton.rules import Rules

OFF_MAP = -(1 << 20)
_CREATURE_HINTS = range(layout.THREAT, layout.COUNT_BY_SPECIES)


class Scene:
    __slots__ = (
        "bodies",
        "corpse",
        "first_body",
        "hints",
        "row_starts",
        "rules",
        "terrain",
        "tick",
        "vegetation",
    )

    def __init__(
        self,
        rules: Rules,
        tick: int,
        hints: bytes,
        row_starts: bytes,
        terrain: bytes,
        vegetation: bytes,
        corpse: bytes,
        first_body: bytes,
        bodies: bytes,
    ) -> None:
        self.rules = rules
        self.tick = tick
        self.hints = array("i", hints)
        self.row_starts = array("i", row_starts)
        self.terrain = terrain
        self.vegetation = array("i", vegetation)
        self.corpse = array("i", corpse)
        self.first_body = array("i", first_body)
        self.bodies = bodies

    def window(self, own: tuple[int, ...], hints_at: int) -> tuple[int, int, list[int]]:
        """A view's first and last column on the map, and for each of its rows the index that
        column 0 would have among the cells. A row off the map gets a negative one."""
        vision, info = own[VISION], self.rules._info_
        left, top = own[X] - vision, own[Y] - vision
        first, last = max(0, -left), min(2 * vision, info.width - 1 - left)
        starts = self.hints[hints_at + FIRST_ROW] - max(0, -top)
        rows = [
            self.row_starts[starts + y] - first if 0 <= top + y < info.height else OFF_MAP
            for y in range(2 * vision + 1)
        ]
        return first, last, rows

    def crop(self, own: tuple[int, ...], hints_at: int) -> tuple[bytes, ...]:
        """The tables of a scene that holds this one view and nothing else."""
        first, last, rows = self.window(own, hints_at)
        old_hints = self.hints[hints_at : hints_at + HINT_COLUMNS]
        hints = old_hints[:]
        hints[FIRST_ROW] = 0
        row_starts, vegetation, corpse, first_body = (array("i") for _ in range(4))
        terrain = bodies = b""
        for start, stop in ((row + first, row + last + 1) for row in rows if row != OFF_MAP):
            low, high = self.first_body[start], self.first_body[stop]
            shift = len(bodies) // BODY.size - low
            row_starts.append(len(terrain))
            terrain += self.terrain[start:stop]
            vegetation += self.vegetation[start:stop]
            corpse += self.corpse[start:stop]
            first_body.extend(body + shift for body in self.first_body[start:stop])
            bodies += self.bodies[low * BODY.size : high * BODY.size]
            for column in _CREATURE_HINTS:
                if low <= old_hints[column] < high:
                    hints[column] = old_hints[column] + shift
        vegetation.append(0)
        corpse.append(0)
        first_body.append(len(bodies) // BODY.size)
        tables = hints, row_starts, terrain + b"\0", vegetation, corpse, first_body, bodies
        return tuple(map(bytes, tables))

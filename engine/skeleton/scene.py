"""A batch of percepts, opened for reading. IAs only ever reach it through a World."""

from array import array
from typing import Self

from engine.port import layout
from engine.port.layout import BODY, FIRST_ROW, HINT_COLUMNS, VISION, X, Y
from engine.port.messages import Percepts
from engine.skeleton.rules import Rules

_OFF_MAP = -(1 << 28)  # outweighs any index that is added to it
_CREATURE_HINTS = range(layout.THREAT, layout.COUNT_BY_SPECIES)


def runs(rows: list[int], columns: list[int]) -> list[tuple[int, int]]:
    """Where each row of a window starts and stops among the cells."""
    width = max(columns) + 1
    return [(row, row + width) for row in rows if row != _OFF_MAP]


class Scene:
    __slots__ = (
        "bodies",
        "corpse",
        "first_body",
        "hints",
        "row_starts",
        "rules",
        "salt",
        "terrain",
        "tick",
        "vegetation",
    )

    def __init__(
        self,
        rules: Rules,
        tick: int,
        salt: int,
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
        self.salt = salt
        self.hints = array("i", hints)
        self.row_starts = array("i", row_starts)
        self.terrain = terrain
        self.vegetation = array("i", vegetation)
        self.corpse = array("i", corpse)
        self.first_body = array("i", first_body)
        self.bodies = bodies

    @classmethod
    def of(cls, seen: Percepts, rules: Rules) -> Self:
        cells = seen.terrain, seen.vegetation, seen.corpse, seen.first_body
        return cls(rules, seen.tick, seen.salt, seen.hints, seen.row_starts, *cells, seen.bodies)

    def window(self, own: tuple[int, ...], hints_at: int) -> tuple[list[int], list[int]]:
        """A number for each row and each column of a view. Their sum is the index of a cell, or
        negative if it is off the map."""
        vision, info, start = own[VISION], self.rules._info_, self.hints[hints_at + FIRST_ROW]
        left, top, side = own[X] - vision, own[Y] - vision, 2 * vision + 1
        if 0 <= left <= info.width - side and 0 <= top <= info.height - side:
            return self.row_starts[start : start + side].tolist(), [*range(side)]
        rows = [
            self.row_starts[start + y - max(0, top)] if 0 <= y < info.height else _OFF_MAP
            for y in range(top, top + side)
        ]
        columns = range(left, left + side)
        return rows, [x - max(0, left) if 0 <= x < info.width else _OFF_MAP for x in columns]

    def crop(self, own: tuple[int, ...], hints_at: int) -> tuple[bytes, ...]:
        """The tables of a scene that holds this one view and nothing else."""
        old_hints = self.hints[hints_at : hints_at + HINT_COLUMNS]
        hints = old_hints[:]
        hints[FIRST_ROW] = 0
        row_starts, vegetation, corpse, first_body = (array("i") for _ in range(4))
        terrain = bodies = b""
        for start, stop in runs(*self.window(own, hints_at)):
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

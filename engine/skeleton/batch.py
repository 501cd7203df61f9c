"""A batch of percepts, opened for reading. IAs only ever reach it through a World."""

from array import array

from engine.port.layout import BODY, BODY_HINTS, FIRST_ROW, HINT_COLUMNS, VISION, X, Y
from engine.port.messages import Percepts
from engine.skeleton.rules import Rules

_OFF_MAP = -(1 << 28)  # outweighs any index that is added to it


def runs(rows: list[int], columns: list[int]) -> list[tuple[int, int]]:
    """Where each row of a window starts and stops among the cells."""
    width = max(columns) + 1
    return [(row, row + width) for row in rows if row != _OFF_MAP]


class Batch:
    """What a team's creatures see of one world in one tick. Percepts describes its tables."""

    __slots__ = (
        "bodies",
        "corpse",
        "first_body",
        "hints",
        "layers",
        "plant",
        "row_starts",
        "rules",
        "salt",
        "terrain",
        "tick",
        "vegetation",
    )

    def __init__(self, seen: Percepts, rules: Rules) -> None:
        self.rules = rules
        self.tick = seen.tick
        self.salt = seen.salt
        self.hints = array("i", seen.hints)
        self.row_starts = array("i", seen.row_starts)
        self.terrain = seen.terrain
        self.layers = {name: array("i", amounts) for name, amounts in seen.layers.items()}
        self.vegetation = self.layers["vegetation"]  # scans read these two at every cell
        self.corpse = self.layers["corpse"]
        self.plant = self.layers.get("plant")  # None in a world with no added plant
        self.first_body = array("i", seen.first_body)
        self.bodies = seen.bodies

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

    def crop(self, own: tuple[int, ...], hints_at: int) -> Percepts:
        """Returns percepts that hold this one view, and nothing else."""
        old_hints = self.hints[hints_at : hints_at + HINT_COLUMNS]
        hints = old_hints[:]
        hints[FIRST_ROW] = 0
        row_starts, first_body = array("i"), array("i")
        layers = {name: array("i") for name in self.layers}
        terrain = bodies = b""
        for start, stop in runs(*self.window(own, hints_at)):
            low, high = self.first_body[start], self.first_body[stop]
            shift = len(bodies) // BODY.size - low
            row_starts.append(len(terrain))
            terrain += self.terrain[start:stop]
            for name, amounts in layers.items():
                amounts.extend(self.layers[name][start:stop])
            first_body.extend(body + shift for body in self.first_body[start:stop])
            bodies += self.bodies[low * BODY.size : high * BODY.size]
            for column in BODY_HINTS:
                if low <= old_hints[column] < high:
                    hints[column] = old_hints[column] + shift
        for amounts in layers.values():
            amounts.append(0)
        first_body.append(len(bodies) // BODY.size)
        return Percepts(
            world=self.rules._info_,
            tick=self.tick,
            own=b"",
            hints=bytes(hints),
            row_starts=bytes(row_starts),
            terrain=terrain + b"\0",
            layers={name: bytes(amounts) for name, amounts in layers.items()},
            first_body=bytes(first_body),
            bodies=bodies,
            salt=self.salt,
        )

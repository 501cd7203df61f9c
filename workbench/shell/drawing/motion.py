"""Creatures glide from one frame's places to the next's. None of this reaches a run."""

from collections import deque

import numpy as np

from engine.core.jit.kernels import Array

STANDING, WALKING, EATING = range(3)
POSE_COUNT = 4  # as art.animals lists them
STANCES = POSE_COUNT * 2 * 3  # by pose, side and tilt
_QUICKEST, _SLOWEST = 0.12, 0.45  # seconds for a glide
_HOLD = 0.3  # seconds for which a stance stays, however fast the ticks come
_STEPS_A_SECOND = 7
_TRAIL = 40

_MOVER = np.dtype(
    [("id", "i8"), ("from_x", "f8"), ("from_y", "f8"), ("x", "f8"), ("y", "f8"), ("since", "f8")]
    + [(name, "i2") for name in ("flipped", "tilt", "activity", "spare")]
)


class Motion:
    """Where each creature is drawn between two frames, and in which stance."""

    def __init__(self, least_step: float) -> None:
        """A move shorter than ``least_step`` is no walk."""
        self._least = least_step
        self.movers = np.zeros(0, _MOVER)
        self.tick = -1
        self.period = _SLOWEST  # seconds between the last two ticks shown
        self.goes_on = False  # from the frame before, and was not rewound or sought
        self.trail: deque[tuple[float, float]] = deque(maxlen=_TRAIL)
        self._began = 0.0
        self._duration = _SLOWEST
        self._tracked = 0
        self._ticked = float("-inf")

    def head_for(self, tick: int, now: float, ids: Array, x: Array, y: Array, eats: Array) -> None:
        """Starts a glide to these places. Afterwards ``movers`` is in the order of these ids."""
        old, new = self.movers, np.zeros(len(ids), _MOVER)
        new["id"], new["x"], new["y"], new["from_x"], new["from_y"] = ids, x, y, x, y
        new["flipped"], new["tilt"] = ids & 1, 1
        waited, ticks = now - self._ticked, tick - self.tick
        self.goes_on = len(old) > 0 and ticks >= 0 and (ticks <= 3 or waited < _SLOWEST)
        if self.goes_on:
            rows = self.rows_of(ids)
            known, (from_x, from_y) = np.flatnonzero(rows >= 0), self.places(now)
            new["from_x"][known], new["from_y"][known] = from_x[rows[known]], from_y[rows[known]]
            for name in ("since", "flipped", "tilt", "activity"):
                new[name][known] = old[name][rows[known]]
        else:
            self.trail.clear()
        self._turn(new, now, eats)
        if ticks:
            self.period = min(waited, 1)
            self._ticked = now
        self._duration = min(_SLOWEST, max(_QUICKEST, 1.15 * self.period))
        self.movers, self.tick = new, tick
        self._began = now if self.goes_on else now - self._duration  # after a jump, no glide

    def _turn(self, movers: Array, now: float, eats: Array) -> None:
        dx, dy = movers["x"] - movers["from_x"], movers["y"] - movers["from_y"]
        walks, free = abs(dx) + abs(dy) > self._least, now - movers["since"] >= _HOLD
        wanted = {
            "flipped": np.where(abs(dx) > self._least, dx < 0, movers["flipped"]),
            "tilt": 1 + np.sign(dy) * (walks & (abs(dy) > abs(dx) / 2)),
            "activity": np.where(eats, EATING, walks * WALKING),
        }
        for name, values in wanted.items():
            changes = free & (values != movers[name])
            movers[name][changes], movers["since"][changes] = values[changes], now

    def rows_of(self, ids: Array) -> Array:
        """Returns the row in ``movers`` of each id, or -1 for one that it does not know."""
        known = self.movers["id"]
        if not len(known):
            return np.full(len(ids), -1)
        order = np.argsort(known, kind="stable")  # quick when they are in order already
        rows = order[np.minimum(known[order].searchsorted(ids), len(known) - 1)]
        return np.where(known[rows] == ids, rows, -1)

    def is_gliding(self, now: float) -> bool:
        return now < self._began + self._duration

    def places(self, now: float) -> tuple[Array, Array]:
        left, movers = max(0.0, 1 - (now - self._began) / self._duration), self.movers
        x, y = (movers[n] + (movers[f"from_{n}"] - movers[n]) * left for n in "xy")
        return x, y

    def stances(self, now: float) -> Array:
        """Returns a number below STANCES for each mover, which packs its pose, side and tilt."""
        movers, moving = self.movers, self.is_gliding(now)
        stride = 1 + (int(now * _STEPS_A_SECOND) + movers["id"]) % 2
        walks = (movers["activity"] == WALKING) & moving
        pose = np.where(walks, stride, (movers["activity"] == EATING) * 3)
        stances: Array = (pose * 2 + movers["flipped"]) * 3 + np.where(walks, movers["tilt"], 1)
        return stances

    def track(self, creature: int) -> None:
        """Adds a creature's last place to the trail, which starts again for another creature."""
        if creature != self._tracked:
            self.trail.clear()
        self._tracked = creature
        for x, y in self.movers[self.movers["id"] == creature][["from_x", "from_y"]].tolist():
            if not self.trail or self.trail[-1] != (x, y):
                self.trail.append((x, y))

    def delay(self) -> int:
        """Milliseconds until the next picture. When ticks come quickly, they bring the pictures."""
        return 12 if self.period > 0.045 else 45

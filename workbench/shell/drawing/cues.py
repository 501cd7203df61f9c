"""Brief emblems over what has just happened. The faster a world plays, the fewer there are."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.core.jit.kernels import Array
from workbench.shell.art.cues import Cue
from workbench.shell.drawing.atlas import Stamp, draw_figures
from workbench.shell.drawing.layers import zoom_of

_SECONDS = 0.9
# How many of each may show at once.
_MOST = {
    "win": 12,
    "loss": 8,
    "draw": 6,
    "death": 8,
    "birth": 10,
    "jump": 10,
    "catch": 10,
    "meat": 6,
    "leaf": 10,
}
_KINDS = list(_MOST)
_CATCH, _MEALS = _KINDS.index("catch"), _KINDS.index("meat")
_MEALS_FROM = 28  # pixels of an animal: under that, a lowered head says enough
_CUE = np.dtype([("kind", "i8"), ("x", "f8"), ("y", "f8"), ("began", "f8")])


class Cues:
    def __init__(self) -> None:
        self.live = np.zeros(0, _CUE)
        self._visible = QRectF(-1e9, -1e9, 2e9, 2e9)

    def add(self, kind: str, x: Array, y: Array, now: float, period: float) -> None:
        """Starts cues at some of these places.

        ``period`` is the seconds from one tick to the next.
        """
        live, code = self.live[now - self.live["began"] < _SECONDS], _KINDS.index(kind)
        most = _MOST[kind]
        if period <= 0.03:  # too fast to follow: fewer cues, and no meals
            most = most // 4 if code < _CATCH else 0
        room = min(most - (live["kind"] == code).sum(), 1 + int(most * period / _SECONDS))
        area = self._visible
        shown = np.flatnonzero(
            (area.left() < x) & (x < area.right()) & (area.top() < y) & (y < area.bottom())
        )
        # Not the first ones, or the oldest creatures would get them all.
        chosen = np.roll(shown, int(now * 997))[:: len(shown) // max(1, room) or 1][: max(0, room)]
        added = np.zeros(len(chosen), _CUE)
        added["kind"], added["x"], added["y"], added["began"] = code, x[chosen], y[chosen], now
        self.live = np.concatenate([live, added])

    def clear(self) -> None:
        self.live = self.live[:0]

    def paint(self, painter: QPainter, visible: QRectF, now: float, animal: float) -> bool:
        """Paints the cues over animals of that many pixels. Returns whether any is left."""
        self._visible = visible
        self.live = self.live[now - self.live["began"] < _SECONDS]
        cues = self.live[(self.live["kind"] < _MEALS) | (animal >= _MEALS_FROM)]
        age = (now - cues["began"]) / _SECONDS
        y = cues["y"] - animal / zoom_of(painter) * (0.4 + 0.35 * age)
        opacity = np.minimum(age * 8 + 0.3, (1 - age) * 2.5).clip(0, 1)
        size = min(44, max(12, animal * 0.5))
        draw_figures(painter, _stamp, cues["kind"], cues["x"], y, size, opacity)
        return len(cues) > 0


def _stamp(kind: int) -> Stamp:
    drawing = "meat" if kind == _CATCH else _KINDS[kind]  # a meal that shows from afar
    return Stamp(Cue(drawing), 1 if kind < _MEALS else 0.7)

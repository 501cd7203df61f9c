"""The ground that Minos forage on."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QTransform

from workbench.shell.art.plants import Plant
from workbench.shell.drawing.atlas import Stamp, draw_figures
from workbench.shell.drawing.layers import zoom_of

_GRASS, _ZONE, _HEDGE = "#cfe0a2", QColor(255, 214, 90, 110), "#c99a1e"
_SIDE, _TUFTS = 320, 46


@lru_cache(maxsize=4)
def _turf(tuft: int) -> QPixmap:
    """Returns a tile of grass that joins itself on each side."""
    side = _SIDE * tuft // 16
    turf = QPixmap(side, side)
    x, y, kinds = np.random.default_rng(3).random((3, _TUFTS))
    turf.fill(QColor(_GRASS))
    with QPainter(turf) as painter:
        for right, down in np.ndindex(3, 3):
            places = (x + right - 1) * side, (y + down - 1) * side
            draw_figures(painter, _tuft, (kinds * 8).astype(int), *places, tuft)
    return turf


def _tuft(code: int) -> Stamp:
    return Stamp(Plant("grass", _GRASS, 1 + code // 4, code % 4))


def paint_meadow(painter: QPainter, visible: QRectF, area: QRectF, zone: QRectF) -> None:
    """Paints the grass over ``area``, and the rich ``zone`` on it."""
    to_screen = painter.transform()
    tuft = min(48, max(14, 2 * round(11 * zoom_of(painter))))
    brush = QBrush(_turf(tuft))
    brush.setTransform(QTransform.fromTranslate(round(to_screen.dx()), round(to_screen.dy())))
    painter.save()
    painter.resetTransform()
    painter.fillRect(to_screen.mapRect(area & visible), brush)
    if not zone.isEmpty():
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(_HEDGE), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(_ZONE)
        painter.drawRoundedRect(
            to_screen.mapRect(zone & area & visible.adjusted(-50, -50, 50, 50)), 6, 6
        )
    painter.restore()

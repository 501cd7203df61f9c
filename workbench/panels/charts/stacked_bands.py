"""Drawing curves as bands that lie on each other. Each bears its name where there is room."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen
from PySide6.QtWidgets import QGraphicsItem

from engine.core.jit.kernels import Array
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui import theme
from workbench.shell.ui.colours import is_light
from workbench.shell.ui.language import render

_PLACES_TRIED = 40  # for a name, across the chart


def edges_of(plot: Plot) -> Array:
    """Returns the floor, then the top of each band."""
    return np.cumsum([np.zeros(len(plot.x)), *(curve.y for curve in plot.curves)], axis=0)


class StackedBands(QGraphicsItem):
    """Paints a stacked plot. As a child of the chart's box, it paints in pixels."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self._box = box
        self.plot: Plot | None = None
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(-1)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    def paint(self, painter: QPainter, *_: object) -> None:
        if not (plot := self.plot) or len(plot.x) < 2:
            return
        (left, right), (bottom, top) = self._box.viewRange()
        area = QRectF(0, 0, self._box.width(), self._box.height())
        x = (plot.x - left) * area.width() / (right - left)
        edges = (top - edges_of(plot)) * area.height() / (top - bottom)
        bands = list(zip(plot.curves, edges[:-1], edges[1:], strict=True))
        painter.save()
        painter.setClipRect(area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour(QPalette.ColorRole.Base), 0.6))  # parts like colours
        for curve, low, high in bands:
            if len(alive := np.flatnonzero(curve.y)):
                span = slice(max(0, alive[0] - 1), alive[-1] + 2)
                outline = np.r_[x[span], x[span][::-1]], np.r_[low[span], high[span][::-1]]
                painter.setBrush(QColor(curve.colour))
                painter.drawPath(pg.arrayToQPath(*outline))
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        painter.setFont(font)
        across = np.linspace(max(0, x[0]), min(area.width(), x[-1]), _PLACES_TRIED)
        for curve, *sides in bands:
            low, high = (np.interp(across, x, side).clip(0, area.height()) for side in sides)
            _write_name(painter, curve, across, low, high)
        painter.restore()


def _write_name(painter: QPainter, curve: Curve, x: Array, low: Array, high: Array) -> None:
    """Writes a band's name at the thickest place that holds it whole, if any."""
    metrics = painter.fontMetrics()
    if (low - high).max() < metrics.height() or x[1] <= x[0]:
        return
    name = render(curve.label)
    width = metrics.horizontalAdvance(name)
    if (steps := int(width / (x[1] - x[0])) + 2) > len(x):
        return
    windows = np.lib.stride_tricks.sliding_window_view
    floors, ceilings = windows(low, steps).min(axis=1), windows(high, steps).max(axis=1)
    best = int((floors - ceilings).argmax())
    if floors[best] - ceilings[best] >= metrics.height():
        painter.setPen(QColor("black" if is_light(QColor(curve.colour)) else "white"))
        middle = (floors[best] + ceilings[best] + metrics.capHeight()) / 2
        painter.drawText(QPointF((x[best] + x[best + steps - 1] - width) / 2, middle), name)

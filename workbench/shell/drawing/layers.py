"""Scene items that each paint a whole layer: an item per creature would be 500 times slower."""

from collections.abc import Callable
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from engine.core.jit.kernels import Array

# Given the part of the scene that shows. While it moves, it returns the milliseconds until it
# should be painted again; so nothing runs for a world that is still, or hidden.
Paint = Callable[[QPainter, QRectF], object]
Crop = tuple[slice, slice]
_EVERYWHERE = QRectF(-1e6, -1e6, 2e6, 2e6)


class OverviewPainter(QPainter):
    """The painter of a thumbnail, which must leave a scenery's animation and caches alone."""


class Layer(QGraphicsItem):
    """A scene item that calls one ``Paint``, and has it called again when that asks."""

    def __init__(self, paint: Paint) -> None:
        super().__init__()
        self._paint = paint
        self._again: QTimer | None = None

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(
        self, painter: QPainter, _: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        screen = QRectF(widget.rect() if widget else painter.viewport())
        delay = self._paint(painter, painter.transform().inverted()[0].mapRect(screen))
        if widget and isinstance(delay, int):
            if not self._again:
                self._again = QTimer(widget, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
                self._again.timeout.connect(widget.update)
            self._again.start(delay)


def zoom_of(painter: QPainter) -> float:
    """Returns the pixels that one unit of the world takes."""
    return painter.transform().m11()


def crop_for(painter: QPainter, visible: QRectF, shape: tuple[int, ...]) -> Crop:
    """Returns the cells that show, about one per pixel at most, which bounds a frame's cost."""
    step = max(1, round(1 / zoom_of(painter)))

    def span(low: float, high: float, size: int) -> slice:
        return slice(max(0, floor(low)) // step * step, max(0, min(size, ceil(high))), step)

    rows = span(visible.top(), visible.bottom(), shape[0])
    return rows, span(visible.left(), visible.right(), shape[1])


def area_of(crop: Crop) -> QRectF:
    rows, columns = crop
    return QRectF(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)


def as_image(pixels: Array, translucent: bool = False) -> QImage:
    """Returns an image of ARGB values, given by row and column."""
    kind = QImage.Format.Format_ARGB32 if translucent else QImage.Format.Format_RGB32
    packed = np.ascontiguousarray(pixels, np.uint32)
    return QImage(packed.data, packed.shape[1], packed.shape[0], kind).copy()


def draw_cells(painter: QPainter, crop: Crop, pixels: Array, translucent: bool = False) -> None:
    """Stretches one pixel per cell over the cropped part of the map."""
    if pixels.size:
        painter.drawImage(area_of(crop), as_image(pixels, translucent))

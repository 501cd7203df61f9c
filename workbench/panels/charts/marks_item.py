"""The marks of events and edits on a chart."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QGraphicsItem

from engine.core.run.marks import Mark
from workbench.shell.ui.marks import paint_marks, place_names, small_font

_ROWS_OF_NAMES = 4


class MarksItem(QGraphicsItem):
    """Paints events and edits over the curves.

    As a child of the chart's box, it paints in pixels.
    """

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self._box = box
        self.marks = list[Mark]()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    def paint(self, painter: QPainter, *_: object) -> None:
        paint_marks(painter, *self._between(*self._box.viewRange()[0]), _ROWS_OF_NAMES)

    def share_of_names(self, left: float, right: float, font: QFont) -> float:
        """Returns the share of the box's height that the names take, between these ticks."""
        tags = place_names(*self._between(left, right), _ROWS_OF_NAMES, small_font(font))
        bottom = max((tag.box.bottom() for tag in tags), default=0)
        return float(min(0.4, bottom / max(1, self._box.height())))

    def _between(
        self, left: float, right: float
    ) -> tuple[list[Mark], Callable[[int], float], QRectF]:
        area = QRectF(0, 0, self._box.width(), self._box.height())
        shown = [mark for mark in self.marks if mark.end >= left and mark.start <= right]
        scale = area.width() / (right - left)
        return shown, lambda tick: (tick - left) * scale, area

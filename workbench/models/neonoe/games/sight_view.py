"""The map as far as one creature sees it, and darkness beyond."""

from math import floor

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from engine.neonoe.views.first_person import OwnView
from engine.network.joining.unseen import UNSEEN
from workbench.models.neonoe.drawing.scenery import NeoNoeScenery
from workbench.shell.ui.control_names import named

_LARGEST_CELL = 96  # pixels


def _paint_grid(painter: QPainter, cells: QRectF) -> None:
    painter.setPen(QPen(QColor(0, 0, 0, 40), 0))
    for x in range(round(cells.left()) + 1, round(cells.right())):
        painter.drawLine(QPointF(x, cells.top()), QPointF(x, cells.bottom()))
    for y in range(round(cells.top()) + 1, round(cells.bottom())):
        painter.drawLine(QPointF(cells.left(), y), QPointF(cells.right(), y))


class SightView(QWidget):
    """It keeps the creature's cell in its middle."""

    step_asked = Signal(int, int)  # by a click on a cell: how far right, and down

    def __init__(self) -> None:
        super().__init__()
        named(self, "game.sight")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 200)
        self.scenery: NeoNoeScenery | None = None
        self._x = self._y = self._vision = 0
        self._has_died = False
        self._again = QTimer(self, singleShot=True)
        self._again.timeout.connect(self.update)

    def show_view(self, view: OwnView) -> None:
        self.scenery = self.scenery or NeoNoeScenery(view.frame)
        self.scenery.selected = view.body["id"].tolist()
        self.scenery.show(view.frame)
        self._has_died = False
        self._x, self._y, self._vision = view.body[["x", "y", "vision"]][0].tolist()
        self.update()

    def fade(self) -> None:
        """Dims the last thing that the creature saw."""
        self._has_died = True
        if self.scenery:
            self.scenery.selected = []
        self.update()

    @property
    def to_screen(self) -> QTransform:
        """From cells to the widget's pixels."""
        zoom = min(_LARGEST_CELL, min(self.width(), self.height()) / (2 * self._vision + 1.5))
        left = self.width() / 2 - zoom * (self._x + 0.5)
        return QTransform(zoom, 0, 0, zoom, left, self.height() / 2 - zoom * (self._y + 0.5))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point: QPointF = self.to_screen.inverted()[0].map(event.position())
        if self.scenery and event.button() == Qt.MouseButton.LeftButton:
            self.step_asked.emit(floor(point.x()) - self._x, floor(point.y()) - self._y)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(UNSEEN.colour))
            if not (scenery := self.scenery):
                return
            side = 2 * self._vision + 1
            sight = QRectF(self._x - self._vision, self._y - self._vision, side, side)
            painter.setTransform(self.to_screen)
            painter.setClipRect(sight)
            delays = []
            for paint in scenery.layers:
                painter.save()
                if paint == scenery.paint_sight:  # all that shows is in sight, but reach is by cell
                    _paint_grid(painter, sight & scenery.area)
                else:
                    delays.append(paint(painter, sight))
                painter.restore()
            if self._has_died:
                painter.fillRect(sight, QColor(0, 0, 0, 150))
        if due := [delay for delay in delays if isinstance(delay, int)]:
            self._again.start(min(due))

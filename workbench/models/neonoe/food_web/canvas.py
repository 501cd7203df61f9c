"""The diagram of the Food web page, on which arrows are drawn with the mouse or the keyboard."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPalette

from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.food_web.diagram import WebDiagram
from workbench.models.neonoe.food_web.items import ArrowItem
from workbench.shell.ui.language import tr
from workbench.shell.ui.theme import colour

_Key = Qt.Key
_STEPS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, 1),
    _Key.Key_Down: (0, -1),
}


class WebCanvas(WebDiagram):
    """It only asks for changes. Its owner makes them, and shows the web again."""

    arrow_drawn = Signal(str, str)  # the food, then its eater
    removal_asked = Signal()  # of what is chosen

    def __init__(self) -> None:
        super().__init__()
        self._food: str | None = None  # from which an arrow is being drawn
        self._tour_of: str | None = None  # the node whose arrows Page Down goes through
        self._pending = ArrowItem()
        self._pending.is_chosen = True
        self._pending.setZValue(2)
        self._pending.hide()
        self.scene().addItem(self._pending)
        self.viewport().setMouseTracking(True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)  # for its invitation
        self.setMinimumSize(300, 200)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stop_drawing()
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and isinstance(self.chosen, str):
            self._food = self.chosen

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        under = self.part_at(position)
        shape = Qt.CursorShape.PointingHandCursor if under else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._point_at(under if isinstance(under, str) else self.mapToScene(position))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        under = self.part_at(event.position().toPoint())
        self._end_on(under if isinstance(under, str) else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_drawing = _Key(event.key()), self._food in self.nodes
        if key in _STEPS:
            self._step(*_STEPS[key])
        elif is_drawing and key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter):
            self._end_on(self._node_at_hand())
        elif is_drawing and key == _Key.Key_Escape:
            self._stop_drawing()
        elif key == _Key.Key_Space and isinstance(self.chosen, str):
            self._food, node = self.chosen, self.nodes[self.chosen]
            self._point_at(node.pos() - QPointF(0, node.radius + 24))
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp):
            self._tour(1 if key == _Key.Key_PageDown else -1)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.chosen:
            self._stop_drawing()
            self.removal_asked.emit()
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._stop_drawing()
        super().focusOutEvent(event)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.nodes:
            painter.setPen(colour(QPalette.ColorRole.PlaceholderText))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(
                self.sceneRect().adjusted(40, 0, -40, 0), flags, tr("web_editor.blank")
            )

    def _node_at_hand(self) -> str | None:
        return self.chosen.eater if isinstance(self.chosen, Link) else self.chosen

    def _step(self, across: int, up: int) -> None:
        """Left and right go through all the nodes in turn; up and down, to the nearest one."""
        order, here = [name for row in self.rows for name in row], self._node_at_hand()
        if not order:
            return
        if here is None:
            there = order[0]
        elif across:
            there = order[(order.index(here) + across) % len(order)]
        else:
            start = self.nodes[here].pos()
            ahead = [name for name in order if (start.y() - self.nodes[name].y()) * up > 0]
            there = min(
                ahead, key=lambda n: QLineF(start, self.nodes[n].pos()).length(), default=here
            )
        self.choose(there)
        self.ensureVisible(self.nodes[there], 0, 0)
        self._point_at(there)

    def _tour(self, direction: int) -> None:
        """Chooses the next arrow of the node at hand, and in the end that node again."""
        if self.chosen is None:
            return
        if not (isinstance(self.chosen, Link) and self._tour_of in self.chosen):
            self._tour_of = self._node_at_hand()
        stops = [self._tour_of, *(link for link in self.arrows if self._tour_of in link)]
        self.choose(stops[(stops.index(self.chosen) + direction) % len(stops)])

    def _point_at(self, target: str | QPointF) -> None:
        if self._food not in self.nodes or self._food is None:
            return
        food = self.nodes[self._food]
        self._pending.setVisible(target != self._food)
        if isinstance(target, str):
            self._pending.join(food, self.nodes[target])
        else:
            shaft = QLineF(food.pos(), target)
            shaft.setLength(min(food.radius, shaft.length() - 1))
            self._pending.follow([shaft.p2(), target])

    def _end_on(self, eater: str | None) -> None:
        food = self._food
        self._stop_drawing()
        if food in self.nodes and eater and eater != food:
            self.arrow_drawn.emit(food, eater)

    def _stop_drawing(self) -> None:
        self._food = None
        self._pending.hide()

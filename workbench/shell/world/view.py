"""Looking at a world: zoom, pan and click."""

from typing import Protocol

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from workbench.shell.drawing.layers import Layer, Paint
from workbench.shell.ui import theme
from workbench.shell.ui.language import follow

ZOOM_STEP = 1.25
_MAX_ZOOM = 128  # pixels per unit, unless the world is so small that fitting it takes more
_MARGIN = 8
_BEYOND = 24  # pixels shown past an edge, for a creature that stands on it
ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier  # to a selection
_Button = Qt.MouseButton


class MouseTool(Protocol):
    """A tool that takes the mouse. Points are in the world's coordinates."""

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        """Starts a drag. Returning False leaves this press to the view."""

    def move(self, point: QPointF | None) -> None: ...

    def release(self, point: QPointF) -> None: ...

    def cancel(self) -> bool:
        """Drops the drag under way, if there is one."""

    def put_away(self) -> None:
        """Goes back to selecting."""


class WorldView(QGraphicsView):
    clicked = Signal(QPointF, bool)  # and whether to add to the selection
    double_clicked = Signal(QPointF)  # after its press
    hovered = Signal()
    panned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(self.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(self.ViewportAnchor.AnchorViewCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(self.Shape.NoFrame)
        self.setAcceptDrops(False)  # files go to the window
        self.setMouseTracking(True)
        self.setMinimumSize(200, 160)
        self.tool: MouseTool | None = None
        self.hover: QPointF | None = None
        self._layers: list[Layer] = []
        self._area = QRectF(0, 0, 1, 1)
        self._fitted = True
        self._aim: QPointF | None = None  # what it was centred on, until it is moved by hand
        self._held: _Button | None = None
        self._grip: QPoint | None = None  # while the view itself has the mouse
        self._dragged = False
        follow(
            self,
            lambda: self.setBackgroundBrush(theme.colour(QPalette.ColorRole.Window).darker(112)),
        )

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def add_layer(self, paint: Paint) -> None:
        self._layers.append(Layer(paint))
        self.scene().addItem(self._layers[-1])

    def set_area(self, area: QRectF) -> None:
        if area != self._area:
            self._area = area
            self.fit()

    def fit(self) -> None:
        self._fitted = True
        self._set_zoom(self._fitting_zoom())
        self.centerOn(self._area.center())

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        around = around or QRectF(self.viewport().rect()).center()
        anchor, fitting = self.to_world(around), self._fitting_zoom()
        self._fitted = False
        self._set_zoom(min(max(self.zoom * factor, min(fitting / 2, 4)), max(_MAX_ZOOM, fitting)))
        self._scroll((self.viewportTransform().map(anchor) - around).toPoint())

    def close_in(self) -> None:
        """Zooms in, unless the user has already chosen a zoom."""
        if self._fitted:
            self.zoom_by(3)

    def centre_on(self, point: QPointF) -> None:
        """Centres the view on a point, as nearly as it can while it stays on the map."""
        if self._fitted:
            return
        self._aim = point
        middle = self._area.center()
        across = max(0, self._area.width() / 2 - (self.width() / 2 - _BEYOND) / self.zoom)
        down = max(0, self._area.height() / 2 - (self.height() / 2 - _BEYOND) / self.zoom)
        x, y = (point - middle).x(), (point - middle).y()
        self.centerOn(middle + QPointF(min(max(x, -across), across), min(max(y, -down), down)))

    def to_world(self, position: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(position)

    def _fitting_zoom(self) -> float:
        width, height = (max(1, side - 2 * _MARGIN) for side in (self.width(), self.height()))
        return min(width / self._area.width(), height / self._area.height())

    def _set_zoom(self, zoom: float) -> None:
        self.setTransform(QTransform.fromScale(zoom, zoom))
        # Room to bring any corner of the world to the middle of the view.
        x, y = self.width() / 2 / zoom, self.height() / 2 / zoom
        self.setSceneRect(self._area.adjusted(-x, -y, x, y))

    def _scroll(self, by: QPoint) -> None:
        self._aim = None
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + by.y())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()
        else:
            self._set_zoom(self.zoom)
            if self._aim is not None:
                self.centre_on(self._aim)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._held and self._held != event.button() and event.buttons() & self._held:
            return
        self._held = event.button()
        self._dragged = False
        taken = self.tool and self.tool.press(self.to_world(event.position()), event.button())
        self._grip = None if taken else event.position().toPoint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if event.button() == _Button.LeftButton:
            self.double_clicked.emit(self.to_world(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            moved = self._grip - event.position().toPoint()
            if self._dragged or moved.manhattanLength() >= QApplication.startDragDistance():
                self._grip = event.position().toPoint()
                self._dragged = True
                self._fitted = False
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self._scroll(moved)
                self.panned.emit()
        self._hover_at(self.to_world(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._held:
            return
        point = self.to_world(event.position())
        grip = self._grip
        self._grip = None
        self._held = None
        self.viewport().unsetCursor()
        if grip is None and self.tool:
            self.tool.release(point)
        elif not self._dragged and event.button() == _Button.LeftButton:
            self.clicked.emit(point, bool(event.modifiers() & ADDING))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover_at(None)

    def _hover_at(self, point: QPointF | None) -> None:
        self.hover = point
        if self.tool:
            self.tool.move(point)
        self.hovered.emit()

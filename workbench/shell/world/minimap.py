"""The whole world in a corner of its view, while the view shows only a part."""

from collections.abc import Sequence
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from workbench.shell.drawing.layers import OverviewPainter, Paint
from workbench.shell.ui.language import bind, follow
from workbench.shell.world.view import ZOOM_STEP, WorldView

_SIDE, _THINNEST, _MARGIN = 140, 24, 8  # pixels
_FINER = 2  # painted larger, then shrunk: creatures are never drawn under a few pixels
_SHORTEST_REST = 400  # milliseconds between two pictures
_REST_PER_WORK = 30  # so that a crowded world is pictured less often


class Minimap(QWidget):
    """Shows the whole world, and moves the view on a click. It is only repainted now and then."""

    def __init__(self, view: WorldView) -> None:
        super().__init__(view)
        self._view = view
        self._area = QRectF()
        self._layers: Sequence[Paint] = ()
        self._picture = QImage()
        self._is_stale = True
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._refresh)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        bind(self, self.setToolTip, "minimap.help")
        follow(self, lambda: self.show_world(self._area, self._layers), now=False)
        self.hide()
        view.installEventFilter(self)
        for bar in (view.horizontalScrollBar(), view.verticalScrollBar()):
            bar.valueChanged.connect(self._place)
            bar.rangeChanged.connect(self._place)

    def show_world(self, area: QRectF, layers: Sequence[Paint]) -> None:
        if area != self._area:
            self._rest.stop()
        self._area = area
        self._layers = layers
        self._is_stale = True
        self._place()

    @property
    def seen(self) -> QRectF:
        """The part of the world that the view shows."""
        return self._view.mapToScene(self._view.viewport().rect()).boundingRect()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _place(self) -> None:
        view, area = self._view, self._area.size()
        whole = area * view.zoom
        wanted = whole.width() > view.width() + 1 or whole.height() > view.height() + 1
        if wanted:
            side = min(_SIDE, view.width() // 3, view.height() // 3)
            size = area.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).toSize()
            self.resize(size.expandedTo(QSize(_THINNEST, _THINNEST)))
            self.move(
                view.width() - self.width() - _MARGIN, view.height() - self.height() - _MARGIN
            )
            self.update()
        self.setVisible(wanted)
        self._refresh()

    def _from_world(self, size: QSize) -> QTransform:
        area = self._area
        scale = QTransform.fromScale(size.width() / area.width(), size.height() / area.height())
        return scale.translate(-area.left(), -area.top())

    def _refresh(self) -> None:
        if self.isHidden() or not self._is_stale or self._rest.isActive():
            return
        start = perf_counter()
        picture = QImage(self.size() * _FINER, QImage.Format.Format_RGB32)
        picture.fill(self._view.backgroundBrush().color())
        with OverviewPainter(picture) as painter:
            painter.setTransform(self._from_world(picture.size()))
            for paint in self._layers:
                painter.save()
                paint(painter, self._area)
                painter.restore()
        self._picture = picture.scaled(
            self.size() * self.devicePixelRatio(),
            Qt.AspectRatioMode.IgnoreAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        self._is_stale = False
        self._rest.start(
            max(_SHORTEST_REST, round((perf_counter() - start) * 1000 * _REST_PER_WORK))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        seen = self._from_world(self.size()).mapRect(self.seen).adjusted(-1, -1, 1, 1) & whole
        unseen = QPainterPath()
        unseen.addRect(whole)
        unseen.addRect(seen)
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._picture)
            painter.fillPath(unseen, QColor(0, 0, 0, 60))
            for colour, width in (("#1d2126", 3), ("#ffffff", 1)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawRects([whole, seen])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._view.panned.emit()
            self._view.centre_on(self._from_world(self.size()).inverted()[0].map(event.position()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._view.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))

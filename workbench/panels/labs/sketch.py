"""A blank chart on which a pupil draws the curve that they expect."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from engine.core.run.marks import Mark
from engine.core.texts.message import message
from engine.labs.questions import SKETCH_POINTS
from workbench.panels.charts.chart import Chart
from workbench.panels.labs.step_chart import SKETCH_INK
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.widgets import column, hint

_KEY_POINTS, _KEY_LEVELS = 4, 20  # an arrow moves by so many points, or by that part of the axis
_ACROSS = {Qt.Key.Key_Left: -_KEY_POINTS, Qt.Key.Key_Right: _KEY_POINTS}
_UPWARD = {Qt.Key.Key_Up: 1 / _KEY_LEVELS, Qt.Key.Key_Down: -1 / _KEY_LEVELS}


class SketchPad(QWidget):
    """Takes strokes of the mouse, or the arrow keys. What is left undrawn joins what is drawn."""

    drawn = Signal(list)  # the whole curve

    def __init__(self, sketch: list[float], last_tick: int, top: float, of: Text) -> None:
        super().__init__()
        self._ticks = np.linspace(0, max(1, last_tick), SKETCH_POINTS)
        self._top, self._of = top, of
        self._points = dict(enumerate(sketch))  # the height of those that the pupil has set
        self._stroke: tuple[int, float] | None = None  # the last point of the one under way
        self._cursor: int | None = None  # the point that the keys move
        self.chart, self.help = Chart(), hint(message("guided.sketch_help"))
        self.chart.setFixedHeight(210)
        self.chart.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas = self.chart.canvas.viewport()
        self._canvas.installEventFilter(self)
        self._canvas.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(layout := column(self.chart, self.help))
        layout.setContentsMargins(0, 0, 0, 0)
        self._is_locked = False
        self._draw()

    def lock(self) -> None:
        self._is_locked, self._cursor = True, None
        self.help.hide()
        self._canvas.unsetCursor()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._draw()

    @property
    def curve(self) -> list[float]:
        if not self._points:
            return []
        known = sorted(self._points)
        heights = [self._points[point] for point in known]
        return list(map(float, np.interp(np.arange(SKETCH_POINTS), known, heights)))

    def eventFilter(self, canvas: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:  # it scrolls the step, and never zooms
            event.ignore()
            return True
        if not isinstance(event, QMouseEvent):
            return False
        if event.buttons() & Qt.MouseButton.LeftButton and not self._is_locked:
            self._stroke_to(event.position())
        else:
            self._stroke = None
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self._is_locked or not (key in _ACROSS or key in _UPWARD):
            super().keyPressEvent(event)
            return
        point = self._cursor or 0
        point = self._cursor = min(max(point + _ACROSS.get(key, 0), 0), SKETCH_POINTS - 1)
        height = (self.curve or [0.0] * SKETCH_POINTS)[point] + _UPWARD.get(key, 0) * self._top
        height = min(max(height, 0), self._top)
        if key in _UPWARD:
            self._points = {p: h for p, h in self._points.items() if abs(p - point) >= _KEY_POINTS}
        self._points[point] = height
        self._announce()
        place = message("guided.sketch_point", tick=round(self._ticks[point]), value=height)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, render(place)))

    def _stroke_to(self, position: QPointF) -> None:
        where = self.chart.box.mapSceneToView(self.chart.canvas.mapToScene(position.toPoint()))
        point = int(abs(self._ticks - where.x()).argmin())
        height = min(max(where.y(), 0), self._top)
        (first, first_height), (last, last_height) = sorted(
            [self._stroke or (point, height), (point, height)]
        )
        heights = np.linspace(first_height, last_height, last - first + 1).tolist()
        self._points |= dict(enumerate(heights, first)) | {point: height}
        self._stroke, self._cursor = (point, height), None
        self._announce()

    def _announce(self) -> None:
        self._draw()
        self.drawn.emit(self.curve)

    def _draw(self) -> None:
        y = np.array(self.curve or [np.nan] * SKETCH_POINTS)
        curve = Curve(message("guided.my_sketch"), SKETCH_INK, y)
        ticks = [] if self._cursor is None else [round(self._ticks[self._cursor])]
        marks = [Mark(tick, tick, render(float(y[self._cursor]))) for tick in ticks]
        plot = Plot(message("column.tick"), self._of, self._ticks, [curve], top=self._top)
        self.chart.show_plot(plot._replace(marks=marks))
        self.chart.legend.hide()

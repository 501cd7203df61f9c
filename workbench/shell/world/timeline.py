"""The slider under a world, which goes back to any tick that it has been through."""

from math import ceil

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from engine.core.run.marks import Mark
from engine.core.run.timelines import Seal
from engine.core.texts.message import message
from workbench.shell.forms.fields import NumberBox
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind, tr
from workbench.shell.ui.marks import describe_mark, marks_at, paint_marks, small_font
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import Label, as_tooltip, column, row

_LAST = 2**31 - 1
_DOT = 3  # pixels


class _Marks(QWidget):
    """A strip above the slider, which only shows once there is something to name."""

    def __init__(self, slider: QSlider) -> None:
        super().__init__()
        self._slider = slider
        self.marks = list[Mark]()
        self.seal: Seal | None = None
        self._rows = self._names_height = 0
        self.hide()

    def present(self, marks: list[Mark], seal: Seal | None) -> None:
        self.marks, self.seal = marks, seal
        # The height does not follow the layout, or the map would jump as the run grows.
        self._rows = min(3, len({repr(mark.label) for mark in marks}))
        self._names_height = self._rows * ceil(QFontMetricsF(small_font(self.font())).height())
        self.setFixedHeight(self._names_height + (2 * _DOT + 2 if seal else 0))
        self.setVisible(bool(marks or seal))
        self.update()

    def _x_of(self, tick: int) -> float:
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
        return grip / 2 + tick * (self.width() - grip) / max(1, self._slider.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            names = QRectF(0, 0, self.width(), self._names_height)
            paint_marks(painter, self.marks, self._x_of, names, self._rows)
            if self.seal:
                self._paint_seal(painter, self.seal)

    def _paint_seal(self, painter: QPainter, seal: Seal) -> None:
        """A dotted line under the sealed ticks, with a dot on each that can be shown."""
        colour, y = self.palette().color(QPalette.ColorRole.Text), self.height() - _DOT
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, 1, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(self._x_of(0), y, self._x_of(seal.tick), y))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for tick in seal.ticks:
            painter.drawEllipse(QPointF(self._x_of(tick), y), _DOT, _DOT)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            pixels = self._x_of(1) - self._x_of(0)
            tick = (event.x() - self._x_of(0)) / pixels
            lines = list(map(describe_mark, marks_at(self.marks, tick, 6 / pixels)[:12]))
            if self.seal and tick <= self.seal.tick:
                lines.append(tr("sealed.notice", past=self.seal.explanation))
            self.setToolTip(as_tooltip("\n".join(lines)))
        return super().event(event)


class Timeline(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.tick = NumberBox(Bounds(0, _LAST))  # past the horizon, the world plays on to it
        self._end = Label()
        self.tick.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 12))
        self.tick.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        named(self.slider, "control.timeline")
        named(self.tick, "control.tick")
        self.tick.leave_when_done()
        bind(self, self.setToolTip, "timeline.help")
        self.slider.valueChanged.connect(self._slide)
        self.tick.changed.connect(document.playback.seek)
        self.strip = _Marks(self.slider)
        (track := column(self.strip, self.slider)).setSpacing(0)
        self.setLayout(layout := row(track, self.tick, self._end, grow=track))
        layout.setContentsMargins(6, 2, 6, 0)
        document.updated.connect(self._present)

    def _slide(self, tick: int) -> None:
        """In the sealed past a key goes to the next state that was kept, however far that is."""
        update = self._document.update
        if update and update.seal and tick < update.seal.tick and not self.slider.isSliderDown():
            now = update.frame.tick
            onward = [kept for kept in update.seal.ticks if (kept - now) * (tick - now) > 0]
            tick = min(onward, key=lambda kept: abs(kept - tick), default=tick)
        self._document.playback.seek(tick)

    def _present(self) -> None:
        update = self._document.update
        assert update
        self.setVisible(update.horizon is not None)
        horizon = min(update.horizon or 0, _LAST)
        self._end.say(message("timeline.of", horizon=horizon))
        self.strip.present(update.chronicle.marks(0, horizon), update.seal)
        self.slider.setPageStep(max(1, horizon // 20))
        tick = min(horizon, update.frame.tick if update.target is None else update.target)
        with QSignalBlocker(self.slider), QSignalBlocker(self.tick):
            if not self.slider.isSliderDown():
                self.slider.setMaximum(horizon)
                self.slider.setValue(tick)
            if not self.tick.hasFocus():
                self.tick.set_value(tick)

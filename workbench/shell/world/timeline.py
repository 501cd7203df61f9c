"""The slider under a world, which goes back to any tick that it has been through."""

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from engine.core.marks import Mark
from engine.core.message import message
from workbench.shell.session.document import Document
from workbench.shell.ui.fields import NumberBox
from workbench.shell.ui.language import bind
from workbench.shell.ui.moments import describe_mark, marks_at, paint_moments
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import Label, as_tooltip, column, row

_LAST = 2**31 - 1


class _Marks(QWidget):
    """A strip above the slider, which only shows once there is something to name."""

    def __init__(self, slider: QSlider) -> None:
        super().__init__()
        self._slider, self.marks = slider, list[Mark]()
        self.setFixedHeight(self.fontMetrics().height())
        self.hide()

    def present(self, marks: list[Mark]) -> None:
        self.marks = marks
        self.setVisible(bool(marks))
        self.update()

    def _x_of(self, tick: int) -> float:
        grip = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength)
        return grip / 2 + tick * (self.width() - grip) / max(1, self._slider.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_moments(painter, self.marks, self._x_of, QRectF(self.rect()), rows=1)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            pixels = self._x_of(1) - self._x_of(0)
            near = marks_at(self.marks, (event.x() - self._x_of(0)) / pixels, 6 / pixels)
            self.setToolTip(as_tooltip("\n".join(map(describe_mark, near[:12]))))
        return super().event(event)


class Timeline(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.tick = NumberBox(Bounds(0, _LAST))  # past the horizon, the world plays on to it
        self._end = Label()
        self.slider.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.tick.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 12))
        self.tick.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.tick.leave_when_done()
        bind(self, self.setToolTip, "timeline.help")
        self.slider.valueChanged.connect(document.seek)
        self.tick.changed.connect(document.seek)
        self.strip = _Marks(self.slider)
        (track := column(self.strip, self.slider)).setSpacing(0)
        self.setLayout(layout := row(track, self.tick, self._end, grow=track))
        layout.setContentsMargins(6, 2, 6, 0)
        document.updated.connect(self._present)

    def _present(self) -> None:
        update = self._document.update
        assert update
        self.setVisible(update.horizon is not None)
        horizon = min(update.horizon or 0, _LAST)
        self._end.say(message("timeline.of", horizon=horizon))
        self.strip.present(update.chronicle.marks(0, horizon))
        self.slider.setPageStep(max(1, horizon // 20))
        tick = min(horizon, update.frame.tick if update.target is None else update.target)
        with QSignalBlocker(self.slider), QSignalBlocker(self.tick):
            if not self.slider.isSliderDown():
                self.slider.setMaximum(horizon)
                self.slider.setValue(tick)
            if not self.tick.hasFocus():
                self.tick.set_value(tick)

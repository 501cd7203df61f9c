"""The slider under a world, which goes back to any tick that it has been through."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from engine.core.message import message
from workbench.shell.session.document import Document
from workbench.shell.ui.fields import NumberBox
from workbench.shell.ui.language import bind
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import Label, row

_LAST = 2**31 - 1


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
        self.setLayout(layout := row(self.slider, self.tick, self._end, grow=self.slider))
        layout.setContentsMargins(6, 2, 6, 0)
        document.updated.connect(self._present)

    def _present(self) -> None:
        update = self._document.update
        assert update
        self.setVisible(update.horizon is not None)
        horizon = min(update.horizon or 0, _LAST)
        self._end.say(message("timeline.of", horizon=horizon))
        self.slider.setPageStep(max(1, horizon // 20))
        tick = min(horizon, update.frame.tick if update.target is None else update.target)
        with QSignalBlocker(self.slider), QSignalBlocker(self.tick):
            if not self.slider.isSliderDown():
                self.slider.setMaximum(horizon)
                self.slider.setValue(tick)
            if not self.tick.hasFocus():
                self.tick.set_value(tick)

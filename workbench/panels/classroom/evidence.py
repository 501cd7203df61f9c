"""What stands beside the replies to a question: their tally, the sketches, or a kept chart."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.classroom.curves import curves_at
from engine.labs.classroom.pupils import Asked, Pupil
from workbench.panels.charts.chart import Chart
from workbench.panels.classroom.class_plot import class_plot
from workbench.panels.classroom.roster import Roster
from workbench.panels.classroom.tab import name_for_readers
from workbench.panels.classroom.tally_bars import TallyBars, counted
from workbench.shell.ui import theme
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.widgets import column, scrolling


class KeptChart(QWidget):
    """One pupil's picture, which is read from their file only now."""

    def __init__(self) -> None:
        super().__init__()
        name_for_readers(self, "class.kept_chart")
        self.image = QImage()
        self._instead: Text = ""
        self._reading = Background(self)

    def present(self, pupil: Pupil, step: str) -> None:
        def read() -> QImage:
            return QImage.fromData(pupil.whole_work().page(step).chart)

        def refused(error: InputError) -> None:
            self._show(QImage(), error.cause)

        self._reading.abandon()
        self._show(QImage(), "" if step in pupil.pictured else message("class.no_chart"))
        if step in pupil.pictured:
            self._reading.run(read, self._show, refused)

    def _show(self, image: QImage, instead: Text = "") -> None:
        self.image, self._instead = image, instead
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colour(QPalette.ColorRole.PlaceholderText))
            wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect(), wrapped, render(self._instead))
            if not self.image.isNull():
                fitted = self.image.scaled(
                    self.size() * self.devicePixelRatioF(),
                    Qt.AspectRatioMode.KeepAspectRatio,
                    Qt.TransformationMode.SmoothTransformation,
                )
                fitted.setDevicePixelRatio(self.devicePixelRatioF())
                painter.drawImage(0, 0, fitted)


class Evidence(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tally, self.sketches, self.kept = TallyBars(), Chart(bold=True), KeptChart()
        self._tally_area = scrolling(self.tally)
        name_for_readers(self._tally_area, "class.tally")
        name_for_readers(self.sketches, "class.sketches")
        self.setLayout(layout := column(self._tally_area, self.sketches, self.kept))
        layout.setContentsMargins(0, 0, 0, 0)
        for part in (self._tally_area, self.sketches, self.kept):
            layout.setStretchFactor(part, 1)
            part.hide()

    def show_question(self, roster: Roster, asked: Asked, shows_right: bool) -> None:
        bars = counted(roster, asked)
        self.tally.present([bar._replace(is_right=bar.is_right and shows_right) for bar in bars])
        is_sketch = asked.question.kind == "sketch"
        # A picture's title may name its file, and so its pupil.
        is_pictured = asked.part == "ask" and not roster.hides_names
        is_pictured = is_pictured and any(asked.step.id in p.pictured for p in roster.pupils)
        self._tally_area.setVisible(bool(bars))
        self.sketches.setVisible(is_sketch)
        self.kept.setVisible(is_pictured)
        self.setVisible(bool(bars) or is_sketch or is_pictured)

    def show_pupil(self, roster: Roster, asked: Asked, pupil: Pupil) -> None:
        if not self.sketches.isHidden():
            found = curves_at(roster.school_class, asked.step)._replace(curves=[])
            self.sketches.show_plot(class_plot(roster, found, asked.question.top, pupil))
        if not self.kept.isHidden():
            self.kept.present(pupil, asked.step.id)

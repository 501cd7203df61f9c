"""What the Lab panel shows: one step, or the report at the end."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QPalette, QPixmap, QTextCursor
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QToolTip, QWidget

from engine.core.texts.message import message
from engine.labs.lab import in_language
from engine.labs.notebook import MAX_ANSWER, Notebook
from engine.labs.plan import LabStep
from workbench.panels.labs.performer import StepPerformer
from workbench.panels.labs.prose import prose
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    as_tooltip,
    button,
    column,
    hint,
    holding,
    warning,
)


def _storable(text: str) -> str:
    """Replaces half of a surrogate pair, which a paste can leave and no file can hold."""
    return text.encode(errors="replace").decode()


def _heading(key: str) -> Label:
    return Label(message(key), role=QPalette.ColorRole.Link).bold()


def _section(key: str, text: str, *more: QWidget) -> QWidget:
    layout = column(*([_heading(key), prose(text)] if text else []), *more)
    layout.setSpacing(3)
    return holding(layout)


def _only(wanted: object, *widgets: QWidget) -> Sequence[QWidget]:
    return widgets if wanted else ()


class AnswerBox(QPlainTextEdit):
    """A box for a pupil's text, which refuses more than a save can hold."""

    written = Signal(str)

    def __init__(self, text: str, key: str) -> None:
        super().__init__(text, tabChangesFocus=True, placeholderText=tr("guided.write_here"))
        self.setAccessibleName(tr(key))
        self.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self._accepted = text
        self.textChanged.connect(self._note)

    def _note(self) -> None:
        if len(text := self.toPlainText()) > MAX_ANSWER:
            self._take_back()
            refusal = as_tooltip(tr("guided.too_long", size=len(text), limit=MAX_ANSWER))
            QToolTip.showText(self.mapToGlobal(self.rect().topLeft()), refusal, self)
        else:
            self._accepted = text
            self.written.emit(_storable(text))

    def _take_back(self) -> None:
        """Undoes the last change alone. Qt's undo would take back all the typing that it ends."""
        cursor = self.textCursor()
        from_end = self.document().characterCount() - cursor.position()
        cursor.joinPreviousEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(self._accepted)
        cursor.endEditBlock()
        cursor.setPosition(max(0, self.document().characterCount() - from_end))
        self.setTextCursor(cursor)


class StepPage(QWidget):
    edited = Signal()
    revealed = Signal(QWidget)  # what has just come to light

    def __init__(
        self,
        notebook: Notebook,
        step: LabStep,
        performer: StepPerformer,
        capture: Callable[[], bytes],
    ) -> None:
        super().__init__()
        self._notebook, self._step, self._performer = notebook, step, performer
        texts = in_language(notebook.lab.texts, language().code).steps[step.id]
        page = notebook.work.page(step.id)
        self.prediction = AnswerBox(page.prediction, "guided.predict")
        self.answer = AnswerBox(page.answer, "guided.ask")
        self.prediction.written.connect(lambda text: self._write(prediction=text))
        self.answer.written.connect(lambda text: self._write(answer=text))
        self.predicted = Label(wrap=True, role=QPalette.ColorRole.Text)
        self.predicted.setBackgroundRole(QPalette.ColorRole.Base)
        self.predicted.setAutoFillBackground(True)
        self.predicted.setMargin(4)
        self.predicted.setMinimumWidth(1)
        self.commit = button("guided.commit", self._commit)
        self.perform = button("guided.perform", self._perform)
        self.capture = button("guided.capture", lambda: self._write(chart=capture()))
        self.explain = button("guided.explain", self._explain)
        for each, name in ((self.perform, "play-circle-outline"), (self.capture, "camera-outline")):
            bind_icon(each, name)
        for each in (self.commit, self.perform, self.capture, self.explain):
            each.setAutoDefault(True)  # Enter presses it, since Space plays the world
        self.thumbnail = QLabel()
        self._pictured = b""
        self.explanation = holding(column(_heading("guided.explanation"), prose(texts.explain)))
        self._asks, self._explains = bool(texts.ask), bool(texts.explain)

        self.rest = holding(
            column(
                _section("guided.do", texts.do, *_only(step.do, self.perform)),
                _section(
                    "guided.look", texts.look, *_only(step.capture, self.capture, self.thumbnail)
                ),
                _section("guided.ask", texts.ask, *_only(texts.ask, self.answer)),
                self.explain,
                self.explanation,
            )
        )
        predicting = _only(texts.predict, self.prediction, self.commit)
        layout = column(
            *([prose(texts.intro)] if texts.intro else []),
            _section("guided.predict", texts.predict, *predicting, self.predicted),
            self.rest,
            STRETCH,
        )
        layout.setContentsMargins(0, 0, 4, 4)
        self.setLayout(layout)
        performer.changed.connect(self._refresh_controls)
        self._refresh_controls()

    def _write(self, **changes: object) -> None:
        self._notebook.write(self._step.id, **changes)
        self._refresh_controls()
        self.edited.emit()

    def _commit(self) -> None:
        self._write(predicted=True)
        self.revealed.emit(self.rest)

    def _explain(self) -> None:
        self._write(explained=True)
        self.revealed.emit(self.explanation)

    def _perform(self) -> None:
        if self._performer.busy:
            self._performer.stop()
        else:
            self._performer.start(self._notebook, self._step)

    @Slot()
    def _refresh_controls(self) -> None:
        page, busy = self._notebook.work.page(self._step.id), self._performer.busy
        self.commit.setEnabled(bool(page.prediction.strip()))
        if page.predicted:
            self.predicted.say(page.prediction)
            self.prediction.hide()
            self.commit.hide()
        self.predicted.setVisible(page.predicted)
        self.rest.setVisible(self._notebook.is_open(self._step))
        self.perform.setText(tr("button.stop" if busy else "guided.perform"))
        self.capture.setText(tr("guided.capture_again" if page.chart else "guided.capture"))
        self.capture.setEnabled(not busy)  # the chart is not the step's yet
        self.explain.setEnabled(bool(page.answer.strip()) or not self._asks)
        self.explain.setVisible(self._explains and not page.explained)
        self.explanation.setVisible(self._explains and page.explained)
        if page.chart != self._pictured:
            self._pictured = page.chart
            picture = QPixmap()
            picture.loadFromData(page.chart)
            smoothly = Qt.TransformationMode.SmoothTransformation
            self.thumbnail.setPixmap(picture.scaledToWidth(200, smoothly))
        if self._step.capture:
            self.thumbnail.setVisible(bool(page.chart))


class ReportPage(QWidget):
    edited = Signal()

    def __init__(self, notebook: Notebook, export: Callable[[], object]) -> None:
        super().__init__()
        self._notebook = notebook
        self.pupil = QLineEdit(notebook.work.pupil, maxLength=100)
        self.pupil.setAccessibleName(tr("guided.name"))
        self.pupil.textChanged.connect(self._sign)
        self.export = button("action.lab_report", export)
        texts, gaps = in_language(notebook.lab.texts, language().code), []
        for number, step in enumerate(notebook.lab.plan.steps, 1):
            page, asks = notebook.work.page(step.id), texts.steps[step.id].ask
            if (asks and not page.answer.strip()) or (step.capture and not page.chart):
                gaps.append(str(number))
        self.gaps = warning()
        self.gaps.say(message("guided.gaps", steps=", ".join(gaps)) if gaps else "")
        about, keep = prose(tr("guided.report_help")), hint(message("guided.keep"))
        layout = column(
            about, _heading("guided.name"), self.pupil, self.export, keep, self.gaps, STRETCH
        )
        layout.setContentsMargins(0, 0, 4, 4)
        self.setLayout(layout)

    def _sign(self, name: str) -> None:
        self._notebook.work = replace(self._notebook.work, pupil=_storable(name))
        self.edited.emit()

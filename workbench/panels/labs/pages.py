"""What the Lab panel shows: one step, or the report at the end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal, Slot
from PySide6.QtGui import QFocusEvent, QPalette, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QPushButton, QWidget

from engine.core.texts.message import Message, message
from engine.labs.lab import in_language
from engine.labs.notebook import Notebook
from engine.labs.plan import LabStep
from engine.labs.questions import Part
from workbench.panels.labs.performer import StepPerformer
from workbench.panels.labs.prose import as_plain, prose
from workbench.panels.labs.replies import (
    AnswerBox,
    ReplyBox,
    reply_box,
    reply_in_words,
    storable,
)
from workbench.panels.labs.sketch import SketchPad
from workbench.shell.ui.language import Text, language, render, tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import STRETCH, Label, button, column, hint, holding, warning

_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class StepTools(NamedTuple):
    """What the panel lends to a step's page."""

    performer: StepPerformer
    capture: Callable[[], object]
    repeat: Callable[[], object]
    label_of: Callable[[str], Text]  # a measure, by its column


def heading(key: str) -> Label:
    return Label(message(key), role=QPalette.ColorRole.Link).bold()


class _FocusShade(QObject):
    """Shades a text while Tab rests on it, which a label does not show by itself."""

    def eventFilter(self, label: QObject, event: QEvent) -> bool:
        if isinstance(label, QLabel) and isinstance(event, QFocusEvent):
            by_tab = event.reason() in _BY_TAB
            label.setAutoFillBackground(event.gotFocus() and by_tab)
        return False


def _readable(label: QLabel) -> QLabel:
    """Lets Tab stop on a text, so that a screen reader says it and the panel scrolls to it."""
    label.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    label.setForegroundRole(label.foregroundRole())  # or it would follow the background's
    label.setBackgroundRole(QPalette.ColorRole.Base)
    label.installEventFilter(_FocusShade(label))
    return label


def _section(key: str, text: str, *more: QWidget) -> QWidget:
    layout = column(*([heading(key), _readable(prose(text))] if text else []), *more)
    layout.setSpacing(3)
    return holding(layout)


def _only(wanted: object, *widgets: QWidget) -> Sequence[QWidget]:
    return widgets if wanted else ()


def _pressed_by_enter(key: str, pressed: Callable[[], object]) -> QPushButton:
    created = button(key, pressed)
    created.setAutoDefault(True)
    return created


def _settled_reply() -> Label:
    """Returns the label that takes a box's place, once its reply can no longer change."""
    label = Label(wrap=True, role=QPalette.ColorRole.Text)
    label.setBackgroundRole(QPalette.ColorRole.Base)
    label.setAutoFillBackground(True)
    label.setMargin(4)
    label.setMinimumWidth(1)
    return label


class _SurpriseNotice(QFrame):
    """Says that the pupil's run is not the usual one, and offers to see others."""

    def __init__(self, repeat: Callable[[], object]) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.details = Label(wrap=True)
        self.repeat = _pressed_by_enter("action.repeat", repeat)
        bind_icon(self.repeat, "dice-multiple-outline")
        title = Label(message("guided.unusual"), wrap=True, role=QPalette.ColorRole.BrightText)
        self.details.setMinimumWidth(1)
        self.setLayout(column(title.bold(), _readable(self.details), self.repeat))
        self.hide()

    def present(self, surprises: list[Message]) -> None:
        self.details.say("\n".join(map(render, [*surprises, message("guided.unusual_help")])))
        self.setVisible(bool(surprises))


class StepPage(QWidget):
    edited = Signal()
    revealed = Signal(QWidget)  # what has just come to light

    def __init__(self, notebook: Notebook, step: LabStep, tools: StepTools) -> None:
        super().__init__()
        self._notebook, self._step, self._performer = notebook, step, tools.performer
        texts = self._texts = in_language(notebook.lab.texts, language().code).steps[step.id]
        self.prediction = self._sketch_pad(tools) if self._sketches else self._box("predict")
        self.answer = self._box("ask")
        self.correction = AnswerBox(notebook.work.page(step.id).correction, lines=3)
        self.correction.setAccessibleName(tr("guided.correct"))
        self.correction.written.connect(lambda text: self._write(correction=text))
        self.predicted, self.answered = _settled_reply(), _settled_reply()
        self.commit = _pressed_by_enter("guided.commit", self._commit)
        self.perform = _pressed_by_enter("guided.perform", self._perform)
        self.capture = _pressed_by_enter("guided.capture", tools.capture)
        self.explain = _pressed_by_enter("guided.explain", self._explain)
        for each, name in ((self.perform, "play-circle-outline"), (self.capture, "camera-outline")):
            bind_icon(each, name)
        self.surprise = _SurpriseNotice(tools.repeat)
        self.thumbnail = QLabel()
        self.thumbnail.setAccessibleName(tr("guided.kept_chart"))
        self._pictured = b""
        self._locks_answer = hint(message("guided.locks_answer"))
        self._usually = hint(message("guided.usually"))
        self._usually.hide()
        correcting = _only(texts.ask, hint(message("guided.correct")), self.correction)
        self.explanation = _section("guided.explanation", texts.explain, self._usually, *correcting)
        keeping = _only(step.capture, self.capture, self.thumbnail)
        self.rest = holding(
            column(
                _section("guided.do", texts.do, *_only(step.do, self.perform)),
                self.surprise,
                _section("guided.look", texts.look, *keeping),
                _section("guided.ask", texts.ask, *_only(texts.ask, self.answer, self.answered)),
                self.explain,
                self._locks_answer,
                self.explanation,
            )
        )
        predicting = _only(texts.predict, self.prediction, self.commit, self.predicted)
        layout = column(
            *([_readable(prose(texts.intro))] if texts.intro else []),
            _section("guided.predict", texts.predict, *predicting),
            self.rest,
            STRETCH,
        )
        layout.setContentsMargins(0, 0, 4, 4)
        self.setLayout(layout)
        tools.performer.changed.connect(self.refresh)
        self.refresh()

    def show_surprises(self, surprises: list[Message]) -> None:
        self.surprise.present(surprises)
        self._usually.setVisible(bool(surprises))

    @property
    def _sketches(self) -> bool:
        return self._step.predict.kind == "sketch"

    def _box(self, part: Part) -> ReplyBox:
        reply = self._notebook.work.page(self._step.id).reply(part)
        box = reply_box(self._step.question(part), reply, self._texts.choices(part))
        box.setAccessibleName(as_plain(self._texts.question(part)) or tr(f"guided.{part}"))
        key = "prediction" if part == "predict" else "answer"
        box.written.connect(lambda text: self._write(**{key: text}))
        return box

    def _sketch_pad(self, tools: StepTools) -> SketchPad:
        notebook, step = self._notebook, self._step
        of = tools.label_of(notebook.translated(step.predict.measure))
        last_tick = notebook.lab.endings[step.id].tick
        pad = SketchPad(notebook.work.page(step.id).sketch, last_tick, step.predict.top, of)
        pad.setAccessibleName(as_plain(self._texts.predict))
        pad.setAccessibleDescription(tr("guided.sketch_help"))
        pad.drawn.connect(lambda sketch: self._write(sketch=sketch))
        return pad

    def _write(self, **changes: object) -> None:
        self._notebook.write(self._step.id, **changes)
        self.refresh()
        self.edited.emit()

    def _commit(self) -> None:
        self.setFocus()  # or the button, as it goes, would hand the focus to another panel
        self._write(predicted=True)
        self.revealed.emit(self.rest)

    def _explain(self) -> None:
        self.setFocus()
        self._write(explained=True)
        self.revealed.emit(self.explanation)

    def _perform(self) -> None:
        if self._performer.busy:
            self._performer.stop()
        else:
            self._performer.start(self._notebook, self._step)

    def _in_words(self, part: Part) -> str:
        reply = self._notebook.work.page(self._step.id).reply(part)
        return reply_in_words(self._step.question(part), reply, self._texts.choices(part))

    @Slot()
    def refresh(self) -> None:
        page, busy, texts = (
            self._notebook.work.page(self._step.id),
            self._performer.busy,
            self._texts,
        )
        self.commit.setEnabled(bool(page.prediction.strip() or page.sketch))
        if texts.predict:
            self.commit.setVisible(not page.predicted)
            self.predicted.say(self._in_words("predict"))
            self.predicted.setVisible(page.predicted and not self._sketches)
        if page.predicted and isinstance(self.prediction, SketchPad):
            self.prediction.lock()
        elif page.predicted:
            self.prediction.hide()
        if texts.ask:
            self.answered.say(self._in_words("ask"))
            self.answered.setVisible(page.explained)
            self.answer.setVisible(not page.explained)
        self.rest.setVisible(self._notebook.is_open(self._step))
        self.perform.setText(tr("button.stop" if busy else "guided.perform"))
        self.capture.setText(tr("guided.capture_again" if page.chart else "guided.capture"))
        self.capture.setEnabled(not busy)  # the chart is not the step's yet
        self.explain.setEnabled(bool(page.answer.strip()) or not texts.ask)
        self.explain.setVisible(bool(texts.explain) and not page.explained)
        self._locks_answer.setVisible(bool(texts.explain and texts.ask) and not page.explained)
        self.explanation.setVisible(bool(texts.explain) and page.explained)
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

    def __init__(
        self, notebook: Notebook, export: Callable[[], object], save: Callable[[], object]
    ) -> None:
        super().__init__()
        self._notebook = notebook
        self.pupil = QLineEdit(notebook.work.pupil, maxLength=100)
        self.pupil.setAccessibleName(tr("guided.name"))
        self.pupil.textChanged.connect(self._sign)
        self.save = _pressed_by_enter("guided.save", save)
        self.export = _pressed_by_enter("action.lab_report", export)
        bind_icon(self.save, "content-save-outline")
        texts, gaps = in_language(notebook.lab.texts, language().code), []
        for number, step in enumerate(notebook.lab.plan.steps, 1):
            page, asks = notebook.work.page(step.id), texts.steps[step.id].ask
            if (asks and not page.answer.strip()) or (step.capture and not page.chart):
                gaps.append(str(number))
        self.gaps = warning()
        self.gaps.say(
            message("guided.gaps", steps=", ".join(gaps), count=len(gaps)) if gaps else ""
        )
        self.gaps.setVisible(bool(gaps))
        layout = column(
            _readable(self.gaps),
            heading("guided.name"),
            self.pupil,
            _readable(prose(tr("guided.keep"))),
            self.save,
            _readable(prose(tr("guided.report_help"))),
            self.export,
            STRETCH,
        )
        layout.setContentsMargins(0, 0, 4, 4)
        self.setLayout(layout)

    def _sign(self, name: str) -> None:
        self._notebook.work = replace(self._notebook.work, pupil=storable(name))
        self.edited.emit()

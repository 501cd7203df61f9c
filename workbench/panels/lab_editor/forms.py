"""The editor's two forms: one for a step, and one for the whole lab."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QPushButton, QWidget

from engine.core.run.history import HIGH
from engine.core.texts.message import message
from engine.labs.claims import Claim, in_words
from engine.labs.plan import MAX_CLAIMS, MAX_CURVES, MAX_LETTERS, MAX_POINTED
from engine.labs.questions import PARTS
from engine.labs.theory import Theory
from workbench.panels.lab_editor.claim_dialog import ClaimDialog
from workbench.panels.lab_editor.history import DraftHistory
from workbench.panels.lab_editor.picking import ControlPicker
from workbench.panels.lab_editor.question_form import QuestionForm
from workbench.panels.lab_editor.recorder import StepRecorder
from workbench.panels.lab_editor.rows import ItemList, labelled
from workbench.panels.lab_editor.tabs import DraftTabs
from workbench.panels.lab_editor.theory_dialog import TheoryDialog
from workbench.panels.lab_editor.wording import DeedWording, control_in_words, measure_labels
from workbench.panels.labs.highlighting import ControlHighlighter
from workbench.panels.labs.pages import heading
from workbench.panels.labs.performer import StepPerformer
from workbench.panels.labs.replies import AnswerBox, storable
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.wheel_guard import WheelGuard
from workbench.shell.ui.widgets import STRETCH, button, column, hint, holding, row, warning
from workbench.shell.workspace import Workspace

_MAX_TEACHER_LETTERS = 100_000


class EditorTools(NamedTuple):
    """What the editor lends to a step's form."""

    history: DraftHistory
    tabs: DraftTabs
    recorder: StepRecorder
    performer: StepPerformer
    picker: ControlPicker
    highlighter: ControlHighlighter
    workspace: Workspace


def _line(text: str, length: int, write: Callable[[str], object]) -> QLineEdit:
    line = QLineEdit(text, maxLength=length)
    line.setCursorPosition(0)
    line.textEdited.connect(lambda typed: write(storable(" ".join(typed.split()))))
    return line


def _box(text: str, key: str, limit: int, lines: int, write: Callable[[str], object]) -> AnswerBox:
    box = AnswerBox(text.strip(), limit, lines)
    box.setAccessibleName(tr(f"lab_editor.{key}"))
    box.setPlaceholderText(tr(f"lab_editor.{key}.help"))
    box.written.connect(lambda typed: write(typed.strip()))
    return box


def _with_icon(key: str, icon: str, pressed: Callable[[], object]) -> QPushButton:
    bind_icon(created := button(key, pressed), icon)
    return created


class AboutForm(QWidget):
    def __init__(self, history: DraftHistory) -> None:
        super().__init__()
        self._history = history
        draft = history.draft
        self.summary = _box(draft.texts.summary, "summary", 300, 3, self._write_summary)
        self.teacher = _box(draft.teacher, "teacher", _MAX_TEACHER_LETTERS, 12, self._write_page)
        headings = heading("lab_editor.summary"), heading("lab_editor.teacher")
        layout = column(headings[0], self.summary, headings[1], self.teacher, STRETCH)
        layout.setContentsMargins(0, 0, 4, 0)
        self.setLayout(layout)

    def _write_summary(self, summary: str) -> None:
        draft = self._history.draft
        self._history.change(replace(draft, texts=replace(draft.texts, summary=summary)), "summary")

    def _write_page(self, teacher: str) -> None:
        self._history.change(replace(self._history.draft, teacher=teacher), "teacher")


class StepForm(QWidget):
    """Its parts come in the order in which a pupil meets them."""

    def __init__(self, tools: EditorTools) -> None:
        super().__init__()
        self._tools, self._history = tools, tools.history
        self._id, texts = tools.history.step.id, tools.history.texts
        self.title = _line(texts.title, 100, partial(self._write, "title"))
        self.texts = {
            key: _box(getattr(texts, key), key, MAX_LETTERS, 3, partial(self._write, key))
            for key in ("intro", "predict", "do", "look", "ask", "explain")
        }
        measures = measure_labels(tools.workspace.page)
        self.questions = {
            part: QuestionForm(tools.history, part, measures, self._axis_for) for part in PARTS
        }
        self.record = _with_icon("lab_editor.record", "record-circle-outline", self._record)
        self.play = _with_icon("lab_editor.try", "play-circle-outline", self._try)
        self.point = _with_icon("lab_editor.point", "cursor-default-click-outline", self._point)
        self.add_theory = _with_icon("lab_editor.add_theory", "plus", self._edit_theory)
        self.add_claim = _with_icon("lab_editor.add_claim", "plus", self._edit_claim)
        self.deeds = ItemList(partial(self._remove, "do"))
        self.pointed = ItemList(partial(self._remove, "point"))
        self.theories = ItemList(partial(self._remove, "theory"), self._edit_theory)
        self.claims = ItemList(partial(self._remove, "claims"), self._edit_claim)
        self.capture = QCheckBox(tr("lab_editor.capture"))
        self.capture.setChecked(tools.history.step.capture)
        self.capture.toggled.connect(lambda on: self._history.change_step(capture=on))
        self.branch = _line("", 80, self._name_branch)
        self._branch_row = holding(labelled(("lab_editor.branch", self.branch)))
        self.left_out, self._advice = warning(), hint(message("lab_editor.record_help"))
        self._lay_out()
        WheelGuard(self)
        for source in (tools.history, tools.recorder, tools.performer):
            source.changed.connect(self.present)
        tools.picker.ended.connect(self._take_control)
        tools.workspace.changed.connect(self.present)
        self.present()

    def _lay_out(self) -> None:
        doing = row(self.record, self.play), self._advice, self.deeds, self.left_out
        more: dict[str, tuple[QWidget | QLayout, ...]] = {
            "predict": (self.questions["predict"],),
            "do": (*doing, self._branch_row, self.pointed, self.point),
            "look": (self.capture, self.theories, self.add_theory, self.claims, self.add_claim),
            "ask": (self.questions["ask"],),
        }
        layout = column(labelled(("lab_editor.title", self.title)))
        for key, box in self.texts.items():
            layout.addLayout(part := column(heading(f"lab_editor.{key}"), box, *more.get(key, ())))
            part.setSpacing(4)
        layout.addStretch(1)
        layout.setSpacing(10)
        layout.setContentsMargins(0, 0, 4, 4)
        self.setLayout(layout)

    @Slot()
    def present(self) -> None:
        tools, history = self._tools, self._history
        page = tools.workspace.page
        if history.index < 0 or history.step.id != self._id:  # another form is on its way
            return
        for form in self.questions.values():
            form.present()
        if not (page and tools.tabs.holds(page.document)):
            return
        step, lab, is_recording = history.step, tools.tabs.notebook.lab, tools.recorder.is_on
        deeds = tools.recorder.take.deeds if is_recording else step.do
        self.deeds.present(DeedWording(lab, history.draft.texts.names, page).lines(deeds))
        self.deeds.setEnabled(not is_recording)
        self._advice.setVisible(not deeds)
        left_out = " / ".join(map(render, tools.recorder.take.left_out))
        self.left_out.say(message("lab_editor.left_out", edits=left_out))
        self.left_out.setVisible(bool(left_out))
        self.record.setText(tr("lab_editor.stop" if is_recording else "lab_editor.record"))
        self.record.setEnabled(not tools.performer.busy)
        self.play.setText(tr("button.stop" if tools.performer.busy else "lab_editor.try"))
        self.play.setEnabled(bool(step.do) and not is_recording)
        self._branch_row.setVisible(bool(self._branch))
        if not self.branch.hasFocus():
            self.branch.setText(history.draft.texts.names.get(self._branch, ""))
        controls = tools.highlighter.targets() if step.point else {}
        pointed = (control_in_words(name, controls.get(name)) for name in step.point)
        self.pointed.present([message("lab_editor.points_at", name=name) for name in pointed])
        self.point.setText(tr("lab_editor.pointing" if tools.picker.is_on else "lab_editor.point"))
        self.point.setEnabled(len(step.point) < MAX_POINTED)
        self.theories.present([message(f"theory.{each.curve}") for each in step.theory])
        self.add_theory.setEnabled(bool(step.chart) and len(step.theory) < MAX_CURVES)
        end, labels = lab.endings[step.id].tick, measure_labels(page)
        self.claims.present([in_words(claim, end, labels) for claim in step.claims])
        self.add_claim.setEnabled(bool(end) and len(step.claims) < MAX_CLAIMS)
        for each in (self.add_theory, self.add_claim):
            each.setToolTip("" if each.isEnabled() or step.do else tr("lab_editor.record_first"))

    @property
    def _branch(self) -> str:
        """The last branch that the step makes."""
        return next((deed.branch for deed in reversed(self._history.step.do) if deed.branch), "")

    def _write(self, key: str, text: str) -> None:
        history = self._history
        history.change(history.draft.with_step_texts(history.index, **{key: text}), (self._id, key))

    def _name_branch(self, name: str) -> None:
        self._history.change(
            self._history.draft.with_name(self._branch, name), (self._id, "branch")
        )

    def _remove(self, key: str, index: int) -> None:
        self._put(key, index, None, None)

    def _put(self, key: str, index: int, gesture: object, item: object) -> None:
        """Puts an item at that place of one of the step's lists, or with None removes it."""
        items = list(getattr(self._history.step, key))
        items[index : index + 1] = [] if item is None else [item]
        self._history.change_step(gesture, **{key: items})

    def _record(self) -> None:
        recorder = self._tools.recorder
        (recorder.stop if recorder.is_on else recorder.start)()

    def _try(self) -> None:
        performer = self._tools.performer
        if performer.busy:
            performer.stop()
        elif not self._history.draft.mistake():  # which the editor is showing
            performer.start(self._tools.tabs.notebook, self._history.step)

    def _point(self) -> None:
        self._tools.picker.start()
        self.present()

    @Slot(str)
    def _take_control(self, name: str) -> None:
        if name and name not in (pointed := self._history.step.point):
            self._history.change_step(point=[*pointed, name])
        self.present()

    def _axis_for(self, column: str) -> float:
        """Proposes room well above what the run reached, so that the axis gives nothing away."""
        document = self._tools.workspace.document
        series = document.update.whole_series if document and document.update else None
        columns = [name.column for name in series.names] if series else []
        if not (series and column in columns):
            return 100.0
        highest = float(np.nan_to_num(series.values[:, HIGH, columns.index(column)]).max())
        return 1.0 if highest <= 1 else float(f"{2 * highest:.1g}")

    def _edit_theory(self, index: int | None = None) -> None:
        theories = self._history.step.theory
        theory: Theory | None = None if index is None else theories[index]
        show = partial(self._put, "theory", len(theories) if index is None else index, object())
        TheoryDialog(self.window(), theory, show).show()

    def _edit_claim(self, index: int | None = None) -> None:
        step, lab = self._history.step, self._tools.tabs.notebook.lab
        if page := self._tools.workspace.page:
            tab, end = lab.endings[step.id]
            claim: Claim | None = None if index is None else step.claims[index]
            take = partial(self._put, "claims", len(step.claims) if index is None else index, None)
            ClaimDialog(self.window(), page, (end, tab not in lab.worlds), claim, take).show()

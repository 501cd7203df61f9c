"""Choosing how a step's prediction or question is answered and marked."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.core.texts.message import Message, excerpt, message
from engine.labs.questions import LARGEST, MAX_CHOICES, Kind, Part, Question
from workbench.panels.lab_editor.history import DraftHistory
from workbench.panels.lab_editor.rows import labelled
from workbench.panels.labs.replies import AnswerBox, NumberReply
from workbench.shell.forms.fields import NumberBox
from workbench.shell.forms.search import SearchableChoice
from workbench.shell.ui.language import tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import Choice

_POSITIVE = Bounds(0, LARGEST, whole=False)
_KINDS: dict[Part, tuple[Kind, ...]] = {
    "predict": ("text", "choice", "number", "sketch"),
    "ask": ("text", "choice", "number"),
}


class QuestionForm(QWidget):
    """It only shows once the question has words. ``axis_for`` proposes a sketch's top."""

    def __init__(
        self,
        history: DraftHistory,
        part: Part,
        measures: Mapping[str, Message],
        axis_for: Callable[[str], float],
    ) -> None:
        super().__init__()
        self._history, self._part, self._axis_for = history, part, axis_for
        question = self._question
        self.kind = Choice((kind, message(f"lab_editor.kind.{kind}")) for kind in _KINDS[part])
        self.kind.choose(question.kind)
        self.choices = AnswerBox("\n".join(history.texts.choices(part)), MAX_CHOICES * 300, 4)
        self.choices.setPlaceholderText(tr("lab_editor.choices_help", limit=MAX_CHOICES))
        self.right_choice = Choice()
        self.right_number = NumberReply("" if question.right is None else repr(question.right))
        self.right_number.line.setPlaceholderText(tr("lab_editor.no_right"))
        self.within = NumberBox(_POSITIVE, question.within)
        unknown = {question.measure: message("claim.unknown_measure")} if question.measure else {}
        self.measure = SearchableChoice((unknown | dict(measures)).items())
        self.measure.choose(question.measure)
        self.top = NumberBox(_POSITIVE, question.top)
        self.points = NumberBox(Bounds(0, 100, whole=False), question.worth(part), step=0.5)
        self._form = labelled(
            ("lab_editor.kind", self.kind),
            ("lab_editor.choices", self.choices),
            ("lab_editor.right", self.right_choice),
            ("lab_editor.right", self.right_number),
            ("lab_editor.within", self.within),
            ("lab_editor.sketched", self.measure),
            ("lab_editor.top", self.top),
            ("lab_editor.points", self.points),
        )
        self.setLayout(self._form)
        self.present()
        self.kind.currentIndexChanged.connect(self._choose_kind)
        self.choices.written.connect(self._write_choices)
        self.right_choice.currentIndexChanged.connect(self._choose_right)
        self.right_number.written.connect(lambda r: self._set(right=float(r) if r else None))
        self.within.changed.connect(lambda value: self._set(within=value))
        self.measure.activated.connect(self._choose_measure)
        self.top.changed.connect(lambda value: self._set(top=value))
        self.points.changed.connect(self._set_points)

    @property
    def _question(self) -> Question:
        return self._history.step.question(self._part)

    def present(self) -> None:
        question, texts = self._question, self._history.texts
        if self.parentWidget():
            self.setVisible(bool(texts.question(self._part)) or question.kind != "text")
        fields: dict[str, tuple[QWidget, ...]] = {
            "choice": (self.choices, self.right_choice),
            "number": (self.right_number, self.within),
            "sketch": (self.measure, self.top),
        }
        for kind, own in fields.items():
            for field in own:
                self._form.setRowVisible(field, kind == question.kind)
        ranks = [(float(n), excerpt(c)) for n, c in enumerate(texts.choices(self._part), 1)]
        self.right_choice.offer([(None, message("lab_editor.no_right")), *ranks])
        if question.kind == "choice":
            self.right_choice.choose(question.right)
        if question.points is None:
            self.points.set_value(question.worth(self._part))

    def _set(self, **changes: object) -> None:
        gesture = self._history.step.id, self._part, *changes
        self._history.change_step(gesture, **{self._part: replace(self._question, **changes)})

    def _set_points(self, points: float) -> None:
        if points != self._question.worth(self._part):
            self._set(points=points)

    def _choose_right(self) -> None:
        if self._question.kind == "choice":
            self._set(right=self.right_choice.value)

    def _choose_kind(self) -> None:
        history, question = self._history, Question(kind=self.kind.value)
        if question.kind == "sketch":
            measure = self.measure.value or ""
            question = replace(question, measure=measure, top=self._axis_for(measure))
        choices = self._typed_choices() if question.kind == "choice" else []
        draft = history.draft.with_step_texts(history.index, **{f"{self._part}_choices": choices})
        question = replace(question, points=self._question.points)
        history.change(draft.with_step(history.index, **{self._part: question}))
        self.top.set_value(question.top)
        self.right_number.line.clear()
        self.within.set_value(0)

    def _choose_measure(self) -> None:
        self._set(measure=self.measure.value, top=self._axis_for(self.measure.value))
        self.top.set_value(self._question.top)

    def _typed_choices(self) -> list[str]:
        lines = filter(None, map(str.strip, self.choices.written_text.splitlines()))
        return [excerpt(line, 300) for line in lines][:MAX_CHOICES]

    def _write_choices(self) -> None:
        """The right answer follows its words, if lines are added or removed above it."""
        history, part, choices = self._history, self._part, self._typed_choices()
        before, right = history.texts.choices(part), self._question.right
        if right is not None and len(choices) != len(before):
            words = before[int(right) - 1]
            right = float(choices.index(words) + 1) if words in choices else None
        draft = history.draft.with_step_texts(history.index, **{f"{part}_choices": choices})
        draft = draft.with_step(history.index, **{part: replace(self._question, right=right)})
        history.change(draft, gesture=(history.step.id, part, "choices"))

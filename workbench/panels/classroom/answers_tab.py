"""All the replies to one question together, and their marking."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox

from engine.core.texts.message import excerpt, message
from engine.labs.classroom.pupils import Asked
from workbench.panels.classroom.evidence import Evidence
from workbench.panels.classroom.marker import Marker
from workbench.panels.classroom.roster import Roster, right_answer, score_in_words
from workbench.panels.classroom.tab import ClassTab, name_for_readers, select
from workbench.panels.labs.prose import as_plain
from workbench.shell.ui.language import bind, tr
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import (
    STRETCH,
    Choice,
    Label,
    as_tooltip,
    column,
    hint,
    holding,
    row,
)

_COLUMNS = {
    "class.pupil": 18, "class.answer": 0, "class.correction": 0, "class.points": 14,
    "class.comment": 16,
}  # fmt: skip
_CORRECTION, _POINTS, _COMMENT = 2, 3, 4
_LETTERS_IN_TABLE, _LETTERS_OF_QUESTION = 240, 420


class AnswersTab(ClassTab):
    def __init__(self) -> None:
        super().__init__()
        self.question, self.shows_right = Choice(), QCheckBox()
        self.shows_right.setChecked(True)
        self.wording, self.right, self.left = Label(wrap=True), Label(wrap=True).bold(), Label()
        self.table, self.evidence, self.marker = Table(_COLUMNS), Evidence(), Marker(self)
        self._row = 0
        name_for_readers(self.question, "class.question")
        name_for_readers(self.table, "class.answers")
        bind(self.shows_right, self.shows_right.setText, "class.show_right")
        for label in (self.wording, self.right):
            label.setMinimumWidth(1)
        self.table.setWordWrap(True)
        self.table.setVerticalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_rows)
        self.table.horizontalHeader().sectionResized.connect(lambda: self._fitting.start())
        self.table.picked.connect(lambda rows: self._go_to(rows[0] if rows else self._row))
        self.table.activated.connect(lambda: self.marker.first_line.setFocus())
        self.question.currentIndexChanged.connect(self._show_question)
        self.shows_right.toggled.connect(self._show_question)
        for line in (self.marker.points, self.marker.comment):
            line.entered.connect(self._go_on)
            line.pupil_turned.connect(lambda by: self._go_to(self._row + by))
            line.question_turned.connect(self._turn_question)
        middle = row(self.table, self.evidence)
        middle.setStretch(0, 5)
        middle.setStretch(1, 3)
        top = row(self.question, self.shows_right, self.left, grow=self.question)
        parts = top, self.wording, self.right, middle, self.marker
        self._content = holding(column(*parts, grow=middle))
        self._nothing = holding(column(hint(message("class.no_questions")), STRETCH))
        self._content.hide()
        self.setLayout(column(self._content, self._nothing))

    @property
    def asked(self) -> Asked | None:
        questions = self.roster.school_class.questions
        return questions[self.question.currentIndex()] if questions else None

    def present(self, roster: Roster) -> None:
        self.roster, questions = roster, roster.school_class.questions
        self.question.offer((asked.key, roster.title_of(asked)) for asked in questions)
        self._content.setVisible(bool(questions))
        self._nothing.setVisible(not questions)
        self._show_question()

    def _show_question(self) -> None:
        roster = self.roster
        if not (asked := self.asked):
            return
        wording = " ".join(as_plain(roster.texts_of(asked).question(asked.part)).split())
        self.wording.say(excerpt(wording, _LETTERS_OF_QUESTION))
        self.wording.setToolTip(as_tooltip(wording) if len(wording) > _LETTERS_OF_QUESTION else "")
        right = right_answer(roster, asked)
        self.shows_right.setVisible(bool(right))
        self.right.say(tr("class.right", answer=right))
        self.right.setVisible(bool(right) and self.shows_right.isChecked())
        is_corrected = any(pupil.correction(asked).strip() for pupil in roster.pupils)
        self.table.setColumnHidden(_CORRECTION, not is_corrected)
        self.table.setColumnHidden(_POINTS, roster.hides_names or not asked.worth)
        self.table.setColumnHidden(_COMMENT, roster.hides_names)
        self.evidence.show_question(roster, asked, self.shows_right.isChecked())
        self.refresh()
        self._fitting.start()
        self._go_to(self._row)

    def refresh(self) -> None:
        roster = self.roster
        if asked := self.asked:
            self.table.fill(len(roster.pupils), partial(_row_of, roster, asked))
            left = sum(roster.book.awaits(pupil, asked) for pupil in roster.pupils)
            done = message("class.all_marked" if asked.worth else "class.not_marked")
            self.left.say(message("class.left_to_mark", count=left) if left else done)
            self.left.setVisible(not roster.hides_names)

    def _fit_rows(self) -> None:
        self.table.resizeRowsToContents()
        self.table.scrollTo(self.table.currentIndex())

    def _go_to(self, number: int) -> None:
        assert self.asked
        self._row = min(max(number, 0), len(self.roster.pupils) - 1)
        select(self.table, self._row)
        self.marker.present(self.roster, self.asked, self.roster.pupils[self._row])
        self.evidence.show_pupil(self.roster, self.asked, self.roster.pupils[self._row])

    def _go_on(self) -> None:
        """Goes to the next pupil, or after the last one to the next question."""
        assert self.asked
        pupil = self.roster.pupils[self._row]
        if (score := self.roster.book.score(pupil, self.asked)).is_stale:  # it is now confirmed
            self.stored(partial(self.roster.book.give_points, pupil, self.asked, score.points))
        if self._row + 1 < len(self.roster.pupils):
            self._go_to(self._row + 1)
        elif self.question.currentIndex() + 1 < self.question.count():
            self._row = 0
            self._turn_question(1)
        self.marker.first_line.setFocus(Qt.FocusReason.TabFocusReason)

    def _turn_question(self, by: int) -> None:
        if 0 <= (index := self.question.currentIndex() + by) < self.question.count():
            self.question.setCurrentIndex(index)


def _row_of(roster: Roster, asked: Asked, number: int) -> Row:
    pupil = roster.pupils[number]
    score = roster.book.score(pupil, asked)
    texts = roster.reply_of(pupil, asked), roster.correction_of(pupil, asked)
    reply, correction = (excerpt(" ".join(text.split()), _LETTERS_IN_TABLE) for text in texts)
    marks = ["", ""] if roster.hides_names else [score_in_words(score), excerpt(score.comment, 30)]
    cells = [excerpt(roster.name_of(pupil), 40), reply or "–", correction, *marks]
    return Row(cells, alarming=score.is_stale and not roster.hides_names)

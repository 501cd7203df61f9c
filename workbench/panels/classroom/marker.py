"""One pupil's answer beside their correction, with the lines for the points and the comment."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.classroom.marks import MAX_COMMENT, own_points
from engine.labs.classroom.pupils import Asked, Pupil
from workbench.panels.classroom.marking_line import MarkingLine
from workbench.panels.classroom.roster import Roster
from workbench.panels.classroom.tab import ClassTab, name_for_readers
from workbench.panels.labs.replies import storable
from workbench.shell.ui.language import tr
from workbench.shell.ui.numbers import Bounds, read_number, write_number
from workbench.shell.ui.widgets import Label, column, hint, holding, row


def _reader(key: str) -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    keys = Qt.TextInteractionFlag.TextSelectableByKeyboard
    box.setTextInteractionFlags(box.textInteractionFlags() | keys)
    name_for_readers(box, key)
    return box


class Marker(QWidget):
    def __init__(self, tab: ClassTab) -> None:
        super().__init__()
        self._tab = tab
        self.name, self._worth = Label().bold(), Label()
        self.name.setMinimumWidth(1)
        self.answer, self.correction = _reader("class.answer"), _reader("class.correction")
        self.points, self.comment = MarkingLine(8), MarkingLine(MAX_COMMENT)
        name_for_readers(self.points, "class.points")
        name_for_readers(self.comment, "class.comment")
        self.points.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        self._corrected = holding(column(Label(message("class.correction")), self.correction))
        lines = row(self._worth, self.points, Label(message("class.comment")), self.comment)
        self._marking = holding(column(lines, hint(message("class.keys"))))
        texts = row(holding(column(self.name, self.answer)), self._corrected)
        texts.setStretch(0, 1)
        texts.setStretch(1, 1)
        self.setLayout(layout := column(texts, self._marking))
        layout.setContentsMargins(0, 0, 0, 0)

    @property
    def first_line(self) -> MarkingLine:
        return self.comment if self.points.isHidden() else self.points

    def flush(self) -> None:
        self.points.flush()
        self.comment.flush()

    def present(self, roster: Roster, asked: Asked, pupil: Pupil) -> None:
        self.flush()
        name, reply = roster.name_of(pupil), roster.reply_of(pupil, asked)
        self.name.say(name)
        self.answer.setPlainText(reply)
        self.answer.setPlaceholderText(tr("guided.blank"))
        self.correction.setPlainText(roster.correction_of(pupil, asked))
        for box in (self.answer, self.correction):
            lines = 4 if asked.question.kind == "text" else 2
            box.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
        self._corrected.setVisible(asked.part == "ask")
        self._marking.setVisible(not roster.hides_names)
        score, own = roster.book.score(pupil, asked), own_points(pupil, asked)
        given = score.points if score.by == "teacher" else None
        self._worth.say(worth := tr("class.points_up_to", worth=write_number(asked.worth)))
        self.points.setAccessibleName(worth)
        self.points.setPlaceholderText("" if own is None else write_number(own))
        keep_points = partial(self._keep_points, roster, asked, pupil)
        self.points.edit("" if given is None else write_number(given), keep_points)
        self.comment.edit(score.comment, partial(self._keep_comment, roster, asked, pupil))
        had_focus = self.points.hasFocus()
        for part in (self._worth, self.points):
            part.setVisible(asked.worth > 0)
        if had_focus:
            self.first_line.setFocus()
        for line in (self.points, self.comment):  # the focus stays put, so a reader is told here
            line.setAccessibleDescription(f"{name}: {reply or tr('guided.blank')}")

    def _keep_points(self, roster: Roster, asked: Asked, pupil: Pupil, text: str) -> bool:
        try:
            points = (
                read_number(text, Bounds(0, asked.worth, whole=False)) if text.strip() else None
            )
        except InputError:
            self._tab.complained.emit(message("class.bad_points", worth=write_number(asked.worth)))
            return False
        return self._tab.stored(partial(roster.book.give_points, pupil, asked, points))

    def _keep_comment(self, roster: Roster, asked: Asked, pupil: Pupil, text: str) -> bool:
        return self._tab.stored(partial(roster.book.give_comment, pupil, asked, storable(text)))

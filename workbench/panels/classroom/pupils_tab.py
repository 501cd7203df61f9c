"""Who got how far, with each one's total and a comment on the whole work."""

from functools import partial

from engine.core.texts.message import message
from engine.labs.classroom.marks import MAX_COMMENT
from engine.labs.classroom.pupils import Pupil
from workbench.panels.classroom.marking_line import MarkingLine
from workbench.panels.classroom.roster import Roster, fraction
from workbench.panels.classroom.tab import ClassTab, name_for_readers, select
from workbench.panels.labs.replies import storable
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Label, column, holding, row

_COLUMNS = {
    "class.pupil": 26, "class.reached": 8, "class.replied": 8, "class.points": 9,
    "class.to_mark": 4, "class.comment": 0, "class.file": 0,
}  # fmt: skip
_PRIVATE = range(3, len(_COLUMNS))  # the columns that a projector must not show


class PupilsTab(ClassTab):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.comment = Table(_COLUMNS), MarkingLine(MAX_COMMENT)
        name_for_readers(self.table, "class.pupils")
        name_for_readers(self.comment, "class.overall")
        self._row = 0
        self.table.picked.connect(lambda rows: self._go_to(rows[0] if rows else self._row))
        self.table.activated.connect(lambda: self.comment.setFocus())
        self.comment.entered.connect(lambda: self._go_to(self._row + 1))
        self.comment.pupil_turned.connect(lambda by: self._go_to(self._row + by))
        self._editor = holding(row(Label(message("class.overall")), self.comment))
        self.setLayout(column(self.table, self._editor, grow=self.table))

    def present(self, roster: Roster) -> None:
        self.roster = roster
        for section in _PRIVATE:
            self.table.setColumnHidden(section, roster.hides_names)
        self._editor.setVisible(not roster.hides_names)
        self.refresh()
        self._go_to(self._row)

    def refresh(self) -> None:
        self.table.fill(len(self.roster.pupils), partial(_row_of, self.roster))

    def _go_to(self, number: int) -> None:
        self._row = min(max(number, 0), len(self.roster.pupils) - 1)
        select(self.table, self._row)
        pupil = self.roster.pupils[self._row]
        self.comment.flush()
        self.comment.edit(self.roster.book.comment_on(pupil), partial(self._keep, pupil))
        self.comment.setAccessibleDescription(self.roster.name_of(pupil))

    def _keep(self, pupil: Pupil, text: str) -> bool:
        return self.stored(partial(self.roster.book.give_comment, pupil, None, storable(text)))


def _row_of(roster: Roster, number: int) -> Row:
    pupil, school_class = roster.pupils[number], roster.school_class
    questions, total = school_class.questions, roster.book.total(pupil)
    cells = [
        roster.name_of(pupil),
        fraction(pupil.reached, len(school_class.lab.plan.steps)),
        fraction(sum(map(pupil.has_replied, questions)), len(questions)),
    ]
    if roster.hides_names:  # a screen reader or a copy would find them in a hidden column
        return Row(cells + [""] * len(_PRIVATE))
    cells += fraction(total.points, total.out_of), str(total.to_mark or "")
    return Row([*cells, roster.book.comment_on(pupil), pupil.source.name])

"""A tally as bars that lie down, so that a long choice can be read beside its own."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from engine.core.texts.message import excerpt
from engine.labs.classroom.pupils import Asked
from engine.labs.classroom.tallies import tally
from workbench.panels.classroom.roster import Roster
from workbench.shell.ui.language import tr
from workbench.shell.ui.numbers import write_number
from workbench.shell.ui.widgets import Label


class Counted(NamedTuple):
    words: str
    pupils: int
    is_right: bool = False


def counted(roster: Roster, asked: Asked) -> list[Counted]:
    """Returns a choice's or a number's tally in words, and last those who did not reply."""
    if asked.question.kind not in ("choice", "number"):
        return []
    found = []
    for bar in tally(roster.pupils, asked, len(roster.texts_of(asked).choices(asked.part))):
        words = roster.in_words(asked, repr(bar.low))
        if bar.high != bar.low:
            words = tr("class.range", low=words, high=write_number(bar.high))
        found.append(Counted(words, bar.pupils, bar.is_right))
    silent = len(roster.pupils) - sum(each.pupils for each in found)
    return [*found, Counted(tr("guided.blank"), silent)] if silent else found


class TallyBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setLayout(grid := QGridLayout())
        self._grid = grid
        self.shown: Sequence[Counted] = ()
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)

    def present(self, bars: Sequence[Counted]) -> None:
        self.shown = bars
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        for line in range(self._grid.rowCount()):
            self._grid.setRowStretch(line, 0)
        most = max([1, *(each.pupils for each in bars)])
        for rank, each in enumerate(bars):
            words = Label(("✓ " if each.is_right else "") + excerpt(each.words, 160), wrap=True)
            words.setMinimumWidth(1)
            bar = QProgressBar(maximum=most, value=each.pupils, textVisible=False)
            bar.setFixedHeight(self.fontMetrics().height())
            bar.setAccessibleName(tr("class.bar", reply=each.words, count=each.pupils))
            self._grid.addWidget(words, 2 * rank, 0, 1, 2)
            self._grid.addWidget(bar, 2 * rank + 1, 0)
            self._grid.addWidget(Label(each.pupils), 2 * rank + 1, 1)
        self._grid.setRowStretch(2 * len(bars), 1)

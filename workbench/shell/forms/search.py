"""A long choice in which one types to search."""

import unicodedata
from collections.abc import Iterable

from PySide6.QtCore import QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QToolTip

from workbench.shell.ui.language import Text, bind, tr
from workbench.shell.ui.table import Index
from workbench.shell.ui.widgets import Choice, as_tooltip

_LABEL_LETTERS = 80


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class _Matches(QSortFilterProxyModel):
    words: tuple[str, ...] = ()

    def filterAcceptsRow(self, row: int, parent: Index) -> bool:
        label = _folded(self.sourceModel().index(row, 0, parent).data() or "")
        return bool(label) and all(word in label for word in self.words)


class SearchableChoice(Choice):
    """A ``Choice`` in which a label's words can be typed in any order, and without accents."""

    def __init__(self, options: Iterable[tuple[str, Text]] = ()) -> None:
        super().__init__(options)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.matches, line = _Matches(self), self.lineEdit()
        self.matches.setSourceModel(self.model())
        completer = QCompleter(self.matches, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setCompleter(completer)
        assert line
        for popup in filter(None, (self.view(), completer.popup())):
            popup.setMinimumWidth(self.fontMetrics().averageCharWidth() * _LABEL_LETTERS)
        line.textEdited.connect(self._filter)
        self.activated.connect(lambda: line.setCursorPosition(0))
        self.currentTextChanged.connect(lambda text: self.setToolTip(as_tooltip(text)))
        bind(self, line.setPlaceholderText, "sweep.search")

    @property
    def named(self) -> str | None:
        """The value whose label stands in the box, if any."""
        typed = self.currentText().strip()
        if typed == self.itemText(self.currentIndex()):
            return str(self.value or "") or None
        index = self.findText(typed, Qt.MatchFlag.MatchFixedString)
        return str(self._options[index][0]) if index >= 0 and typed else None

    def _filter(self, typed: str) -> None:
        self.matches.words = tuple(_folded(typed).split())
        self.matches.invalidate()
        if not self.matches.rowCount():
            QToolTip.showText(
                self.mapToGlobal(self.rect().bottomLeft()), tr("search.nothing"), self
            )

"""A table whose cells are computed only when they are on screen."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, zip_longest
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from engine.core.texts.message import Message
from workbench.shell.ui import theme
from workbench.shell.ui.language import Text, follow, render, tr
from workbench.shell.ui.widgets import as_tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_DISPLAY = _Role.DisplayRole.value
_TOOLTIP = _Role.ToolTipRole.value
_ICON = _Role.DecorationRole.value
_ALIGNMENT, _FOREGROUND = _Role.TextAlignmentRole.value, _Role.ForegroundRole.value
_ROLES = frozenset({_DISPLAY, _TOOLTIP, _ICON, _ALIGNMENT, _FOREGROUND})
_RIGHT = _Align.AlignRight | _Align.AlignVCenter


class Row(NamedTuple):
    cells: Sequence[Text]
    icon: QIcon | None = None
    alarming: bool = False
    pale: bool = False


class _Model(QAbstractTableModel):
    def __init__(self, view: QTableView, headers: Sequence[str]) -> None:
        super().__init__(view)
        self._headers = headers
        self._count = 0
        self._source: Callable[[int], Row] = lambda _: Row(())
        self._rows: dict[int, Row] = {}

    def fill(self, count: int, source: Callable[[int], Row]) -> None:
        """Replaces the rows without a reset, which would lose the scroll position."""
        if count < self._count:
            self.beginRemoveRows(_ROOT, count, self._count - 1)
            self._count = count
            self.endRemoveRows()
        self._source = source
        self._rows = {}
        if count > self._count:
            self.beginInsertRows(_ROOT, self._count, count - 1)
            self._count = count
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._headers)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY
    ) -> str | None:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return tr(self._headers[section])
        return None

    def data(
        self, index: Index, role: int = _DISPLAY
    ) -> str | QIcon | Qt.AlignmentFlag | QColor | None:
        if role not in _ROLES:
            return None
        number, column = index.row(), index.column()
        row = self._rows.get(number) or self._rows.setdefault(number, self._source(number))
        cell = row.cells[column]
        if role == _DISPLAY:
            return render(cell)
        if role == _TOOLTIP:
            return as_tooltip(render(cell))
        if role == _ICON:
            return None if column else row.icon
        if role == _ALIGNMENT:
            return None if isinstance(cell, str | Message) else _RIGHT
        if row.pale:
            return theme.colour(QPalette.ColorRole.PlaceholderText)
        return theme.colour(QPalette.ColorRole.BrightText) if row.alarming else None


def _ending_at(edge: int, widths: list[int]) -> list[int]:
    """The columns that fit share the room that is left, so that the edge cuts none."""
    if not (whole := sum(end <= edge for end in accumulate(widths))):
        return widths
    each, rest = divmod(edge - sum(widths[:whole]), whole)
    shares = [each + 1 if n < rest else each for n in range(whole)]
    return [width + share for width, share in zip_longest(widths, shares, fillvalue=0)]


class Table(QTableView):
    """A read-only table. ``columns`` gives each header's key and width in digits; 0 stretches."""

    picked = Signal(list)  # the rows that the user selected

    def __init__(self, columns: dict[str, int], empty: str = "", lines: int = 1) -> None:
        super().__init__()
        self._columns, self._empty = columns, empty
        self._needs: dict[int, int] = {}  # in pixels, where digits do not tell
        self._model = _Model(self, list(columns))
        self.setModel(self._model)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(lines > 1)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * lines + 5)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(_Align.AlignLeft | _Align.AlignVCenter)
        self._quiet = False
        self.selectionModel().selectionChanged.connect(self._announce)
        follow(self, self._fit_columns)

    def fill(self, count: int, source: Callable[[int], Row]) -> None:
        """Shows ``count`` rows, and asks ``source`` for each as it comes on screen."""
        self._quiet = True
        self._model.fill(count, source)
        self._quiet = False
        self.viewport().update()

    def mark(self, rows: Sequence[int]) -> None:
        """Selects rows, given in order, without ``picked``."""
        if list(rows) == self._selected_rows():
            return
        selection = QItemSelection()
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            stretch = [row for _, row in run]
            last = self._model.index(stretch[-1], len(self._columns) - 1)
            selection.select(self._model.index(stretch[0], 0), last)
        self._quiet = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._quiet = False

    def _selected_rows(self) -> list[int]:
        stretches = self.selectionModel().selection().toList()
        return sorted({row for s in stretches for row in range(s.top(), s.bottom() + 1)})

    def _announce(self) -> None:
        if not self._quiet:
            self.picked.emit(self._selected_rows())

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.fill(len(rows), rows.__getitem__)

    def set_content_width(self, section: int, pixels: int) -> None:
        if self._needs.get(section) != pixels:
            self._needs[section] = pixels
            self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if all(self._columns.values()) and event.size().width() != event.oldSize().width():
            self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_columns()

    def _fit_columns(self) -> None:
        header, advance = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        widths = [
            max(
                *map(advance, tr(key).split("\n")),
                self._needs.get(section) or advance("0" * digits),
            )
            + 14
            for section, (key, digits) in enumerate(self._columns.items())
        ]
        if all(self._columns.values()):
            widths = _ending_at(self.viewport().width(), widths)
        for section, digits in enumerate(self._columns.values()):
            if digits:
                header.resizeSection(section, widths[section])
            else:
                header.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)
        header.viewport().update()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._empty and not self._model.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour(QPalette.ColorRole.PlaceholderText))
                area = self.viewport().rect().adjusted(12, 4, -12, -4)
                painter.drawText(
                    area, _Align.AlignCenter | Qt.TextFlag.TextWordWrap, tr(self._empty)
                )

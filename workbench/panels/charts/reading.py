"""A chart for whoever does not see it: its gist in words, and its numbers as a table."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtWidgets import QTableView, QWidget

from engine.core.texts.message import listed, message
from workbench.shell.plot import Curve, Plot, table_of
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import Text, follow, render
from workbench.shell.ui.marks import describe_mark
from workbench.shell.ui.summaries import SummaryDialog
from workbench.shell.ui.table import Index

_MOST_CURVES, _MOST_MARKS = 12, 6
_ROOT, _Role = QModelIndex(), Qt.ItemDataRole


def summary_of(plot: Plot) -> str:
    return "\n".join(filter(None, map(render, _sentences(plot))))


def _sentences(plot: Plot) -> Iterator[Text]:
    curves = [curve for curve in plot.curves if np.isfinite(curve.y).any()]
    if not curves:
        yield plot.note or message("summary.chart.empty")
        return
    if plot.categories:
        yield plot.y_label
    else:
        first, last = float(np.nanmin(plot.x)), float(np.nanmax(plot.x))
        yield message("summary.axes", y=plot.y_label, x=plot.x_label, first=first, last=last)
    yield from (_course(plot, curve) for curve in curves[:_MOST_CURVES])
    if len(curves) > _MOST_CURVES:
        yield message("summary.more", count=len(curves) - _MOST_CURVES)
    yield from (f"{describe_mark(mark)}." for mark in plot.marks[:_MOST_MARKS])
    yield plot.note


def _course(plot: Plot, curve: Curve) -> Text:
    known = np.isfinite(curve.y)
    if plot.categories:
        pairs = zip(plot.categories, curve.y.tolist(), known, strict=False)
        values = [
            message("chart.value", name=name, value=value)
            for name, value, is_known in pairs
            if is_known and (value or plot.style != "pyramid")
        ]
        return f"{render(curve.label)}. {render(listed(values))}."
    x, y = plot.x[known].tolist(), curve.y[known].tolist()
    low, high = min(y), max(y)
    if low == high:
        return message("summary.flat", name=curve.label, value=low)
    return message(
        "summary.course" if plot.style == "time" else "summary.peak",
        name=curve.label,
        first=y[0],
        last=y[-1],
        low=low,
        low_at=x[y.index(low)],
        high=high,
        high_at=x[y.index(high)],
    )


class _Numbers(QAbstractTableModel):
    def __init__(self, parent: QObject, plot: Plot) -> None:
        super().__init__(parent)
        self._headings, *self._rows = table_of(plot)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return render(self._headings[section]) if is_heading else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | Qt.AlignmentFlag | None:
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        cell = self._rows[index.row()][index.column()]
        return render(cell) if role == _Role.DisplayRole else None


def show_in_words(parent: QWidget, plot: Plot) -> None:
    """Opens a dialog with the summary and the table of a plot as it is now."""
    table = named(QTableView(), "control.chart_table")
    table.setModel(_Numbers(table, plot))
    table.setTabKeyNavigation(False)
    table.setAlternatingRowColors(True)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 6)
    table.horizontalHeader().setResizeContentsPrecision(0)  # the rows in sight
    table.horizontalHeader().setMinimumSectionSize(table.fontMetrics().horizontalAdvance("0" * 10))
    follow(table, table.resizeColumnsToContents)
    SummaryDialog(parent, "summary.chart.title", lambda: summary_of(plot), table).show()

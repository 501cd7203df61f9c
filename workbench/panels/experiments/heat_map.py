"""A table of colours that shows a measure over two swept settings."""

from collections.abc import Sequence
from html import escape

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from engine.core.jit.kernels import Array
from workbench.shell.ui.colours import RAMP, ranks_on_ramp
from workbench.shell.ui.language import render


class HeatMap(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_means(
        self, columns: Sequence[str], rows: Sequence[str], means: Array, halves: Array
    ) -> None:
        self.setColumnCount(len(columns))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels(columns)
        self.setVerticalHeaderLabels(rows)
        ranks = ranks_on_ramp(means)
        for (row, column), mean in np.ndenumerate(means):
            item = QTableWidgetItem(render(float(mean)))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            if np.isfinite(mean):
                item.setBackground(QColor(RAMP[ranks[row, column]]))
                item.setForeground(
                    QColor("white" if ranks[row, column] < len(RAMP) * 0.6 else "black")
                )
                item.setToolTip(escape(f"{item.text()} ± {render(float(halves[row, column]))}"))
            self.setItem(row, column, item)

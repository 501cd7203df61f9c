"""Choosing a chart, and exporting it."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QMenu, QToolButton

from engine.message import message
from workbench.charts.chart import Chart
from workbench.charts.datasets import DATASETS
from workbench.charts.plot import Plot, Subject, write_csv
from workbench.panels.panel import Panel
from workbench.session.document import Document
from workbench.ui.images import write_png
from workbench.ui.language import bind
from workbench.ui.prompts import choose_file
from workbench.ui.theme import bind_icon
from workbench.ui.widgets import Choice, column, row, tool_button
from workbench.window.actions import Actions

EXPORTS = {"chart_png": ".png", "chart_csv": ".csv", "chart_csv_continental": ".csv"}


class ChartsPanel(Panel):
    milliseconds = 250

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions.workspace)
        self.chart = Chart()
        self.dataset = Choice((name, message(f"dataset.{name}")) for name in DATASETS)
        self.subject = Choice()
        export = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        export.setMenu(menu := QMenu(export))
        bind_icon(export, "export-variant")
        bind(export, export.setToolTip, "menu.export_chart")
        for name in EXPORTS:
            menu.addAction(actions.add_for_world(name, partial(self._export, name)))
        fit = actions.add_for_world("chart_fit", lambda _: self.chart.fit(), "arrow-expand-all")
        for choice in (self.dataset, self.subject):
            choice.currentIndexChanged.connect(self.refresh)
        self.workspace.changed.connect(self.chart.fit)
        bar = row(self.dataset, tool_button(fit), export, grow=self.dataset)
        self.setLayout(layout := column(bar, self.subject, self.chart, grow=self.chart))
        layout.setContentsMargins(4, 2, 4, 2)
        layout.setSpacing(3)

    def present(self, document: Document | None) -> None:
        dataset = DATASETS[self.dataset.value]
        subjects = dataset.subjects(document) if document else []
        self.subject.offer(subjects)
        self.subject.setVisible(bool(subjects))
        subject = subjects[self.subject.currentIndex()] if subjects else Subject(None, "")
        self.chart.show_plot(
            dataset.build(document, subject) if document else Plot("", "", np.zeros(0), [])
        )

    def _export(self, name: str, document: Document) -> None:
        def write(path: Path) -> None:
            self.present(self.workspace.document)  # the dock may be hidden
            if name == "chart_png":
                write_png(self.chart.picture(), path)
            else:
                write_csv(self.chart.shown, path, continental=name.endswith("continental"))

        suffix = EXPORTS[name]
        suggested = f"{document.name} - {self.dataset.currentText()}"
        choose_file(
            self.window(), "menu.export_chart", f"kind{suffix}", (suffix,), write, suggested
        )

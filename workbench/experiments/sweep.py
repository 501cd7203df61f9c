"""Varying one or two settings of a scenario."""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QStackedWidget, QWidget

from engine.experiments.axes import Axis, parse_values
from engine.experiments.runner import Outcome, Workers
from engine.experiments.sweep import Sweep
from engine.message import message
from engine.sandbox.plugins import Library
from workbench.charts.chart import Chart
from workbench.charts.plot import Curve, Plot
from workbench.experiments.dialog import ExperimentDialog
from workbench.experiments.heat_map import HeatMap
from workbench.ui.colours import PALETTE
from workbench.ui.fields import NumberBox
from workbench.ui.images import write_png
from workbench.ui.language import bind, follow, render
from workbench.ui.numbers import Bounds
from workbench.ui.prompts import choose_file
from workbench.ui.widgets import Choice, Label, button, column, hint, holding, row

_MAX_CELLS = 2500


class _AxisEditor(QWidget):
    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__()
        self.path = QComboBox(editable=True)
        self.values = QLineEdit(placeholderText="0, 10, 20     0..100:25")
        self._now = hint()
        self.path.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.path.addItems(["", *settings])
        self.path.setCompleter(
            QCompleter(
                list(settings),
                self,
                filterMode=Qt.MatchFlag.MatchContains,
                caseSensitivity=Qt.CaseSensitivity.CaseInsensitive,
            )
        )
        bind(
            self,
            lambda text: self.path.findChildren(QLineEdit)[0].setPlaceholderText(text),
            "sweep.search",
        )
        self.path.currentTextChanged.connect(
            lambda path: self._now.say(
                message("sweep.now", value=str(settings[path])) if path in settings else ""
            )
        )
        self.setLayout(layout := column(self.path, row(self.values, self._now, grow=self.values)))
        layout.setContentsMargins(0, 0, 0, 0)

    def axis(self) -> Axis | None:
        path = self.path.currentText().strip()
        return Axis(path, parse_values(self.values.text(), path)) if path else None


class SweepDialog(ExperimentDialog):
    def __init__(
        self, parent: QWidget, scenario: Any, settings: dict[str, Any], library: Library
    ) -> None:
        super().__init__(parent, "title.sweep", scenario)
        self._scenario, self._library = scenario, library
        self.sweep: Sweep | None = None
        self._file_name = scenario.name  # then the last one, so that Start resumes
        self.axes = _AxisEditor(settings), _AxisEditor(settings)
        self.seeds = NumberBox(Bounds(1, 100_000), 5, label=message("sweep.seeds"))
        self.ticks = NumberBox(Bounds(1, 10**9), 500, label=message("sweep.ticks"))
        self.measure = Choice()
        self.chart = Chart()
        self.heat_map = HeatMap()
        self._caption = Label(message("sweep.empty"), wrap=True)
        self._pages = QStackedWidget()
        for page in (self.chart, self.heat_map):
            self._pages.addWidget(page)
        self.measure.setEditable(True)  # to search
        self.measure.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := self.measure.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.measure.currentIndexChanged.connect(self.show_results)
        bar = row(self.measure, button("action.chart_png", self._export), grow=self.measure)
        fields: list[tuple[str, QWidget]] = [
            ("", Label(scenario.name).bold()),
            ("sweep.first", self.axes[0]),
            ("sweep.second", self.axes[1]),
            ("sweep.seeds", self.seeds),
            ("sweep.ticks", self.ticks),
        ]
        self._picture = holding(column(self._caption, self._pages, grow=self._pages))
        self.arrange(fields, holding(column(bar, self._picture, grow=self._picture)))
        follow(self, self.show_results, now=False)

    def prepare(self) -> None:
        axes = [axis for editor in self.axes if (axis := editor.axis())]
        seeds = round(self.seeds.value())
        ticks = round(self.ticks.value())

        def into(file: Path) -> None:
            def job(
                workers: Workers, cancelled: threading.Event
            ) -> tuple[int, int, Iterator[Outcome]]:
                self.sweep = sweep = Sweep(self._scenario, axes, seeds, ticks, file, self._library)
                return sweep.done, sweep.total, sweep.run(workers, cancelled)

            self._file_name = file.stem
            self.launch(job)

        choose_file(
            self, "sweep.file", "kind.csv", (".csv",), into, self._file_name, overwrites=False
        )

    def show_results(self) -> None:
        if not ((sweep := self.sweep) and sweep.measures):
            self._caption.say(message("sweep.no_results" if sweep else "sweep.empty"))
            return
        self.measure.offer((name, name) for name in sweep.measures)
        measure, cells = self.measure.value, [sweep.cells(n) for n in range(len(sweep.axes))]
        summary, nothing = sweep.summary(measure), (np.nan, np.nan)
        self._pages.setCurrentIndex(len(cells) == 2)
        if len(cells) == 2:
            columns, rows = cells[0][:100], cells[1][: _MAX_CELLS // len(cells[0][:100])]
            found = np.array([[summary.get((x, y), nothing) for x in columns] for y in rows])
            self._caption.say(
                message(
                    "sweep.heat_map",
                    measure=measure,
                    across=sweep.axes[0].path,
                    down=sweep.axes[1].path,
                )
            )
            self.heat_map.show_means(columns, rows, found[..., 0], found[..., 1])
            return
        path, values = sweep.axes[0] if cells else ("", [""])
        means, halves = np.array(
            [summary.get(key, nothing) for key in ([(c,) for c in cells[0]] if cells else [()])]
        ).T
        numeric = all(type(value) in (int, float) for value in values)
        x = np.array(values, float) if numeric else np.arange(len(values))
        order, names = x.argsort(), [] if numeric else [render(str(value)) for value in values]
        curve = Curve(measure, PALETTE[0], means[order], deviation=halves[order])
        self._caption.say(message("sweep.interval"))
        self.chart.show_plot(Plot(path, measure, x[order], [curve], "intervals", False, names))

    def _export(self) -> None:
        def write(path: Path) -> None:
            write_png(
                self._picture.grab().toImage()
                if self._pages.currentIndex()
                else self.chart.picture(self._scenario.name),
                path,
            )

        choose_file(self, "menu.export_chart", "kind.png", (".png",), write, self._scenario.name)

"""Varying one or two settings of a scenario."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStackedWidget, QWidget

from engine.core.errors import InputError
from engine.core.run.varied_settings import Setting
from engine.core.texts.message import message
from engine.experiments.batches.runner import Outcome, Workers
from engine.experiments.sweeps.axes import Axis, parse_values
from engine.experiments.sweeps.sweep import Sweep
from workbench.panels.charts.chart import Chart
from workbench.panels.experiments.dialog import ExperimentDialog
from workbench.panels.experiments.heat_map import HeatMap
from workbench.panels.experiments.sweep_subject import SweepSubject
from workbench.panels.experiments.tables import means_table, runs_table
from workbench.shell.forms.fields import NumberBox
from workbench.shell.forms.search import SearchableChoice
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import bind, follow, render
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import choose_file
from workbench.shell.ui.spreadsheets import export_table
from workbench.shell.ui.widgets import Label, column, hint, holding, row

_MAX_CELLS = 2500


class _AxisEditor(QWidget):
    def __init__(self, settings: Mapping[str, Setting]) -> None:
        super().__init__()
        self._settings = settings
        self.setting = SearchableChoice([("", ""), *((s.path, s.label) for s in settings.values())])
        self.values = QLineEdit(placeholderText="0, 10, 20     0..100:25")
        self._now = hint()
        self.setting.currentTextChanged.connect(self._show_value)
        layout = column(self.setting, row(self.values, self._now, grow=self.values))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def path(self) -> str:
        """What is no label is taken for a path, as the command line has them."""
        return self.setting.named or self.setting.currentText().strip()

    def axis(self) -> Axis | None:
        place = self.setting.currentText().strip()
        return Axis(self.path, parse_values(self.values.text(), place)) if place else None

    def _show_value(self) -> None:
        if setting := self._settings.get(self.path):
            value = setting.value
            typed = str(value).lower() if isinstance(value, bool) else str(value)
            self._now.say(message("sweep.now", value=value if isinstance(value, float) else typed))
        else:
            self._now.say("")


class SweepDialog(ExperimentDialog):
    def __init__(self, parent: QWidget, subject: SweepSubject) -> None:
        super().__init__(parent, "title.sweep", scenario := subject.shown)
        self._scenario = scenario
        self._subject = subject
        settings = subject.settings
        self.sweep: Sweep | None = None
        self._file_name = scenario.name  # then the last one, so that Start resumes
        self.axes = _AxisEditor(settings), _AxisEditor(settings)
        self.seeds = NumberBox(Bounds(1, 100_000), 5, label=message("sweep.seeds"))
        self.ticks = NumberBox(Bounds(1, 10**9), 500, label=message("sweep.ticks"))
        self.in_file = QCheckBox()
        bind(self, self.in_file.setText, "sweep.in_file")
        self._scratch = TemporaryDirectory(prefix="neonoe-sweep-", ignore_cleanup_errors=True)
        self.finished.connect(lambda: self._background.afterwards(self._scratch.cleanup))
        self.measure = SearchableChoice()
        self.chart = Chart()
        self.heat_map = HeatMap()
        self._caption = Label(message("sweep.empty"), wrap=True)
        self._pages = QStackedWidget()
        for page in (self.chart, self.heat_map):
            self._pages.addWidget(page)
        self.measure.currentIndexChanged.connect(self.show_results)
        bar = row(Label(message("sweep.measure")), self.measure, grow=self.measure)
        self.offer_exports(
            {
                "action.chart_png": self._export_picture,
                "action.chart_csv": self._export_means,
                "sweep.export_runs": self._export_runs,
            }
        )
        fields: list[tuple[str, QWidget]] = [
            ("", Label(scenario.name).bold()),
            ("sweep.first", self.axes[0]),
            ("sweep.second", self.axes[1]),
            ("sweep.seeds", self.seeds),
            ("sweep.ticks", self.ticks),
            ("", self.in_file),
        ]
        self._picture = holding(column(self._caption, self._pages, grow=self._pages))
        self.arrange(fields, holding(column(bar, self._picture, grow=self._picture)))
        follow(self, self.show_results, now=False)

    def prepare(self) -> None:
        axes = [axis for editor in self.axes if (axis := editor.axis())]
        self._subject.check(axes)
        seeds = round(self.seeds.value())
        ticks = round(self.ticks.value())

        def begin(make: Callable[[], Sweep]) -> None:
            def job(
                workers: Workers, cancelled: threading.Event
            ) -> tuple[int, int, Iterator[Outcome]]:
                self.sweep = sweep = make()
                return sweep.done, sweep.total, sweep.run(workers, cancelled)

            self.launch(job)

        def into(file: Path) -> None:
            self._file_name = file.stem
            begin(partial(self._subject.sweep, axes, seeds, ticks, file))

        if self.in_file.isChecked():
            choose_file(
                self, "sweep.file", "kind.csv", (".csv",), into, self._file_name, overwrites=False
            )
        else:
            begin(partial(self._without_file, axes, seeds, ticks))

    def _without_file(self, axes: list[Axis], seeds: int, ticks: int) -> Sweep:
        """The same sweep goes on from where it was stopped, for as long as the dialog is open."""
        name = hashlib.sha256(repr((axes, seeds, ticks)).encode()).hexdigest()[:16]
        file = Path(self._scratch.name, f"{name}.csv")
        try:
            return self._subject.sweep(axes, seeds, ticks, file)
        except InputError as error:
            if error.cause.key != "error.other_sweep":
                raise
        file.unlink()  # an IA's code has changed since
        return self._subject.sweep(axes, seeds, ticks, file)

    def show_results(self) -> None:
        if not ((sweep := self.sweep) and sweep.measures):
            self._caption.say(message("sweep.no_results" if sweep else "sweep.empty"))
            return
        labels = {name: self._subject.with_shown_names(text) for name, text in sweep.labels.items()}
        self.measure.offer(labels.items())
        measure, cells = labels[self.measure.value], list(map(sweep.cells, range(len(sweep.axes))))
        summary, nothing = sweep.summary(self.measure.value), (np.nan, np.nan)
        self._pages.setCurrentIndex(len(cells) == 2)
        if len(cells) == 2:
            columns, rows = cells[0][:100], cells[1][: _MAX_CELLS // len(cells[0][:100])]
            found = np.array([[summary.get((x, y), nothing) for x in columns] for y in rows])
            self._caption.say(
                message(
                    "sweep.heat_map",
                    measure=measure,
                    across=self._subject.label_of(sweep.axes[0].path),
                    down=self._subject.label_of(sweep.axes[1].path),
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
        x_label = self._subject.label_of(path)
        self.chart.show_plot(Plot(x_label, measure, x[order], [curve], "intervals", False, names))

    def _export_means(self) -> None:
        if (sweep := self.sweep) and (measure := self.measure.value) in sweep.labels:
            name = f"{self._scenario.name} - {self.measure.currentText()}"
            export_table(self, name, partial(means_table, sweep, self._subject, measure))

    def _export_runs(self) -> None:
        if sweep := self.sweep:
            name = f"{self._scenario.name} - {self.windowTitle()}"
            export_table(self, name, partial(runs_table, sweep, self._subject))

    def _export_picture(self) -> None:
        def write(path: Path) -> None:
            write_png(
                self._picture.grab().toImage()
                if self._pages.currentIndex()
                else self.chart.picture(self._scenario.name),
                path,
            )

        choose_file(self, "menu.export_chart", "kind.png", (".png",), write, self._scenario.name)

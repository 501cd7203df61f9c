"""Choosing a chart, and exporting it."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QMenu

from engine.core.simulation.protocol import Frame, Measure
from engine.core.texts.message import message
from workbench.panels.charts.averaging import is_over_time, without_flat_twins
from workbench.panels.charts.chart import Chart
from workbench.panels.charts.log_scale import LogScaleBox
from workbench.panels.charts.reading import show_in_words
from workbench.panels.charts.repeat_bar import RepeatBar
from workbench.shell.actions import Actions
from workbench.shell.model_ui import all_uis, first_ui
from workbench.shell.panel import Panel
from workbench.shell.plot import Charted, Dataset, Plot, Subject, overlaid, table_of
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import bind
from workbench.shell.ui.prompts import choose_file
from workbench.shell.ui.spreadsheets import csv_format_menu, export_table
from workbench.shell.ui.widgets import Choice, column, menu_button, row, tool_button


class ChartsPanel(Panel):
    milliseconds = 250

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions.workspace)
        self.chart = Chart()
        self._model = (first_ui().model, True)
        self._lead = ""  # the chart that the world in front puts first, if it has such a one
        # By model, whether the world is one's own, and its leading chart.
        self._chosen: dict[tuple[tuple[str, bool], str], str] = {}
        self._on_show = ""
        self._offered: list[str] = []
        self._chosen_subject: object = None
        self._subject_on_show: object = None
        self.dataset, self.subject = (
            named(Choice(), "control.dataset"),
            named(Choice(), "control.subject"),
        )
        self.log_scale = LogScaleBox()
        self.log_scale.toggled.connect(self.refresh)
        self.overlays: list[Callable[[Plot], Plot]] = []  # applied in turn, before drawing
        self._subjects: list[Subject] = []
        self.exports = QMenu(self)
        self.exports.addAction(actions.add_for_world("chart_png", self._export_picture))
        self.exports.addAction(actions.add_for_world("chart_csv", self._export_table))
        self.exports.addMenu(csv_format_menu(self))
        self.exports.addSeparator()
        self.repeats = RepeatBar(self.workspace)
        self.repeats.changed.connect(self.refresh)
        with actions.only_for("own"):
            repeat = actions.add_for_world(
                "repeat",
                self._repeat,
                "dice-multiple-outline",
                when=lambda d: "hosted" not in d.kinds,
            )
        self.repeat_button = tool_button(repeat)
        self.repeat_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bind(repeat, repeat.setIconText, "repeat.button")
        repeat.visibleChanged.connect(lambda: self.repeat_button.setVisible(repeat.isVisible()))
        export = menu_button(self.exports, "export-variant", "menu.export_chart")
        fit = actions.add_for_world("chart_fit", lambda _: self.chart.fit(), "arrow-expand-all")
        table = actions.add_for_world(
            "chart_table",
            lambda _: show_in_words(actions.window, self.current_plot()),
            "table",
            ["Ctrl+T"],
        )
        for choice in (self.dataset, self.subject):
            choice.currentIndexChanged.connect(self.refresh)
        self.workspace.changed.connect(self.chart.fit)
        tools = self.repeat_button, tool_button(fit), tool_button(table), export
        bar = row(self.dataset, *tools, grow=self.dataset)
        options = row(self.subject, self.log_scale, grow=self.subject)
        options.setAlignment(self.log_scale, Qt.AlignmentFlag.AlignRight)
        layout = column(bar, options, self.repeats, self.chart, grow=self.chart)
        self.setLayout(layout)
        layout.setContentsMargins(4, 2, 4, 2)
        layout.setSpacing(3)

    def choose(self, dataset: str, subject: str = "") -> None:
        """Shows that chart, and brings the dock forward. ``subject`` is a measure's column, or
        another key as text. What the world does not offer is ignored."""
        self.present(self.workspace.document)  # the dock may be hidden
        self.dataset.choose(self._stand_in(dataset))
        self.dataset.choose(dataset)
        self.present(self.workspace.document)
        for key, _ in self._subjects:
            if subject == (key.column if isinstance(key, Measure) else str(key)):
                self._chosen_subject = key
        self.present(self.workspace.document)
        self._come_forward()

    def shows(self, dataset: str) -> bool:
        """Tells whether that chart is on show, or its stand-in in a world that lacks it."""
        wanted = dataset if dataset in self._offered else self._stand_in(dataset)
        return wanted == self._on_show

    def current_plot(self) -> Plot:
        """Returns the plot as it is drawn, up to date even if the dock is hidden."""
        self.present(self.workspace.document)
        return self.chart.shown

    def present(self, document: Document | None) -> None:
        model = (document.model, document.own) if document else self._model
        datasets = all_uis()[model[0]].datasets(model[1])
        # A choice outlasts a world that does not offer it, such as a branch that is still opening.
        if self.dataset.value != self._on_show:
            self._chosen[self._model, self._lead] = self.dataset.value
        if self.subject.value != self._subject_on_show:
            self._chosen_subject = self.subject.value
        update = document.update if document else None
        world = Charted(update.frame, update.series, update.labels) if update else None
        names = [n for n, d in datasets.items() if not d.offered or (world and d.offered(world))]
        names.sort(key=lambda name: not datasets[name].leads)
        if world:
            self._lead = names[0] if datasets[names[0]].leads else ""
        self._offered = names
        self.dataset.offer((name, message(f"dataset.{name}")) for name in names)
        with QSignalBlocker(self.dataset):
            self.dataset.choose(
                self._chosen.get((model, self._lead)) or self._lead or next(iter(datasets))
            )
        self._model, self._on_show = model, self.dataset.value
        dataset = datasets[self.dataset.value]
        subjects = self._subjects = dataset.subjects(world) if world else []
        self.subject.offer(subjects)
        with QSignalBlocker(self.subject):
            if any(key == self._chosen_subject for key, _ in subjects):
                self.subject.choose(self._chosen_subject)
            else:  # this world's first, and not what the last one happened to start on
                self.subject.setCurrentIndex(0)
        self._subject_on_show = self.subject.value
        self.subject.setVisible(bool(subjects))
        subject = subjects[self.subject.currentIndex()] if subjects else Subject(None, "")
        plot = dataset.build(world, subject) if world else Plot("", "", np.zeros(0), [])
        if update and plot.style == "time":
            last = int(plot.x.max(initial=0))
            plot = plot._replace(marks=[*update.chronicle.marks(0, last), *plot.marks])
        repeat, remark = self.repeats.on_show(document), None
        if document and repeat:
            if not is_over_time(plot):
                remark = message("repeat.stacked" if plot.stacked else "repeat.not_over_time")
            elif repeated := repeat.plot(document.world, dataset, subject):
                plot = repeated
            elif repeat.replicates:
                remark = message("repeat.not_measured")
        self.repeats.present(repeat, remark)
        if document and is_over_time(plot):
            plot = self._beside_original(plot, document, dataset, subject)
        for overlay in self.overlays:
            plot = overlay(plot)
        self.chart.show_plot(self.log_scale.applied(plot, self.dataset.value))

    def _stand_in(self, dataset: str) -> str:
        found = all_uis()[self._model[0]].datasets(self._model[1]).get(dataset)
        return found.stand_in if found else ""

    def _beside_original(
        self, plot: Plot, branch: Document, dataset: Dataset[Frame], subject: Subject
    ) -> Plot:
        if not (trunk := branch.trunk):
            return plot
        if any(curve.runs for curve in plot.curves):
            repeat = self.repeats.of_original(branch)
            if repeat and (repeated := repeat.plot(branch.world, dataset, subject)):
                return overlaid(plot, without_flat_twins(repeated, plot))
            plot = plot._replace(note=message("repeat.single_original", caption=plot.note))
        original = Charted(trunk.frame, trunk.whole_series, trunk.labels)
        return overlaid(plot, dataset.build(original, subject))

    def _repeat(self, document: Document) -> None:
        self._come_forward()
        self.repeats.start(document)

    def _come_forward(self) -> None:
        if dock := self.dock:
            dock.show()
            dock.raise_()

    def _export_picture(self, document: Document) -> None:
        def write(path: Path) -> None:
            self.present(self.workspace.document)  # the dock may be hidden
            write_png(self.chart.picture(self._title(document, " – ")), path)
            document.tell_of_export(path)

        self.present(document)
        name = self._title(document, " - ")
        choose_file(self.window(), "menu.export_chart", "kind.png", (".png",), write, name)

    def _export_table(self, document: Document) -> None:
        self.present(document)
        name, written = self._title(document, " - "), document.tell_of_export
        export_table(self.window(), name, lambda: table_of(self.current_plot()), written)

    def _title(self, document: Document, dash: str) -> str:
        parts = document.name, self.dataset.currentText(), self.subject.currentText()
        return dash.join(filter(None, parts))

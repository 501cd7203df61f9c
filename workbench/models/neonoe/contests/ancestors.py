"""Today's creatures against their ancestors."""

import threading
from collections.abc import Iterator, Sequence
from functools import partial
from math import nan
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from engine.core.texts.message import message
from engine.experiments.ancestors.contest import (
    MAX_LENGTH,
    USUAL_LENGTH,
    USUAL_ROUNDS,
    AncestorContest,
    Result,
)
from engine.experiments.ancestors.populations import MAX_ANCESTORS, USUAL_ANCESTORS, Ancestry
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers
from engine.neonoe.scenario.species import species_label
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.contests.match_table import Watch, watch_in
from workbench.panels.charts.chart import Chart
from workbench.panels.experiments.dialog import ExperimentDialog, bring_forward
from workbench.shell.forms.fields import NumberBox
from workbench.shell.model_ui import WindowParts
from workbench.shell.plot import Curve, Plot
from workbench.shell.session.document import Document
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import Text, follow, language, render, tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import choose_file
from workbench.shell.ui.spreadsheets import export_table
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Choice, Label, column, hint, holding

_COLUMNS = {
    "column.tick": 9,
    "column.wins": 4,
    "column.ties": 4,
    "column.losses": 4,
    "ancestors.verdict": 0,
}
_TABLE_ROWS = 6  # in sight at once
_GREY = "#8c8c8c"


class AncestorsDialog(ExperimentDialog):
    def __init__(self, parent: QWidget, ancestry: Ancestry, watch: Watch) -> None:
        super().__init__(parent, "title.ancestors", ancestry.settings)
        self._ancestry, self._watch = ancestry, watch
        self.contest: AncestorContest | None = None
        self._reached: int | None = None  # by the replay, while the job's thread gathers
        self._results: list[Result] = []
        self.species = Choice(
            [
                (None, message("ancestors.all_species")),
                *((name, species_label(name)) for name in ancestry.species),
            ]
        )
        self.count = _number("ancestors.count", USUAL_ANCESTORS, MAX_ANCESTORS)
        self.rounds = _number("tournament.rounds", USUAL_ROUNDS, 500)
        self.length = _number("ancestors.length", USUAL_LENGTH, MAX_LENGTH)
        self.findings = Label(wrap=True).bold()
        self.chart = Chart()
        self.table = Table(_COLUMNS, "ancestors.empty")
        self.table.doubleClicked.connect(lambda: self._watch_first_match())
        for key in ("Return", "Enter"):  # left to the table, they would press Start too
            shortcut = QShortcut(QKeySequence(key), self.table, self._watch_first_match)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.setFixedHeight(
            (_TABLE_ROWS + 1) * self.table.verticalHeader().defaultSectionSize() + 8
        )
        self.arrange(
            self._fields(),
            holding(column(self.findings, self.chart, self.table, grow=self.chart)),
        )
        self.offer_exports(
            {"action.chart_png": self._export_picture, "action.chart_csv": self._export_table}
        )
        follow(self, self.show_results)

    def _fields(self) -> list[tuple[str, QWidget]]:
        ancestry = self._ancestry
        fields: list[tuple[str, QWidget]] = [
            ("", Label(self._heading(), wrap=True).bold()),
            ("", hint(message("ancestors.how"))),
        ]
        if ancestry.seal:
            fields.append(("", hint(message("ancestors.sealed", past=ancestry.seal.explanation))))
        if len(ancestry.species) > 1:
            fields.append(("ancestors.species", self.species))
        return [
            *fields,
            ("ancestors.count", self.count),
            ("tournament.rounds", self.rounds),
            ("ancestors.length", self.length),
            ("", hint(message("ancestors.watch"))),
        ]

    def prepare(self) -> None:
        contest = AncestorContest(
            self._ancestry,
            self._ancestry.spread_ticks(round(self.count.value())),
            round(self.rounds.value()),
            round(self.length.value()),
            self.species.value,
            catalog=language().catalog,
        )

        def job(workers: Workers, cancelled: threading.Event) -> tuple[int, int, Iterator[Outcome]]:
            self.contest, self._reached = contest, 0
            try:
                for tick in contest.gather(cancelled):
                    self._reached = tick
            finally:
                self._reached = None
            return 0, len(contest.pairings), contest.run(workers, cancelled)

        self.launch(job)

    def failures(self) -> FailureSummary:
        return self.contest.failures() if self.contest else FailureSummary()

    def show_results(self) -> None:
        self._results = self.contest.results() if self.contest else []
        self.chart.show_plot(_plot(self._results, self._ancestry.tick))
        self.table.show_rows([self._row(result) for result in self._results])
        if (reached := self._reached) is not None:
            self.findings.say(message("ancestors.gathering", tick=reached, now=self._ancestry.tick))
        elif self.running:  # a verdict that is read at every match would mislead
            self.findings.say(message("ancestors.playing"))
        else:
            sentences = self.contest.findings() if self.contest else []
            self.findings.say(" ".join(map(render, sentences)) or message("ancestors.question"))

    def _row(self, result: Result) -> Row:
        verdict = "…" if self.running else message(f"ancestors.verdict.{result.verdict}")
        return Row((result.tick, result.wins, result.ties, result.losses, verdict))

    def _heading(self) -> Text:
        ancestry = self._ancestry
        return message("ancestors.heading", name=ancestry.settings.name, tick=ancestry.tick)

    def _watch_first_match(self) -> None:
        if self.contest and 0 <= (row := self.table.currentIndex().row()) < len(self._results):
            self._watch(self.contest.first_match_against(self._results[row].tick))

    def _export_picture(self) -> None:
        def write(path: Path) -> None:
            write_png(self.chart.picture(render(self._heading())), path)

        choose_file(self, "menu.export_chart", "kind.png", (".png",), write, self._file_name())

    def _export_table(self) -> None:
        export_table(self, self._file_name(), lambda: _table(self._results))

    def _file_name(self) -> str:
        return f"{self._ancestry.settings.name} - {tr('title.ancestors')}"


def _number(key: str, usual: int, most: int) -> NumberBox:
    return NumberBox(Bounds(1, most), usual, label=message(key))


def _plot(results: list[Result], now: int) -> Plot:
    """The axis and the line of 50% span the whole run, however few the results."""
    shares = dict.fromkeys((0, now), (nan, nan, nan))
    shares |= {result.tick: (result.score, result.low, result.high) for result in results}
    ticks = np.array(sorted(shares))
    score, low, high = 100 * np.array([shares[tick] for tick in ticks.tolist()]).T
    curves = [
        Curve(message("ancestors.curve"), PALETTE[0], score, low, high),
        Curve(message("ancestors.even"), _GREY, np.full(len(ticks), 50.0), dashed=True),
    ]
    note = message("ancestors.reading") if results else ""
    x_label, y_label = message("ancestors.axis"), message("column.score")
    return Plot(x_label, y_label, ticks, curves, "intervals", note=note, top=100)


def _table(results: list[Result]) -> Iterator[Sequence[Text]]:
    score = message("column.score")
    tick, *counts = map(message, _COLUMNS)
    yield [tick, score, *(message(f"chart.{end}", name=score) for end in ("low", "high")), *counts]
    for result in results:
        shares = (round(100 * share, 1) for share in (result.score, result.low, result.high))
        verdict = message(f"ancestors.verdict.{result.verdict}")
        yield [result.tick, *shares, result.wins, result.ties, result.losses, verdict]


def add_ancestors_command(window: WindowParts) -> None:
    def show(ancestry: Ancestry) -> None:
        bring_forward(AncestorsDialog(window.actions.window, ancestry, partial(watch_in, window)))

    def ask(document: Document) -> None:
        world = document.world
        document.call(lambda session: Ancestry(session.run, world), show)

    def has_creatures(document: Document) -> bool:
        return "hosted" not in document.kinds and len(neonoe_frame(document).creatures) > 0

    with window.actions.only_for("neonoe"):
        window.actions.add_for_world("ancestors", ask, "history", when=has_creatures)

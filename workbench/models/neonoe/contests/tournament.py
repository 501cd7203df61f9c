"""IAs against each other, in an arena."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from engine.core.plugins.library import Library
from engine.core.plugins.naming import installed_name
from engine.core.texts.message import message
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers
from engine.experiments.tournaments.matches import Rank
from engine.experiments.tournaments.tournament import Tournament, entrant, sides_of
from engine.neonoe.scenario.settings import Scenario
from workbench.models.neonoe.contests.match_table import (
    MATCH_COLUMNS,
    MatchTable,
    Watch,
    entrant_name,
    match_row,
)
from workbench.panels.charts.chart import Chart
from workbench.panels.experiments.dialog import ExperimentDialog
from workbench.panels.experiments.heat_map import HeatMap
from workbench.shell.forms.fields import NumberBox
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import Text, follow, render, tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import choose_file
from workbench.shell.ui.spreadsheets import Rows, export_table
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.theme import outline_check_marks
from workbench.shell.ui.widgets import Label, add_tab, button, column, hint, holding


class TournamentDialog(ExperimentDialog):
    def __init__(self, parent: QWidget, arena: Scenario, library: Library, watch: Watch) -> None:
        super().__init__(parent, "title.tournament", arena)
        self._arena, self._library, self._watch = arena, library, watch
        self.tournament: Tournament | None = None
        self.entrants = QListWidget()
        self.rounds = NumberBox(Bounds(1, 10_000), 5, label=message("tournament.rounds"))
        outline_check_marks(self.entrants)
        for path in library.files():
            self._offer(path, checked=False)
        self.ranking = Table(
            {
                "column.ia": 0,
                "column.score": 7,
                "column.interval": 14,
                "column.wins": 4,
                "column.ties": 4,
                "column.losses": 4,
            },
            "tournament.empty",
        )
        self.matches = MatchTable("tournament.empty", self._open)
        self.chart = Chart()
        self.head_to_head = HeatMap()
        self.undecided = Label(wrap=True)
        self.tabs = QTabWidget()
        self.chart.legend.hide()
        add_tab(
            self.tabs,
            holding(column(self.ranking, self.undecided, self.chart, grow=self.chart), margin=6),
            "tournament.ranking",
        )
        add_tab(
            self.tabs,
            holding(column(hint(message("tournament.shares")), self.head_to_head), margin=6),
            "tournament.head_to_head",
        )
        add_tab(
            self.tabs,
            holding(column(hint(message("tournament.watch")), self.matches), margin=6),
            "tournament.matches",
        )
        add = button(
            "tournament.add",
            lambda: choose_file(
                self, "tournament.add", "kind.entrant", (".toml", ".py"), self._offer
            ),
        )
        self.arrange(
            [
                ("", Label(arena.name).bold()),
                ("", hint(_sides(arena))),
                ("tournament.entrants", self.entrants),
                ("", add),
                ("tournament.rounds", self.rounds),
            ],
            self.tabs,
        )
        self.offer_exports(
            {
                f"tournament.export_{name}": partial(self._export, name, table)
                for name, table in (
                    ("ranking", _ranking_table),
                    ("head_to_head", _head_to_head_table),
                    ("matches", _matches_table),
                )
            }
        )
        follow(self, self.show_results, now=False)

    def offered(self, ia: str) -> list[QListWidgetItem]:
        """Finds an IA in the list by its identifier, which is not the name on show."""
        items = map(self.entrants.item, range(self.entrants.count()))
        return [item for item in items if Path(item.data(Qt.ItemDataRole.UserRole)).stem == ia]

    def prepare(self) -> None:
        items = map(self.entrants.item, range(self.entrants.count()))
        names = [
            i.data(Qt.ItemDataRole.UserRole)
            for i in items
            if i.checkState() == Qt.CheckState.Checked
        ]
        rounds = round(self.rounds.value())

        def job(workers: Workers, cancelled: threading.Event) -> tuple[int, int, Iterator[Outcome]]:
            entrants = [entrant(name, self._library) for name in names]
            self.tournament = tournament = Tournament(self._arena, entrants, rounds, self._library)
            return 0, len(tournament.pairings), tournament.run(workers, cancelled)

        self.launch(job)

    def failures(self) -> FailureSummary:
        return self.tournament.failures() if self.tournament else FailureSummary()

    def show_results(self) -> None:
        if not (tournament := self.tournament):
            return
        order = tournament.order()
        ranks = [tournament.record(number) for number in order]
        names = [render(entrant_name(tournament, number)) for number in order]
        shown = {rank.ia: name for rank, name in zip(ranks, names, strict=True)}
        score, low, high = 100 * np.array([rank[1:4] for rank in ranks]).T
        self.ranking.show_rows(
            [
                Row(
                    (
                        shown[r.ia],
                        str(round(100 * r.score)) if r.wins + r.ties + r.losses else "–",
                        f"{100 * r.low:.0f} – {100 * r.high:.0f}",
                        r.wins,
                        r.ties,
                        r.losses,
                    )
                )
                for r in ranks
            ]
        )
        close = tournament.undecided()[:6] if tournament.outcomes else []
        self.undecided.say(
            "\n".join(tr("lab.undecided", first=shown[a], second=shown[b]) for a, b in close)
        )
        label = message("column.score")
        self.chart.show_plot(
            Plot(
                "",
                label,
                np.arange(len(ranks)),
                [Curve(label, PALETTE[0], score, low, high)],
                "intervals",
                categories=names,
            )
        )
        pairs = [[tournament.record(a, b) if a != b else None for b in order] for a in order]
        shares = (
            np.array(
                [
                    [(r.score, (r.high - r.low) / 2) if r else (np.nan, np.nan) for r in line]
                    for line in pairs
                ]
            )
            * 100
        )
        self.head_to_head.show_means(names, names, shares[..., 0].round(), shares[..., 1].round())
        self.matches.show_matches(tournament)

    def _export(self, name: str, table: Callable[[Tournament], Rows]) -> None:
        if self.tournament:
            file = f"{self._arena.name} - {tr(f'tournament.{name}')}"
            export_table(self, file, partial(table, self.tournament))

    def _offer(self, path: Path, checked: bool = True) -> None:
        item = QListWidgetItem(self.entrants)
        name = installed_name(path, self._library)
        follow(self, lambda: item.setText(render(name)))
        item.setData(Qt.ItemDataRole.UserRole, str(path))
        item.setCheckState(Qt.CheckState.Checked if checked else Qt.CheckState.Unchecked)

    def _open(self, match: Scenario) -> None:
        self.scenarios.append(match)
        self._watch(match)


def _ranking_table(tournament: Tournament) -> Iterator[Sequence[Text]]:
    score = message("column.score")
    ends = (message(f"chart.{end}", name=score) for end in ("low", "high"))
    counts = (message(f"column.{name}") for name in ("wins", "ties", "losses"))
    yield [message("column.ia"), score, *ends, *counts]
    for rank in map(tournament.record, tournament.order()):
        ends_in_percent = round(100 * rank.low, 1), round(100 * rank.high, 1)
        yield [rank.ia, _percent(rank), *ends_in_percent, rank.wins, rank.ties, rank.losses]


def _head_to_head_table(tournament: Tournament) -> Iterator[Sequence[Text]]:
    order = tournament.order()
    yield [message("column.score"), *(tournament.names[rival] for rival in order)]
    for own in order:
        shares = ("" if own == r else _percent(tournament.record(own, r)) for r in order)
        yield [tournament.names[own], *shares]


def _percent(rank: Rank) -> Text:
    return round(100 * rank.score, 1) if rank.wins + rank.ties + rank.losses else ""


def _matches_table(tournament: Tournament) -> Iterator[Sequence[Text]]:
    yield list(map(message, MATCH_COLUMNS))
    for pairing in tournament.pairings:
        if pairing in tournament.outcomes:
            yield [pairing.seed, *match_row(tournament, pairing).cells[1:]]


def _sides(arena: Scenario) -> Text:
    key = "tournament.sides" if any(m.seat for m in arena.managers) else "tournament.unequal"
    return message(key, managers=", ".join(sides_of(arena)) or "–")

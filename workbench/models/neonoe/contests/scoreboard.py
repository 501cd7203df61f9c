"""How an arena's match stands, and how it ended."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.core.texts.message import Message, message
from engine.neonoe.records.standings import Score, Standings, Verdict
from engine.neonoe.scenario.settings import Arena, Scenario
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.colours import NEUTRAL
from workbench.shell.ui.language import Text, tr
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Label, column, swatch
from workbench.shell.workspace import Workspace


class ScoreTable(Table):
    def __init__(self) -> None:
        columns = {
            "column.creatures": 5,
            "trait.power": 7,
            "trait.kills": 4,
            "column.survived": 5,
            "column.wins": 3,
        }
        super().__init__({"column.manager": 0} | columns, "managers.nobody")
        self.horizontalHeader().setMinimumSectionSize(30)

    def show_scores(
        self, scores: Sequence[Score], settings: Scenario, wins: dict[str, int]
    ) -> None:
        colours = manager_colours(settings)
        self.setColumnHidden(5, not settings.arena.loop)
        self.setColumnHidden(4, settings.arena.referee != "longest_survival")
        self.horizontalHeader().viewport().update()
        self.show_rows(
            [
                Row(
                    (s.manager, s.creatures, s.power, s.kills, s.survived, wins.get(s.manager, 0)),
                    swatch(colours.get(s.manager, NEUTRAL)),
                )
                for s in scores
            ]
        )


def awaited(arena: Arena) -> Message:
    """Returns what a match that has not begun still needs."""
    managers, creatures = arena.min_managers, arena.min_creatures
    if managers and creatures:
        return message("phase.needs_both", managers=managers, creatures=creatures)
    if managers:
        return message("phase.needs_managers", managers=managers)
    return message("phase.needs_creatures", creatures=creatures)


def _headline(standings: Standings, settings: Scenario) -> Text:
    if standings.phase == "waiting":
        return awaited(settings.arena)
    if standings.phase == "over" and standings.verdicts:
        return standings.verdicts[-1].summary
    key = "phase.playing" if settings.arena.ends else "phase.endless"
    return message(key, match=standings.match, referee=message(f"referee.{settings.arena.referee}"))


class ScoreboardPanel(Panel):
    kinds = ("arena",)
    unless = "ecosystem"
    at_first = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.headline = Label(wrap=True)
        self.progress = QProgressBar()
        self.table = ScoreTable()
        layout = column(self.headline, self.progress, self.table, grow=self.table)
        self.setLayout(layout)
        layout.setContentsMargins(4, 2, 4, 4)

    def has_news(self, document: Document) -> bool:
        return neonoe_frame(document).settings.arena.ends

    def present(self, document: Document | None) -> None:
        standings = neonoe_frame(document).standings if document else None
        limit = neonoe_frame(document).settings.arena.tick_limit if document and standings else 0
        self.progress.setVisible(bool(limit))
        if not (document and standings):
            self.headline.say("")
            self.table.show_rows([])
            return
        self.headline.say(_headline(standings, neonoe_frame(document).settings))
        self.progress.setMaximum(limit)
        self.progress.setValue(min(standings.ticks, limit))
        self.progress.setFormat(
            tr("phase.progress", ticks=min(standings.ticks, limit), limit=limit)
        )
        self.table.show_scores(standings.scores, neonoe_frame(document).settings, standings.wins)


class ResultDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, verdict: Verdict) -> None:
        super().__init__(parent, "title.result")
        self.buttons.setStandardButtons(Standard.Close)
        key = "result.won" if len(verdict.winners) == 1 else "result.tied"
        self.title = Label(message(key, winners=", ".join(verdict.winners)), wrap=True).bold()
        self.table = ScoreTable()
        font = self.title.font()
        font.setPointSizeF(font.pointSizeF() * 1.8)
        self.title.setFont(font)
        summary = Label(verdict.summary, wrap=True)
        for label in (self.title, summary):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.table.show_scores(verdict.scores, neonoe_frame(document).settings, {})
        document.closing.connect(self.reject)
        self.setLayout(column(self.title, summary, self.table, self.buttons, grow=self.table))
        self.resize(520, 280)

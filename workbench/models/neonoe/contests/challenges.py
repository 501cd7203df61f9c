"""The ladder of opponents, and which of them the user has beaten."""

import threading
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent

from engine.core.errors import InputError
from engine.core.plugins.naming import ia_name, installed_name
from engine.core.texts.message import message
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers
from engine.experiments.tournaments.challenges import (
    LADDER,
    challenge,
    challengers,
    is_won,
    opponent,
)
from engine.experiments.tournaments.tournament import Tournament
from workbench.models.neonoe.contests.champion import usual_arena
from workbench.models.neonoe.contests.match_table import MatchTable, watch_in
from workbench.models.neonoe.creatures.ia_names import with_ias_named
from workbench.panels.experiments.dialog import ExperimentDialog, bring_forward
from workbench.shell.model_ui import WindowParts
from workbench.shell.ui.language import Text, follow, language, render
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.theme import icon
from workbench.shell.ui.widgets import Choice, Label, button, column, hint, holding


def _beaten_by(rival: str) -> str:
    return recall(f"challenges/{rival}", "")


def _opponent_row(number: int) -> Row:
    winner = _beaten_by(LADDER[number])
    result: Text = message("challenge.beaten_by", ia=winner) if winner else ""
    name = f"{number + 1}. {render(ia_name(LADDER[number]))}"
    return Row((name, result), icon("trophy" if winner else "sword"))


class ChallengesDialog(ExperimentDialog):
    def __init__(self, window: WindowParts) -> None:
        self.arena = usual_arena(window.library)
        self._library = window.library
        super().__init__(window.actions.window, "title.challenges", self.arena)
        self._actions = window.actions
        self._played: tuple[str, Tournament] | None = None
        self._descriptions = [opponent(name) for name in LADDER]
        self.own = Choice()
        self.ladder = Table({"challenge.opponent": 18, "challenge.result": 0})
        self.description = hint()
        self.verdict = Label(wrap=True).bold()
        self.matches = MatchTable("challenge.empty", partial(watch_in, window))
        follow(self, lambda: self.ladder.fill(len(LADDER), _opponent_row))
        self.ladder.setFixedHeight((len(LADDER) + 2) * self.ladder.rowHeight(0))
        self.ladder.picked.connect(self._describe)
        self._choose_next()
        results = column(
            hint(message("challenge.rules")),
            self.verdict,
            self.matches,
            hint(message("challenge.watch")),
            grow=self.matches,
        )
        self.arrange(
            [
                ("challenge.own", self.own),
                ("", button("action.new_ia", self._write_one)),
                ("challenge.ladder", self.ladder),
                ("", self.description),
            ],
            holding(results),
        )
        self.export.hide()
        self.advanced.hide()
        self.resize(880, 460)
        self._list_own()
        follow(self, self._describe)

    @property
    def rung(self) -> int:
        rows = self.ladder.selectionModel().selectedRows()
        return rows[0].row() if rows else 0

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._list_own()  # one may have been written meanwhile
        super().changeEvent(event)

    def prepare(self) -> None:
        if not (own := self.own.value):
            raise InputError(message("challenge.no_ia"))
        rival = LADDER[self.rung]
        self._played = None
        self.verdict.say("")

        def job(workers: Workers, cancelled: threading.Event) -> tuple[int, int, Iterator[Outcome]]:
            tournament = challenge(self.arena, own, rival, self._library)
            self._played = rival, tournament
            return 0, len(tournament.pairings), tournament.run(workers, cancelled)

        self.launch(job)

    def failures(self) -> FailureSummary:
        return self._played[1].failures() if self._played else FailureSummary()

    def show_results(self) -> None:
        if not self._played:
            return
        rival, tournament = self._played
        self.matches.show_matches(tournament)
        if self.running or (won := is_won(tournament)) is None:
            return
        record = tournament.record(0)
        if won:
            remember(f"challenges/{rival}", record.ia)
            self.ladder.fill(len(LADDER), _opponent_row)
            self._choose_next()
            key = "all_won" if all(map(_beaten_by, LADDER)) else "won"
        else:
            key = "lost"
        score = {"wins": record.wins, "losses": record.losses}
        self.verdict.say(message(f"challenge.{key}", ia=record.ia, rival=ia_name(rival), **score))

    def _choose_next(self) -> None:
        left = [number for number, name in enumerate(LADDER) if not _beaten_by(name)]
        self.ladder.mark(left[:1] or [len(LADDER) - 1])
        self._describe()

    def _describe(self) -> None:
        self.description.say(
            with_ias_named(self._descriptions[self.rung].description(language().code))
        )

    def _list_own(self) -> None:
        self.own.offer(
            (path, installed_name(path, self._library)) for path in challengers(self._library)
        )

    def _write_one(self) -> None:
        bring_forward(self._actions.window)
        self._actions["new_ia"].trigger()


def add_challenges_command(window: WindowParts) -> None:
    def show() -> None:
        dialogs = window.actions.window.findChildren(ChallengesDialog)
        bring_forward(next((d for d in dialogs if d.isVisible()), None) or ChallengesDialog(window))

    window.actions.add("challenges", show, "sword-cross")

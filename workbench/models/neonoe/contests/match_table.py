"""A tournament's matches, each of which opens to be watched."""

from collections.abc import Callable

from engine.core.plugins.naming import ia_name
from engine.core.texts.message import message
from engine.experiments.tournaments.matches import Pairing
from engine.experiments.tournaments.tournament import Tournament
from engine.neonoe.scenario.settings import Scenario
from workbench.panels.experiments.dialog import bring_forward
from workbench.shell.model_ui import WindowParts
from workbench.shell.ui.language import Text
from workbench.shell.ui.table import Row, Table

Watch = Callable[[Scenario], object]
MATCH_COLUMNS = {
    "setting.scenario.seed": 6,
    "column.first": 0,
    "column.second": 0,
    "column.winner": 0,
}


def watch_in(window: WindowParts, match: Scenario) -> None:
    """Opens a match in a new tab, and plays it."""
    window.worlds.create(match, unsaved=False).playback.play()
    bring_forward(window.actions.window)


class MatchTable(Table):
    def __init__(self, empty: str, watch: Watch) -> None:
        super().__init__(MATCH_COLUMNS, empty)
        self._tournament: Tournament | None = None
        self._watch = watch
        self.doubleClicked.connect(lambda index: self._open(index.row()))

    def show_matches(self, tournament: Tournament) -> None:
        self._tournament = tournament
        pairings = tournament.pairings
        self.fill(len(pairings), lambda row: match_row(tournament, pairings[row]))

    def _open(self, row: int) -> None:
        if tournament := self._tournament:
            self._watch(tournament.scenario_of(tournament.pairings[row]))


def entrant_name(tournament: Tournament, number: int) -> Text:
    return ia_name(tournament.names[number], [tournament.plugin_of(number)])


def match_row(tournament: Tournament, pairing: Pairing) -> Row:
    first = entrant_name(tournament, pairing.first)
    second = entrant_name(tournament, pairing.second)
    outcome = tournament.outcomes.get(pairing)
    results: dict[float | None, Text] = {1: first, 0: second, 0.5: message("result.tied")}
    failure = outcome.failure if outcome else None
    result = results.get(tournament.points(pairing), failure or "…")
    if tournament.forfeiter(pairing) is not None:
        result = message("result.forfeit", winner=result)
    return Row((str(pairing.seed), first, second, result), None, bool(failure))

"""Matches between two entrants each: playing them, and counting their points."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from engine.experiments import intervals
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers, play_all
from engine.neonoe.rules.arena import JUDGED_BY
from engine.neonoe.scenario.settings import Scenario

MAX_MATCHES = 100_000


class Pairing(NamedTuple):
    """One match of a tournament."""

    seed: int
    first: int  # entrants, by side
    second: int


class Rank(NamedTuple):
    """An entrant's results: its share of the points with its interval, and its matches."""

    ia: str
    score: float
    low: float
    high: float
    wins: int
    ties: int
    losses: int


class Matches(ABC):
    """Some matches, and their outcomes so far. A subclass says what each one's world is."""

    def __init__(self, names: list[str], pairings: list[Pairing], length: int) -> None:
        """``names`` are the entrants', and ``length`` the most ticks that a match lasts."""
        self.names, self.pairings, self.length = names, pairings, length
        self.outcomes: dict[Pairing, Outcome] = {}

    @abstractmethod
    def scenario_of(self, pairing: Pairing) -> Scenario:
        """The match, with all that it takes to play it again."""

    @abstractmethod
    def _managers_in(self, pairing: Pairing) -> list[str]:
        """The names of the managers that its two entrants play as."""

    def _without_playing(self, pairing: Pairing) -> Outcome | None:
        """The outcome of a match that cannot be played."""
        return None

    def title_of(self, pairing: Pairing) -> str:
        first, second = (self.names[number][:26] for number in pairing[1:])
        return f"{first} – {second} #{pairing.seed}"

    def run(self, workers: Workers, cancelled: threading.Event | None = None) -> Iterator[Outcome]:
        """Plays the matches. Yields the outcome of each as it ends."""
        unplayed = {p: outcome for p in self.pairings if (outcome := self._without_playing(p))}
        trials = ((p, self.scenario_of(p)) for p in self.pairings if p not in unplayed)
        played = play_all(trials, self.length, workers, cancelled)
        for pairing, outcome in chain(unplayed.items(), played):
            self.outcomes[pairing] = outcome
            yield outcome

    def forfeiter(self, pairing: Pairing) -> int | None:
        """The entrant that lost this match because its IA, and no other, stopped playing."""
        outcome = self.outcomes.get(pairing)
        stopped = {each.manager for each in outcome.stopped} if outcome else set()
        sides = zip(self._managers_in(pairing), pairing[1:], strict=True)
        return next((number for manager, number in sides if stopped == {manager}), None)

    def failures(self) -> FailureSummary:
        """What went wrong in the matches played so far."""
        found = FailureSummary()
        for pairing, outcome in list(self.outcomes.items()):
            if outcome.failure and (number := self.forfeiter(pairing)) is not None:
                found.note_forfeit(self.names[number], outcome.failure)
            else:
                found.note(outcome)
        return found

    def points(self, pairing: Pairing) -> float | None:
        """Returns the first side's points: 1, ½ or 0. None if the match has no result."""
        if not (outcome := self.outcomes.get(pairing)):
            return None
        if not (verdict := outcome.verdict):
            forfeiter = self.forfeiter(pairing)
            return None if forfeiter is None else float(forfeiter == pairing.second)
        judged = {
            score.manager: getattr(score, JUDGED_BY[verdict.referee]) for score in verdict.scores
        }
        first, second = (judged.get(side, 0) for side in self._managers_in(pairing))
        return 0.5 if first == second else float(first > second)

    def record(self, own: int, rival: int | None = None) -> Rank:
        """Returns an entrant's results against one rival, or against all."""
        results = [
            points if pairing.first == own else 1 - points
            for pairing in list(self.outcomes)
            if own in pairing[1:]
            and rival in (None, *pairing[1:])
            and (points := self.points(pairing)) is not None
        ]
        low, high = intervals.of_share(sum(results), len(results))
        return Rank(
            self.names[own],
            sum(results) / len(results) if results else 0.5,
            low,
            high,
            *map(results.count, (1, 0.5, 0)),
        )

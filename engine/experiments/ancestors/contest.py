"""The matches of today's population against its ancestors, and what they show."""

import threading
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.settings.naming import one_of
from engine.core.texts.catalog import Catalog, english
from engine.core.texts.message import Message, listed_numbers, message
from engine.experiments import intervals
from engine.experiments.ancestors.arena import MeetingGround, Side
from engine.experiments.ancestors.populations import Ancestry, Population, population_of, travel
from engine.experiments.tournaments.matches import MAX_MATCHES, Matches, Pairing
from engine.neonoe.scenario.settings import Manager, Scenario
from engine.neonoe.universe import Universe

USUAL_ROUNDS, USUAL_LENGTH, MAX_LENGTH = 5, 1000, 10**9
TODAY = 0  # among the entrants
_TODAYS_COLOUR, _ANCESTORS_COLOUR, _OTHERS_COLOUR = "#0072b2", "#e69f00", "#8c8c8c"


class Result(NamedTuple):
    """How today's creatures did against those of one tick. Its names are public."""

    tick: int
    score: float  # their share of the points
    low: float
    high: float
    wins: int
    ties: int
    losses: int
    verdict: Literal["better", "worse", "undecided", "too_few"]


class AncestorContest(Matches):
    """Call ``gather``, then ``run``."""

    def __init__(
        self,
        ancestry: Ancestry,
        ticks: Sequence[int],
        rounds: int = USUAL_ROUNDS,
        length: int = USUAL_LENGTH,
        species: str | None = None,
        seed: int | None = None,
        catalog: Catalog | None = None,
    ) -> None:
        """Raises InputError before anything is played. ``catalog`` names the matches' managers."""
        ancestry.check(ticks)
        if (count := 2 * rounds * len(ticks)) > MAX_MATCHES:
            raise InputError(message("error.too_many_runs", count=count, limit=MAX_MATCHES))
        render = (catalog or english()).render
        self.ancestry, self.ticks = ancestry, sorted(set(ticks))
        names = (render(message("ancestors.of_tick", tick=str(tick))) for tick in self.ticks)
        super().__init__([render(message("ancestors.today")), *names], [], length)
        self._others = Manager(render(message("ancestors.others")), _OTHERS_COLOUR)
        self._wanted = ancestry.species
        if species is not None:
            self._wanted = [one_of(ancestry.species, species, "error.no_such_living")]
        first = ancestry.settings.seed if seed is None else seed
        self._seeds = range(first, min(2**63, first + rounds))
        self._populations: list[Population] = []  # by entrant
        self._ground: MeetingGround | None = None
        self._without_rivals: list[int] = []  # the ticks at which none of these species lived

    def gather(self, cancelled: threading.Event | None = None) -> Iterator[int]:
        """Copies the populations from a replay of the run. Yields the tick that it has reached.

        If it is cancelled, there is no match to play.
        """
        cancelled, world = cancelled or threading.Event(), self.ancestry.world
        with self.ancestry.open() as run:
            universe = run.simulation
            assert isinstance(universe, Universe)
            for tick in dict.fromkeys([*self.ticks, self.ancestry.tick]):
                yield from travel(run, tick, cancelled)
                if cancelled.is_set():
                    return
                self._populations.append(population_of(universe, world))
            today = self._populations[-1]
            self._ground = MeetingGround(universe.worlds[world], today, self.length)
        self._populations = [today, *self._populations[: len(self.ticks)]]
        entrants = range(1, len(self._populations))
        rivals = [number for number in entrants if self._contested(number)]
        self._without_rivals = [self.ticks[n - 1] for n in entrants if n not in rivals]
        self.pairings = [
            Pairing(seed, *sides)
            for seed in self._seeds
            for rival in rivals
            for sides in ((TODAY, rival), (rival, TODAY))
        ]

    def scenario_of(self, pairing: Pairing) -> Scenario:
        assert self._ground
        sides = [
            Side(Manager(self.names[number], _colour_of(number)), self._populations[number])
            for number in pairing[1:]
        ]
        contested = self._contested(max(pairing[1:]))
        match = self._ground.match(pairing.seed, sides, contested, self._others)
        return replace(match, name=self.title_of(pairing))

    def first_match_against(self, tick: int) -> Scenario:
        return self.scenario_of(Pairing(self._seeds[0], TODAY, 1 + self.ticks.index(tick)))

    def results(self) -> list[Result]:
        """Returns a result for each tick against which a match has been played, oldest first."""
        found = []
        for rival, tick in enumerate(self.ticks, 1):
            _, score, low, high, wins, ties, losses = self.record(TODAY, rival)
            result = Result(tick, score, low, high, wins, ties, losses, "undecided")
            if intervals.differs_from_even(wins, losses):
                result = result._replace(verdict="better" if wins > losses else "worse")
            elif wins + ties + losses < intervals.FEWEST_TO_DIFFER:
                result = result._replace(verdict="too_few")
            if wins + ties + losses:
                found.append(result)
        return found

    def findings(self) -> list[Message]:
        """Says in a few sentences what the results show, and what that means."""
        ticks: dict[str, list[int]] = {"better": [], "worse": [], "undecided": [], "too_few": []}
        for result in self.results():
            ticks[result.verdict].append(result.tick)
        sentences = [_about(verdict, own) for verdict, own in ticks.items() if own]
        if ticks["worse"]:
            sentences.append(message("ancestors.means.setback"))
        elif ticks["better"]:
            latest = max(ticks["undecided"], default=-1)
            has_slowed = latest > max(ticks["better"])
            sentences.append(message(f"ancestors.means.{'slowed' if has_slowed else 'progress'}"))
        elif ticks["undecided"]:
            sentences.append(message("ancestors.means.nothing"))
        if ticks["too_few"]:
            matches = intervals.FEWEST_TO_DIFFER  # a seed gives two, one from each side
            sentences.append(message("ancestors.play_more", matches=matches, seeds=matches // 2))
        if self._without_rivals:
            sentences.append(_about("absent", self._without_rivals))
        return sentences

    def _contested(self, rival: int) -> list[str]:
        return [name for name in self._wanted if name in self._populations[rival].by_species]

    def _managers_in(self, pairing: Pairing) -> list[str]:
        return [self.names[number] for number in pairing[1:]]


def _colour_of(entrant: int) -> str:
    return _TODAYS_COLOUR if entrant == TODAY else _ANCESTORS_COLOUR


def _about(finding: str, ticks: list[int]) -> Message:
    return message(f"ancestors.{finding}", count=len(ticks), ticks=listed_numbers(ticks))

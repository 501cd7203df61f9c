"""How a match stands. Saves, reports and the network all carry these."""

from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from engine.core.plugins.faults import Count
from engine.core.settings.declaring import Name
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.settings import Referee

MAX_VERDICTS = 100  # the newest are kept
Ending = Literal["tick_limit", "wipeout", "last_manager"]
Phase = Literal["waiting", "playing", "over"]


class Score(msgspec.Struct, frozen=True):
    manager: Name
    creatures: Count
    power: Count
    kills: Count
    survived: Count  # ticks


class Verdict(msgspec.Struct, frozen=True):
    """How one match ended, and who won it."""

    match: Count
    ticks: Count
    reason: Ending
    referee: Referee
    winners: list[Name]
    scores: list[Score]

    @property
    def summary(self) -> Message:
        key = {0: "verdict.void", 1: "verdict.won"}.get(len(self.winners), "verdict.tied")
        return message(
            key,
            match=self.match,
            ticks=self.ticks,
            winners=", ".join(self.winners),
            referee=message(f"referee.{self.referee}"),
            reason=message(f"verdict.{self.reason}"),
        )

    def lines(self, catalog: Catalog) -> Iterator[str]:
        yield catalog.render(self.summary)
        for score in self.scores:
            yield "  " + catalog.render(message("cli.score", **msgspec.structs.asdict(score)))


class Standings(msgspec.Struct, frozen=True):
    phase: Phase
    match: Count
    ticks: Count  # of this match
    scores: list[Score]  # best first
    verdicts: Annotated[list[Verdict], Meta(max_length=MAX_VERDICTS)]
    wins: dict[Name, Count]


class Match(msgspec.Struct):
    """An arena's running state. Managers go by number."""

    number: Count = 1
    began: Count = 0
    over: bool = False
    kills: dict[Count, Count] = field(default_factory=dict)
    survived: dict[Count, Count] = field(default_factory=dict)  # of all who have had a creature
    verdicts: list[Verdict] = field(default_factory=list)
    wins: dict[Name, Count] = field(default_factory=dict)


class DomainView(msgspec.Struct, frozen=True):
    """What a domain tells of itself to the window and to other computers."""

    address: Annotated[str, Meta(pattern=r"^([0-9]{1,3}\.){3}[0-9]{1,3}:[0-9]{1,5}\Z")]
    name: Name
    population: Count
    world: Count | None  # its number, if it is in this universe's own process
    neighbours: Annotated[list[str], Meta(min_length=6, max_length=6)]  # by direction
    departures: dict[str, Count]  # by destination

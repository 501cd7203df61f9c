"""The pieces from which settings and measures get the names that people read."""

from collections.abc import Iterable

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message

STATISTICS = ("mean", "sd")


def owned_by(owner: Message | str, what: Message | str) -> Message:
    """Such as "Lions: number at the start"."""
    return message("label.within", owner=owner, what=what)


def number_of(who: Message | str) -> Message:
    return owned_by(who, message("chart.number"))


def statistic_of(what: Message, statistic: str) -> Message:
    return message(f"label.{statistic}", what=what)


def births_and_deaths(causes: Iterable[str]) -> dict[Measure, Message]:
    deaths = {Measure("deaths", cause): message(f"death.{cause}") for cause in causes}
    return {Measure("births"): message("chart.births"), **deaths}

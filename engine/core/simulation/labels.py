"""The pieces from which settings and measures get the names that people read."""

from collections.abc import Iterable

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message

STATISTICS = ("mean", "sd")


def owned_by(owner: Message | str, what: Message | str) -> Message:
    """Returns a label such as "Lions: number at the start"."""
    return message("label.within", owner=owner, what=what)


def number_of(who: Message | str) -> Message:
    """Returns the label of a head count, such as that of lions."""
    return owned_by(who, message("chart.number"))


def statistic_of(what: Message, statistic: str) -> Message:
    """Returns the label of one of STATISTICS, for that quantity."""
    return message(f"label.{statistic}", what=what)


def births_and_deaths(causes: Iterable[str]) -> dict[Measure, Message]:
    """Returns the measure of births and one for each cause of death, with their labels."""
    deaths = {Measure("deaths", cause): message(f"death.{cause}") for cause in causes}
    return {Measure("births"): message("chart.births"), **deaths}

"""The settings that every plane has, and the one edit that it takes."""

from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta, field

from engine.core.edits.events import MAX_EVENTS, ScheduledEvent
from engine.core.edits.revisions import Revision
from engine.core.settings.declaring import Seed, WorldSettings, ranged
from engine.core.simulation.protocol import Command

MAX_SIDE = 100_000
MAX_AGENTS = 200_000
MAX_PAIRS = 500_000_000  # of neighbours, if evenly spread: a tick then takes seconds

Side = Annotated[float, ranged(10, MAX_SIDE)]
Coordinate = Annotated[float, ranged(0, MAX_SIDE)]


class PlaneScenario(WorldSettings, frozen=True):
    seed: Seed
    width: Side
    height: Side
    events: Annotated[list[ScheduledEvent], Meta(max_length=MAX_EVENTS)] = field(
        default_factory=list
    )

    unlisted: ClassVar[tuple[str, ...]] = ("model", "name", "seed")


Own = TypeVar("Own", bound=PlaneScenario)


class Revise(Command, frozen=True):
    """An edit of the settings.

    Once the run has started, the settings that only shape its start are ignored.
    """

    revision: Revision
    as_events: list[ScheduledEvent] = field(default_factory=list)  # noted as it is logged

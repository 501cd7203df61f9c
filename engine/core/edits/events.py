"""Edits that a scenario schedules: what they are made of, and when each is due."""

import hashlib
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Annotated, ClassVar, TypeVar

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.settings.assigning import Values, assigned
from engine.core.settings.declaring import Name, Settings, Ticks, WorldSettings, ranged
from engine.core.simulation.journal import Event, Journal
from engine.core.texts.message import Message, message

MAX_EVENTS = 200
UNNAMED = "Event"
MAX_VALUES = 100  # that one event sets
Own = TypeVar("Own", bound=WorldSettings)


class ScheduledEvent(Settings, frozen=True, kw_only=True, dict=True):
    """An edit that a scenario makes at a tick. It may end at another, and may repeat."""

    name: Name = UNNAMED
    tick: Ticks
    until: Ticks | None = None
    every: Annotated[int, ranged(1, 1_000_000_000, "ticks")] | None = None
    set: Annotated[Values, Meta(max_length=MAX_VALUES)] = field(default_factory=dict)

    name_keys: ClassVar = ("name",)
    unlisted: ClassVar[tuple[str, ...]] = ("name", "set")

    @property
    def length(self) -> int:
        """The ticks that each occurrence lasts, or 0 if it is never undone."""
        return 0 if self.until is None else self.until - self.tick

    @property
    def held(self) -> tuple[object, ...]:
        """What goes back when it ends."""
        return (self.set,)

    @cached_property
    def identity(self) -> str:
        """A hash of what it holds. It is cached, since each tick asks and that may be large."""
        return hashlib.sha256(msgspec.msgpack.encode(self.held)).hexdigest()[:16]

    @property
    def acts(self) -> bool:
        """Whether it has any effect."""
        return bool(self.set)

    def last_start(self, tick: int) -> int | None:
        """Returns when it last began, up to this tick, or None if it has not yet."""
        if tick < self.tick:
            return None
        return tick - (tick - self.tick) % self.every if self.every else self.tick

    def starts(self, first: int, last: int) -> range:
        """Returns the ticks at which it begins between these two, both included."""
        every = self.every or last + 1
        skipped = max(0, -((self.tick - first) // every))
        return range(self.tick + skipped * every, last + 1, every)


def events_of(settings: WorldSettings) -> Sequence[ScheduledEvent]:
    return getattr(settings, "events", ())


@contextmanager
def reported(journal: Journal, tick: int, event: str) -> Iterator[None]:
    """Turns an event's InputError into a notice in the journal.

    The world may have changed so that an event no longer fits. The run goes on without it.
    """
    try:
        yield
    except InputError as error:
        text = message("events.failed", tick=tick, cause=error.cause)
        journal.add(Event(tick, "notice", event, text))


def check_events(scenario: Own, fixed: Container[str], check: Callable[[Own], object]) -> None:
    """Checks each event's timing, and gives ``check`` the scenario with that event's values."""
    for number, event in enumerate(events_of(scenario), 1):
        place = f"events[{number}]"
        if not event.acts:
            raise InputError(message("error.idle_event"), place)
        if cause := _timing_fault(event):
            raise InputError(cause, f"{place}.until")
        try:
            if event.set:
                check(replace(assigned(scenario, event.set, fixed)[0], events=[]))
        except InputError as error:
            raise InputError(error.message, f"{place}.set") from None


def _timing_fault(event: ScheduledEvent) -> Message | None:
    if event.until is not None and event.length <= 0:
        return message("error.event_ends_early", until=event.until, tick=event.tick)
    if event.every and event.length > event.every:
        return message("error.event_overlaps", length=event.length, every=event.every)
    return None

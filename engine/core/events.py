"""Edits that a scenario schedules: when each is due, and the settings that it holds meanwhile."""

import hashlib
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated, ClassVar, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from engine.core.assigning import Values, assigned
from engine.core.errors import InputError
from engine.core.journal import Event, Journal
from engine.core.message import Message, message
from engine.core.settings import Name, Settings, Ticks, WorldSettings, ranged, stable_form

MAX_EVENTS = 200
UNNAMED = "Event"
MAX_VALUES = 100  # that one event sets
Own = TypeVar("Own", bound=WorldSettings)


class ScheduledEvent(Settings, frozen=True, kw_only=True):
    name: Name = UNNAMED
    tick: Ticks
    until: Ticks | None = None
    every: Annotated[int, ranged(1, 1_000_000_000, "ticks")] | None = None
    set: Annotated[Values, Meta(max_length=MAX_VALUES)] = field(default_factory=dict)

    name_keys: ClassVar = ("name",)
    unlisted: ClassVar[tuple[str, ...]] = ("name", "set")

    @property
    def length(self) -> int:
        return 0 if self.until is None else self.until - self.tick

    @property
    def held(self) -> tuple[object, ...]:
        """What goes back when it ends."""
        return (self.set,)

    @property
    def acts(self) -> bool:
        return bool(self.set)

    def last_start(self, tick: int) -> int | None:
        if tick < self.tick:
            return None
        return tick - (tick - self.tick) % self.every if self.every else self.tick

    def starts(self, first: int, last: int) -> range:
        """Between these ticks, both included."""
        every = self.every or last + 1
        skipped = max(0, -((self.tick - first) // every))
        return range(self.tick + skipped * every, last + 1, every)


def events_of(settings: WorldSettings) -> Sequence[ScheduledEvent]:
    return getattr(settings, "events", ())


class _Hold(msgspec.Struct):
    occurrence: str  # empty for one that never ends
    values: Values
    before: Values


class Due(NamedTuple):
    number: int  # in the list of events
    occurrence: str  # empty for one that never ends
    is_late: bool  # it was scheduled while it should have been under way


class Schedule(msgspec.Struct):
    """What a world's events have done so far. Where two hold one setting, the later one wins."""

    under_way: list[str] = []
    holds: list[_Hold] = []

    def turn_to(self, tick: int, events: Sequence[ScheduledEvent]) -> tuple[list[str], list[Due]]:
        """The occurrences that end, and those that begin. An event that is changed or removed
        while it lasts ends, so the world always shows the list as it stands."""
        lasting, due = [], []
        for number, event in enumerate(events):
            start = event.last_start(tick)
            if start is not None and tick < start + event.length:
                identity = hashlib.sha256(stable_form(event.held)).hexdigest()[:16]
                lasting.append(occurrence := f"{start} {identity}")
                if start == tick or occurrence not in self.under_way:
                    due.append(Due(number, occurrence, start < tick))
            elif start == tick:
                due.append(Due(number, "", False))
        ended = [each for each in reversed(self.under_way) if each not in lasting]
        self.under_way = lasting
        return ended, due

    def begin(
        self, occurrence: str, values: Values, settings: Own, revise: Callable[[Own], object]
    ) -> None:
        """Raises InputError, having changed nothing."""
        changed, (values, before) = assigned(settings, values)
        revise(changed)
        for earlier in () if occurrence else reversed(self.holds):  # they can never come back
            for path in values.keys() & earlier.values.keys():
                before[path] = earlier.before.pop(path)
                del earlier.values[path]
        self.holds = [*(h for h in self.holds if h.values), _Hold(occurrence, values, before)]

    def end(self, occurrence: str, settings: Own, revise: Callable[[Own], object]) -> None:
        back: Values = {}
        for position in reversed(range(len(self.holds))):
            if self.holds[position].occurrence == occurrence:
                for path, value in self.holds.pop(position).before.items():
                    later = (hold.before for hold in self.holds[position:] if path in hold.before)
                    next(later, back)[path] = value
        if back:
            revise(assigned(settings, back)[0])

    def without_effects(self, settings: Own) -> Own:
        """A value that was changed by hand since stays."""
        for hold in reversed(self.holds):
            for path, value in hold.values.items():
                with suppress(InputError):
                    earlier, (_, now) = assigned(settings, {path: hold.before.get(path)})
                    settings = earlier if now[path] == value else settings
        return settings


@contextmanager
def reported(journal: Journal, tick: int, event: str) -> Iterator[None]:
    """The world may have changed so that an event no longer fits. The run goes on without it."""
    try:
        yield
    except InputError as error:
        text = message("events.failed", tick=tick, cause=error.cause)
        journal.add(Event(tick, "notice", event, text))


def check_events(scenario: Own, fixed: Container[str], check: Callable[[Own], object]) -> None:
    """Each event's timing, and its values as ``check`` finds them in the scenario."""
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

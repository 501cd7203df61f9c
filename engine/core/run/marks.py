"""The moments of a run that its timeline and its charts name: events, and edits made by hand."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.edits.events import ScheduledEvent, events_of
from engine.core.edits.revisions import Revision, with_parts
from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.varied_settings import Setting, changeable
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.protocol import Command
from engine.core.texts.message import Message, message

_ONE_GESTURE = 30  # ticks between two moves of a slider


class HandEdit(NamedTuple):
    """An edit that the user made during the run."""

    tick: int
    label: Message
    as_events: Sequence[ScheduledEvent]  # empty if no event can repeat it

    def is_among(self, events: Sequence[ScheduledEvent]) -> bool:
        """Tells whether the user has kept it as one of these events."""
        first = next(iter(self.as_events), None)
        same_tick = (event for event in events if event.tick == self.tick)
        return first is not None and any(replace(e, name=first.name) == first for e in same_tick)


class Era(NamedTuple):
    """The list of events as it stood from a tick on."""

    first: int
    events: Sequence[ScheduledEvent]


class Mark(NamedTuple):
    """A moment or a span that the timeline labels."""

    start: int
    end: int  # its start, unless it lasts
    label: Message | str
    event: int | None = None  # its place in the list; None for an edit


class Chronicle(NamedTuple):
    """What a run's log says of one world: its successive lists of events, and its edits."""

    eras: Sequence[Era] = ()
    edits: Sequence[HandEdit] = ()

    @classmethod
    def of(
        cls, scenario: WorldSettings, log: Sequence[tuple[int, Command]], world: int
    ) -> "Chronicle":
        model = model_named(scenario.model)
        eras = [Era(0, events_of(scenario))]
        edits = []
        known: dict[str, Setting] = {}
        for tick, command in (entry for entry in log if entry[1].world == world):
            listed = _events_after(model.revisions_in(command), scenario)
            if listed is not None and listed != eras[-1].events:
                eras.append(Era(tick + 1, listed))
            elif label := model.label_of(command):
                events = model.as_events(command)
                if len(events) == 1 and len(events[0].set) == 1:
                    known = known or changeable(scenario)
                    label = _with_value(known, *next(iter(events[0].set.items()))) or label
                edits.append(HandEdit(tick, label, events))
                if len(edits) > 1 and _is_one_gesture(*edits[-2:]):
                    del edits[-2]
        return cls(eras, edits)

    @property
    def loose_edits(self) -> list[HandEdit]:
        """The edits that were not kept as events, which a reset would drop."""
        return [edit for edit in self.edits if not edit.is_among(self.eras[-1].events)]

    def marks(self, first: int, last: int, most: int = 200) -> list[Mark]:
        """Returns the marks that touch these ticks.

        An event with too many occurrences there is left out.
        """
        found = [Mark(e.tick, e.tick, e.label) for e in self.edits if first <= e.tick <= last]
        spans: dict[tuple[int, str], Mark] = {}
        for era, stop in zip(self.eras, [*(e.first for e in self.eras[1:]), None], strict=False):
            begin = max(first, era.first)
            end = last if stop is None else min(last, stop - 1)
            if begin > end:
                continue
            for number, event in enumerate(era.events):
                starts = event.starts(begin - max(0, event.length - 1), end)
                if len(starts) > most:
                    continue
                for start in starts:
                    earlier = spans.get((start, event.name))
                    since = earlier.start if earlier else max(start, era.first)
                    until = min(start + event.length, stop or start + event.length)
                    spans[start, event.name] = Mark(since, until, event.name, number)
        return sorted([*found[-most:], *spans.values()], key=lambda mark: mark.start)


def _events_after(
    revisions: list[Revision], scenario: WorldSettings
) -> Sequence[ScheduledEvent] | None:
    """Returns the list of events as these revisions leave it, or None if they leave it alone."""
    for revision in reversed(revisions):
        if "events" in revision.after:
            with suppress(InputError):  # a damaged log is reported when it is replayed
                return events_of(with_parts(scenario, {"events": revision.after["events"]}))
    return None


def _is_one_gesture(old: HandEdit, new: HandEdit) -> bool:
    paths, others = ([list(event.set) for event in edit.as_events] for edit in (old, new))
    return any(paths) and paths == others and new.tick - old.tick <= _ONE_GESTURE


def _with_value(known: dict[str, Setting], path: str, value: object) -> Message | None:
    if path in known and isinstance(value, int | float) and not isinstance(value, bool):
        return message("mark.value", name=known[path].label, value=value)
    return None

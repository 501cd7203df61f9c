"""What a world's events have done so far, kept apart from what its user set."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from engine.core.edits.events import ScheduledEvent
from engine.core.edits.revisions import Hold, Plain, Revision, by_name, plain_parts, with_parts
from engine.core.settings.assigning import Values, assigned
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.paths import Place, parts_of_path

Own = TypeVar("Own", bound=WorldSettings)
# Gives a world these settings, and returns them as it took them. Or else it raises InputError,
# having changed nothing.
Adopt = Callable[[Own], Own]
_GONE = object()


class Due(NamedTuple):
    """An occurrence of an event that must begin now."""

    number: int  # in the list of events
    occurrence: str  # empty for one that never ends
    is_late: bool  # it was scheduled while it should have been under way


class Schedule(msgspec.Struct):
    """The events under way in a world, and the values that they hold.

    A world's settings are the user's with these holds laid over them, the later on top.
    """

    under_way: list[str] = []
    holds: list[Hold] = []

    def lasts(self, occurrence: str) -> bool:
        """Tells whether that occurrence is still under way."""
        return not occurrence or occurrence in self.under_way

    def turn_to(self, tick: int, events: Sequence[ScheduledEvent]) -> tuple[bool, list[Due]]:
        """Moves on to a tick, and returns whether any occurrence ends, with those that begin.

        An event that is changed or removed while it lasts ends, so the world always shows the list
        as it stands.
        """
        lasting, due = [], []
        for number, event in enumerate(events):
            start = event.last_start(tick)
            if start is not None and tick < start + event.length:
                lasting.append(occurrence := f"{start} {event.identity}")
                if start == tick or occurrence not in self.under_way:
                    due.append(Due(number, occurrence, start < tick))
            elif start == tick:
                due.append(Due(number, "", False))
        some_end = not set(self.under_way) <= set(lasting)
        self.under_way = lasting
        return some_end, due

    def without_effects(self, settings: Own) -> Own:
        """Returns the settings as the user set them, without what events hold."""
        return _written(settings, [(hold.place, hold.beneath) for hold in self.holds])

    def begin(self, occurrence: str, values: Values, settings: Own, adopt: Adopt[Own]) -> None:
        """Lays an occurrence's values over the settings."""
        changed, paths = assigned(settings, values)
        parts = plain_parts(changed, list({parts_of_path(path)[0].name for path in paths}))
        places = [_place_of(path, parts) for path in paths]
        new = [Hold(occurrence, place, _read(parts, place)) for place in places]
        # Under one that never ends, the earlier ones can never show again.
        earlier = [hold for hold in self.holds if occurrence or hold.place not in places]
        self._lay(self.without_effects(settings), [*earlier, *new], adopt)

    def end(self, settings: Own, adopt: Adopt[Own]) -> None:
        """Take off the holds of the occurrences that are over."""
        if not all(self.lasts(hold.occurrence) for hold in self.holds):
            self._lay(self.without_effects(settings), self.holds, adopt)

    def revise(
        self, settings: Own, revision: Revision, adopt: Adopt[Own], check: Callable[[Own], object]
    ) -> Revision:
        """Make the user's edit, and return its undo. A held value that the user changes is theirs
        from then on. ``check`` gets what the settings will be once the events are over."""
        old = self.without_effects(settings)
        own = revision.applied_to(old)
        own = _written(own, [(hold.place, hold.beneath) for hold in revision.put_back])
        if revision.is_undo:
            keys = {hold.key for hold in revision.taken_off}
            taken_off = [hold for hold in self.holds if hold.key in keys]
        else:
            taken_off = self._changed_between(settings, revision.applied_to(settings))
        holds = [*revision.put_back, *(hold for hold in self.holds if hold not in taken_off)]
        if holds:
            check(own)
        adopted = self._lay(own, holds, adopt)
        undo = Revision.between(self.without_effects(adopted), old)
        return replace(undo, is_undo=True, put_back=tuple(taken_off), taken_off=revision.put_back)

    def _changed_between(self, old: Own, new: Own) -> list[Hold]:
        places = [hold.place for hold in self.holds]
        before, after = _parts_at(old, places), _parts_at(new, places)
        return [h for h in self.holds if _read(before, h.place) != _read(after, h.place)]

    def _lay(self, own: Own, holds: list[Hold], adopt: Adopt[Own]) -> Own:
        """Gives the world the user's settings with these holds over them.

        A hold is dropped if it is over, or if its setting no longer exists.
        """
        parts = _parts_at(own, [hold.place for hold in holds])
        holds = [replace(h, beneath=_read(parts, h.place)) for h in holds]
        holds = [h for h in holds if self.lasts(h.occurrence) and h.beneath is not _GONE]
        adopted = adopt(_written(own, [(hold.place, hold.value) for hold in holds]))
        self.holds = holds
        return adopted


def _place_of(path: str, parts: Any) -> Place:
    """``path`` is spelt as ``assigned`` gives it, with lists' entries by number."""
    place: list[str | int] = []
    for step in parts_of_path(path):
        key = int(step.name) - 1 if isinstance(parts, list) else step.name
        place.append(parts[key]["name"] if by_name(parts) else key)
        parts = parts[key]
    return tuple(place)


def _parts_at(settings: WorldSettings, places: Sequence[Place]) -> Plain:
    tops = {place[0] for place in places if place}
    return plain_parts(settings, [key for key in settings.__struct_fields__ if key in tops])


def _key_in(holder: Any, step: str | int) -> Any:
    """What to index a table or a list with; None if it has no such entry."""
    if isinstance(holder, dict):
        return step if step in holder else None
    if isinstance(holder, list) and isinstance(step, int):
        return step if 0 <= step < len(holder) else None
    names = list(by_name(holder) or ())
    return names.index(step) if step in names else None


def _read(parts: Any, place: Place) -> Any:
    for step in place:
        if (key := _key_in(parts, step)) is None:
            return _GONE
        parts = parts[key]
    return parts


def _written(settings: Own, values: Sequence[tuple[Place, Any]]) -> Own:
    if not values:
        return settings
    parts = _parts_at(settings, [place for place, _ in values])
    for place, value in values:
        holder = _read(parts, place[:-1])
        if place and (key := _key_in(holder, place[-1])) is not None:
            holder[key] = deepcopy(value)  # a later value may be written inside it
    return with_parts(settings, parts)

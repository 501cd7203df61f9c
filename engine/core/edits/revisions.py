"""An edit of the settings that carries only what changed.

Whatever else has changed since its author looked, by an event or by another edit, stays as it is.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from engine.core.settings.declaring import Settings
from engine.core.settings.paths import Place
from engine.core.simulation.protocol import as_stored

Own = TypeVar("Own", bound=Settings)
Plain = dict[str, Any]  # some keys of a scenario, as a save holds them


class Hold(msgspec.Struct, frozen=True):
    """A value that an event gives to a setting, over the one that the user gave it."""

    occurrence: str  # of the event; empty for one that never ends
    place: Place  # where entries of a list have names, by name
    value: Any
    beneath: Any = None

    @property
    def key(self) -> tuple[str, Place]:
        return self.occurrence, self.place


class Revision(msgspec.Struct, frozen=True, omit_defaults=True):
    """The parts that differ, as they were and as they become. A list is there whole."""

    before: Plain = {}
    after: Plain = {}
    # An undo or a redo goes beneath what events hold, and only moves these holds.
    is_undo: bool = False
    put_back: tuple[Hold, ...] = ()
    taken_off: tuple[Hold, ...] = ()

    @classmethod
    def between(cls, old: Own, new: Own) -> "Revision":
        """Returns the revision that turns the old settings into the new."""
        keys = [key for key, value in asdict(old).items() if value != getattr(new, key)]
        return cls(*_differing(plain_parts(old, keys), plain_parts(new, keys)))

    def applied_to(self, settings: Own) -> Own:
        """Returns the settings with this revision made.

        Raises InputError if a value is not of its type or in its range.
        """
        keys = [key for key in settings.__struct_fields__ if key in self.after]
        return with_parts(settings, _merged(self.before, self.after, plain_parts(settings, keys)))


def plain_parts(settings: Settings, keys: Sequence[str]) -> Plain:
    """Returns these keys of the settings, as plain data."""
    parts: Plain = as_stored({key: getattr(settings, key) for key in keys}, Any)
    return parts


def with_parts(settings: Own, parts: Plain) -> Own:
    """Returns the settings with these keys replaced, once they have been checked."""
    read = as_stored(plain_parts(settings, ["model"]) | parts, type(settings))
    return replace(settings, **{key: getattr(read, key) for key in parts})


def by_name(items: object) -> dict[str, Any] | None:
    """Returns a list's entries by name, or None unless each is a table with a name of its own."""
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return None
    named = {item["name"]: item for item in items if isinstance(item.get("name"), str)}
    return named if len(named) == len(items) else None


def _differing(old: Any, new: Any) -> tuple[Any, Any]:
    """A table whose keys change stays whole, since their order counts."""
    if not (isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new)):
        return old, new
    pairs = {key: _differing(old[key], new[key]) for key in old if old[key] != new[key]}
    return {k: was for k, (was, _) in pairs.items()}, {k: now for k, (_, now) in pairs.items()}


def _merged(before: Any, after: Any, now: Any) -> Any:
    """``now``, with what changed between the two others."""
    if before == after:
        return now
    if isinstance(before, dict) and isinstance(after, dict):
        return _merged_table(before, after, now) if isinstance(now, dict) else now
    if before != now and all(isinstance(each, list) for each in (before, after, now)):
        return _merged_list(before, after, now)
    return after


def _merged_table(before: Plain, after: Plain, now: Plain) -> Plain:
    order = now if list(before) == list(after) else after | now
    merged = {}
    for key in order:
        if key in before and key in after and key in now:
            merged[key] = _merged(before[key], after[key], now[key])
        elif key not in before:  # one side or the other has added it
            merged[key] = after[key] if key in after else now[key]
    return merged


def _merged_list(before: list[Any], after: list[Any], now: list[Any]) -> list[Any]:
    """Entries go by name, unless one was renamed or has none."""
    old, new, present = by_name(before), by_name(after), by_name(now)
    same_length = len(before) == len(after) == len(now)
    if old and new and present and (old.keys() == new.keys() or not same_length):
        return list(_merged_table(old, new, present).values())
    return list(map(_merged, before, after, now)) if same_length else after

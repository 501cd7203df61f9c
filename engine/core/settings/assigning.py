"""Reaching a scenario's settings by their paths, such as ``species[1].cohesion.weight``."""

from collections.abc import Container, Iterator, Mapping
from copy import deepcopy
from typing import Any, TypeVar

from msgspec.structs import asdict

from engine.core.errors import InputError, unknown
from engine.core.settings import schema
from engine.core.settings.declaring import Settings, expected
from engine.core.settings.paths import PathPart, Place, as_path_part, parts_of_path, path_of
from engine.core.texts.message import excerpt, message

Own = TypeVar("Own", bound=Settings)
Values = dict[str, Any]  # plain data, by path
Defaults = Mapping[Place, list[object]]  # of each IA's configuration


def reach(data: object, path: str, options: Defaults) -> list[tuple[Any, Place]]:
    """Returns each setting that a path names: the table or list that holds it, and its place."""
    if not (parts := parts_of_path(path)) or parts[0].name.lower() == "model":
        raise InputError(message("error.assignment", text=excerpt(path)))
    return list(_walk(data, options, parts, (), path))


def value_at(settings: Settings, path: str, options: Defaults) -> object:
    """Returns a setting's value as plain data, or a list of them for a path that has a ``*``.

    It is None for a key that has no value.
    """
    if not (parts := parts_of_path(path)):
        raise InputError(unknown("error.unknown_key", path, asdict(settings)), "path")
    data = schema.with_unset_keys(settings)
    values = []
    for table, place in _walk(data, options, parts, (), path):
        _require_key(table, place, path)
        values.append(table[place[-1]])
    return values if PathPart("*") in parts else values[0]


def _require_key(table: object, place: Place, path: str) -> None:
    if isinstance(table, dict) and place[-1] not in table:
        known = map(as_path_part, table)
        raise InputError(unknown("error.unknown_key", str(place[-1]), known), path)


def assigned(settings: Own, values: Values, fixed: Container[str] = ()) -> tuple[Own, Values]:
    """Returns the settings with these values, and the values by their paths, spelt in full.

    It is for a run under way, whose ``fixed`` keys cannot change, and checks types and ranges only.
    """
    members = {key: value for key, value in asdict(settings).items() if value is not None}
    data: dict[str, object] = {}
    by_path: Values = {}
    for path, value in _flattened(values, ""):
        key = _top_key(members, path, fixed)
        if key in fixed or path.strip().startswith("*"):
            raise InputError(message("error.fixed_once_started"), path)
        if value is None:  # a file cannot say it, and it would read as "leave it as it is"
            raise expected("plain", value, path)
        if key not in data:
            data[key] = schema.with_unset_keys(members[key])
        for table, place in reach(data, path, {}):
            _require_key(table, place, path)
            table[place[-1]] = by_path[path_of(place)] = value
    return schema.read_over(schema.without_unset_keys(data), settings), by_path


def _top_key(members: dict[str, object], path: str, fixed: Container[str]) -> str:
    try:
        return str(_keys(members, (parts_of_path(path) or [PathPart(path)])[0], True, path)[0])
    except InputError:  # its table may have been left out
        tables = {key: value for key, value in members.items() if key not in fixed}
        inner = (
            f"{k}.{name}"
            for k, v in tables.items()
            if isinstance(v, Settings)
            for name in asdict(v)
        )
        raise InputError(unknown("error.unknown_key", path, [*tables, *inner]), path) from None


def differences(old: Own, new: Own, ignored: Container[str]) -> Values | None:
    """Returns what to assign to the old settings to get the new, or None if paths cannot say it."""
    found: Values = {}
    for (key, was), now in zip(asdict(old).items(), asdict(new).values(), strict=True):
        if key not in ignored and was != now:
            found |= _differing(schema.with_unset_keys(was), schema.with_unset_keys(now), (key,))
    return None if None in found.values() else found


def _differing(old: object, new: object, place: Place) -> Iterator[tuple[str, object]]:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _differing(old[key], new[key], (*place, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differing(*pair, (*place, index))
    elif old != new:
        yield path_of(place), None if isinstance(new, dict) else new


def _flattened(values: Values, prefix: str) -> Iterator[tuple[str, object]]:
    """A path that is not quoted is read by TOML as tables in tables."""
    for key, value in values.items():
        path = f"{prefix}.{as_path_part(key)}" if prefix else key
        yield from _flattened(value, path) if isinstance(value, dict) else [(path, value)]


def _walk(
    data: Any, options: Defaults, parts: list[PathPart], place: Place, path: str
) -> Iterator[tuple[Any, Place]]:
    """Each setting that these parts of a path reach, with the table or list that holds it."""
    part, *rest = parts
    for key in _keys(data, part, bool(rest), path):
        here = (*place, key)
        if rest and key == "config":  # only the group that is varied gets its defaults
            given = data.get(key) or []
            data[key] = [
                *given,
                *deepcopy(options.get(here, [])[len(given) :]),
            ]
        yield from _walk(data[key], options, rest, here, path) if rest else [(data, here)]


def _keys(data: object, part: PathPart, must_exist: bool, path: str) -> list[str | int]:
    """A list's entries go by their number from 1, or by their name. ``*`` is all of them."""
    if not isinstance(data, dict | list):
        raise InputError(unknown("error.unknown_key", part.name, ()), path)
    keys: dict[str, str | int] = (
        {key: key for key in data}
        if isinstance(data, dict)
        else {str(n + 1): n for n in range(len(data))}
    )
    if part == PathPart("*") and keys:
        return list(keys.values())
    if isinstance(data, list):
        keys |= {
            item["name"]: n
            for n, item in enumerate(data)
            if isinstance(item, dict) and "name" in item
        }
    if part.name in keys:
        return [keys[part.name]]
    wanted = part.name.lower()
    if found := [key for name, key in keys.items() if name.lower() == wanted]:
        return found[:1]
    if isinstance(data, dict) and (not must_exist or wanted == "config"):
        return [wanted]  # it may have no default; reading the scenario tells
    raise InputError(unknown("error.unknown_key", part.name, map(as_path_part, keys)), path)

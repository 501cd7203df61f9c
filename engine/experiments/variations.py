"""Changing a scenario's settings by their paths, such as ``species[1].cohesion.weight``."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import InputError, unknown
from engine.message import excerpt, message
from engine.models import MODELS
from engine.sandbox.plugins import Library
from engine.sandbox.viewer import Viewer
from engine.storage import schema

_STEP = re.compile(r"[^.\[\]]+")
_UNLISTED = (
    "model name seed colour symbol vegetation rows food walls placed ias network memory seat port "
    "type at"
).split()


def as_plain(scenario: Any) -> Any:
    """As a file would give it, with every default written."""

    def without_none(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: without_none(item) for key, item in value.items() if item is not None}
        return list(map(without_none, value)) if isinstance(value, list | tuple) else value

    return without_none(msgspec.to_builtins(scenario))


def with_configurations(scenario: Any, library: Library) -> Any:
    """Plain, with each group's ``config`` completed by the defaults of its IA's dialog."""
    data, defaults = as_plain(scenario), dict[str, list[Any]]()
    for group in (group for manager in data.get("managers", ()) for group in manager["creatures"]):
        if group["ia"] not in defaults:
            defaults[group["ia"]] = []
            with (
                suppress(InputError),
                closing(Viewer(library.find(group["ia"], scenario.ias))) as viewer,
            ):
                defaults[group["ia"]] = viewer.usual_config() or []
        given = group.get("config", [])
        if whole := given + defaults[group["ia"]][len(given) :]:
            group["config"] = whole
    return data


class Variations:
    def __init__(self, scenario: Any, paths: list[str], library: Library) -> None:
        if isinstance(scenario, Path):
            raise InputError(message("error.settings_of_save"), "", str(scenario))
        self._scenario = scenario
        self._configured = (
            with_configurations(scenario, library)
            if any("config" in p.lower() for p in paths)
            else None
        )

    def with_values(self, values: Mapping[str, Any]) -> Any:
        """Checked for types and ranges only."""
        data = as_plain(self._scenario)
        for path, value in values.items():
            if not (steps := _STEP.findall(path)) or steps[0].lower() == "model":
                raise InputError(message("error.assignment", text=excerpt(path)))
            _assign(data, self._configured, steps, value, path)
        return schema.read(data, type(self._scenario))


def _assign(data: Any, configured: Any, steps: list[str], value: Any, path: str) -> None:
    step, rest = steps[0].strip(), steps[1:]
    for key in _keys(data, step, bool(rest), path):
        twin = (
            configured[key] if configured and (isinstance(key, int) or key in configured) else None
        )
        if key == "config" and rest and twin:  # only the group that is varied gets its defaults
            data[key] = [*data.get(key, []), *twin[len(data.get(key, [])) :]]
        if not rest:
            data[key] = value
        else:
            _assign(
                data.get(key, []) if key == "config" else data[key],
                None if key == "config" else twin,
                rest,
                value,
                path,
            )


def _keys(data: Any, step: str, must_exist: bool, path: str) -> list[Any]:
    """A list's entries go by their number from 1, or by their name. ``*`` is all of them."""
    if not isinstance(data, dict | list):
        raise InputError(unknown("error.unknown_key", step, ()), path)
    keys: dict[str, Any] = (
        {key: key for key in data}
        if isinstance(data, dict)
        else {str(n + 1): n for n in range(len(data))}
    )
    if step == "*" and keys:
        return list(keys.values())
    if isinstance(data, list):
        keys |= {
            item["name"]: n
            for n, item in enumerate(data)
            if isinstance(item, dict) and "name" in item
        }
    if found := [key for name, key in keys.items() if name.lower() == step.lower()]:
        return found[:1]
    if isinstance(data, dict) and (not must_exist or step.lower() == "config"):
        return [step.lower()]  # it may have no default; reading the scenario tells
    raise InputError(unknown("error.unknown_key", step, keys), path)


def varied(scenario: Any, values: Mapping[str, Any], library: Library) -> Any:
    if values:
        scenario = Variations(scenario, list(values), library).with_values(values)
        MODELS[scenario.model].check(scenario, library)
    return scenario


def settings_of(data: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """The paths that are worth varying in a plain scenario, with their values."""
    if isinstance(data, dict):
        for key, value in data.items():
            if key not in _UNLISTED or (key == "food" and isinstance(value, dict)):
                yield from settings_of(value, f"{path}.{key}".lstrip("."))
    elif isinstance(data, list):
        for number, item in enumerate(data, 1):
            name = item.get("name", "") if isinstance(item, dict) else ""
            yield from settings_of(
                item, f"{path}.{name}" if name.isidentifier() else f"{path}[{number}]"
            )
    else:
        yield path, data

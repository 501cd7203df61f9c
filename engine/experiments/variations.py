"""Changing a scenario's settings by their paths, such as ``species[1].cohesion.weight``."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import Any

from engine.errors import InputError, unknown
from engine.experiments.paths import Step, as_step, steps_of
from engine.message import excerpt, message
from engine.models import MODELS
from engine.sandbox.plugins import Library
from engine.sandbox.viewer import Viewer
from engine.storage import schema

Place = tuple[str | int, ...]  # keys of tables, and positions in lists
_UNLISTED = (
    "model name seed colour symbol vegetation rows food walls placed ias network memory seat port "
    "type at"
).split()


def with_configurations(scenario: Any, library: Library) -> Any:
    """Plain, with each group's ``config`` completed by the defaults of its IA's dialog."""
    data, defaults = schema.as_plain(scenario), dict[str, list[Any]]()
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
        data = schema.as_plain(self._scenario)
        for path, value in values.items():
            for table, place in self._reach(data, path):
                table[place[-1]] = value
        return schema.read(data, type(self._scenario))

    def check_apart(self, paths: list[str]) -> None:
        """If two reached one setting, a row would show a value that its run never had."""
        data, reached = schema.as_plain(self._scenario), dict[Place, str]()
        for path in paths:
            places = [place for _, place in self._reach(data, path)]
            for place, (other, other_path) in product(places, reached.items()):
                if place[: len(other)] == other[: len(place)]:
                    raise InputError(message("error.same_setting", other=other_path), path)
            reached |= dict.fromkeys(places, path)

    def _reach(self, data: Any, path: str) -> list[tuple[Any, Place]]:
        if not (steps := steps_of(path)) or steps[0].name.lower() == "model":
            raise InputError(message("error.assignment", text=excerpt(path)))
        return list(_walk(data, self._configured, steps, (), path))


def _walk(
    data: Any, configured: Any, steps: list[Step], place: Place, path: str
) -> Iterator[tuple[Any, Place]]:
    """Each setting that the steps reach, with the table or list that holds it."""
    step, *rest = steps
    for key in _keys(data, step, bool(rest), path):
        twin = (
            configured[key] if configured and (isinstance(key, int) or key in configured) else None
        )
        if key == "config" and rest and twin:  # only the group that is varied gets its defaults
            data[key] = [*data.get(key, []), *twin[len(data.get(key, [])) :]]
        if not rest:
            yield data, (*place, key)
        elif key == "config":
            yield from _walk(data.get(key, []), None, rest, (*place, key), path)
        else:
            yield from _walk(data[key], twin, rest, (*place, key), path)


def _keys(data: Any, step: Step, must_exist: bool, path: str) -> list[Any]:
    """A list's entries go by their number from 1, or by their name. ``*`` is all of them."""
    if not isinstance(data, dict | list):
        raise InputError(unknown("error.unknown_key", step.name, ()), path)
    keys: dict[str, Any] = (
        {key: key for key in data}
        if isinstance(data, dict)
        else {str(n + 1): n for n in range(len(data))}
    )
    if step == Step("*") and keys:
        return list(keys.values())
    if isinstance(data, list):
        keys |= {
            item["name"]: n
            for n, item in enumerate(data)
            if isinstance(item, dict) and "name" in item
        }
    if step.name in keys:
        return [keys[step.name]]
    wanted = step.name.lower()
    if found := [key for name, key in keys.items() if name.lower() == wanted]:
        return found[:1]
    if isinstance(data, dict) and (not must_exist or wanted == "config"):
        return [wanted]  # it may have no default; reading the scenario tells
    raise InputError(unknown("error.unknown_key", step.name, map(as_step, keys)), path)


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
                yield from settings_of(value, f"{path}.{as_step(key)}".lstrip("."))
    elif isinstance(data, list):
        for number, item in enumerate(data, 1):
            name = item.get("name", "") if isinstance(item, dict) else ""
            yield from settings_of(
                item, f"{path}.{name}" if name.isidentifier() else f"{path}[{number}]"
            )
    else:
        yield path, data

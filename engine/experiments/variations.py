"""Changing a scenario's settings by their paths, such as ``species[1].cohesion.weight``."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import product
from pathlib import Path
from typing import Any

from engine.core import schema
from engine.core.errors import InputError, unknown
from engine.core.library import Library
from engine.core.message import excerpt, message
from engine.core.models import Option, Place, model_named
from engine.core.paths import Step, as_step, steps_of
from engine.core.settings import WorldSettings
from engine.storage.opening import Planned


class Variations:
    def __init__(self, scenario: WorldSettings, paths: list[str], library: Library) -> None:
        self._scenario, self._options = scenario, dict[Place, list[Option]]()
        if any("config" in path.lower() for path in paths):
            self._options = model_named(scenario.model).configurations(scenario, library)

    def with_values(self, values: Mapping[str, object]) -> WorldSettings:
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

    def _reach(self, data: object, path: str) -> list[tuple[Any, Place]]:
        if not (steps := steps_of(path)) or steps[0].name.lower() == "model":
            raise InputError(message("error.assignment", text=excerpt(path)))
        return list(_walk(data, self._options, steps, (), path))


def _walk(
    data: Any, options: dict[Place, list[Option]], steps: list[Step], place: Place, path: str
) -> Iterator[tuple[Any, Place]]:
    """Each setting that the steps reach, with the table or list that holds it."""
    step, *rest = steps
    for key in _keys(data, step, bool(rest), path):
        here = (*place, key)
        if rest and key == "config":  # only the group that is varied gets its defaults
            given = data.get(key, [])
            data[key] = [
                *given,
                *(deepcopy(o.default) for o in options.get(here, [])[len(given) :]),
            ]
        yield from _walk(data[key], options, rest, here, path) if rest else [(data, here)]


def _keys(data: object, step: Step, must_exist: bool, path: str) -> list[str | int]:
    """A list's entries go by their number from 1, or by their name. ``*`` is all of them."""
    if not isinstance(data, dict | list):
        raise InputError(unknown("error.unknown_key", step.name, ()), path)
    keys: dict[str, str | int] = (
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


def not_a_save(planned: WorldSettings | Path) -> WorldSettings:
    if isinstance(planned, Path):
        raise InputError(message("error.settings_of_save"), "", str(planned))
    return planned


def varied(universe: Planned, values: Mapping[str, object], library: Library) -> Planned:
    changed = dict(universe)
    for position, planned in universe.items() if values else ():
        scenario = Variations(not_a_save(planned), list(values), library).with_values(values)
        model_named(scenario.model).check(scenario, library)
        changed[position] = scenario
    return changed

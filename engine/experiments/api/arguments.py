"""What a Python caller passes, read as a file's values would be."""

import os
from collections.abc import Callable, Iterable, Mapping, Sized
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import TypeGuard, TypeVar

import numpy as np

from engine.core.errors import InputError
from engine.core.models import model_named, model_names
from engine.core.plugins.library import Library
from engine.core.settings import schema
from engine.core.settings.declaring import MAX_NESTING, WorldSettings, expected
from engine.core.texts.message import message
from engine.experiments.batches.runner import Workers
from engine.experiments.variations import not_a_save
from engine.sandbox.strangers import refusing_strangers
from engine.storage.opening import locate, plan
from engine.storage.toml_files import FORMAT

Source = str | Path | Mapping[str, object]  # a file, an example's name, or a scenario's keys
Folders = Iterable[str | Path] | str | Path
Item = TypeVar("Item")
LARGEST = 2**63 - 1
_MAX_WORKERS = 61  # Windows takes no more


def plain(value: object, depth: int = 2 * MAX_NESTING) -> object:
    """Returns a value as plain Python data.

    In a notebook, numbers often come from numpy, and lists are often tuples or ranges.
    """
    if not depth:
        raise InputError(message("error.too_deep", limit=MAX_NESTING))
    if isinstance(value, Mapping):
        return {text(key, ""): plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item, depth - 1) for item in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def table(value: object, place: str) -> dict[str, object]:
    """Returns a mapping as plain data. Raises InputError for anything else."""
    if not isinstance(found := plain(value), dict):
        raise expected("dict", value, place)
    return found


def text(value: object, place: str) -> str:
    """Returns the value if it is a text. Raises InputError for anything else."""
    if not isinstance(value, str):
        raise expected("text", value, place)
    return str(value)


def whole(value: object, place: str, low: int = 0, high: int = LARGEST) -> int:
    """Returns the value if it is a whole number in that range. Raises InputError if not."""
    if type(number := plain(value)) is not int or not low <= number <= high:
        raise expected(message("shape.whole", low=low, high=high), value, place)
    return number


def guard_of(library: Library, trust: object) -> AbstractContextManager[None]:
    """Returns the guard against other people's code, for a call's ``trust`` argument.

    Only True agrees: a text such as "no" must not.
    """
    if not isinstance(agreed := plain(trust), bool):
        raise expected("bool", trust, "trust")
    return refusing_strangers(library, agreed)


def is_list(value: object) -> TypeGuard[Iterable[object]]:
    """Tells whether it is a list, or anything else that gives values one by one."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def distinct(given: object, read: Callable[[object], Item], place: str, limit: int) -> list[Item]:
    """Reads each value of a list that is not empty, and keeps the first of those that repeat."""
    if not (is_list(given) and (values := list(islice(given, limit + 1)))):
        raise expected("values", given, place)
    if len(values) > limit:
        size = len(given) if isinstance(given, Sized) else len(values)
        raise InputError(message("error.too_long", size=size, limit=limit), place)
    return list(dict.fromkeys(map(read, values)))


def seed_of(value: object, place: str = "seed") -> int:
    return whole(value, place, -LARGEST - 1)


def workers_of(count: object) -> Workers:
    """Returns so many processes of this computer, or with None one for each core."""
    return Workers(0 if count is None else whole(count, "workers", 1, _MAX_WORKERS))


def path_of(file: object, place: str = "file") -> str:
    if not isinstance(file, str | os.PathLike):
        raise expected("path", file, place)
    return str(os.fspath(file))


def library_of(plugins: Folders) -> Library:
    folders = (
        plugins if isinstance(plugins, Iterable) and not isinstance(plugins, str) else [plugins]
    )
    return Library(Path(path_of(folder, "plugins")) for folder in folders)


def one_scenario(file: Source, library: Library) -> WorldSettings:
    """Reads a scenario from a file or from its keys. A save or a folder is refused."""
    if isinstance(file, Mapping):
        return _from_keys(table(file, "file"), library)
    if (path := locate(path_of(file))).is_dir():
        raise InputError(message("error.one_scenario"), "", str(file))
    return not_a_save(plan([path], library)[0][0])


def _from_keys(keys: dict[str, object], library: Library) -> WorldSettings:
    whole(keys.pop("format", FORMAT), "format", 1, FORMAT)
    if (name := next((v for key, v in keys.items() if key.lower() == "model"), None)) is None:
        raise InputError(message("error.no_model", names=", ".join(model_names())))
    model = model_named(str(name))
    scenario: WorldSettings = schema.read(keys, model.scenario)
    model.check(scenario, library)
    return scenario

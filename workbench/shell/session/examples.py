"""Opening a shipped example with its names in the window's language. No rule reads them."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import TypeVar

from msgspec.structs import asdict, replace

from engine.core.library import Library
from engine.core.settings import Settings, WorldSettings
from engine.storage.opening import expand, start
from engine.storage.toml_files import read_scenario
from workbench.shell.session.origin import Origin
from workbench.shell.session.session import Session

Named = TypeVar("Named", bound=Settings)


def open_example(path: Path, library: Library, texts: Mapping[str, str]) -> Session:
    scenarios = [read_scenario(file, library) for file in expand([path])]
    used = [name for scenario in scenarios for name in names_in(scenario)]
    names = {name: texts.get(f"name.{name}", name) for name in used}
    origin = Origin(original_names={new: old for old, new in names.items() if new != old})
    return Session(start([renamed(scenario, names) for scenario in scenarios], library), origin)


def _lists_of_named(scenario: Settings) -> dict[str, list[Settings]]:
    return {key: parts for key, parts in asdict(scenario).items() if key in scenario.named_lists}


def names_in(scenario: WorldSettings) -> list[str]:
    parts = chain([scenario], *_lists_of_named(scenario).values())
    return [asdict(part)["name"] for part in parts]


def renamed(settings: Named, names: Mapping[str, str]) -> Named:
    name = asdict(settings)["name"]
    lists = {
        key: [renamed(part, names) for part in parts]
        for key, parts in _lists_of_named(settings).items()
    }
    return replace(settings, name=names.get(name, name), **lists)

"""Opening a shipped example with its names in the window's language. No rule reads them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.run import Run
from engine.sandbox.plugins import Library
from engine.storage.opening import expand, start
from engine.storage.toml_files import read_scenario

_NAMED_LISTS = {"neonoe": "managers", "boids": "species"}


def open_example(path: Path, library: Library, texts: Mapping[str, str]) -> Run:
    def renamed(part: Any) -> Any:
        return replace(part, name=texts.get(f"name.{part.name}", part.name))

    def translated(scenario: Any) -> Any:
        if key := _NAMED_LISTS.get(scenario.model):
            scenario = replace(scenario, **{key: list(map(renamed, getattr(scenario, key)))})
        return renamed(scenario)

    return start([translated(read_scenario(file, library)) for file in expand([path])], library)

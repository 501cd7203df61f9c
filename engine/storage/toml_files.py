"""Scenarios and creature lists: the TOML files that people write and share."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

import tomli_w
from msgspec import field
from tomlkit.exceptions import TOMLKitError

from engine.core import schema, toml_text
from engine.core.errors import InputError, in_file
from engine.core.files import MEGABYTE, read_text, replacing
from engine.core.library import Library, Plugin
from engine.core.message import message
from engine.core.models import model_named, model_names
from engine.core.settings import Settings, WorldSettings
from engine.neonoe.scenario.settings import CreatureGroup
from engine.storage.annotated import revised

FORMAT = 1  # of both kinds of file
MAX_MEGABYTES = 64
# tomli-w gives each item a line, and writes no line break inside a text.
_NUMBER_LIST = re.compile(r"\[\n((?: +[\w.+-]+,\n)++) *\]")


class CreatureFile(Settings, frozen=True):
    content: Literal["creatures"]
    creatures: list[CreatureGroup] = field(default_factory=list)
    ias: list[Plugin] = field(default_factory=list)


def _as_text(settings: Settings) -> str:
    text = tomli_w.dumps({"format": FORMAT, **schema.write(settings)})
    return _NUMBER_LIST.sub(lambda m: f"[{' '.join(m[1].split())[:-1]}]", text)


def _in_style_of(source: str, scenario: Settings) -> str | None:
    """None if the source has no style of its own, or if the result would not read back the same."""
    with suppress(InputError, TOMLKitError):
        old = schema.read(toml_text.versioned(source, FORMAT), type(scenario))
        if source != _as_text(old):
            before, after = schema.as_plain(old), schema.as_plain(scenario)
            text = revised(source, before, after, schema.write(scenario))
            if schema.read(toml_text.versioned(text, FORMAT), type(scenario)) == scenario:
                return text
    return None


def _write_text(path: Path, text: str) -> None:
    content = text.encode()
    if len(content) > MAX_MEGABYTES * MEGABYTE:  # it could not be opened again
        raise InputError(message("error.too_large", limit=MAX_MEGABYTES), "", str(path))
    with replacing(path) as file:
        file.write(content)


def parse_scenario(text: str) -> WorldSettings:
    """Only types and ranges are checked."""
    data = toml_text.versioned(text, FORMAT)
    if data.get("content") == "creatures":
        raise InputError(message("error.creatures_not_world"))
    named = next((value for key, value in data.items() if key.lower() == "model"), None)
    if named is None:
        raise InputError(message("error.no_model", names=", ".join(model_names())))
    scenario: WorldSettings = schema.read(data, model_named(str(named)).scenario)
    return scenario


def read_scenario(path: Path, library: Library) -> WorldSettings:
    with in_file(path):
        scenario = parse_scenario(read_text(path, MAX_MEGABYTES))
        model_named(scenario.model).check(scenario, library)
        return scenario


def write_scenario(path: Path, scenario: Settings, source: str = "") -> None:
    """``source`` is the text that it was read from, before any edit."""
    _write_text(path, (source and _in_style_of(source, scenario)) or _as_text(scenario))


def read_creatures(path: Path) -> CreatureFile:
    with in_file(path):
        data = toml_text.versioned(read_text(path, MAX_MEGABYTES), FORMAT)
        if "model" in data:
            raise InputError(message("error.world_not_creatures"))
        return schema.read(data, CreatureFile)


def write_creatures(path: Path, groups: list[CreatureGroup], ias: list[Plugin]) -> None:
    _write_text(path, _as_text(CreatureFile(content="creatures", creatures=groups, ias=ias)))

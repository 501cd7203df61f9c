"""Scenarios and creature lists: the TOML files that people write and share."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli_w
from msgspec import Meta, field
from msgspec.structs import replace

from engine.core.errors import InputError, in_file
from engine.core.files.disk import MEGABYTE, read_text, replacing
from engine.core.folders import is_shipped
from engine.core.models import model_named, model_names
from engine.core.plugins.library import Library, Plugin
from engine.core.settings import schema, toml_text
from engine.core.settings.declaring import Name, Settings, WorldSettings
from engine.core.settings.paths import as_path_part
from engine.core.texts.message import message
from engine.neonoe.scenario.newcomers import Newcomer
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.scenario.species import Species
from engine.neonoe.tables.limits import MAX_SPECIES
from engine.storage.migrations.scenarios import update_scenario
from engine.storage.toml_rewriting import rewritten

FORMAT = 1  # of both kinds of file
MAX_MEGABYTES = 64
# tomli-w gives each item a line, and writes no line break inside a text.
_NUMBER_LIST = re.compile(r"\[\n((?: +[\w.+-]+,\n)++) *\]")


class CreatureFile(Settings, frozen=True):
    """Exported creatures, with the IAs that they need, and their species if it comes along."""

    content: Literal["creatures"]
    prey: Annotated[list[Name], Meta(max_length=MAX_SPECIES)] = field(default_factory=list)
    species: Annotated[dict[Name, Species], Meta(max_length=1)] = field(default_factory=dict)
    creatures: list[CreatureGroup] = field(default_factory=list)
    ias: list[Plugin] = field(default_factory=list)

    @property
    def newcomer(self) -> Newcomer | None:
        return next((Newcomer(*item, self.prey) for item in self.species.items()), None)


def _data_of(text: str) -> dict[str, Any]:
    """In today's form, and not checked yet."""
    update_scenario(data := toml_text.versioned(text, FORMAT))
    return data


def _as_text(settings: Settings) -> str:
    text = tomli_w.dumps({"format": FORMAT, **schema.write(settings)})
    return _NUMBER_LIST.sub(lambda m: f"[{' '.join(m[1].split())[:-1]}]", text)


def _write_text(path: Path, text: str) -> None:
    content = text.encode()
    if len(content) > MAX_MEGABYTES * MEGABYTE:  # it could not be opened again
        raise InputError(message("error.too_large", limit=MAX_MEGABYTES), "", str(path))
    with replacing(path) as file:
        file.write(content)


def parse_scenario(text: str) -> WorldSettings:
    """Reads a scenario's text. Only types and ranges are checked."""
    data = _data_of(text)
    if data.get("content") == "creatures":
        raise InputError(message("error.creatures_not_world"))
    named = next((value for key, value in data.items() if key.lower() == "model"), None)
    if named is None:
        raise InputError(message("error.no_model", names=", ".join(model_names())))
    scenario: WorldSettings = schema.read(data, model_named(str(named)).scenario)
    return scenario


def _refused_slip(text: str, scenario: WorldSettings, library: Library) -> InputError | None:
    """Returns the first mistake that a file written by hand is refused for.

    What NeoNoe stored always opens again. It states its format, which people need not do.
    """
    slip = next(model_named(scenario.model).slips(scenario, library), None)
    return slip if slip and "format" not in toml_text.parse(text) else None


def checked_scenario(text: str, library: Library) -> WorldSettings:
    """Reads a scenario's text, with all of its model's checks."""
    scenario = parse_scenario(text)
    model_named(scenario.model).check(scenario, library)
    if slip := _refused_slip(text, scenario, library):
        raise slip
    return scenario


def read_scenario(path: Path, library: Library) -> WorldSettings:
    """Reads and checks a scenario's file.

    A shipped world gets the shipped IAs, even if the user has edited a copy of one.
    """
    with in_file(path):
        text = read_text(path, MAX_MEGABYTES)
        if not is_shipped(path):
            return checked_scenario(text, library)
        scenario = checked_scenario(text, shipped := Library.shipped())
        model = model_named(scenario.model)
        carrying: WorldSettings = model.carrying(
            scenario, model.with_its_code(scenario, shipped)[1], library
        )
        return carrying


def scenario_text(scenario: WorldSettings, source: str = "") -> str:
    """Returns a scenario's file, keeping the comments and order of ``source``.

    That is the text that it was read from, before any edit.
    """
    text = rewritten(source, scenario, parse_scenario, _as_text) if source else _as_text(scenario)
    return f"format = {FORMAT}\n{text}" if _refused_slip(text, scenario, Library()) else text


def write_scenario(path: Path, scenario: WorldSettings, source: str = "") -> None:
    _write_text(path, scenario_text(scenario, source))


def read_creatures(path: Path) -> CreatureFile:
    with in_file(path):
        data = _data_of(read_text(path, MAX_MEGABYTES))
        if "model" in data:
            raise InputError(message("error.world_not_creatures"))
        file = schema.read(data, CreatureFile)
        if file.newcomer and file.newcomer.species.eats is None:
            place = f"species.{as_path_part(file.newcomer.name)}"
            raise InputError(message("error.missing_key", name="eats"), place)
        return file


def write_creatures(
    path: Path, groups: list[CreatureGroup], ias: list[Plugin], newcomer: Newcomer | None = None
) -> None:
    file = CreatureFile(content="creatures", creatures=groups, ias=ias)
    if newcomer:
        file = replace(file, species={newcomer.name: newcomer.species}, prey=newcomer.prey)
    _write_text(path, _as_text(file))

"""Scenarios and creature lists: the TOML files that people write and share."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, Literal

import tomli_w
from msgspec import field

from engine.errors import InputError, in_file, unknown
from engine.files import MEGABYTE, read_text, replacing
from engine.message import excerpt, message
from engine.models import MODELS
from engine.neonoe.scenario import CreatureGroup
from engine.sandbox.plugins import Library, Plugin
from engine.settings import MAX_NESTING, Settings, expected
from engine.storage import schema

FORMAT = 1  # of both kinds of file; one that does not say is of format 1
MAX_MEGABYTES = 64
# tomli-w gives each item a line, and writes no line break inside a text.
_NUMBER_LIST = re.compile(r"\[\n((?: +[\w.+-]+,\n)++) *\]")
_POSITION = re.compile(r" \(at line (\d+), column (\d+)\)$")


class CreatureFile(Settings, frozen=True):
    content: Literal["creatures"]
    creatures: list[CreatureGroup] = field(default_factory=list)
    ias: list[Plugin] = field(default_factory=list)


def _syntax_error(reason: str, text: str) -> InputError:
    cause = message("error.toml", reason=_POSITION.sub("", reason))
    if not (position := _POSITION.search(reason)):
        return InputError(cause)
    line, column = text.split("\n")[int(position[1]) - 1], int(position[2]) - 1
    # Word processors put in curly quotes and no-break spaces, which look right.
    if not (character := line[column : column + 1]).isascii():
        code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        cause = message("error.toml_character", code=code)
    around = excerpt(line[max(0, column - 40) :].strip())
    place = message("error.position", line=position[1], column=position[2], text=around)
    return InputError(cause, place)


def _read_table(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_MEGABYTES)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise InputError(message("error.too_deep", limit=MAX_NESTING)) from None
    except ValueError as error:
        raise _syntax_error(str(error), text) from None
    version = data.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise expected(message("shape.whole", low=1, high=FORMAT), version, "format")
    if version > FORMAT:
        raise InputError(
            message("error.newer_format", found=str(version)[:20], known=FORMAT), "format"
        )
    return data


def _write_table(path: Path, settings: Settings) -> None:
    text = tomli_w.dumps({"format": FORMAT, **schema.write(settings)})
    content = _NUMBER_LIST.sub(lambda m: f"[{' '.join(m[1].split())[:-1]}]", text).encode()
    if len(content) > MAX_MEGABYTES * MEGABYTE:  # it could not be opened again
        raise InputError(message("error.too_large", limit=MAX_MEGABYTES), "", str(path))
    with replacing(path) as file:
        file.write(content)


def read_scenario(path: Path, library: Library) -> Any:
    with in_file(path):
        data = _read_table(path)
        if data.get("content") == "creatures":
            raise InputError(message("error.creatures_not_world"))
        named = next((value for key, value in data.items() if key.lower() == "model"), None)
        if named is None:
            raise InputError(message("error.no_model", names=", ".join(MODELS)))
        if (model := MODELS.get(str(named).strip().lower())) is None:
            raise InputError(unknown("error.unknown_value", str(named), MODELS), "model")
        scenario = schema.read(data, model.scenario)
        model.check(scenario, library)
        return scenario


def write_scenario(path: Path, scenario: Settings) -> None:
    _write_table(path, scenario)


def read_creatures(path: Path) -> CreatureFile:
    with in_file(path):
        data = _read_table(path)
        if "model" in data:
            raise InputError(message("error.world_not_creatures"))
        return schema.read(data, CreatureFile)


def write_creatures(path: Path, groups: list[CreatureGroup], ias: list[Plugin]) -> None:
    _write_table(path, CreatureFile(content="creatures", creatures=groups, ias=ias))

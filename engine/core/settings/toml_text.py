"""Parsing TOML in time and memory that follow its length, with errors that people can act on."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from typing import Any

import tomli_w

from engine.core.errors import InputError
from engine.core.settings.declaring import MAX_NESTING, expected
from engine.core.texts.message import excerpt, message

MAX_KEY_PARTS = 16  # tomllib's memory grows with their square
# An unclosed text counts too, so that nothing is scanned twice.
TEXT_OR_COMMENT = re.compile(
    r"""\"{3}(?:[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}|'{3}(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.?)*+"?|'[^'\n]*+'?|#.*"""
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}")
_DECIMAL_COMMA = re.compile(r"= ?(-?\d{1,20},\d{1,20}) ?")
_POSITION = re.compile(r" \(at line (\d+), column (\d+)\)$")


def parse(text: str) -> dict[str, Any]:
    """Returns the data of a TOML text. Raises InputError."""
    bare = TEXT_OR_COMMENT.sub(lambda found: "_" + "\n" * found[0].count("\n"), text)
    if long_key := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, long_key.start()) + 1
        cause = message("error.too_deep", limit=MAX_KEY_PARTS)
        raise InputError(cause, message("error.line", line=str(line)))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(message("error.too_deep", limit=MAX_NESTING)) from None
    except ValueError as error:
        raise _syntax_error(str(error), text) from None


def _syntax_error(reason: str, text: str) -> InputError:
    cause = message("error.toml", reason=_POSITION.sub("", reason))
    if not (position := _POSITION.search(reason)):
        return InputError(cause)
    line, column = text.split("\n")[int(position[1]) - 1], int(position[2]) - 1
    # Word processors put in curly quotes and no-break spaces, which look right.
    if not (character := line[column : column + 1]).isascii():
        code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        cause = message("error.toml_character", code=code)
    for number in _DECIMAL_COMMA.finditer(line):
        # In an inline table, the decimals are first taken for a key, and the error comes after.
        if number.start(1) < column <= number.end():
            cause = message("error.toml_comma", right=number[1].replace(",", "."))
    around = excerpt(line[max(0, column - 40) :].strip())
    place = message("error.position", line=position[1], column=position[2], text=around)
    return InputError(cause, place)


def inline(value: object, line_break: str = "") -> str:
    """Writes a value as TOML, on one line. With ``line_break``, a list has a line for each item."""
    if isinstance(value, dict):
        pairs = (f"{as_key(key)} = {inline(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if not isinstance(value, list):
        return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")
    if line_break:
        return f"[{''.join(f'{line_break}{inline(item)},' for item in value)}\n]"
    return f"[{', '.join(map(inline, value))}]"


@lru_cache(maxsize=256)
def as_key(name: str) -> str:
    """Writes a name as a TOML key, in quotes if it needs them."""
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def versioned(text: str, known: int) -> dict[str, Any]:
    """Parses a file whose ``format`` must be at most ``known``, and drops that key.

    A file that does not say is of format 1.
    """
    data = parse(text)
    version = data.pop("format", 1)
    if type(version) is not int or version < 1:
        raise expected(message("shape.whole", low=1, high=known), version, "format")
    if version > known:
        raise InputError(
            message("error.newer_format", found=str(version)[:20], known=known), "format"
        )
    return data

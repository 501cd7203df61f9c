"""The path of a setting, such as ``species[1].mass`` or ``terrains."Mt. Doom".growth``."""

import json
import re
from typing import NamedTuple

_QUOTED = r"""\s*+(?:"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+(?=[.\[\]=]|\Z)"""
PATH = rf"(?:{_QUOTED}|[^.\[\]=]++|[.\[\]])++"  # as it stands before an equals sign
_PART = re.compile(rf"({_QUOTED})|([^.\[\]]+)")
_NEEDS_QUOTES = re.compile(r"""[.\[\]=]|^[\s"']|\s$|^\*$""")


Place = tuple[str | int, ...]  # of a setting: keys of tables, and positions in lists


class PathPart(NamedTuple):
    """One part of a path: a key, or the name or number of a list's entry."""

    name: str
    quoted: bool = False  # so a name, even if it reads * or 2


def parts_of_path(path: str) -> list[PathPart]:
    """Splits a path at its dots and brackets."""
    return [
        PathPart(_unquoted(quoted.strip()), True) if quoted else PathPart(bare.strip())
        for quoted, bare in _PART.findall(path)
    ]


def as_path_part(name: str) -> str:
    """Writes a name as one part of a path, in quotes if it needs them."""
    return json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name


def path_of(place: Place) -> str:
    """Writes a place as a path, in which lists count from 1."""
    return "".join(f"[{s + 1}]" if isinstance(s, int) else f".{as_path_part(s)}" for s in place)[1:]


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if text[0] == '"' else text[1:-1]

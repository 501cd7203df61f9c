"""The terrains and the species that a sheet names, and that a world lacks."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from engine.core.errors import InputError, unknown
from engine.core.texts.message import excerpt
from engine.neonoe.minds.data.definitions import Sheet
from engine.neonoe.scenario.geography import BARRIERS

_ALIKE = 0.8  # "forrest" is this close to "forest", and "dark forest" is not


class Lack(NamedTuple):
    """A name in a sheet that stands for nothing in a world."""

    name: str
    is_misspelt: bool  # or else the sheet may be meant for other worlds too
    error: InputError


def lacks_of(
    sheet: Sheet, file: str, terrains: Collection[str], species: Collection[str]
) -> list[Lack]:
    """Returns them with the misspelt ones first. Any world may do without water or rock."""
    in_world = {"terrain": terrains, "species": species}
    lacks = []
    for number, rule in enumerate(sheet.rules, 1):
        named = {f"when[{n}]": (sense, name) for n, (sense, _, name) in enumerate(rule.when, 1)}
        for key, (sense, name) in (named | {"target": ("species", rule.target)}).items():
            if sense not in in_world or not isinstance(name, str):
                continue
            known = [each.lower() for each in in_world[sense]]
            is_optional = sense == "terrain" and name.lower() in BARRIERS
            if name.lower() not in known and not is_optional:
                cause = unknown(f"error.sheet_{sense}", name, in_world[sense])
                error = InputError(cause, f"rules[{number}].{key}", file)
                close = get_close_matches(excerpt(name).lower(), known, 1, _ALIKE)
                lacks.append(Lack(name, bool(close), error))
    return sorted(lacks, key=lambda lack: not lack.is_misspelt)

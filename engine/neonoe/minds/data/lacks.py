"""The terrains, the species and the fields that a sheet names, and that a world lacks."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple, Self

from engine.core.errors import InputError, unknown
from engine.core.texts.message import excerpt
from engine.neonoe.minds.data.definitions import FLAG, Rule, Sheet
from engine.neonoe.scenario.geography import BARRIERS
from engine.neonoe.scenario.settings import Scenario
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import split_sense

_ALIKE = 0.8  # "forrest" is this close to "forest", and "dark forest" is not


class Lack(NamedTuple):
    """A name in a sheet that stands for nothing in a world."""

    name: str
    is_misspelt: bool  # or else the sheet may be meant for other worlds too
    error: InputError


class WorldNames(NamedTuple):
    """What a sheet can name in one world, by kind."""

    terrain: Collection[str]
    species: Collection[str]
    field: Collection[str] = ()
    scent: Collection[str] = ()

    @classmethod
    def of(cls, settings: Scenario) -> Self:
        scents = tuple(name for name, each in settings.fields.items() if each.kind == "scent")
        return cls(
            tuple(settings.terrains), tuple(settings.species), tuple(settings.fields), scents
        )


def _names_in(rule: Rule) -> Iterator[tuple[str, str, object]]:
    """Yields each place of a rule that may hold a name, with the kind of name and what is there."""
    for rank, (asked, _, value) in enumerate(rule.when, 1):
        sense, subject = split_sense(asked)
        if subject and sense != FLAG:
            yield f"when[{rank}]", "field", subject
        elif sense in ("terrain", "species"):
            yield f"when[{rank}]", sense, value
    yield "target", "field" if BEHAVIOURS[rule.do].of_field else "species", rule.target
    yield "away_from", "field", rule.away_from
    yield "lay.scent", "scent", rule.lay and rule.lay.scent


def fields_named_in(sheet: Sheet) -> list[str]:
    """Returns the fields that a sheet names, each once."""
    found: dict[str, str] = {}
    for rule in sheet.rules:
        for _, kind, name in _names_in(rule):
            if kind in ("field", "scent") and isinstance(name, str):
                found.setdefault(name.strip().casefold(), name)
    return list(found.values())


def lacks_of(sheet: Sheet, file: str, in_world: WorldNames) -> list[Lack]:
    """Returns them with the misspelt ones first. Any world may do without water or rock."""
    lacks = []
    for number, rule in enumerate(sheet.rules, 1):
        for key, kind, name in _names_in(rule):
            if not isinstance(name, str):
                continue
            known = [each.lower() for each in getattr(in_world, kind)]
            is_optional = kind == "terrain" and name.lower() in BARRIERS
            if name.lower() not in known and not is_optional:
                cause = unknown(f"error.sheet_{kind}", name, getattr(in_world, kind))
                error = InputError(cause, f"rules[{number}].{key}", file)
                close = get_close_matches(excerpt(name).lower(), known, 1, _ALIKE)
                lacks.append(Lack(name, bool(close), error))
    return sorted(lacks, key=lambda lack: not lack.is_misspelt)

"""Finding a field by the name that an IA gives."""

import re

from engine.port.messages import WorldInfo
from engine.port.senses import number_of_field
from engine.port.situation import NOTHING
from engine.skeleton.services import spend

_MISSING = re.compile(r"this world has no (?:field|scent) (['\"])(.+?)\1: ")


def missing_field(reason: str) -> str | None:
    """Returns the name that ``field_number`` did not find, if that is the text of its error."""
    return found[2] if (found := _MISSING.match(reason)) else None


def field_number(world: WorldInfo | None, name: object, kind: str = "field") -> int:
    """Returns the number of a field, which may have to be a "scent". Raises ValueError."""
    if world is None:
        raise RuntimeError(f"a {kind} can only be named in initIA and computeAction")
    number = _number_asked(world, name)
    if number == NOTHING or kind not in ("field", world.fields[number].kind):
        known = ", ".join(each.name for each in world.fields if kind in ("field", each.kind))
        advice = f"choose among {known} (code never translates a name)" if known else "it has none"
        raise ValueError(f"this world has no {kind} {name!r}: {advice}")
    return number


def field_in_question(world: WorldInfo, name: object) -> int:
    """As in a rule sheet, one that this world lacks is NOTHING, which smells of nothing."""
    return NOTHING if name is None else _number_asked(world, name)


def _number_asked(world: WorldInfo, name: object) -> int:
    if type(name) is not str:
        raise TypeError(f"expected the name of a field, not {name!r}")
    spend(1 + len(name) // 100)
    return number_of_field(name, world)

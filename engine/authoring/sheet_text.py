"""Writing a sheet or a brain into the text that it came from. A rule's comments move with it."""

import re
from contextlib import suppress

from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError

from engine.core import schema
from engine.core.errors import InputError
from engine.neonoe.data_ias.definitions import Definition, Rule, Sheet, as_text, read_definition
from engine.storage.annotated import revised

_RULE_START = re.compile(r"^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*rules[ \t]*\]\]", re.MULTILINE)


def rewritten(text: str, old: Definition, new: Definition) -> str:
    """``text`` reads as ``old``."""
    if text == as_text(old):
        return as_text(new)
    for attempt in (_rule_by_rule, _revised):
        with suppress(InputError, TOMLKitError, LookupError, ValueError):
            if read_definition(result := attempt(text, old, new)) == new:
                return result
    comments = (line for line in text.splitlines(True) if line.lstrip().startswith("#"))
    return "".join(f"{line.strip()}\n" for line in comments) + as_text(new)


def _revised(text: str, old: object, new: object) -> str:
    return revised(text, schema.as_plain(old), schema.as_plain(new), schema.write(new))


def _rule_by_rule(text: str, old: Definition, new: Definition) -> str:
    if not (isinstance(old, Sheet) and isinstance(new, Sheet)):
        return _revised(text, old, new)
    starts = [found.start() for found in _RULE_START.finditer(text)]
    head, *blocks = (text[a:b] for a, b in zip([0, *starts], [*starts, len(text)], strict=True))
    spare = dict(enumerate(zip(old.rules, blocks, strict=True)))
    kept: dict[int, str] = {}
    for place, rule in enumerate(new.rules):  # an edited rule may have become another's twin
        if len(old.rules) == len(new.rules) and spare[place][0] == rule:
            kept[place] = spare.pop(place)[1]
    for place, rule in enumerate(new.rules):
        if place not in kept and (alike := [n for n in spare if spare[n][0] == rule]):
            kept[place] = spare.pop(alike[0])[1]
    parts = [_revised(head, replace(old, rules=[]), replace(new, rules=[]))]
    for place, rule in enumerate(new.rules):
        parts.append(kept.get(place) or _block(rule, spare.pop(place, None)))
    return "\n\n".join(part.strip() for part in parts) + "\n"


def _block(rule: Rule, before: tuple[Rule, str] | None) -> str:
    if before is None:
        return as_text(Sheet(kind="rules", rules=[rule])).partition("\n\n")[2]
    return _revised(before[1], *(Sheet(kind="rules", rules=[each]) for each in (before[0], rule)))

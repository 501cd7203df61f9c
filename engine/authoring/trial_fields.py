"""The fields of a world in which an IA is tried: it has those that the IA names."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from string import digits

from engine.core.files.properties import application_bundles
from engine.core.plugins.library import Plugin
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import Sheet, definition_of
from engine.neonoe.minds.data.lacks import fields_named_in
from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Field
from engine.neonoe.tables.land import LAND_KINDS
from engine.neonoe.tables.limits import MAX_FIELDS

Fields = dict[str, Field]
_LONGEST_NAME = 80
_ALIKE = 0.8  # "trial" is this close to "trail"


def with_scents(fields: Fields, names: Iterable[str]) -> Fields:
    """Adds a scent for each name that a world could have. None is a poison, which would kill."""
    fields = dict(fields)
    for name in (each.strip().casefold() for each in names):
        is_name = 0 < len(name) <= _LONGEST_NAME and name.isprintable() and name not in LAND_KINDS
        if is_name and len(fields) < MAX_FIELDS:
            usual = READY_MADE_FIELDS.get(name)
            fields[name] = usual if usual and usual.kind == "scent" else READY_MADE_FIELDS["trail"]
    return fields


def fields_for(plugin: Plugin) -> Fields:
    """Returns those of a sheet. Python only tells its own by asking for them. Raises InputError."""
    sheet = definition_of(plugin) if plugin.is_data else None
    return with_scents({}, fields_named_in(sheet) if isinstance(sheet, Sheet) else ())


def doubtful_names(fields: Fields) -> Iterator[Message]:
    """Yields advice on the names that look like slips. A trial has every field that the IA names,
    so these would only fail in a real world."""
    shown = {
        texts.get(f"field.name.{name}", name).casefold(): name
        for texts in (application_bundles().values() if fields else ())
        for name in READY_MADE_FIELDS
    }
    known = list(READY_MADE_FIELDS)
    for name in (each for each in fields if each not in READY_MADE_FIELDS):
        others = [each for each in known if each.rstrip(digits) != name.rstrip(digits)]
        if name in shown:
            yield message("check.translated_field", name=name, right=shown[name])
        elif close := get_close_matches(name, others, 1, _ALIKE):
            yield message("check.misspelt_field", name=name, right=close[0])
        known.append(name)

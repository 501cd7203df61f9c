"""The fields of a world in which an IA is tried: it has those that the IA names."""

from collections.abc import Iterable

from engine.core.plugins.library import Plugin
from engine.neonoe.minds.data.definitions import Sheet, definition_of
from engine.neonoe.minds.data.lacks import fields_named_in
from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Field
from engine.neonoe.tables.land import LAND_KINDS
from engine.neonoe.tables.limits import MAX_FIELDS

Fields = dict[str, Field]
_LONGEST_NAME = 80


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

"""A lab's deeds and claims, under the names that its worlds' things have in a language."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from engine.core.edits.events import ScheduledEvent
from engine.core.settings import schema
from engine.core.settings.assigning import Values
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.naming import renamed
from engine.labs.claims import Claim
from engine.labs.lab import event_of
from engine.labs.plan import Deed

Names = Mapping[str, str]


def renamed_path(path: str, names: Names) -> str:
    """Returns a setting's path or a measure's column, with those of its parts renamed."""
    return re.sub(r"""[^.:\[\]"']+""", lambda part: names.get(part[0], part[0]), path)


def effects_of(event: ScheduledEvent) -> Values:
    """Returns an event's effects, as a deed writes them."""
    written: Values = schema.write(event)
    return {key: v for key, v in written.items() if key not in ScheduledEvent.__struct_fields__}


def _renamed_values(values: Values, names: Names) -> Values:
    return {
        renamed_path(path, names): _renamed_values(v, names) if isinstance(v, dict) else v
        for path, v in values.items()
    }


def renamed_deed(deed: Deed, world: WorldSettings, names: Names) -> Deed:
    return replace(
        deed,
        set=deed.set and _renamed_values(deed.set, names),
        event=deed.event and effects_of(renamed(event_of(deed.event, world), names)),
        remove_manager=deed.remove_manager and names.get(deed.remove_manager, deed.remove_manager),
        subject=renamed_path(deed.subject, names),
        without=[renamed_path(curve, names) for curve in deed.without],
        colour_by=deed.colour_by and renamed_path(deed.colour_by, names),
    )


def renamed_claim(claim: Claim, names: Names) -> Claim:
    measure, other = (renamed_path(column, names) for column in (claim.measure, claim.other))
    return replace(claim, measure=measure, other=other)

"""The events of a world's natural history. It is bounded, and no rule reads it."""

from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta

from engine.core.plugins.faults import Count
from engine.core.settings.declaring import Name, shaped
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.creatures import DEATH_NAMES
from engine.neonoe.tables.traits import TRAIT_NAMES

MAX_ENTRIES: Final = 500

Kind = Literal["founded", "first_hunter", "hunters_back", "takeover", "extinct", "species_extinct"]
# From the tables, or a save would be refused once it told of a new trait or a new cause of death.
Change = Annotated[str, shaped(f"(?:{'|'.join(TRAIT_NAMES)})_(?:up|down)", "name")]
Cause = Annotated[str, shaped("|".join(DEATH_NAMES.values()), "name")]


class Entry(msgspec.Struct, frozen=True):
    tick: Count
    kind: Kind
    name: Name  # of a clade; for "species_extinct", of a species
    clade: Count = 0  # its number, which the tree may have forgotten since
    parent: str = ""  # from which it was founded, and how it differs most
    change: Change | None = None
    cause: Cause | None = None  # of most of a species' last deaths
    ticks: Count = 0  # for which an extinct clade had lived

    @property
    def text(self) -> Message:
        if self.kind == "species_extinct":
            cause = message(f"extinction.{self.cause or 'starvation'}")
            return message("extinction.text", species=species_label(self.name), cause=cause)
        if self.kind == "founded":
            change = message(f"chronicle.{self.change or 'size_up'}")
            return message("chronicle.founded", name=self.name, parent=self.parent, change=change)
        if self.kind == "extinct":
            return message("chronicle.extinct", name=self.name, ticks=self.ticks)
        return message(f"chronicle.{self.kind}", name=self.name)


Chronicle = Annotated[tuple[Entry, ...], Meta(max_length=MAX_ENTRIES)]


def with_entry(chronicle: Chronicle, entry: Entry) -> Chronicle:
    """Returns the chronicle with one more entry. When it is full, the oldest goes, but never the
    first hunter."""
    entries = [*chronicle, entry]
    if len(entries) > MAX_ENTRIES:
        del entries[1 if entries[0].kind == "first_hunter" else 0]
    return tuple(entries)

"""The events of a world's natural history. It is bounded, and no rule reads it."""

from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta

from engine.core.plugins.faults import Count
from engine.core.settings.declaring import Name
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.species import species_label

MAX_ENTRIES: Final = 500

Kind = Literal["founded", "first_hunter", "hunters_back", "takeover", "extinct", "species_extinct"]
Change = Literal[
    "size_up", "size_down", "diet_up", "diet_down", "armour_up", "armour_down", "shade_up",
    "shade_down", "vision_up", "vision_down", "movement_up", "movement_down",
]  # fmt: skip
Cause = Literal["starvation", "old_age", "combat", "disease", "predation"]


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
        del entries[entries[0].kind == "first_hunter"]
    return tuple(entries)

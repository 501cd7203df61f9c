"""The fields of a scenario: scents, poisons and climates, and where they come from."""

from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from engine.core.settings.declaring import Chance, Colour, Name, Settings, ranged
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.geography import Amount, Cell, Runs
from engine.neonoe.scenario.species import SpeciesName
from engine.neonoe.tables.limits import MAX_SPECIES
from engine.port.fields import MAX_POURED

MAX_DEPOSITS = 64  # of one field: at the start, and as sources
Kind = Literal["scent", "poison", "climate"]


class Deposit(Settings, frozen=True, kw_only=True):
    """An amount for each of some cells: those that fit every place that it names, or else all."""

    amount: Amount
    region: Name | None = None
    terrain: Name | None = None
    at: Cell | None = None
    cells: Runs = msgspec.field(default_factory=list)
    rises_to: Amount | None = None  # evenly, from one side of its region or of the map to the other
    towards: Literal["east", "south", "west", "north"] = "east"

    name_keys: ClassVar[tuple[str, ...]] = ("region",)
    unlisted: ClassVar[tuple[str, ...]] = ("region", "terrain", "at", "cells", "towards")

    def title(self, key: str, alone: bool) -> Message | str:
        return "" if alone else self.region or message("label.deposit", number=key)

    @property
    def has_place(self) -> bool:
        return bool(self.region or self.terrain or self.at or self.cells)


class Pouring(Deposit, frozen=True, kw_only=True):
    """What an event pours."""

    field: Name
    everywhere: bool = False  # as when it names no place
    replaces: bool = False  # what the cells held, instead of adding to it

    unlisted: ClassVar = (*Deposit.unlisted, "field", "everywhere", "replaces")


Deposits = Annotated[list[Deposit], Meta(max_length=MAX_DEPOSITS)]


class Field(Settings, frozen=True):
    kind: Kind = "scent"
    spread: Chance = 0.0  # of a cell's amount, at each tick
    fade: Annotated[float, ranged(0, 100, "percent", usual=20)] = 0.0
    cost: Annotated[float, ranged(0, 100, "power", usual=10)] = 1.0  # of laying 100 of a scent
    lethal_dose: Annotated[float, ranged(0.001, MAX_POURED, usual=1000)] = 100.0
    builds_up: bool = False
    tolerance: Annotated[float, ranged(0.1, 1000, usual=50)] = 10.0  # the gap that doubles upkeep
    # Those whom a poison or a climate harms. None: all.
    species: Annotated[list[SpeciesName], Meta(max_length=MAX_SPECIES)] | None = None
    colour: Colour | None = None
    start: Deposits = msgspec.field(default_factory=list)
    sources: Deposits = msgspec.field(default_factory=list)  # at each tick

    unlisted: ClassVar = ("kind", "species", "colour")
    named_lists: ClassVar = ("start", "sources")

    def title(self, key: str, alone: bool) -> Message | str:
        return field_label(key)

    @property
    def leaves_load(self) -> bool:
        return self.kind == "poison" and self.builds_up

    @property
    def idle_keys(self) -> list[str]:
        """The keys that only mean something for another kind."""
        return [key for kind, keys in _OWN_KEYS.items() if kind != self.kind for key in keys]

    def harms(self, species: str) -> bool:
        listed = (name.strip().casefold() for name in self.species or ())
        return self.species is None or species.strip().casefold() in listed


_OWN_KEYS = {"scent": ["cost"], "poison": ["lethal_dose", "builds_up"], "climate": ["tolerance"]}

# A field that bears one of these names is translated.
READY_MADE_FIELDS = {
    "trail": Field(spread=2.0, fade=2.0, colour="#8e44ad"),
    "alarm": Field(spread=60.0, fade=15.0, colour="#e4572e"),
    "nest": Field(spread=80.0, fade=0.2, colour="#b5651d"),
    "antibiotic": Field(kind="poison", spread=10.0, fade=1.0, colour="#00b0bd"),
    "pesticide": Field(
        kind="poison", spread=2.0, fade=0.1, lethal_dose=20.0, builds_up=True, colour="#c2185b"
    ),
    "temperature": Field(
        kind="climate",
        colour="#f08a24",
        start=[Deposit(amount=5.0, rises_to=35.0, towards="south")],
    ),
}


def field_label(name: str) -> Message | str:
    """Returns what people call a field. A ready-made one is translated; a user's is not."""
    return message(f"field.name.{name}") if name in READY_MADE_FIELDS else name

"""The edits of a NeoNoe universe. Saves hold them, so their names and fields are a format."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta, field

from engine.core.faults import Count
from engine.core.library import Plugin
from engine.core.simulation import Command
from engine.core.tables import Columns
from engine.neonoe.pedigree import MutationRecord
from engine.neonoe.scenario.settings import CreatureGroup, Food, Living, Map, Reach, Scenario, Side

Shift = Annotated[int, Meta(ge=-(2**31), le=2**31)]


class Paint(Command, frozen=True):
    """New terrain gets the map's initial vegetation. Vegetation is a percentage of the cap."""

    cells: bytes  # int32: y × width + x
    layer: str
    value: Food


class SetCells(Command, frozen=True):
    cells: bytes
    layers: Columns


class SetMap(Command, frozen=True):
    """Creatures that would be off the new map move to its edge."""

    map: Map


class Resize(Command, frozen=True):
    """The old map's corner goes to (left, top), and new cells get the given terrain."""

    width: Side
    height: Side
    left: Shift = 0
    top: Shift = 0
    terrain: Count = 0


class RestoreLand(Command, frozen=True):
    width: Side
    layers: Columns  # deflated
    places: bytes  # int64 rows of id, x and y
    map: Map | None = None


class SetSettings(Command, frozen=True):
    """Takes all but the managers and the IAs. Type, port, seed and map only count at tick 0."""

    settings: Scenario


class SetManager(Command, frozen=True):
    """Adds a manager, or renames and colours the one called ``old``."""

    name: str
    colour: str | None = None
    old: str | None = None
    position: Count | None = None  # of an added one; last by default
    seat: bool = False
    founders: list[CreatureGroup] = field(default_factory=list)  # of its later matches


class RemoveManager(Command, frozen=True):
    name: str


class AddCreatures(Command, frozen=True):
    manager: str
    groups: list[CreatureGroup]
    ias: tuple[Plugin, ...] = ()  # those of the groups that may not be installed


class RemoveCreatures(Command, frozen=True):
    ids: list[int]


class RestoreCreatures(Command, frozen=True):
    rows: Columns
    memories: dict[int, bytes]  # by team
    mutations: dict[int, tuple[MutationRecord, ...]]


class Reconfigure(Command, frozen=True):
    """Gives creatures a new IA instance, and the traits that are not None."""

    ids: list[int]
    ia: Plugin
    config: list[Any] | None = None
    power: Living | None = None
    vision: Reach | None = None
    movement: Reach | None = None


class ReloadIA(Command, frozen=True):
    old: str  # the reference of the plugin to replace
    plugin: Plugin


class DisableTeam(Command, frozen=True):
    """How a process that had to be killed stands in the log."""

    team: Count
    replies: Count = 0  # that it still gave, in the tick or edit that came next


class Restart(Command, frozen=True):
    """Undoes an edit of tick 0."""

    scenarios: Annotated[list[Scenario], Meta(min_length=1)]
    plugins: dict[str, Plugin]


class Several(Command, frozen=True):
    edits: list[Edit]


Edit = (
    Paint
    | SetCells
    | SetMap
    | Resize
    | RestoreLand
    | SetSettings
    | SetManager
    | RemoveManager
    | AddCreatures
    | RemoveCreatures
    | RestoreCreatures
    | Reconfigure
    | ReloadIA
    | DisableTeam
    | Restart
    | Several
)

"""The edits of a NeoNoe universe. Saves hold them, so their names and fields are a format."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct, field

from engine.core.arrays.tables import Columns
from engine.core.edits.events import UNNAMED
from engine.core.edits.revisions import Revision
from engine.core.plugins.faults import Count
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config, Name
from engine.core.simulation.protocol import Command
from engine.neonoe.records.catches import Study
from engine.neonoe.records.orders import Order
from engine.neonoe.records.pedigree import MutationRecord
from engine.neonoe.records.rounds import Round
from engine.neonoe.scenario.geography import Amount, Food, Map, Region, Side
from engine.neonoe.scenario.hunts import MAX_SECONDS, Hunt
from engine.neonoe.scenario.settings import AnimalName, Catch, CreatureGroup, Scenario, WorldEvent
from engine.neonoe.scenario.species import Living, Reach, Sex
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.state.event_paint import EventPaint, Patch

Shift = Annotated[int, Meta(ge=-(2**31), le=2**31)]


class Repeatable(Command, frozen=True, kw_only=True):
    as_events: list[WorldEvent] = field(default_factory=list)  # noted as it is logged


class Paint(Repeatable, frozen=True):
    """New terrain gets the map's initial vegetation. Vegetation is a percentage of the cap."""

    cells: bytes  # int32: y × width + x
    layer: str
    value: Food


class Pour(Repeatable, frozen=True):
    """Adds an amount of a field to each of some cells, or replaces what they hold with it."""

    cells: bytes  # int32: y × width + x
    field: Name
    amount: Amount
    replaces: bool = False


class Beneath(Struct, frozen=True, omit_defaults=True):
    """Makes new terrain an undo or a redo, which goes beneath events' paint."""

    terrain: bytes = b""  # the user's, on each cell; empty if it is the one that showed
    put_back: tuple[Patch, ...] = ()
    taken_off: tuple[Patch, ...] = ()


class SetCells(Repeatable, frozen=True):
    cells: bytes
    layers: Columns
    places: bytes = b""  # of those who were painted over: int64 rows of id, x and y
    beneath: Beneath | None = None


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
    regions: dict[Name, Region] | None = None
    event_paint: EventPaint = EventPaint()


class SetSettings(Repeatable, frozen=True):
    """Changes all but the managers and the IAs. Type, port, seed and map only count at tick 0."""

    revision: Revision
    ias: tuple[Plugin, ...] = ()  # those that its events bring
    changes_rules: bool = False  # noted as it is logged

    @classmethod
    def between(cls, seen: Scenario, wanted: Scenario) -> SetSettings:
        return cls(Revision.between(seen, wanted))


class RenameRegion(Command, frozen=True):
    old: str
    name: Name


class SetManager(Command, frozen=True):
    """Adds a manager, or renames and colours the one called ``old``."""

    name: str
    colour: str | None = None
    old: str | None = None
    position: Count | None = None  # of an added one; last by default
    seat: bool = False
    founders: list[CreatureGroup] = field(default_factory=list)  # of its later matches
    animal: AnimalName = "auto"


class RestoreFounders(Command, frozen=True):
    """Gives managers back the groups that went with a deleted species."""

    groups: dict[str, list[CreatureGroup]]  # all of each manager's, by its name


class RemoveManager(Command, frozen=True):
    name: str


class AddCreatures(Repeatable, frozen=True):
    manager: str
    groups: list[CreatureGroup]
    ias: tuple[Plugin, ...] = ()  # those of the groups that may not be installed


class RemoveCreatures(Repeatable, frozen=True):
    ids: list[int]


class Infect(Repeatable, frozen=True):
    """Those who are ill already, or wholly resistant, stay as they are."""

    ids: list[int]


class RestoreHealth(Command, frozen=True):
    rows: bytes  # int64 rows of id, health and its ticks


class MakeCatch(Repeatable, frozen=True):
    catch: Catch
    name: Name = UNNAMED  # of the event that it becomes at tick 0


class RestoreMarks(Command, frozen=True):
    ids: bytes  # int64: all who have a mark
    study: Study


class RestoreGenes(Command, frozen=True):
    rows: Columns  # ids, alleles and markers


class RestoreLoads(Command, frozen=True):
    rows: Columns  # ids and loads


class RestoreCreatures(Command, frozen=True):
    rows: Columns
    memories: dict[int, bytes]  # by team
    mutations: dict[int, tuple[MutationRecord, ...]]


class PlayRound(Repeatable, frozen=True):
    """A round of hunting from outside. Its prey die of predation."""

    hunt: Hunt
    seconds: Annotated[int, Meta(ge=0, le=MAX_SECONDS)] = 0  # that a person was given
    misses: Count = 0


class TakeBackRound(Command, frozen=True):
    played: PlayRound
    result: Round
    prey: RestoreCreatures


class Steer(Command, frozen=True):
    """Gives a creature its next action, in the place of any earlier order."""

    order: Order | None
    takes_over: bool = False  # the first of a series, which alone is marked on the timeline


class Reconfigure(Command, frozen=True):
    """Gives creatures a new IA instance, and the traits that are not None."""

    ids: list[int]
    ia: Plugin
    config: Config | None = None
    power: Living | None = None
    vision: Reach | None = None
    movement: Reach | None = None
    traits: TraitValues = TraitValues()
    sex: Sex | None = None  # for those whose species has two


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
    | Pour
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
    | RenameRegion
    | Infect
    | RestoreHealth
    | RestoreFounders
    | RestoreGenes
    | RestoreLoads
    | MakeCatch
    | RestoreMarks
    | PlayRound
    | TakeBackRound
    | Steer
    | Restart
    | Several
)

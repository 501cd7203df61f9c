"""``World``, one map with its creatures, and ``State``, the worlds that step together."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from engine.core.chance import new_stream
from engine.core.edits.schedule import Schedule
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.core.simulation.journal import Journal
from engine.neonoe.formulas import Tally, tally
from engine.neonoe.records.catches import Study
from engine.neonoe.records.chronicle import Chronicle
from engine.neonoe.records.clades import Tree
from engine.neonoe.records.counts import Counts
from engine.neonoe.records.energy import EnergyLedger
from engine.neonoe.records.graveyard import Graveyard
from engine.neonoe.records.lineages import Lineages
from engine.neonoe.records.meals import Meals
from engine.neonoe.records.orders import Order
from engine.neonoe.records.pedigree import MutationRecord, Pedigree
from engine.neonoe.records.rounds import Rounds
from engine.neonoe.records.standings import Match
from engine.neonoe.scenario.deposits import FieldGround, field_ground
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.habitats import Habitats, habitats_of
from engine.neonoe.scenario.rulebook import write_rulebook
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.state.claims import Claim
from engine.neonoe.state.event_paint import EventPaint
from engine.neonoe.tables.creatures import CREATURES, DEATH_NAMES
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.traits import HIDING_TRAITS
from engine.port.layout import ACTION_KINDS, REFUSALS
from engine.port.lines import TerrainMap

RECENT_TURNS = 12
ID_BLOCK = 10**10
LOCAL_HOST = "127.0.0.1"


class Turn(NamedTuple):
    """What everyone did in one tick, by row."""

    tick: int
    ids: Array
    actions: Array
    outcomes: Array
    work: Array


class Origin(NamedTuple):
    """The group that a founder came from, and that group's rank among those of the same key."""

    group: CreatureGroup
    rank: int | None = None
    size: int = 0  # that the group had, even if it says "auto"


def group_key(group: CreatureGroup) -> tuple[object, ...]:
    """Returns what seeds the places of a group. Groups that have the same key differ by rank."""
    return group.species.strip().casefold(), group.count, group.at


def has_future_id(next_id: int, ids: Array) -> bool:
    """Tells whether any of these ids is still to be given. Each host draws from a block of its
    own."""
    return bool(((ids >= next_id) & (ids // ID_BLOCK == next_id // ID_BLOCK)).any())


def terrain_map_of(terrain: Array, terrains: Array) -> TerrainMap:
    """Returns a map that ``as_walked_by`` then fits to a species."""
    height, width = terrain.shape
    return TerrainMap(width, height, terrain, terrains, int(terrains["move_cost"].max()))


class World:
    """One map with its creatures, its settings and the tables made from them."""

    def __init__(self, settings: Scenario, land: Land, hosted_at: str = "") -> None:
        self.address = hosted_at or f"{LOCAL_HOST}:{settings.port}"
        self.match = Match()
        self.departures: Counter[str] = Counter()  # by destination, since the start
        self.start_drawing(settings)
        self.agent_steps = 0
        self.kills: dict[int, int] = {}  # of rivals, by manager, since the start
        self.refusals = np.zeros(len(REFUSALS) + 1, np.int64)  # by code, since the start
        self.deaths = np.zeros(len(DEATH_NAMES) + 1, np.int64)  # by cause, in the last tick
        self.removed = 0  # by the events of this tick
        self.births = self.arrivals = 0  # in the last tick
        self.recent: deque[Turn] = deque(maxlen=RECENT_TURNS)
        self.table = CREATURES.blank(0)  # the living, then room for children
        self.count = 0
        self._floors: tuple[object, list[tuple[str, CreatureGroup]]] = None, []
        self.graveyard, self.study = Graveyard(), Study()
        self.rounds: Rounds = ()
        self.order: Order | None = None  # for the coming tick, from a person
        # While minds observe, the scenes that one has worked out for the others.
        self.scenes: dict[object, Any] | None = None
        self.schedule, self.event_paint = Schedule(), EventPaint()
        self.energy = EnergyLedger(0, 0)  # of the last tick
        # By species, how many did each kind of action in the last tick, then how many were refused.
        self.turns: Array = np.zeros((0, 0), np.int64)
        self.has_gifts = False  # since the start
        self.has_had_hiders = False  # a creature with a shade or a display of its own
        self.counts = Counts()
        self.tree, self.meals = Tree(), Meals.of([], ())
        self.chronicle: Chronicle = ()
        self.configure(settings, land)

    def start_drawing(self, settings: Scenario) -> None:
        """Takes its luck from the seed of these settings."""
        self.stream = new_stream(settings.seed, "rules", settings.link)
        self.salt = int(new_stream(settings.seed, "lots")[0]) >> 2  # of engine.port.lots

    def configure(self, settings: Scenario, land: Land) -> None:
        """Takes new settings and land, and writes the rulebook again. ``settings`` holds the
        present rules; its map and creatures are how the world began."""
        self.settings, self.land = settings, land
        self.rulebook = book = write_rulebook(settings, land.terrain, self.address)
        self.terrain_map = terrain_map_of(land.terrain, book.terrains)
        self._habitats: Habitats | None = None
        self._field_ground: tuple[object, FieldGround] | None = None
        ledger = EnergyLedger(len(book.species), len(book.plants))
        if ledger.eaten.shape != self.energy.eaten.shape:
            self.energy = ledger
        if len(self.turns) != len(book.species):
            self.turns = np.zeros((len(book.species), len(ACTION_KINDS) + 1), np.int64)
        # Kernels leave it as they found it.
        self.scratch = np.full(land.terrain.shape, -1, np.int32)

    @property
    def size(self) -> tuple[int, int]:
        return self.land.size

    @property
    def habitats(self) -> Habitats:
        if self._habitats is None:
            self._habitats = habitats_of(self.rulebook.biology, self.land.terrain)
        return self._habitats

    @property
    def field_ground(self) -> FieldGround:
        regions = self.settings.regions  # an edit may move them and not configure the world again
        if self._field_ground is None or self._field_ground[0] is not regions:
            self._field_ground = regions, field_ground(self.settings, self.land.terrain)
        return self._field_ground[1]

    def walls_for(self, species: int) -> Array:
        """Returns the cells that a species cannot enter, by [y, x]."""
        walls: Array = ~np.array(self.rulebook.biology[species].can_enter)[self.land.terrain]
        return walls

    def has_cell_for(self, species: int) -> bool:
        can_enter = self.rulebook.biology[species].can_enter
        return any(can_enter[terrain] for terrain in self.rulebook.terrains_on_map)

    @property
    def own_terrain(self) -> Array:
        """A copy of it as the user drew it, without what events have painted."""
        return self.event_paint.own(self.land.terrain)

    @property
    def genome(self) -> Genome:
        return self.rulebook.genome

    @property
    def floors(self) -> list[tuple[str, CreatureGroup]]:
        """The groups that have a ``keep``, each with its manager."""
        if self._floors[0] is not (managers := self.settings.managers):
            self._floors = managers, [(m.name, g) for m in managers for g in m.creatures if g.keep]
        return self._floors[1]

    @property
    def creatures(self) -> Array:
        return self.table[: self.count]

    def set_creatures(self, rows: Array) -> None:
        self.table, self.count = rows[np.argsort(rows["id"])], len(rows)

    def note_hiders(self) -> None:
        """Called once creatures have come, or have been given traits."""
        self.has_had_hiders |= any((self.creatures[name] >= 0).any() for name in HIDING_TRAITS)

    def rows_of(self, ids: list[int]) -> Array:
        """The row numbers of those that are alive here."""
        return np.flatnonzero(np.isin(self.creatures["id"], ids))

    def rows_in(self, team: int) -> Array:
        """Returns the row numbers of a team's creatures."""
        return np.flatnonzero(self.creatures["team"] == team)

    def refusals_by_name(self) -> dict[str, int]:
        counts = self.refusals.tolist()
        return {name: counts[code] for code, (name, _) in REFUSALS.items() if counts[code]}


@dataclass(eq=False)
class State:
    """The worlds of a universe, and what they share: the tick, the ids, the managers, the
    records."""

    scenarios: list[Scenario]  # one per world: how it began
    pins: dict[str, Plugin]  # the source that each IA name of the scenarios stood for
    next_id: int = 1
    tick: int = 0
    worlds: list[World] = field(default_factory=list)
    managers: list[str] = field(default_factory=list)  # by number, the removed ones included
    mutations: dict[int, tuple[MutationRecord, ...]] = field(default_factory=dict)  # of the living
    pedigree: Pedigree = field(default_factory=Pedigree)
    lineages: Lineages = field(default_factory=Lineages)
    origins: dict[int, Origin] = field(default_factory=dict)  # by founder, during tick 0
    # During tick 0, by world and manager: the groups for which "auto" came to nobody.
    empty_groups: dict[tuple[str, str], list[CreatureGroup]] = field(default_factory=dict)
    map_edited: bool = False  # since tick 0
    painted: bool = False  # at tick 0, and not written into the scenarios yet
    claims: dict[str, Claim] = field(default_factory=dict)  # by manager; they outlast a reset
    journal: Journal = field(default_factory=Journal)  # no rule reads it, and no save holds it

    @property
    def living(self) -> list[Array]:
        """The ids of each world's creatures."""
        return [world.creatures["id"] for world in self.worlds]

    def follow_lineages(self) -> None:
        if self.tick >= self.lineages.due:
            self.lineages.follow(self.tick, [w.creatures for w in self.worlds], self.pedigree)

    def manager_number(self, name: str) -> int:
        """Returns a manager's number, and gives one to a name that is new."""
        if name not in self.managers:
            self.managers.append(name)
        return self.managers.index(name)

    def change_origins(
        self, world: World, change: Callable[[CreatureGroup], CreatureGroup]
    ) -> None:
        """Changes the groups that a world's founders came from, during tick 0. Those who share an
        origin go on sharing one."""
        origins = {id(origin): origin for origin in self.origins.values()}
        changed = {key: o._replace(group=change(o.group)) for key, o in origins.items()}
        for creature in world.creatures["id"].tolist():
            self.origins[creature] = changed[id(self.origins[creature])]

    def present_managers(self) -> list[str]:
        return [manager.name for world in self.worlds for manager in world.settings.managers]

    def members(self, team: int) -> list[int]:
        """Returns the ids of a team's creatures, in all the worlds."""
        return [c for w in self.worlds for c in w.creatures["id"][w.rows_in(team)].tolist()]

    def by_manager(self, world: World) -> Tally:
        return tally(world.creatures, len(self.managers))

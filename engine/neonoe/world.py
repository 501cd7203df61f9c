"""One world's state, and the phases of its tick."""

from collections import Counter, deque
from typing import NamedTuple

import numpy as np

from engine.arrays import within
from engine.chance import new_stream
from engine.jit import Array
from engine.neonoe.kernels import actions, births, life, perception
from engine.neonoe.kernels.records import CREATURE, KILLED
from engine.neonoe.land import Land
from engine.neonoe.rulebook import write_rulebook
from engine.neonoe.scenario import Scenario
from engine.neonoe.standings import Match
from engine.port.layout import REFUSALS
from engine.port.messages import Percepts

RECENT_TURNS = 12
ID_BLOCK = 10**10
LOCAL_HOST = "127.0.0.1"
NO_EXITS = np.zeros(0, np.int64), np.zeros((0, 0), np.int64)


class Turn(NamedTuple):
    """What everyone did in one tick, by row."""

    tick: int
    ids: Array
    actions: Array
    outcomes: Array
    work: Array


def to_be_born(next_id: int, ids: Array) -> bool:
    """Whether any of these ids would be given again. Each host draws from a block of its own."""
    return bool(((ids >= next_id) & (ids // ID_BLOCK == next_id // ID_BLOCK)).any())


def are_sound(creatures: Array, size: tuple[int, int], teams: int, managers: int) -> bool:
    """Kernels do not check their indices, so no row from a file may point outside an array."""
    ends = {
        "id": 2**62, "x": size[0], "y": size[1], "species": 3, "team": teams, "manager": managers,
        "vision": 51, "movement": 51, "power": 2**31, "body": 2**31, "debt": 2**31, "death": 1,
        "refusal": len(REFUSALS) + 1, "age": 2**62, "generation": 2**62, "kills": 2**32,
    }  # fmt: skip
    return len(np.unique(creatures["id"])) == len(creatures) and all(
        within(creatures[column], 0, end - 1) for column, end in ends.items()
    )


class World:
    def __init__(self, settings: Scenario, land: Land, hosted_at: str = "") -> None:
        self.address = hosted_at or f"{LOCAL_HOST}:{settings.port}"
        self.match = Match()
        self.departures: Counter[str] = Counter()  # by destination, since the start
        self.stream = new_stream(settings.seed, "rules")
        self.agent_steps = 0
        self.refusals = np.zeros(len(REFUSALS) + 1, np.int64)  # by code, since the start
        self.deaths = np.zeros(KILLED + 1, np.int64)  # by cause, in the last tick
        self.births = 0  # in the last tick
        self.recent: deque[Turn] = deque(maxlen=RECENT_TURNS)
        self._table = np.zeros(0, CREATURE)  # the living, then room for children
        self._count = 0
        self.configure(settings, land)

    def configure(self, settings: Scenario, land: Land) -> None:
        """``settings`` holds the present rules; its map and creatures are how the world began."""
        self.settings, self.land = settings, land
        self.rulebook = write_rulebook(settings, *self.size, self.address)
        self._first = np.full(land.terrain.shape, -1, np.int32)
        self._slots = np.full(land.terrain.shape, -1, np.int32)

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.land.terrain.shape
        return width, height

    @property
    def creatures(self) -> Array:
        return self._table[: self._count]

    def set_creatures(self, rows: Array) -> None:
        self._table, self._count = rows[np.argsort(rows["id"])], len(rows)

    def sort_children(self) -> None:
        """Their ids can be below those of creatures from another computer."""
        ids, first = self.creatures["id"], self._count - self.births
        if self.births and ids[first] < ids[first - 1]:
            self.set_creatures(self.creatures)

    def shift_creatures(self, dx: int, dy: int) -> None:
        """Those that would be off the map stop at its edge."""
        creatures, (width, height) = self.creatures, self.size
        creatures["x"] = np.clip(creatures["x"] + dx, 0, width - 1)
        creatures["y"] = np.clip(creatures["y"] + dy, 0, height - 1)

    def rows_of(self, ids: list[int]) -> Array:
        """The row numbers of those that are alive here."""
        return np.flatnonzero(np.isin(self.creatures["id"], ids))

    def own_rows(self, rows: Array) -> Array:
        return perception.own_rows(self.creatures, rows, self.land.terrain, self.rulebook.terrains)

    def perceive(self, members: Array, tick: int) -> Percepts:
        terrains, species, rules, info = self.rulebook
        tables = perception.perceive(
            self.creatures, members, *self.land, self._slots, terrains, species, rules, tick
        )
        return Percepts(
            info, tick, self.own_rows(members).tobytes(), *(t.tobytes() for t in tables)
        )

    def act(
        self, proposals: Array, work: Array, tick: int, exits: tuple[Array, Array] = NO_EXITS
    ) -> Turn:
        creatures, (terrains, species, rules, _) = self.creatures, self.rulebook
        outcomes = actions.take_actions(
            creatures, proposals, *self.land, terrains, species, rules, self.stream, *exits
        )
        self.agent_steps += len(creatures)
        self.refusals += np.bincount(outcomes[:, 0], minlength=len(self.refusals))
        self.recent.append(Turn(tick, creatures["id"].copy(), proposals, outcomes, work))
        return self.recent[-1]

    def wear(self) -> Array:
        """Upkeep and deaths. Returns the id, team and cause of each death."""
        book = self.rulebook
        life.pay_upkeep_and_age(self.creatures, self.land.corpse, book.species, book.world)
        dead = life.remove_dead(self.creatures)
        self._count -= len(dead)
        self.deaths = np.bincount(dead[:, 2], minlength=len(self.deaths))
        return dead

    def breed(self, next_id: int) -> Array:
        """The children are the last rows. Returns their parents' rows."""
        if len(self._table) < 2 * self._count:
            roomier = np.zeros(3 * self._count, CREATURE)
            roomier[: self._count] = self.creatures
            self._table = roomier
        book = self.rulebook
        parents = births.breed(
            self._table, self._count, next_id, self._first, book.species, book.world, self.stream
        )
        self.births = len(parents)
        self._count += len(parents)
        return parents

    def mutate_children(self) -> Array:
        children = self.creatures[self._count - self.births :]
        return births.mutate_features(children, self.rulebook.world, self.stream)

    def grow(self, tick: int) -> None:
        life.grow_and_decay(*self.land, self.rulebook.terrains, self.rulebook.world, tick)

"""The creatures' columns, the map's layers and the rules' rows. Everything that acts is an integer,
so that results are exact. Saves, digests, checks and the network derive from these declarations."""

from typing import Final

import numpy as np

from engine.core.arrays.records import within
from engine.core.arrays.tables import Column, Columns, Table, columns
from engine.core.jit.kernels import Array
from engine.port.layout import REFUSALS, SPECIES_NAMES

FRACTION: Final = 1_000_000  # rates are counted in millionths
CHARTED_VARIABLES: Final = 16
MAX_REACH: Final = 50
MAX_GENES: Final = 16
MAX_ALLELES: Final = 8
MAX_MARKERS: Final = 128
MAX_SUITORS: Final = 64  # whose markers one creature tries on one cell, in one tick

ALIVE, STARVED, OLD_AGE, KILLED, DISEASE = range(5)
JUMPED = -1  # it has left its world, and is not dead
DEATH_NAMES: Final = {
    STARVED: "starvation",
    OLD_AGE: "old_age",
    KILLED: "combat",
    DISEASE: "disease",
}
SUSCEPTIBLE, INFECTED, IMMUNE = range(3)
HEALTH_NAMES: Final = ("susceptible", "infected", "immune")
NO_BIRTHS, ASEXUAL, SEXUAL = range(3)
LOSS, DRAW, WIN = -1, 0, 1

# Rows are kept in order of id.
CREATURES: Final = Table(
    Column("id", end=2**62),
    *columns("manager team"),  # a team is one manager's creatures that have one IA
    Column("species", end=len(SPECIES_NAMES)),
    *columns("x y"),
    *columns("power body debt", end=2**31),  # the debt is the fraction of upkeep not paid yet
    *columns("vision movement", end=MAX_REACH + 1),
    *columns("age generation", end=2**62),
    *columns("vision_frozen movement_frozen"),
    *columns("parent other_parent"),  # a child takes its IA from the first; the other may be 0
    Column("kills", end=2**32),
    Column("death", end=ALIVE + 1),
    Column("refusal", end=len(REFUSALS) + 1),
    *columns("refusal_a refusal_b refusal_c"),
    Column("variables", "<f4", shape=(CHARTED_VARIABLES,)),  # its IA's mutable ones, at birth
    Column("health", "<i4", len(HEALTH_NAMES)),
    Column("health_ticks", "<i4", 2**31 - 1),
    # A pair by gene: 16 × the first parent's allele + the other's, numbered from 1. 0 is none.
    Column("alleles", "u1", shape=(MAX_GENES,)),
    # A bit by marker: two words for "it has a changed copy", then two for "it has two".
    Column("markers", "<u8", shape=(4,)),
    # What its genes come to. Vision and movement include their bonuses.
    Column("gene_upkeep"),
    Column("colour", "<i4", default=-1),
    Column("resistance", "<i4"),
    *columns("vision_bonus movement_bonus", "<i2"),
    Column("marked", "<i4", 2),  # by a field study. No rule reads it
)
BUSY_BYTES: Final = 184  # the start of a creature's row, which every turn reads

# The recent dead. No rule reads them. The killer is 0 unless there was a fight.
GRAVES: Final = Table(
    *columns("id team"),
    Column("death", end=len(DEATH_NAMES) + 1),
    Column("species", end=len(SPECIES_NAMES)),
    *columns("manager x y age tick killer"),
)

# Each column takes the setting of its name, unless the rulebook works it out.
SPECIES_RULES: Final = Table(
    *columns("upkeep food_eat_capacity corpse_eat_capacity food_malus corpse_malus attack_malus"),
    *columns("defence_malus birth_power body maturity lifespan"),
)
TERRAIN_RULES: Final = Table(
    *columns("defence_bonus vegetation_cap growth"),
    Column("blocks"),
    Column("move_cost", default=1),
)
WORLD_RULES: Final = Table(
    *columns("reproduction birth_share combat_blur vision_upkeep movement_upkeep decay max_power"),
    *columns("max_creatures feature_rate min_vision max_vision min_movement max_movement"),
    *columns("max_per_manager is_domain"),
    *columns("transmission duration lethality immunity contact_anywhere"),
    *columns("mating_anywhere markers marker_mutation"),
    Column("marker_gap", default=-1),  # the most copies by which mates may differ; -1: any
)
# By gene, then by pair of alleles.
PAIR_RULES: Final = Table(
    Column("survival", default=FRACTION),
    Column("colour", default=-1),
    *columns("upkeep vision movement resistance"),
)
GENE_RULES: Final = Table(
    *columns("alleles mutation"), Column("carried", "u1", shape=(len(SPECIES_NAMES),))
)

LAYERS: Final[dict[str, Column]] = {}


class _Layer:
    """Declares a layer of the Land, and reads it."""

    def __init__(self, kind: str, end: int, default: int = 0) -> None:
        self._column = Column("", kind, end, default)

    def __set_name__(self, _: type, name: str) -> None:
        LAYERS[name] = self._column = self._column._replace(name=name)

    def __get__(self, land: "Land", _: type) -> Array:
        return land.layers[self._column.name]


class Land:
    """Arrays by row, then column. A layer that is not given takes its default."""

    terrain = _Layer("u1", 256)  # an index among the scenario's terrains
    vegetation = _Layer("<i4", 2**31)
    corpse = _Layer("<i4", 2**31)

    def __init__(self, terrain: Array, **others: Array) -> None:
        given = {"terrain": terrain, **others}
        self.layers = {
            name: given[name] if name in given else np.full(terrain.shape, c.default, c.kind)
            for name, c in LAYERS.items()
        }

    @classmethod
    def load(cls, stored: Columns, width: int) -> "Land":
        """Raises ValueError or LookupError."""
        layers = {
            name: np.frombuffer(raw, LAYERS[name].kind).reshape(-1, width).copy()
            for name, raw in stored.items()
        }
        return cls(layers.pop("terrain"), **layers)

    def store(self) -> Columns:
        return {name: layer.tobytes() for name, layer in self.layers.items()}

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.terrain.shape
        return width, height

    def replacing(self, **layers: Array) -> "Land":
        return Land(**self.layers | layers)

    def part(self, crop: tuple[slice, slice]) -> "Land":
        return Land(**{name: layer[crop] for name, layer in self.layers.items()})

    def copy(self) -> "Land":
        return Land(**{name: layer.copy() for name, layer in self.layers.items()})

    def frozen(self) -> "Land":
        """As it is now. The terrain is shared: edits replace it, and never write to it."""
        return self.replacing(**{n: a.copy() for n, a in self.layers.items() if n != "terrain"})

    def equals(self, other: "Land") -> bool:
        return all(map(np.array_equal, self.layers.values(), other.layers.values()))

    def is_sound(self, terrains: int) -> bool:
        return all(
            layer.shape == self.terrain.shape and fits_layer(name, layer, terrains)
            for name, layer in self.layers.items()
        )


def fits_layer(name: str, values: Array, terrains: int) -> bool:
    return within(values, 0, (terrains if name == "terrain" else LAYERS[name].end or 0) - 1)


def are_sound(creatures: Array, size: tuple[int, int], teams: int, managers: int) -> bool:
    """For rows from a file or another computer."""
    return len(np.unique(creatures["id"])) == len(creatures) and CREATURES.is_sound(
        creatures, x=size[0], y=size[1], team=teams, manager=managers
    )


def millionths(rate: float) -> int:
    return max(round(rate * FRACTION), int(rate > 0))

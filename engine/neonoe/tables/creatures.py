"""The columns of the living and of the recent dead, and the codes that they hold."""

from types import SimpleNamespace
from typing import Any, Final

import numpy as np

from engine.core.arrays.tables import Column, Table, columns
from engine.core.jit.kernels import Array, Record
from engine.neonoe.tables.limits import CHARTED_VARIABLES, MAX_FIELDS, MAX_GENES, MAX_SPECIES
from engine.neonoe.tables.traits import BODY_TRAITS, REACHES, TRAIT_NAMES
from engine.port.bodies import UNSET
from engine.port.fields import MAX_HELD
from engine.port.layout import REFUSALS
from engine.port.sexes import SEX_NAMES

ALIVE, STARVED, OLD_AGE, KILLED, DISEASE, EATEN, POISONED = range(7)
JUMPED = -1  # it has left its world, and is not dead
DEATH_NAMES: Final = {
    STARVED: "starvation",
    OLD_AGE: "old_age",
    KILLED: "combat",
    DISEASE: "disease",
    EATEN: "predation",
    POISONED: "poison",
}
SUSCEPTIBLE, INFECTED, IMMUNE = range(3)
HEALTH_NAMES: Final = ("susceptible", "infected", "immune")
LOSS, DRAW, WIN = -1, 0, 1

_BODY_COLUMNS: Final = [Column(t.name, "<i2", t.highest + 1, UNSET) for t in BODY_TRAITS]
_BUSY_TRAITS: Final = 4  # the others are for births and climates
# What every turn reads comes first and close together, so that one fetch from memory brings it.
_BUSY: Final = (
    Column("id", end=2**62),
    Column("age", end=2**62),
    Column("gene_upkeep"),
    *columns("x y", held_as="<i4"),
    *columns("power debt", end=2**31, held_as="<i4"),  # a debt is the fraction of upkeep not paid
    *columns("manager team", held_as="<i2"),  # a team is one manager's creatures that have one IA
    Column("species", end=MAX_SPECIES).held_as("<i2"),
    *(Column(trait.name, end=trait.highest + 1).held_as("<i2") for trait in REACHES),
    *_BODY_COLUMNS[:_BUSY_TRAITS],
    Column("death", end=ALIVE + 1).held_as("i1"),
    Column("refusal", end=len(REFUSALS) + 1).held_as("i1"),
)
BUSY_BYTES: Final = Table(*_BUSY).dtype.itemsize

# Rows are kept in order of id.
CREATURES: Final = Table(
    *_BUSY,
    *_BODY_COLUMNS[_BUSY_TRAITS:],
    Column("sex", "i1", len(SEX_NAMES)),  # its own; see ``sex_of``
    Column("health", "<i4", len(HEALTH_NAMES)).held_as("i1"),
    Column("marked", "<i4", 2).held_as("i1"),  # by a field study. No rule reads it
    Column("neurons", "<i4", 128).held_as("i1"),  # of its brain, if it has one
    *(Column(trait.frozen_column).held_as("i1") for trait in REACHES),
    Column("clade", "<i4", 2**31),  # its number in its world's tree; 0 for none
    Column("generation", end=2**62),
    Column("variables", "<f4", shape=(CHARTED_VARIABLES,)),  # its IA's mutable ones, at birth
    *columns("parent other_parent"),  # a child takes its IA from the first; the other may be 0
    *columns("line other_line"),  # of engine.port.kinship
    *columns("refusal_a refusal_b refusal_c"),
    *columns("body kills", end=2**31, held_as="<i4"),
    Column("health_ticks", "<i4", 2**31 - 1),
    # What its genes come to. A trait's own column includes its bonus.
    Column("colour", "<i4", default=-1),
    Column("resistance", "<i4"),
    *(Column(trait.bonus_column, "<i2") for trait in REACHES),
    # A pair by gene: 16 × the first parent's allele + the other's, numbered from 1. 0 is none.
    Column("alleles", "u1", shape=(MAX_GENES,)),
    # A bit by marker: two words for "it has a changed copy", then two for "it has two".
    Column("markers", "<u8", shape=(4,)),
    Column("loads", "<i4", MAX_HELD + 1, shape=(MAX_FIELDS,)),  # of the poisons that build up
)

# The recent dead. No rule reads them. The killer is 0 unless there was a fight.
GRAVES: Final = Table(
    *columns("id team"),
    Column("death", end=len(DEATH_NAMES) + 1),
    Column("species", end=MAX_SPECIES),
    *columns("manager x y age tick killer"),
)


def as_body(creature: Record) -> Any:
    """Returns one row in the form that ``engine.port.bodies`` reads outside kernels. A numpy
    record would give its own ``size``, and not the creature's."""
    names = (*TRAIT_NAMES, "id", "sex", "power")
    return SimpleNamespace(**{name: int(creature[name]) for name in names})


def with_species(rows: Array, codes: Array) -> Array:
    """Returns a copy of some rows with each species' new code, and without those that have -1."""
    kept: Array = rows[codes[rows["species"]] >= 0]
    kept["species"] = codes[kept["species"]]
    return kept


def are_sound(
    creatures: Array, size: tuple[int, int], teams: int, managers: int, species: int
) -> bool:
    """Tells whether rows from a file or another computer fit a world that has so many of each."""
    return len(np.unique(creatures["id"])) == len(creatures) and CREATURES.is_sound(
        creatures, x=size[0], y=size[1], team=teams, manager=managers, species=species
    )

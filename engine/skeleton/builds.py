"""Rows of percepts in the forms that ``engine.port.bodies`` reads, and what it makes of them."""

from collections import namedtuple
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from msgspec.structs import replace

from engine.port import bodies
from engine.port.layout import (
    BODY_COLUMNS,
    BODY_ROW,
    CARNIVORE,
    HERBIVORE,
    MORE_TRAITS,
    OWN_ROW,
    TRAITS,
)
from engine.port.messages import SpeciesInfo
from engine.port.packed_traits import unpacked_traits

_NO_TRAITS = tuple(unpacked_traits(0).values())
_Seen: Any = namedtuple("_Seen", [*BODY_ROW.names, *unpacked_traits(0)])  # type: ignore[misc]
_Own: Any = namedtuple("_Own", [*OWN_ROW.names, *unpacked_traits(0)], rename=True)  # type: ignore[misc]


def _traits(row: tuple[int, ...]) -> tuple[int, ...]:
    packed = row[TRAITS], row[MORE_TRAITS]
    return tuple(unpacked_traits(*packed).values()) if any(packed) else _NO_TRAITS


def seen_body(row: tuple[int, ...]) -> Any:
    """Returns anybody's row with its columns and its traits as attributes."""
    return _Seen._make(row[:BODY_COLUMNS] + _traits(row))


def own_body(row: tuple[int, ...]) -> Any:
    """Returns one's own row with its columns and its traits as attributes."""
    return _Own._make(row + _traits(row))


@lru_cache(maxsize=4096)
def build_of(species: SpeciesInfo, traits: int) -> SpeciesInfo:
    """Returns a species' numbers as they are for a creature with these packed traits."""
    me = SimpleNamespace(**unpacked_traits(traits))
    diet = bodies.diet_class(me, species)
    return replace(
        species,
        food_eat_capacity=bodies.plant_bite(me, species),
        corpse_eat_capacity=bodies.meat_bite(me, species),
        corpse_malus=100 - bodies.corpse_gain(me, species),
        birth_power=bodies.birth_power_of(me, species),
        maturity=bodies.maturity_of(me, species),
        effort=bodies.effort_of(me, species),
        eats_plants=diet != CARNIVORE,
        eats_meat=diet != HERBIVORE,
        hunts=bodies.is_hunter(me, species),
    )

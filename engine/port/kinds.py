"""How alike two creatures are, and so who is whose own kind, and whose prey."""

from math import sqrt
from typing import Any, Final

from engine.port.bodies import (
    OPTIMUM_UNIT,
    WHOLE,
    Body,
    armour_of,
    birth_power_of,
    is_hunter,
    optimum_of,
    own_diet,
    shade_of,
    size_of,
)
from engine.port.diets import eats_species
from engine.port.kinship import relatedness
from engine.port.sexes import display_of, preference_of, sex_of

# The traits in the order of their table, with what each one's column holds for a value of 1.
TRAIT_UNITS: Final = {
    "vision": 1, "movement": 1, "size": WHOLE, "diet": WHOLE, "armour": WHOLE, "shade": WHOLE,
    "display": WHOLE, "preference": WHOLE, "optimum": OPTIMUM_UNIT,
}  # fmt: skip
TRAIT_ORDER: Final = tuple(TRAIT_UNITS)
_DIET: Final = TRAIT_ORDER.index("diet")
Traits = tuple[int, ...]
Position = tuple[float, ...]
_UNRELATED: Final = 100.0  # the distance at which nothing is left of a likeness


def traits_of(me: Body, species: Any) -> Traits:
    """Returns all its traits, whether they are its own or its species'."""
    vision, movement = me.vision + 0, me.movement + 0  # a kernel's tuple must be of one width
    return (
        vision, movement, size_of(me, species), own_diet(me, species), armour_of(me, species),
        shade_of(me, species), display_of(me, species), preference_of(me, species),
        optimum_of(me, species),
    )  # fmt: skip


def size_on_scale(size: float) -> float:
    """Sizes are compared by their fourth roots, so that a step between small ones counts."""
    return sqrt(sqrt(size))


def position_of(me: Body, species: Any) -> Position:
    """Returns its traits, each in percent of its declared range; 0 for one that is not declared."""
    vision, movement, size, diet, armour, shade, display, wish, optimum = traits_of(me, species)
    weights = species.trait_weights
    return (
        vision * weights[0], movement * weights[1], size_on_scale(size) * weights[2],
        diet * weights[3], armour * weights[4], shade * weights[5],
        display * weights[6], wish * weights[7], optimum * weights[8],
    )  # fmt: skip


def distance_between(me: Body, other: Body, species: Any) -> float:
    """Returns how far apart two of one species are in their traits."""
    here, there, squared = position_of(me, species), position_of(other, species), 0.0
    for trait in range(len(here)):
        squared += (here[trait] - there[trait]) * (here[trait] - there[trait])
    return sqrt(squared)


def is_kin(me: Body, other: Body, species: Any) -> bool:
    """Kin are of one species, and of one manager unless the arena makes them one herd."""
    return bool(
        me.species == other.species and (me.manager == other.manager or species.is_one_herd)
    )


def compared(me: Body, other: Body, all_species: Any) -> tuple[float, float]:
    """Returns another's size, in percent of its own, and their likeness. That is 100 for kin with
    the same traits, less as they differ, and 0 for those who are no kin."""
    species = all_species[me.species]
    size = 100 * size_of(other, all_species[other.species]) / size_of(me, species)
    if not is_kin(me, other, species):
        return size, 0.0
    return size, max(0.0, _UNRELATED - distance_between(me, other, species))


def acquainted(me: Body, other: Body, all_species: Any) -> tuple[float, int, float]:
    """Returns how related another is, in percent; its sex; and its power, in percent of what it
    needs to breed."""
    species = all_species[other.species]
    fullness = other.power * 100 / birth_power_of(other, species)
    return 100 * relatedness(me, other), sex_of(other, species), fullness


def is_own_kind(me: Body, other: Body, species: Any) -> bool:
    """One's own kind are the kin that are of one's clade, or close in their traits."""
    if not is_kin(me, other, species):
        return False
    if species.has_clades and me.clade == other.clade:
        return True
    weight = species.trait_weights[_DIET]
    gap = own_diet(me, species) * weight - own_diet(other, species) * weight
    if abs(gap) > species.kind_distance:  # as between most hunters and their prey, and quickly told
        return False
    return bool(distance_between(me, other, species) <= species.kind_distance)


def can_catch(hunter: Body, species: Any, other: Body, would_win: bool) -> bool:
    """Tells whether a creature whose diet is a trait takes another for prey. If its species lists
    none, that is whoever it would beat."""
    is_prey = eats_species(species, other.species) if species.hunts else would_win
    return is_prey and is_hunter(hunter, species) and not is_own_kind(hunter, other, species)

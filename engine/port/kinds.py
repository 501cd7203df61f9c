"""How alike two creatures are, and so who is whose own kind, and whose prey."""

from math import sqrt
from typing import Any, Final

from engine.port.bodies import Body, armour_of, is_hunter, own_diet, shade_of, size_of
from engine.port.diets import eats_species

TRAIT_ORDER: Final = ("vision", "movement", "size", "diet", "armour", "shade")  # as in their table
_DIET: Final = TRAIT_ORDER.index("diet")
Traits = tuple[int, int, int, int, int, int]
Position = tuple[float, float, float, float, float, float]
_UNRELATED: Final = 100.0  # the distance at which nothing is left of a likeness


def traits_of(me: Body, species: Any) -> Traits:
    """Returns all its traits, whether they are its own or its species'."""
    vision, movement = me.vision + 0, me.movement + 0  # a kernel's tuple must be of one width
    size, diet = size_of(me, species), own_diet(me, species)
    return vision, movement, size, diet, armour_of(me, species), shade_of(me, species)


def size_on_scale(size: float) -> float:
    """Sizes are compared by their fourth roots, so that a step between small ones counts."""
    return sqrt(sqrt(size))


def position_of(me: Body, species: Any) -> Position:
    """Returns its traits, each in percent of its declared range; 0 for one that is not declared."""
    vision, movement, size, diet, armour, shade = traits_of(me, species)
    weights = species.trait_weights
    return (
        vision * weights[0], movement * weights[1], size_on_scale(size) * weights[2],
        diet * weights[3], armour * weights[4], shade * weights[5],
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

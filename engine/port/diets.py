"""Who eats what, for the rules and for the IAs alike.

A species here is a row of the rulebook in a kernel, and a SpeciesInfo in an IA's process.
"""

from typing import Any, Final

from engine.port.layout import CARNIVORE, HERBIVORE, OMNIVORE

NOT_EATEN: Final = -1  # in the place of the percent that is assimilated
POUNCE: Final = 1  # a hunter catches the prey of its diet from that many cells away


def diet_of(eats_plants: bool, eats_meat: bool) -> int:
    """Returns HERBIVORE, CARNIVORE or OMNIVORE."""
    if not eats_meat:
        return HERBIVORE
    return OMNIVORE if eats_plants else CARNIVORE


def plant_kind(terrain: int, plant: int, terrain_count: int) -> int:
    """Returns the number by which a diet knows a cell's plant."""
    return terrain_count + plant - 1 if plant > 0 else terrain


def eats_species(eater: Any, species: int) -> bool:
    return bool(eater.prey_gains[species] != NOT_EATEN)


def would_hunt(hunter: Any, species: int, would_win: bool) -> bool:
    """Tells whether a creature of that species, which is no kin, is prey for this one.

    A diet that lists species decides alone. Without one, a species that fights takes for prey
    whoever it would beat.
    """
    if hunter.hunts:
        return eats_species(hunter, species)
    return bool((hunter.fights != 0) & would_win)


def is_dangerous(other: Any, species: int, would_win: bool) -> bool:
    """Tells whether another, which is no kin, is a threat to a creature of that species."""
    return bool((other.eats_meat != 0) & would_hunt(other, species, would_win))

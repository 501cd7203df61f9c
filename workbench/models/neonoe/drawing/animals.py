"""Choosing the animal that each manager's creatures are drawn as."""

from collections import Counter
from itertools import pairwise, product
from typing import get_args

from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import AnimalName, Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from workbench.models.neonoe.drawing.herds import founded_species
from workbench.shell.art.animals import FLIERS
from workbench.shell.ui.language import language

_NAMES: tuple[str, ...] = get_args(AnimalName)[1:]
_FIRST_OF_EACH_DIET = [_NAMES.index(name) for name in ("gazelle", "lion", "baboon")]
ANIMALS_BY_DIET = [
    _NAMES[first:end] for first, end in pairwise([*_FIRST_OF_EACH_DIET, len(_NAMES)])
]
MARKINGS = 8


def species_drawn_as(settings: Scenario, animal: str) -> list[str]:
    """Returns the species that this animal can stand for, which are those of its diet."""
    return [
        name for name, kind in biology_of(settings).items() if animal in ANIMALS_BY_DIET[kind.diet]
    ]


def animal_in_name(name: str) -> str:
    """Returns the animal that a name starts with in any language, or an empty string."""
    folded = name.casefold()
    for texts in language().bundles.values():
        for kind in _NAMES:
            if (word := texts.get(f"animal.{kind}", "").casefold()) and folded.startswith(word):
                return kind
    return ""


def animals_by_manager(settings: Scenario) -> dict[str, list[tuple[str, int]]]:
    """Returns an animal and its marking for each manager, then for each species.

    No two have both alike, until the animals and markings of a diet run out.
    """
    wanted = _wanted_animals(settings)
    founded = {manager.name: founded_species(settings, manager) for manager in settings.managers}

    def priority(herd: tuple[str, str]) -> tuple[bool, ...]:
        manager, species = herd
        is_founded = species in founded[manager]
        is_unlikely = not is_founded and species not in SHIPPED_SPECIES
        return is_unlikely, not wanted[herd], not is_founded, bool(founded[manager])

    looks = {}
    uses = Counter[str]()
    for manager, species in sorted(wanted, key=priority):
        kinds = ANIMALS_BY_DIET[biology_of(settings)[species].diet]
        on_foot = (kind for kind in kinds if kind not in FLIERS)
        kind = wanted[manager, species] or min(on_foot, key=uses.__getitem__)
        looks[manager, species] = kind, uses[kind] % MARKINGS
        uses[kind] += 1
    return {name: [looks[name, species] for species in settings.species] for name in founded}


def _wanted_animals(settings: Scenario) -> dict[tuple[str, str], str]:
    """Returns, by manager and species, the animal that suits their diet and that the manager chose,
    or else that either is named after. It is an empty string if there is none."""
    names = [*settings.species, *(manager.name for manager in settings.managers)]
    named = {name: animal_in_name(name) for name in names}
    wanted = {}
    for manager, (species, kind) in product(settings.managers, biology_of(settings).items()):
        wishes = [manager.animal, named[species]]
        if manager.animal == "auto":
            wishes.append(named[manager.name])
        suiting = (animal for animal in wishes if animal in ANIMALS_BY_DIET[kind.diet])
        wanted[manager.name, species] = next(suiting, "")
    return wanted

"""Choosing the animal that each species is drawn as, and its size."""

from collections import Counter
from itertools import pairwise, product
from math import log
from typing import NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.scenario.settings import AnimalName, Manager, Scenario
from engine.neonoe.scenario.species import ANIMALS, SHIPPED_SPECIES, Species
from workbench.models.neonoe.drawing.herds import founded_species
from workbench.shell.art.animals import FLIERS, Animal
from workbench.shell.art.colours import NATURAL
from workbench.shell.ui.language import language

_NAMES: tuple[str, ...] = get_args(AnimalName)[1:]
_FIRST_OF_EACH_DIET = [_NAMES.index(name) for name in ("gazelle", "lion", "baboon")]
ANIMALS_BY_DIET = [
    _NAMES[first:end] for first, end in pairwise([*_FIRST_OF_EACH_DIET, len(_NAMES)])
]
MARKINGS = 8
# The smallest and the largest scale on the map, and the highest power of size that a scale follows.
_SCALES = 0.75, 1.7, 1 / 3
_EVOLVING_SCALES = 0.7, 1.9, 0.6  # a change of size is then what one watches for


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
    wanted = wanted_animals(settings)
    founded = {manager.name: founded_species(settings, manager) for manager in settings.managers}

    biology = biology_of(settings)

    def priority(herd: tuple[str, str]) -> tuple[bool, ...]:
        manager, species = herd
        is_founded = species in founded[manager]
        is_unlikely = not is_founded and species not in SHIPPED_SPECIES
        return is_unlikely, not wanted[herd], not is_founded, bool(founded[manager])

    looks = {}
    uses = Counter[str]()
    for manager, species in sorted(wanted, key=priority):
        kinds = ANIMALS_BY_DIET[biology[species].diet]
        on_foot = (kind for kind in kinds if kind not in FLIERS)
        kind = wanted[manager, species] or min(on_foot, key=uses.__getitem__)
        looks[manager, species] = kind, uses[kind] % MARKINGS
        uses[kind] += 1
    return {name: [looks[name, species] for species in settings.species] for name in founded}


def natural_animals(settings: Scenario) -> dict[str, Animal]:
    """Returns each species' figure in its own colours, as its first owner has it on the map."""
    owned = settings if settings.managers else replace(settings, managers=[Manager()])
    looks = next(iter(animals_by_manager(owned).values()))
    return {
        name: Animal(kind, row.colour or NATURAL, marking=marking)
        for (name, row), (kind, marking) in zip(settings.species.items(), looks, strict=True)
    }


class Sizing(NamedTuple):
    """How large each size is drawn, against the usual.

    The order of sizes is kept, but their range is compressed so that the smallest still shows.
    """

    least: float  # the smallest size in the world
    smallest: float  # how large that is drawn
    largest: float
    power: float

    def scale(self, sizes: Array) -> Array:
        scales: Array = self.smallest * (sizes / self.least) ** self.power
        return scales.clip(self.smallest, self.largest)


def sizing_of(settings: Scenario) -> Sizing:
    sizes = [settings.species[name].size for name in species_in_use(settings)] or [1.0]
    sizes += filter(None, (group.traits.size for group in settings.groups))
    floor, ceiling, steepest = _SCALES
    if evolving := settings.traits.size:
        sizes += (evolving.min, evolving.max)
        floor, ceiling, steepest = _EVOLVING_SCALES
    least, most = min(sizes), max(sizes)
    if least == most:
        return Sizing(least, 1, 1, 0)
    power = min(steepest, log(ceiling / floor) / log(most / least))
    smallest = max(floor, (least / most) ** (power / 2))
    return Sizing(least, smallest, smallest * (most / least) ** power, power)


def scales_of(settings: Scenario) -> list[float]:
    """Returns how large each species is drawn, against the usual."""
    sizes = np.array([row.size for row in settings.species.values()])
    return list(sizing_of(settings).scale(sizes).round(2).tolist())


def _own_animal(name: str, species: Species) -> str:
    """Returns the animal that a species states, or that begins its name in any language."""
    if species.animal or name in (*ANIMALS, *SHIPPED_SPECIES):
        return species.animal or (name if name in ANIMALS else "")
    words = f"{name.casefold()} "
    for texts, kind, family in product(language().bundles.values(), ANIMALS, ("animal", "animals")):
        if words.startswith(f"{texts.get(f'{family}.{kind}', kind).casefold()} "):
            return kind
    return ""


def wanted_animals(settings: Scenario) -> dict[tuple[str, str], str]:
    """Returns, by manager and species, the species' own animal; or else one that suits its diet and
    that the manager chose, or that either is named after; or else an empty string."""
    names = [*settings.species, *(manager.name for manager in settings.managers)]
    named = {name: animal_in_name(name) for name in names}
    own = {name: _own_animal(name, row) for name, row in settings.species.items()}
    wanted = {}
    for manager, (species, kind) in product(settings.managers, biology_of(settings).items()):
        wishes = [manager.animal, named[species]]
        if manager.animal == "auto":
            wishes.append(named[manager.name])
        suiting = (animal for animal in wishes if animal in ANIMALS_BY_DIET[kind.diet])
        wanted[manager.name, species] = own[species] or next(suiting, "")
    return wanted

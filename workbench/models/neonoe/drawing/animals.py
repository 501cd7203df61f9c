"""Choosing the animal that each manager's creatures are drawn as."""

from itertools import pairwise
from typing import get_args

from engine.neonoe.scenario.settings import AnimalName, Manager, Scenario
from engine.neonoe.scenario.species import SpeciesName
from engine.port.layout import SPECIES_NAMES
from workbench.shell.art.animals import FLIERS
from workbench.shell.ui.language import language

_NAMES: tuple[str, ...] = get_args(AnimalName)[1:]
_FIRST_OF_EACH_SPECIES = [_NAMES.index(name) for name in ("gazelle", "lion", "baboon")]
ANIMALS_BY_SPECIES = [
    _NAMES[first:end] for first, end in pairwise([*_FIRST_OF_EACH_SPECIES, len(_NAMES)])
]
MARKINGS = 8


def species_drawn_as(animal: str) -> SpeciesName | None:
    """Returns the species that this animal can stand for, if any."""
    return next(
        (SPECIES_NAMES[n] for n, kinds in enumerate(ANIMALS_BY_SPECIES) if animal in kinds), None
    )


def animal_named_after(manager: Manager) -> str:
    """Returns the animal that a manager is named after in any language, or an empty string."""
    name = manager.name.casefold()
    for texts in language().bundles.values():
        for kind in _NAMES:
            if (word := texts.get(f"animal.{kind}", "").casefold()) and name.startswith(word):
                return kind
    return ""


def animals_by_manager(settings: Scenario) -> dict[str, list[tuple[str, int]]]:
    """Returns an animal and its marking for each manager, then for each species.

    No two managers have both alike.
    """
    wanted = {
        m.name: animal_named_after(m) if m.animal == "auto" else m.animal for m in settings.managers
    }
    by_species = [
        _animals_of_species(settings, wanted, species) for species in range(len(SPECIES_NAMES))
    ]
    return {name: [each[name] for each in by_species] for name in wanted}


def _animals_of_species(
    settings: Scenario, wanted: dict[str, str], species: int
) -> dict[str, tuple[str, int]]:
    kinds = ANIMALS_BY_SPECIES[species]
    found = dict[str, tuple[str, int]]()
    uses = dict.fromkeys(kinds, 0)

    def priority(manager: Manager) -> tuple[bool, bool, bool]:
        founded = {group.species for group in manager.creatures}
        return (
            wanted[manager.name] not in kinds,
            SPECIES_NAMES[species] not in founded,
            bool(founded),
        )

    for manager in sorted(settings.managers, key=priority):
        kind = (
            wanted[manager.name]
            if wanted[manager.name] in kinds
            else min((each for each in kinds if each not in FLIERS), key=uses.__getitem__)
        )
        found[manager.name] = kind, uses[kind] % MARKINGS
        uses[kind] += 1
    return found

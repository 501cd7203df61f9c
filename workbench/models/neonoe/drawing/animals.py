"""Which animal plays each manager's creatures."""

from itertools import pairwise
from typing import get_args

from engine.neonoe.scenario.settings import AnimalName, Manager, Scenario
from engine.port.layout import SPECIES_NAMES, SpeciesName
from workbench.shell.art.animals import FLIERS
from workbench.shell.ui.language import language

_NAMES: tuple[str, ...] = get_args(AnimalName)[1:]
_FIRSTS = [_NAMES.index(name) for name in ("gazelle", "lion", "baboon")]
BY_SPECIES = [_NAMES[first:end] for first, end in pairwise([*_FIRSTS, len(_NAMES)])]
MARKINGS = 8


def species_drawn_as(animal: str) -> SpeciesName | None:
    return next((SPECIES_NAMES[n] for n, kinds in enumerate(BY_SPECIES) if animal in kinds), None)


def namesake(manager: Manager) -> str:
    """Zebras are drawn as zebras, in any language."""
    name = manager.name.casefold()
    for texts in language().bundles.values():
        for kind in _NAMES:
            if (word := texts.get(f"animal.{kind}", "").casefold()) and name.startswith(word):
                return kind
    return ""


def cast_of(settings: Scenario) -> dict[str, list[tuple[str, int]]]:
    """By manager, then species: an animal and its marking. No two managers have both alike."""
    wishes = {m.name: namesake(m) if m.animal == "auto" else m.animal for m in settings.managers}
    parts = [_parts(settings, wishes, species) for species in range(len(SPECIES_NAMES))]
    return {name: [each[name] for each in parts] for name in wishes}


def _parts(settings: Scenario, wishes: dict[str, str], species: int) -> dict[str, tuple[str, int]]:
    kinds, found = BY_SPECIES[species], dict[str, tuple[str, int]]()
    uses = dict.fromkeys(kinds, 0)

    def priority(manager: Manager) -> tuple[bool, bool, bool]:
        founded = {group.species for group in manager.creatures}
        return (
            wishes[manager.name] not in kinds,
            SPECIES_NAMES[species] not in founded,
            bool(founded),
        )

    for manager in sorted(settings.managers, key=priority):
        kind = (
            wishes[manager.name]
            if wishes[manager.name] in kinds
            else min((each for each in kinds if each not in FLIERS), key=uses.__getitem__)
        )
        found[manager.name] = kind, uses[kind] % MARKINGS
        uses[kind] += 1
    return found

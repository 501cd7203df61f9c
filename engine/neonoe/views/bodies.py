"""Creatures' traits as people and files have them. It runs no kernel, so the window may call it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.core.jit.kernels import Array, Record
from engine.neonoe.scenario.biology import Biology
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import MIN_SIZE
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.creatures import as_body
from engine.neonoe.tables.traits import BODY_TRAITS, REACH_NAMES, TRAIT_NAMES
from engine.port.bodies import HUNTS_FROM, MEAT_ONLY_FROM, UNSET, WHOLE, birth_power_of
from engine.port.layout import CARNIVORE, HERBIVORE, OMNIVORE


def trait_values(creatures: Array, biology: Sequence[Biology], trait: str) -> Array:
    """Returns each one's value of a trait, its own or its species'; NaN if it has neither."""
    own = creatures[trait].astype(float)
    if trait in REACH_NAMES:
        return own
    usual = np.array([getattr(species, f"base_{trait}") for species in biology])
    held = np.where(own == UNSET, usual[creatures["species"]], own)
    return np.where(held == UNSET, np.nan, held / WHOLE)


def diet_classes(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns HERBIVORE, CARNIVORE or OMNIVORE for each, as ``diet_class`` does for one."""
    listed: Array = np.array([species.diet for species in biology])[creatures["species"]]
    if all(each.base_diet == UNSET for each in biology) and (creatures["diet"] == UNSET).all():
        return listed
    diets = trait_values(creatures, biology, "diet")
    ranks = np.digitize(diets, (HUNTS_FROM / WHOLE, MEAT_ONLY_FROM / WHOLE))
    return np.where(np.isnan(diets), listed, np.array([HERBIVORE, OMNIVORE, CARNIVORE])[ranks])


def traits_in_use(settings: Scenario) -> list[str]:
    """Returns the reaches, and the body traits that are declared or that anybody is given."""
    given = {name for name in TRAIT_NAMES for g in settings.groups if g.trait(name) is not None}
    for species in settings.species.values():
        given |= {n for n in TRAIT_NAMES if n != "size" and getattr(species, n) is not None}
    used = {*REACH_NAMES, *settings.traits.declared, *given}
    return [name for name in TRAIT_NAMES if name in used]


def birth_powers(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns the power that each one needs to breed."""
    needed: Array = np.array([species.birth_power for species in biology])[creatures["species"]]
    for row in np.flatnonzero(creatures["size"] > 0).tolist():
        creature = creatures[row]
        needed[row] = birth_power_of(as_body(creature), biology[creature["species"]])
    return needed


def own_traits(creature: Record, biology: Sequence[Biology]) -> TraitValues:
    """Returns the body traits that a copy of it must be given, in a world where they may not be
    its species'."""
    species, values = biology[creature["species"]], dict[str, Any]()
    for trait in BODY_TRAITS:
        held = int(creature[trait.name])
        if held == UNSET and trait.name in ("diet", "shade"):
            held = getattr(species, f"base_{trait.name}")
        if held != UNSET:
            values[trait.name] = trait.shown(held)
    if "size" in values:
        values["size"] = max(MIN_SIZE, values["size"])
    return TraitValues(**values)

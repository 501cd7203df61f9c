"""Creatures' traits as people and files have them. It runs no kernel, so the window may call it."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from engine.core.jit.kernels import Array, Record
from engine.neonoe.scenario.biology import Biology
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import MIN_SIZE, Sex
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.creatures import as_body
from engine.neonoe.tables.traits import BODY_TRAITS, REACH_NAMES, TRAIT_NAMES
from engine.port.bodies import UNSET, birth_power_of, diet_class
from engine.port.kinds import TRAIT_UNITS
from engine.port.sexes import sex_name, sex_of, shown_display

_COLUMN_BITS = 16


def trait_values(creatures: Array, biology: Sequence[Biology], trait: str) -> Array:
    """Returns each one's value of a trait, its own or its species'; NaN if it has neither."""
    own = creatures[trait].astype(float)
    if trait in REACH_NAMES:
        return own
    usual = np.array([getattr(species, f"base_{trait}") for species in biology])
    held = np.where(own == UNSET, usual[creatures["species"]], own)
    return np.where(held == UNSET, np.nan, held / TRAIT_UNITS[trait])


def _for_each(
    rule: Callable[[Any, Biology], int], biology: Sequence[Biology], species: Array, **read: Array
) -> Array:
    """Returns what a rule of ``engine.port`` gives for each creature, from the columns that it
    reads. It is only worked out once for those that are alike."""
    keys = species.astype(np.int64)
    for column in read.values():
        keys = keys << _COLUMN_BITS | column.astype(np.int64) - UNSET
    _, firsts, alike = np.unique(keys, return_index=True, return_inverse=True)
    distinct = zip(*(column[firsts].tolist() for column in (species, *read.values())), strict=True)
    results = [
        rule(SimpleNamespace(**dict(zip(read, values, strict=True))), biology[code])
        for code, *values in distinct
    ]
    found: Array = np.array(results, np.int64)[alike]
    return found


def diet_classes(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns HERBIVORE, CARNIVORE or OMNIVORE for each."""
    if all(each.base_diet == UNSET for each in biology) and (creatures["diet"] == UNSET).all():
        listed: Array = np.array([species.diet for species in biology])[creatures["species"]]
        return listed
    return _for_each(diet_class, biology, creatures["species"], diet=creatures["diet"])


def sexes_of(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns NO_SEX, FEMALE or MALE for each."""
    read = {"sex": creatures["sex"], "id": creatures["id"] % 2}
    return _for_each(sex_of, biology, creatures["species"], **read)


def shown_displays(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns the display that each one shows, from 0 to 1."""
    read = {"sex": creatures["sex"], "id": creatures["id"] % 2, "display": creatures["display"]}
    return _for_each(shown_display, biology, creatures["species"], **read) / TRAIT_UNITS["display"]


def own_sex(creature: Record, biology: Sequence[Biology]) -> Sex | None:
    return sex_name(as_body(creature), biology[creature["species"]])


def traits_in_use(settings: Scenario) -> list[str]:
    """Returns the reaches, and the body traits that are declared or that anybody is given."""
    given = {name for name in TRAIT_NAMES for g in settings.groups if g.trait(name) is not None}
    for species in settings.species.values():
        given |= {n for n in TRAIT_NAMES if n != "size" and getattr(species, n) is not None}
    used = {*REACH_NAMES, *settings.traits.declared, *given}
    return [name for name in TRAIT_NAMES if name in used]


def birth_powers(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns the power that each one needs to breed."""
    if (creatures["size"] > 0).any():
        return _for_each(birth_power_of, biology, creatures["species"], size=creatures["size"])
    usual: Array = np.array([species.birth_power for species in biology])[creatures["species"]]
    return usual


def own_traits(creature: Record, biology: Sequence[Biology]) -> TraitValues:
    """Returns the body traits that a copy of it must be given, in a world where they may not be
    its species'."""
    species, values = biology[creature["species"]], dict[str, Any]()
    for trait in BODY_TRAITS:
        held = int(creature[trait.name])
        if held == UNSET and trait.name not in ("size", "armour"):
            held = getattr(species, f"base_{trait.name}")
        if held != UNSET:
            values[trait.name] = trait.shown(held)
    if "size" in values:
        values["size"] = max(MIN_SIZE, values["size"])
    return TraitValues(**values)

"""The declared traits, in the forms that kernels read."""

from collections.abc import Mapping

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.limits import millionths
from engine.neonoe.tables.rule_rows import EVOLUTION_RULES
from engine.neonoe.tables.traits import (
    BODY_TRAITS,
    HIDING_TRAITS,
    REACHES,
    TRAIT_COUNT,
    TRAITS,
    Trait,
)
from engine.port.bodies import WHOLE
from engine.port.kinds import size_on_scale


def _bounds(scenario: Scenario, trait: Trait) -> tuple[int, int]:
    """Returns a declared trait's, as its column holds them. The world's cap on a reach stands."""
    declared = scenario.traits.declared[trait.name]
    cap = getattr(scenario.rules, f"max_{trait.name}") if trait in REACHES else trait.highest
    return min(trait.held(declared.min), cap), min(trait.held(declared.max), cap)


def evolution_rows(scenario: Scenario) -> Array:
    """Returns EVOLUTION_RULES by species, then by trait; for no species if none is declared."""
    names = scenario.species_names if scenario.traits.declared else []
    rows = EVOLUTION_RULES.blank(len(names) * TRAIT_COUNT).reshape(len(names), TRAIT_COUNT)
    for code, species in enumerate(names):
        evolving = scenario.traits.of_species(species)
        for number, trait in enumerate(TRAITS):
            if declared := evolving.get(trait.name):
                low, high = _bounds(scenario, trait)
                chance = millionths(declared.mutation / 100)
                rows[code, number] = True, low, high, chance, (high - low) * declared.step / 100
    return rows


def trait_weights(scenario: Scenario, species: str) -> tuple[float, ...]:
    """Returns what turns each trait into a percent of its range; 0 if it does not evolve."""
    evolving, weights = scenario.traits.of_species(species), []
    for trait in TRAITS:
        low, high = _bounds(scenario, trait) if trait.name in evolving else (0, 0)
        span = size_on_scale(high) - size_on_scale(low) if trait.name == "size" else high - low
        weights.append(100 / span if span else 0.0)
    return tuple(weights)


def differences(
    scenario: Scenario, species: str, before: Mapping[str, float], after: Mapping[str, float]
) -> dict[str, float]:
    """Returns how much each evolving trait has changed, in percent of its range."""
    found = {}
    for trait, weight in zip(TRAITS, trait_weights(scenario, species), strict=True):
        if weight and trait.name in before and trait.name in after:
            old, new = before[trait.name] * trait.unit, after[trait.name] * trait.unit
            if trait.name == "size":
                old, new = size_on_scale(old), size_on_scale(new)
            found[trait.name] = (new - old) * weight
    return found


def give_body(rows: Array, values: TraitValues) -> None:
    """Gives these creatures the body traits that have a value."""
    for trait in BODY_TRAITS:
        if (value := getattr(values, trait.name)) is not None:
            rows[trait.name] = trait.held(value)


def ground_shades(scenario: Scenario) -> Array:
    return np.array([round(each.darkness * WHOLE) for each in scenario.terrains.values()], np.int64)


def hides_by_traits(scenario: Scenario) -> bool:
    """Tells whether a species has a trait that can hide it, or may evolve one."""
    givers = [scenario.traits, *scenario.species.values()]
    return any(getattr(each, name) is not None for each in givers for name in HIDING_TRAITS)

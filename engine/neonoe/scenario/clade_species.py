"""The species whose constants are the mean traits of a clade."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from msgspec.structs import replace

from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.newcomers import Newcomer
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import MAX_SIZE, MIN_SIZE, Species
from engine.neonoe.tables.traits import TRAITS
from engine.port import bodies
from engine.port.bodies import UNSET, WHOLE


def species_with(
    scenario: Scenario, parent: str, name: str, traits: Mapping[str, float]
) -> Newcomer:
    """Returns a species whose plain members live as those of ``parent`` with these traits do."""
    old = scenario.species[parent]
    constants: dict[str, Any] = {
        trait.name: trait.shown(trait.held(traits[trait.name]))
        for trait in TRAITS
        if trait.name in traits
    }
    constants["size"] = size = min(max(constants.get("size", old.size), MIN_SIZE), MAX_SIZE)
    scaled = _numbers_at(scenario, parent, size)
    stated = {key: value for key, value in scaled.items() if getattr(old, key) is not None}
    species: Species = replace(old, **constants, **stated)
    known = {each.casefold() for each in scenario.species}
    return Newcomer(name, species, [f for f in old.eats or () if f.strip().casefold() in known])


def _numbers_at(scenario: Scenario, name: str, size: float) -> dict[str, float]:
    """Returns a species' numbers at another size. Armour and diet act on top of them, so the body
    that they are worked out for has neither."""
    biology = biology_of(scenario)[name]
    bare = SimpleNamespace(size=round(size * WHOLE), diet=UNSET, armour=0)
    row = SimpleNamespace(**biology._asdict() | {"base_diet": UNSET, "max_age": 0})
    row.effort = round(biology.effort * WHOLE)
    return {
        "upkeep": bodies.upkeep_of(bare, row, round(biology.upkeep * WHOLE)) / WHOLE,
        "effort": bodies.effort_of(bare, row) / WHOLE,
        "food_eat_capacity": bodies.plant_bite(bare, row),
        "corpse_eat_capacity": bodies.meat_bite(bare, row),
        "birth_power": bodies.birth_power_of(bare, row),
        "body": bodies.body_of(bare, row),
        "maturity": bodies.maturity_of(bare, row),
        "lifespan": bodies.lifespan_of(bare, row),
    }

"""Fitting a species of another world into this one, with the creatures that come with it."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.scenario.biology import food_names
from engine.neonoe.scenario.settings import CreatureGroup, Scenario, fitted
from engine.neonoe.scenario.species import ANY_PLANT, CORPSE, Species
from engine.neonoe.tables.limits import MAX_SPECIES
from engine.neonoe.tables.traits import REACH_NAMES

_LONGEST_STEM = 36  # of a name that gets a number


class Newcomer(NamedTuple):
    """A species that travels in a file."""

    name: str
    species: Species
    prey: list[str]  # those of its foods that were species at home

    def has_member(self, group: CreatureGroup) -> bool:
        return _fold(group.species) == _fold(self.name)


class Welcome(NamedTuple):
    scenario: Scenario  # with the species
    name: str  # by which it goes there
    lacking: list[str]  # those of its foods that are not there


def welcomed(scenario: Scenario, newcomer: Newcomer) -> Welcome:
    """Adds a species, unless the world has it already. It gets a number if its name is taken."""
    foods = _folded(food_names(scenario))
    lacking = [food for food in newcomer.species.eats or () if _fold(food) not in foods]
    species = _with_foods_replaced(_within_limits(newcomer.species, scenario), newcomer, lacking)
    stem = newcomer.name.strip()
    names = (f"{stem[:_LONGEST_STEM]} {n}" if n > 1 else stem for n in count(1))
    name = next(n for n in names if _fold(n) not in foods or scenario.species.get(n) == species)
    if name not in scenario.species and len(scenario.species) >= MAX_SPECIES:
        raise InputError(message("error.no_room_for_species", name=name, limit=MAX_SPECIES))
    return Welcome(replace(scenario, species=scenario.species | {name: species}), name, lacking)


def as_member(group: CreatureGroup, welcome: Welcome) -> CreatureGroup:
    """Returns the group as one of that species, within what its new world allows."""
    caps = _capped(group, welcome.scenario, {name: name for name in ("power", *REACH_NAMES)})
    return fitted(replace(group, species=welcome.name, **caps), welcome.scenario)


def _fold(name: str) -> str:
    return name.strip().casefold()


def _folded(names: Iterable[str]) -> set[str]:
    return set(map(_fold, names))


def _capped(row: object, scenario: Scenario, caps: Mapping[str, str]) -> dict[str, Any]:
    """Returns the keys that a row states, each within the rule ``max_<cap>``."""
    stated = {key: value for key in caps if (value := getattr(row, key)) is not None}
    return {key: min(stated[key], getattr(scenario.rules, f"max_{caps[key]}")) for key in stated}


def _within_limits(species: Species, scenario: Scenario) -> Species:
    terrains = _folded(scenario.terrains)
    return replace(
        species,
        terrains=[name for name in species.terrains or () if _fold(name) in terrains] or None,
        crosses=[name for name in species.crosses if _fold(name) in terrains],
        **_capped(species, scenario, {"birth_power": "power"} | {n: n for n in REACH_NAMES}),
    )


def _with_foods_replaced(species: Species, newcomer: Newcomer, lacking: list[str]) -> Species:
    """Any plant stands for one that is lacking. Corpses stand for prey, and a species that eats
    them and lists no prey hunts whatever it can beat."""
    prey = _folded(newcomer.prey)
    stand_ins = {food: CORPSE if _fold(food) in prey else ANY_PLANT for food in lacking}
    if isinstance(species.eats, dict):
        replaced = {stand_ins[food]: species.eats[food] for food in lacking}
        kept = {food: percent for food, percent in species.eats.items() if food not in lacking}
        return replace(species, eats=replaced | kept)
    foods = dict.fromkeys(stand_ins.get(food, food) for food in species.eats or ())
    return replace(species, eats=list(foods) or species.eats)

"""Each species in full: the numbers that follow from its size, and what it gains from each food.

A *kind of plant* is a number: that of a terrain for its own vegetation, then one for each added
plant. Only ``+ - × ÷`` and square roots are used, which give the same bits on every system.
"""

from math import sqrt
from typing import Any, NamedTuple

from msgspec.structs import asdict

from engine.core.errors import InputError
from engine.core.settings.declaring import check_unique
from engine.core.settings.naming import one_of
from engine.core.settings.paths import as_path_part
from engine.core.texts.message import message
from engine.neonoe.scenario.geography import BARRIERS
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import ANY_PLANT, CORPSE, SHIPPED_SPECIES, Species
from engine.port.bodies import UNSET, WHOLE
from engine.port.diets import NOT_EATEN, diet_of
from engine.port.kinds import TRAIT_UNITS

_DERIVED_TERRITORY = None  # it depends on the land: see capacity.py
_USUAL_OPTIMUM = 20.0  # a mild day, in degrees
_EVOLVED_TERRITORY = 6  # of the hunters that arise in a species whose diet is a trait


class Biology(NamedTuple):
    """A species with nothing left unsaid, but its territory."""

    size: float
    territory: int | None
    mating: str
    fights: bool
    vision: int
    movement: int
    upkeep: float
    effort: float
    food_eat_capacity: int
    corpse_eat_capacity: int
    food_malus: int
    corpse_malus: int
    attack_malus: int
    defence_malus: int
    birth_power: int
    body: int
    maturity: int
    lifespan: int
    # The percent that it assimilates, or NOT_EATEN.
    plant_gains: tuple[int, ...]  # by kind of plant
    prey_gains: tuple[int, ...]  # by species
    eats_plants: bool
    eats_corpses: bool
    can_enter: tuple[bool, ...]  # by terrain
    has_sexes: bool
    is_haploid: bool
    suitors: int
    # Its traits, as their columns hold them. All but its size and its armour may be UNSET.
    base_size: int
    base_diet: int
    base_armour: int
    base_shade: int
    base_display: int
    base_preference: int
    base_optimum: int
    max_birth_power: int  # however large one grows

    @property
    def hunts(self) -> bool:
        """Whether its diet lists a species."""
        return max(self.prey_gains) > NOT_EATEN

    @property
    def eats_meat(self) -> bool:
        return self.hunts or self.eats_corpses

    @property
    def diet(self) -> int:
        """HERBIVORE, CARNIVORE or OMNIVORE: what an IA takes it for."""
        return diet_of(self.eats_plants, self.eats_meat)


def plant_names(scenario: Scenario) -> list[str]:
    """Returns the name of each kind of plant. Terrains may share one, and a bare one has ""."""
    terrains = zip(scenario.terrains.values(), own_plants(scenario), strict=True)
    return [*(name if each.vegetation_cap else "" for each, name in terrains), *scenario.plants]


def own_plants(scenario: Scenario) -> list[str]:
    """Returns each terrain's vegetation, spelt as the first terrain that has it spells it."""
    names = [terrain.vegetation for terrain in scenario.terrains.values()]
    spellings = {name.casefold(): name for name in reversed(names)}
    return [spellings[name.casefold()] for name in names]


def suited_sizes(scenario: Scenario) -> tuple[int, ...]:
    """Returns the size that each kind of plant suits, in thousandths; 0 if it suits all."""
    added = (round((plant.suits or 0) * WHOLE) for plant in scenario.plants.values())
    return (*[0] * len(scenario.terrains), *added)


def food_names(scenario: Scenario) -> list[str]:
    """Returns all that a diet can list."""
    own = filter(None, own_plants(scenario))
    return list(dict.fromkeys([ANY_PLANT, CORPSE, *scenario.species, *scenario.plants, *own]))


def diet_table(scenario: Scenario, name: str) -> dict[str, int | None]:
    """Returns the percent that a species states for each of its foods, as the world spells them.
    Raises InputError on an unknown food."""
    eats, foods = scenario.species[name].eats or [], food_names(scenario)
    stated = eats if isinstance(eats, dict) else dict.fromkeys(eats)
    place = f"species.{as_path_part(name)}.eats"
    return {one_of(foods, food, "error.unknown_food", place): n for food, n in stated.items()}


def biology_of(scenario: Scenario) -> dict[str, Biology]:
    """Returns each species in full, in the order of their codes. Raises InputError."""
    return {name: _in_full(scenario, name) for name in scenario.species}


def usual_numbers(size: float, hunts: bool, eats_corpses: bool, max_power: int) -> dict[str, Any]:
    """Returns what a species of that size gets for each key that it leaves out."""
    pace = sqrt(sqrt(size))  # of its life
    appetite = sqrt(size) * pace  # size to the power of three quarters
    roams = hunts or eats_corpses
    burn = appetite / 2 if roams else appetite  # a hunter must last between two rare meals
    return {
        "territory": _DERIVED_TERRITORY if roams else 0,
        "mating": "habitat",
        "fights": eats_corpses and not hunts,
        "vision": 5 if roams else 2,
        "movement": 3 if roams else 2,
        "upkeep": round(0.8 * burn, 3),
        "effort": round(0.3 * burn, 2),
        "food_eat_capacity": max(1, round(60 * appetite)),
        "corpse_eat_capacity": max(1, round(150 * appetite)),
        "food_malus": 40,
        "corpse_malus": 15,
        "attack_malus": 20 if roams else 50,
        "defence_malus": 20 if roams else 80,
        "birth_power": min(round(300 * size), _highest_birth_power(max_power)),
        "body": round(40 * size),
        "maturity": round((50 if roams else 30) * pace),
        "lifespan": round((650 if roams else 400) * pace),
    }


def _highest_birth_power(max_power: int) -> int:
    return max(1, max_power * 2 // 3)


def _base_traits(
    scenario: Scenario, name: str, eats_plants: bool, eats_meat: bool
) -> dict[str, Any]:
    """A trait that evolves starts within its bounds, even if the species leaves it out."""
    species, declared = scenario.species[name], scenario.traits.of_species(name)
    starts = {"diet": eats_meat / max(1, eats_meat + eats_plants), "armour": 0.0}
    starts |= {"shade": 0.5, "display": 0.5, "preference": 0.5, "optimum": _USUAL_OPTIMUM}
    found = {"base_size": round(species.size * WHOLE)}
    for trait, start in starts.items():
        value = getattr(species, trait)
        if value is None and trait in declared:
            value = min(max(start, declared[trait].min), declared[trait].max)
        found[f"base_{trait}"] = UNSET if value is None else round(value * TRAIT_UNITS[trait])
    return found | {"base_armour": max(0, found["base_armour"])}


def _in_full(scenario: Scenario, name: str) -> Biology:
    species, diet = scenario.species[name], diet_table(scenario, name)
    prey = [food for food in diet if food in scenario.species]
    usual = usual_numbers(species.size, bool(prey), CORPSE in diet, scenario.rules.max_power)
    plants = [food for food in diet if food not in prey and food != CORPSE]
    traits = _base_traits(scenario, name, bool(plants), len(plants) < len(diet))
    if traits["base_diet"] != UNSET and usual["territory"] == 0:
        usual["territory"] = _EVOLVED_TERRITORY
    given = asdict(species)
    numbers = {key: value if given[key] is None else given[key] for key, value in usual.items()}
    if (stated := diet.get(CORPSE)) is not None:
        numbers["corpse_malus"] = 100 - stated

    def gain(food: str, malus: int) -> int:
        if food not in diet:
            return NOT_EATEN
        stated = diet[food]
        return 100 - malus if stated is None else stated

    meat_malus = usual["corpse_malus"] if species.corpse_malus is None else species.corpse_malus
    kinds = [*own_plants(scenario), *scenario.plants]
    return Biology(
        size=species.size,
        plant_gains=tuple(
            gain(kind if kind in plants else ANY_PLANT, numbers["food_malus"]) for kind in kinds
        ),
        prey_gains=tuple(gain(other, meat_malus) for other in scenario.species),
        eats_plants=bool(plants),
        eats_corpses=CORPSE in diet,
        can_enter=can_enter(scenario, species),
        has_sexes=species.sexes,
        is_haploid=species.ploidy == 1,
        suitors=species.suitors,
        max_birth_power=max(numbers["birth_power"], _highest_birth_power(scenario.rules.max_power)),
        **traits,
        **numbers,
    )


def can_enter(scenario: Scenario, species: Species) -> tuple[bool, ...]:
    """Tells, by terrain, whether that species can stand on it."""
    crossed = {name.strip().casefold() for name in (*species.crosses, *(species.terrains or ()))}
    return tuple(
        name.casefold() in crossed or (species.terrains is None and not terrain.blocks)
        for name, terrain in scenario.terrains.items()
    )


def check_food_web(scenario: Scenario) -> None:
    """Raises InputError on a name that is used twice or that stands for nothing."""
    check_unique(map(str.casefold, scenario.species), "error.same_species", "species")
    taken = {ANY_PLANT, CORPSE, *SHIPPED_SPECIES}
    for name, ground in scenario.terrains.items():
        if scenario.is_food_web and ground.vegetation.casefold() in taken - {ANY_PLANT}:
            cause = message("error.same_food", name=ground.vegetation)
            raise InputError(cause, f"terrains.{as_path_part(name)}.vegetation")
    taken |= {terrain.vegetation.casefold() for terrain in scenario.terrains.values()}
    added = [("species", name) for name in scenario.species if name not in SHIPPED_SPECIES]
    for table, name in (*added, *(("plants", name) for name in scenario.plants)):
        if name.strip().casefold() in taken:
            raise InputError(message("error.same_food", name=name), f"{table}.{as_path_part(name)}")
        taken.add(name.strip().casefold())
    for name, plant in scenario.plants.items():
        place = f"plants.{as_path_part(name)}.terrains"
        if not plant.terrains:
            raise InputError(message("error.plant_needs_terrain", name=name), place)
        for terrain in plant.terrains:
            scenario.terrain_code(terrain, place)
    for name, species in scenario.species.items():
        diet_table(scenario, name)
        for terrain in species.terrains or ():
            scenario.terrain_code(terrain, f"species.{as_path_part(name)}.terrains")
        for terrain in species.crosses:
            if terrain.strip().casefold() not in BARRIERS:  # any world may do without those
                scenario.terrain_code(terrain, f"species.{as_path_part(name)}.crosses")

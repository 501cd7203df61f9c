"""The measures of a food web: biomass, cover, who ate what, diversity and the budget of energy."""

from math import fsum, log
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.core.simulation.labels import owned_by
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message
from engine.neonoe.records.energy import FLOW_NAMES
from engine.neonoe.rules.clades.counting import count_members
from engine.neonoe.scenario.biology import Biology, biology_of, plant_names
from engine.neonoe.scenario.flora import plant_kinds
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import CORPSE, species_label
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import EATEN
from engine.port.bodies import UNSET
from engine.port.diets import NOT_EATEN


class Link(NamedTuple):
    """An arrow of the food web."""

    eater: str
    food: str  # a plant, a species, or CORPSE


def plants_of(scenario: Scenario) -> list[str]:
    """Returns the names of the plants that can grow: the terrains' own, then the added ones."""
    return [name for name in dict.fromkeys(plant_names(scenario)) if name]


def _within_reach(scenario: Scenario, own: Biology, species: list[str]) -> list[str]:
    """Returns all that a species may come to eat, when its diet is a trait."""
    plants = zip(plant_names(scenario), own.plant_gains, strict=True)
    foods = [name for name, gain in plants if name and (gain != NOT_EATEN or not own.eats_plants)]
    prey = dict(zip(scenario.species, own.prey_gains, strict=True))
    foods += [name for name in species if prey[name] != NOT_EATEN or not own.hunts]
    return [*dict.fromkeys(foods), CORPSE]


def links_of(scenario: Scenario, species: list[str]) -> list[Link]:
    """Returns what each of these species eats, plant by plant."""
    biology, links = biology_of(scenario), list[Link]()
    for name in species:
        own = biology[name]
        if own.base_diet != UNSET:
            links += (Link(name, food) for food in _within_reach(scenario, own, species))
            continue
        gains = zip(
            [*plant_names(scenario), *scenario.species],
            own.plant_gains + own.prey_gains,
            strict=True,
        )
        foods = [food for food, gain in gains if food and gain != NOT_EATEN]
        if own.eats_corpses:
            foods.append(CORPSE)
        links += (Link(name, food) for food in dict.fromkeys(foods))
    return links


def food_label(scenario: Scenario, name: str) -> Message | str:
    return species_label(name) if name in scenario.species else plant_label(name)


@kernel
def _animal_sums(creatures: Array, species: int) -> Array:
    """Returns each species' number, then each one's biomass."""
    sums = np.zeros((2, species), np.int64)
    for creature in creatures:
        sums[0, creature.species] += 1
        sums[1, creature.species] += creature.power + creature.body
    return sums


@kernel
def _plant_sums(kinds: Array, vegetation: Array, kind_count: int) -> Array:
    """Returns each kind's cells, then each one's amount."""
    sums = np.zeros((2, kind_count), np.int64)
    for cell in range(np.uint64(kinds.size)):
        sums[0, kinds.flat[cell]] += 1
        sums[1, kinds.flat[cell]] += vegetation.flat[cell]
    return sums


def diversity(counts: list[int]) -> tuple[float, float]:
    """Returns Simpson's index and Shannon's, or NaN for both if nobody lives."""
    total = sum(counts)
    shares = [count / total for count in counts if count]
    if not shares:
        return np.nan, np.nan
    return 1 - fsum(p * p for p in shares), 0.0 - fsum(p * log(p) for p in shares)


class WebCensus:
    """Measures a food web, for as long as its species, plants and diets stay the same."""

    def __init__(self, scenario: Scenario, species: list[str]) -> None:
        plants, links = plants_of(scenario), links_of(scenario, species)
        self._species = [scenario.species_code(name) for name in species]
        kinds = plant_names(scenario)
        self._of_plant = np.array([[kind == name for kind in kinds] for name in plants], np.int64)
        self._of_plant.shape = len(plants), len(kinds)
        # Each link sums some cells of the ledger, since terrains may share a plant's name.
        foods = [*kinds, *scenario.species, CORPSE]
        cells = [
            (number, scenario.species_code(link.eater) * len(foods) + column)
            for number, link in enumerate(links)
            for column, food in enumerate(foods)
            if food == link.food
        ]
        self._links, self._cells = np.array(cells, np.int64).reshape(-1, 2).T
        self._link_count = len(links)

        def of(name: str, key: str, **values: Message | str) -> Message:
            return owned_by(food_label(scenario, name), message(key, **values))

        self.listing = [
            *((Measure("biomass", n), of(n, "measure.biomass")) for n in (*species, *plants)),
            *((Measure("cover", name), of(name, "measure.cover")) for name in plants),
            *(
                (
                    Measure("eaten", *link),
                    of(link.eater, "measure.eaten", food=food_label(scenario, link.food)),
                )
                for link in links
            ),
            (Measure("deaths", "predation"), message("death.predation")),
            *((Measure("diversity", n), message(f"diversity.{n}")) for n in ("simpson", "shannon")),
            *((Measure("energy", n), message(f"energy.{n}")) for n in (*FLOW_NAMES, "stored")),
        ]

    def figures(self, world: World) -> Array:
        """Returns one for each entry of ``listing``."""
        land, ledger = world.land, world.energy
        counts, biomass = _animal_sums(world.creatures, len(world.settings.species))
        kinds = plant_kinds(world.settings, land.terrain, land.plant)
        by_kind = _plant_sums(kinds, land.vegetation, len(world.rulebook.plants))
        cover, amounts = by_kind @ self._of_plant.T
        eaten = np.bincount(self._links, ledger.eaten.take(self._cells), self._link_count)
        stored = biomass.sum() + by_kind[1].sum() + land.corpse.sum(dtype=np.int64)
        numbers = counts
        if world.settings.speciation:  # the clades are then what people call species
            numbers = count_members(world.creatures, world.meals.clades)
        last = [world.deaths[EATEN], *diversity(numbers.tolist()), *ledger.flows.tolist(), stored]
        return np.concatenate([biomass[self._species], amounts, cover, eaten, last])

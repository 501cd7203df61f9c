"""How many of each species a land can feed, and the territories that follow from that.

It follows energy up the food web. Plants make it, their eaters share it, and a fixed part of what
reaches a species reaches those that hunt it. Divided by what one creature spends in a tick, that
gives its number.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import Biology, biology_of, suited_sizes
from engine.neonoe.scenario.flora import plant_shares
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.port.bodies import suitability
from engine.port.diets import NOT_EATEN

_GRAZED = 0.8  # of what plants grow
_TO_HUNTERS = 0.15  # of the energy that reaches their prey
_TO_SCAVENGERS = 0.03  # of all that reaches the other animals
_SPACING = 1.6  # of territories: the young fill every gap, and so pack closer than a grid
_ROOM = 0.7  # that a hungry hunter has, against its birth_power
_USUAL_STEPS = 2  # of a move, in cells
_FEWEST_HUNTERS = 18  # fewer would die out by chance alone
_REPLACED_IN = 6  # times its maturity: no faster may a hunter be hunted
_LEAST_RANGE = 100  # cells for each hunter, so that a small map is not overrun
_FOUNDED = 0.7  # of the expected number
_OF_THE_CAP = 0.8  # the most of rules.max_creatures that founders take
_LEVELS = 8  # up which energy is followed; that ends a loop too


class Capacity(NamedTuple):
    """What a land offers to one species."""

    number: float  # that the land can be expected to feed
    cells: float  # on which it finds food

    @property
    def territory(self) -> int:
        """The radius that holds a species to about that number."""
        return max(1, round(_SPACING * sqrt(self.cells / self.number))) if self.number else 0


def cells_by_terrain(scenario: Scenario, terrain: Array) -> list[int]:
    """Returns the number of cells that each terrain has."""
    return list(np.bincount(terrain.ravel(), minlength=len(scenario.terrains)).tolist())


def species_in_use(scenario: Scenario) -> list[str]:
    """Returns the added species, and those built-in ones that a group or a diet names."""
    if not scenario.is_food_web:
        return scenario.species_names
    named = {group.species for group in scenario.groups}
    added = [row for name, row in scenario.species.items() if name not in SHIPPED_SPECIES]
    named |= {food.strip().lower() for row in added for food in row.eats or ()}
    return [name for name in scenario.species if name in named or name not in SHIPPED_SPECIES]


def capacities(scenario: Scenario, cells: Sequence[int], also: str = "") -> dict[str, Capacity]:
    """Returns the capacity of each species in use, and of ``also``, on a land that has so many
    cells of each terrain."""
    everyone, used = biology_of(scenario), {*species_in_use(scenario), also}
    biology = {name: each for name, each in everyone.items() if name in used}
    grazing, ranges = _grazing(scenario, biology, cells)
    prey = {name: _prey_of(scenario, name, biology) for name in biology}
    hunters = {name: sum(name in each for each in prey.values()) for name in biology}
    scavengers = [name for name, each in biology.items() if each.eats_corpses]
    intake = dict(grazing)
    for _ in range(_LEVELS):
        carrion = _TO_SCAVENGERS * fsum(intake[name] for name in biology if name not in scavengers)
        intake = {
            name: grazing[name]
            + fsum(
                _TO_HUNTERS
                * intake[other]
                / hunters[other]
                * _meal(biology[other], biology[name])
                / biology[other].birth_power
                for other in prey[name]
            )
            + (carrion / len(scavengers) if name in scavengers else 0)
            for name in biology
        }
        for name, each in biology.items():
            for other in biology if name in scavengers else prey[name]:
                ranges[name] |= {terrain for terrain in ranges[other] if each.can_enter[terrain]}
    costs = {name: _cost_of_living(scenario, each) for name, each in biology.items()}
    areas = {name: sum(cells[terrain] for terrain in ranges[name]) for name in biology}
    numbers = {name: intake[name] / costs[name] if areas[name] else 0 for name in biology}
    # A hunter needs enough of its kind to outlast bad luck, and to feed those that hunt it.
    for _ in range(_LEVELS):
        for name, each in biology.items():
            if numbers[name] and each.eats_meat:
                kills = fsum(
                    numbers[other] * costs[other] / len(prey[other]) / _meal(each, biology[other])
                    for other in biology
                    if name in prey[other]
                )
                needed = max(_FEWEST_HUNTERS, _REPLACED_IN * each.maturity * kills)
                numbers[name] = max(numbers[name], min(needed, areas[name] / _LEAST_RANGE))
    return {name: Capacity(numbers[name], areas[name]) for name in biology}


def _grazing(
    scenario: Scenario, biology: dict[str, Biology], cells: Sequence[int]
) -> tuple[dict[str, float], dict[str, set[int]]]:
    """Returns the energy that each species gets from plants in a tick, and on which terrains."""
    intake = dict.fromkeys(biology, 0.0)
    ranges: dict[str, set[int]] = {name: set() for name in biology}
    shares, plants = plant_shares(scenario).T.tolist(), scenario.plants.values()
    suited = suited_sizes(scenario)
    for code, terrain in enumerate(scenario.terrains.values()):
        own = max(0.0, 1 - fsum(shares[code])) * terrain.growth if terrain.vegetation_cap else 0
        growths = {code: own}
        for number, (share, plant) in enumerate(zip(shares[code], plants, strict=True)):
            growths[len(scenario.terrains) + number] = share * plant.growth
        for kind, growth in growths.items():
            grown = _GRAZED * cells[code] * growth * scenario.rules.growth_rate
            eaters = [
                name
                for name, each in biology.items()
                if grown > 0 and each.can_enter[code] and each.plant_gains[kind] != NOT_EATEN
            ]
            for name in eaters:
                fit = suitability(biology[name].base_size, suited[kind]) if suited[kind] else 1
                intake[name] += grown / len(eaters) * biology[name].plant_gains[kind] / 100 * fit
                ranges[name].add(code)
    return intake, ranges


def _prey_of(scenario: Scenario, name: str, biology: dict[str, Biology]) -> list[str]:
    own = biology[name]
    if own.hunts:
        gains = dict(zip(scenario.species, own.prey_gains, strict=True))
        return [other for other in biology if other != name and gains[other] != NOT_EATEN]
    if own.fights and own.eats_corpses:
        return [other for other, each in biology.items() if other != name and each.eats_plants]
    return []


def _meal(prey: Biology, hunter: Biology) -> float:
    """Returns what a hunter gets from a kill. A small one leaves most of a large prey."""
    if hunter.eats_corpses:
        return prey.birth_power
    return min(prey.birth_power, _ROOM * hunter.birth_power)


def _cost_of_living(scenario: Scenario, species: Biology) -> float:
    """Returns what one creature spends in a tick, its own replacement included."""
    rules = scenario.rules
    senses = species.vision * rules.vision_upkeep + species.movement * rules.movement_upkeep
    upkeep = (species.upkeep + senses * species.effort) * rules.upkeep_rate
    moves = max(1.0, _USUAL_STEPS * species.effort)
    return upkeep + moves + species.birth_power / (species.lifespan or 1000)


def founders_proposed(scenario: Scenario, terrain: Array, also: str = "") -> dict[str, int]:
    """Returns the number with which each species in use should start on this map."""
    expected = capacities(scenario, cells_by_terrain(scenario, terrain), also)
    total = _FOUNDED * fsum(each.number for each in expected.values())
    scale = _FOUNDED * min(1.0, _OF_THE_CAP * scenario.rules.max_creatures / max(1.0, total))
    return {
        name: max(2, round(scale * each.number)) if each.number else 0
        for name, each in expected.items()
    }


def counts_of(scenario: Scenario, terrain: Array, groups: Sequence[CreatureGroup]) -> list[int]:
    """Returns each group's number. Those of one species that say "auto" share its proposal."""
    autos = [scenario.species_name(group.species) for group in groups if group.count == "auto"]
    proposed = founders_proposed(scenario, terrain) if autos else {}
    for name in autos:
        if name not in proposed:
            proposed[name] = founders_proposed(scenario, terrain, also=name)[name]
    counts = []
    for group in groups:
        if group.count == "auto":
            name = scenario.species_name(group.species)
            counts.append(-(-proposed[name] // autos.count(name)))
        else:
            counts.append(group.count)
    return counts

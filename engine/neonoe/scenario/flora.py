"""Which plant holds each cell of a new map, and how much of it a cell can hold."""

from functools import lru_cache
from math import fsum

import numpy as np

from engine.core.chance import new_stream, shuffled
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.noise import fractal_field
from engine.neonoe.scenario.settings import Scenario

_PATCH = 5  # cells across. A grazer must find its plant within a few steps
_WARP = 4  # cells, by which the patches' edges wander


def lives_on(scenario: Scenario) -> Array:
    """Tells, by added plant and then by terrain, whether it can grow there."""
    table = np.zeros((len(scenario.plants), len(scenario.terrains)), bool)
    for row, plant in zip(table, scenario.plants.values(), strict=True):
        row[[scenario.terrain_code(name) for name in plant.terrains]] = True
    return table


def plant_shares(scenario: Scenario) -> Array:
    """Returns, by added plant and then by terrain, the part of its cells that the plant starts on.

    Plants that state no share divide what is left evenly, and so does the terrain's own vegetation.
    Shares that pass 100% in all are scaled down.
    """
    shares, plants = lives_on(scenario).astype(float), list(scenario.plants.values())
    for column, terrain in zip(shares.T, scenario.terrains.values(), strict=True):
        here = [plants[number].share for number in np.flatnonzero(column)]
        stated = fsum(share for share in here if share is not None)
        others = here.count(None) + bool(terrain.vegetation_cap)
        even = max(0.0, 100 - stated) / max(1, others)
        column[column > 0] = [(even if s is None else s) / max(100, stated) for s in here]
    return shares


def first_plants(scenario: Scenario, terrain: Array) -> Array:
    """Returns the plant of each cell of a new map: 0 for the terrain's own, or its number from 1.
    A cell's plant depends on its own terrain alone, so painting one cell moves no other's."""
    plant = np.zeros(terrain.shape, np.uint8)
    if scenario.plants:
        seed = scenario.seed if scenario.map.seed is None else scenario.map.seed
        ranks, ends = _patch_ranks(seed, *terrain.shape), plant_shares(scenario).cumsum(axis=0)
        for number in reversed(range(len(ends))):
            plant[ranks < ends[number][terrain]] = number + 1
    return plant


@lru_cache(maxsize=2)  # each stroke of the brush asks again
def _patch_ranks(seed: int, height: int, width: int) -> Array:
    """Returns numbers spread evenly from 0 to 1 over the map, and close together in each patch."""
    y, x = np.indices((height, width))
    for label, axis in (("across", x), ("down", y)):
        noise = fractal_field(new_stream(seed, "patches", label), width, height, 2 * _PATCH)
        axis[:] = (axis + 2 * _WARP * noise) // _PATCH
    patches = y * (x.max() + 1) + x
    order = shuffled(new_stream(seed, "patches"), int(patches.max()) + 1)[patches]
    ranks = np.empty(order.size, np.float32)
    ranks[order.ravel().argsort(kind="stable")] = (np.arange(order.size) + 0.5) / order.size
    return ranks.reshape(height, width)


def vegetation_caps(scenario: Scenario) -> Array:
    """Returns the most that a cell holds, by kind of plant."""
    own = (terrain.vegetation_cap for terrain in scenario.terrains.values())
    return np.array([*own, *(plant.cap for plant in scenario.plants.values())], np.int32)


def plant_kinds(scenario: Scenario, terrain: Array, plant: Array) -> Array:
    """Returns the kind of plant of some cells, from their terrain and their added plant."""
    if not scenario.plants:
        return terrain
    return np.where(plant > 0, plant + np.uint8(len(scenario.terrains) - 1), terrain)


def caps_on(scenario: Scenario, terrain: Array, plant: Array) -> Array:
    """Returns the most vegetation that each of some cells holds."""
    caps: Array = vegetation_caps(scenario)[plant_kinds(scenario, terrain, plant)]
    return caps

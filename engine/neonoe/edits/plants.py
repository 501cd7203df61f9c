"""What an edit of the settings does to the plants that hold the cells."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.flora import caps_on, first_plants, lives_on
from engine.neonoe.scenario.land import initial_vegetation
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.land import Land


def replanted(land: Land, old: Scenario, new: Scenario, terrain: Array, at_start: bool) -> Land:
    """Returns the land under the new settings, in which its terrain has these codes.

    A plant keeps its cells wherever it can still grow, and a new one takes its share. At the start
    of a run, only what was painted is kept, and the rest follows the new settings.
    """
    numbers = {name: number for number, name in enumerate(new.plants, 1)}
    renumbered = np.array([0, *(numbers.get(name, 0) for name in old.plants)], np.uint8)
    plant, first = renumbered[land.plant], first_plants(new, terrain)
    if new.plants:
        plant *= lives_on(new)[plant.astype(int) - 1, terrain]
    is_fresh = np.isin(first, [numbers[name] for name in new.plants if name not in old.plants])
    if at_start:
        is_fresh |= land.plant == first_plants(old, land.terrain)
    has_gone = (land.plant > 0) & (plant == 0)
    plant[is_fresh] = first[is_fresh]
    restarts = has_gone | (plant != renumbered[land.plant])
    if at_start:
        restarts |= land.vegetation == initial_vegetation(old, land.terrain, land.plant)
    vegetation = np.where(restarts, initial_vegetation(new, terrain, plant), land.vegetation)
    vegetation *= caps_on(new, terrain, plant) > 0
    return land.replacing(terrain=terrain, plant=plant, vegetation=vegetation)


def restoring_layers(
    before: Land, old: Scenario, after: Land, new: Scenario
) -> tuple[Array, dict[str, bytes]]:
    """Returns the cells and layers that bring the old plants back, once the old settings are."""
    undone = replanted(after, new, old, before.terrain, at_start=False)
    differs = (undone.plant != before.plant) | (undone.vegetation != before.vegetation)
    cells = np.flatnonzero(differs).astype(np.int32)
    names = ("plant", "vegetation") if old.plants else ("vegetation",)
    return cells, {name: before.layers[name].ravel()[cells].tobytes() for name in names}

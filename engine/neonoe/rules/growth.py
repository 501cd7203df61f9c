"""The layers of the map grow or decay, as their table says."""

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.records.energy import DECAYED, GROWN
from engine.neonoe.scenario.flora import plant_kinds
from engine.neonoe.state.world import World
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.tables.limits import FRACTION


@kernel
def _due(rate: int, tick: int) -> int:
    """The whole units that a fractional rate yields during this tick."""
    phase = tick % FRACTION
    return (phase + 1) * rate // FRACTION - phase * rate // FRACTION


@kernel
def _grow(layer: Array, grounds: Array, rules: Array, tick: int) -> int:
    """Returns what the layer gained. ``grounds`` has each cell's row of ``rules``."""
    gains, caps = np.empty(len(rules), np.int32), np.empty(len(rules), np.int32)
    for ground in range(len(rules)):
        gains[ground], caps[ground] = _due(rules[ground].rate, tick), rules[ground].cap
    total = 0
    for cell in range(np.uint64(grounds.size)):
        ground, amount = grounds.flat[cell], layer.flat[cell]
        gain = max(0, min(gains[ground], caps[ground] - amount))
        layer.flat[cell] = amount + gain
        total += gain
    return total


@kernel
def _decay(layer: Array, rate: int, tick: int) -> int:
    """Returns what the layer lost."""
    most, total = _due(rate, tick), 0
    for cell in range(np.uint64(layer.size)):
        loss = min(layer.flat[cell], most)
        layer.flat[cell] -= loss
        total += loss
    return total


def grow_and_decay(world: World, tick: int) -> None:
    land, book, flows = world.land, world.rulebook, world.energy.flows
    for name, rules in book.growths.items():
        by_plant = len(rules) > len(book.terrains)
        grounds = (
            plant_kinds(world.settings, land.terrain, land.plant) if by_plant else land.terrain
        )
        gained = _grow(land.layers[name], grounds, rules, tick)
        flows[GROWN] += gained if LAYERS[name].is_food else 0
    for name, rate in book.decays.items():
        lost = _decay(land.layers[name], rate, tick)
        flows[DECAYED] += lost if LAYERS[name].is_food else 0

"""The layers of the map grow or decay, as their table says."""

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION


@kernel
def _due(rate: int, tick: int) -> int:
    """The whole units that a fractional rate yields during this tick."""
    phase = tick % FRACTION
    return (phase + 1) * rate // FRACTION - phase * rate // FRACTION


@kernel
def _grow(layer: Array, terrain: Array, rules: Array, tick: int) -> None:
    gains, caps = np.empty(len(rules), np.int32), np.empty(len(rules), np.int32)
    for kind in range(len(rules)):
        gains[kind], caps[kind] = _due(rules[kind].rate, tick), rules[kind].cap
    for cell in range(np.uint64(terrain.size)):
        kind, amount = terrain.flat[cell], layer.flat[cell]
        layer.flat[cell] = max(amount, min(amount + gains[kind], caps[kind]))


@kernel
def _decay(layer: Array, rate: int, tick: int) -> None:
    loss = _due(rate, tick)
    for cell in range(np.uint64(layer.size)):
        layer.flat[cell] = max(0, layer.flat[cell] - loss)


def grow_and_decay(world: World, tick: int) -> None:
    land, book = world.land, world.rulebook
    for name, rules in book.growths.items():
        _grow(land.layers[name], land.terrain, rules, tick)
    for name, rate in book.decays.items():
        _decay(land.layers[name], rate, tick)

"""Plants grow, and corpses decay."""

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.state.world import World
from engine.neonoe.tables import FRACTION


@kernel
def _due(rate: int, tick: int) -> int:
    """The whole units that a fractional rate yields during this tick."""
    phase = tick % FRACTION
    return (phase + 1) * rate // FRACTION - phase * rate // FRACTION


@kernel
def _grow_and_decay(
    terrain: Array, vegetation: Array, corpse: Array, terrains: Array, world: Array, tick: int
) -> None:
    growth, caps = np.empty(len(terrains), np.int32), np.empty(len(terrains), np.int32)
    for kind in range(len(terrains)):
        growth[kind] = _due(terrains[kind].growth, tick)
        caps[kind] = terrains[kind].vegetation_cap
    decay = _due(world[0].decay, tick)
    for cell in range(np.uint64(terrain.size)):
        kind, plants = terrain.flat[cell], vegetation.flat[cell]
        vegetation.flat[cell] = max(plants, min(plants + growth[kind], caps[kind]))
    for cell in range(np.uint64(corpse.size)):  # apart, so that it takes several cells at a time
        corpse.flat[cell] = max(0, corpse.flat[cell] - decay)


def grow_and_decay(world: World, tick: int) -> None:
    land, book = world.land, world.rulebook
    _grow_and_decay(land.terrain, land.vegetation, land.corpse, book.terrains, book.world, tick)

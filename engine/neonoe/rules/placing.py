"""Putting creatures down in a world, whether they jump, are restored, or see their map change."""

import numpy as np

from engine.core.arrays import joined
from engine.core.jit import Array
from engine.neonoe.state import World


def keep_on_map(rows: Array, size: tuple[int, int], dx: int = 0, dy: int = 0) -> None:
    """Shift them. Those that would be off the map stop at its edge."""
    rows["x"] = np.clip(rows["x"] + dx, 0, size[0] - 1)
    rows["y"] = np.clip(rows["y"] + dy, 0, size[1] - 1)


def put_down(world: World, rows: Array) -> None:
    keep_on_map(rows, world.size)
    world.set_creatures(joined(world.creatures, rows))


def arrive(world: World, rows: Array) -> None:
    """From another domain: they are held to this one's caps."""
    for trait in ("power", "vision", "movement"):
        rows[trait] = np.minimum(rows[trait], getattr(world.settings.rules, f"max_{trait}"))
    put_down(world, rows)

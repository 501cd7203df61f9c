"""The terrain that events paint, and what comes back from under it when they end."""

import numpy as np

from engine.core.jit import Array
from engine.neonoe.edits.commands import Paint
from engine.neonoe.edits.map import paint, unpack
from engine.neonoe.rules.placing import distances_to
from engine.neonoe.scenario.land import blocking
from engine.neonoe.scenario.settings import Painting
from engine.neonoe.state import Coat, World


def painted_cells(world: World, painting: Painting, code: int) -> Array:
    terrain = world.land.terrain
    mask = np.full(terrain.shape, not (painting.region or painting.cells))
    if painting.region:
        mask[world.settings.region(painting.region).crop] = True
    for x, y, length in painting.cells:
        mask[y : y + 1, x : x + length] = True
    if painting.shore:
        sea = np.pad(terrain == code, 1, constant_values=code not in terrain)  # or else the edge
        mask &= distances_to(sea)[1:-1, 1:-1] <= painting.shore
    return np.flatnonzero(mask).astype(np.int32)


def _under(world: World, coat: Coat) -> Array:
    """By cell, the terrain that it covers, or -1. It is lost if the map's size has changed."""
    found, names = np.full(world.land.terrain.size, -1, np.int8), list(world.settings.terrains)
    for name, cells in coat.under.items() if coat.size == world.size else ():
        if name in names:
            found[unpack(cells, np.int32, found.size)] = names.index(name)
    return found


def _stored(world: World, under: Array) -> dict[str, bytes]:
    names, codes = list(world.settings.terrains), np.flatnonzero(np.bincount(under + 1)[1:])
    return {names[c]: np.flatnonzero(under == c).astype(np.int32).tobytes() for c in codes}


def lay_coat(world: World, painting: Painting, occurrence: str) -> None:
    code = world.settings.terrain_code(painting.terrain)
    cells, under = (
        painted_cells(world, painting, code),
        np.full(world.land.terrain.size, -1, np.int8),
    )
    under[cells] = world.land.terrain.ravel()[cells]
    paint(world, Paint(cells.tobytes(), "terrain", code))
    for earlier in () if occurrence else reversed(world.coats):  # they can never come back
        older = _under(world, earlier)
        shared = (older >= 0) & (under >= 0)
        under[shared], older[shared] = older[shared], -1
        earlier.under = _stored(world, older)
    name = list(world.settings.terrains)[code]
    new = Coat(occurrence, world.size, name, _stored(world, under))
    world.coats = [coat for coat in (*world.coats, new) if coat.under]


def lift_coats(world: World, occurrence: str) -> None:
    for position in reversed(range(len(world.coats))):
        if (coat := world.coats[position]).occurrence != occurrence:
            continue
        under = _under(world, world.coats.pop(position))
        for later in world.coats[position:]:  # the later one holds
            above = _under(world, later)
            shared = (above >= 0) & (under >= 0)
            above[shared], under[shared] = under[shared], -1
            later.under = _stored(world, above)
        under[~_still_shows(world, coat, world.land.terrain.ravel())] = -1
        uncovered = {world.settings.terrain_code(n): c for n, c in _stored(world, under).items()}
        for code in sorted(uncovered, key=list(blocking(world.settings)).__getitem__):
            paint(world, Paint(uncovered[code], "terrain", code))


def terrain_without_coats(world: World) -> Array:
    terrain = world.land.terrain.flatten()
    for coat in reversed(world.coats):
        under = _under(world, coat)
        back = (under >= 0) & _still_shows(world, coat, terrain)
        terrain[back] = under[back]
    return terrain.reshape(world.land.terrain.shape)


def _still_shows(world: World, coat: Coat, terrain: Array) -> Array:
    """What was painted over by hand since stays."""
    return np.array([name == coat.terrain for name in world.settings.terrains])[terrain]

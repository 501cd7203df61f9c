"""What an event paints or pours."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.edits.commands import Pour, SetCells
from engine.neonoe.edits.map import poured, show_patches
from engine.neonoe.rules.placing import distances_to
from engine.neonoe.scenario.deposits import cells_of
from engine.neonoe.scenario.fields import Pouring
from engine.neonoe.scenario.settings import Painting
from engine.neonoe.state.event_paint import Patch
from engine.neonoe.state.world import World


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


def pour_for_event(world: World, pouring: Pouring) -> None:
    cells, amounts = cells_of(world.settings, world.land.terrain, pouring)
    for name, values in poured(world, pouring.field, cells, amounts, pouring.replaces).items():
        world.land.layers[name].ravel()[cells] = values


def pouring_by_hand(world: World, pouring: Pouring) -> Pour | SetCells:
    """Returns the edit that pours what the event would."""
    cells, amounts = cells_of(world.settings, world.land.terrain, pouring)
    if pouring.rises_to is None:
        return Pour(cells.tobytes(), pouring.field, pouring.amount, pouring.replaces)
    layers = poured(world, pouring.field, cells, amounts, pouring.replaces)
    return SetCells(cells.tobytes(), {name: values.tobytes() for name, values in layers.items()})


def paint_for_event(world: World, painting: Painting, occurrence: str) -> None:
    code = world.settings.terrain_code(painting.terrain)
    cells, earlier = painted_cells(world, painting, code), list(world.event_paint.patches)
    if not occurrence:  # under one that never ends, the earlier ones can never show again
        earlier = world.event_paint.split(cells)[0]
    name = list(world.settings.terrains)[code]
    show_patches(world, [*earlier, Patch(occurrence, name, cells.tobytes())])

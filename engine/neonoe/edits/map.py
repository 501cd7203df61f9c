"""Edits of the land and of the settings. Each returns the command that undoes it."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import DTypeLike

from engine.core.arrays import within
from engine.core.errors import InputError
from engine.core.jit import Array
from engine.core.message import message
from engine.core.tables import deflated, inflated
from engine.neonoe.edits.commands import (
    Edit,
    Paint,
    Resize,
    RestoreLand,
    SetCells,
    SetMap,
    SetSettings,
    Several,
)
from engine.neonoe.rules.placing import keep_on_map
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.land import (
    build_land,
    drawn_map,
    fresh_land,
    initial_vegetation,
    vegetation_caps,
)
from engine.neonoe.scenario.settings import MAX_FOOD, MAX_SIDE, SHIPPED_TERRAINS, Map
from engine.neonoe.state import World
from engine.neonoe.tables import LAYERS, Land, fits_layer


def require(fits: object) -> None:
    """An undo can come after the world has moved on, and kernels do not check their indices."""
    if not fits:
        raise InputError(message("error.edit_does_not_fit"))


def unpack(raw: bytes, kind: DTypeLike, limit: int | None = None) -> Array:
    """With a limit, the values must lie from 0 to just below it."""
    require(len(raw) % np.dtype(kind).itemsize == 0)
    values = np.frombuffer(raw, kind)
    require(limit is None or within(values, 0, limit - 1))
    return values


def _unpack_layer(world: World, name: str, raw: bytes) -> Array:
    require(name in LAYERS)
    values = unpack(raw, LAYERS[name].kind)
    require(fits_layer(name, values, len(world.settings.terrains)))
    return values


def paint(world: World, command: Paint) -> SetCells:
    terrain, settings = world.land.terrain.ravel(), world.settings
    highest = {"terrain": len(settings.terrains) - 1, "vegetation": 100, "corpse": MAX_FOOD}
    require(command.value <= highest.get(command.layer, -1))
    touched = np.zeros(terrain.size, bool)  # np.unique takes seconds on a flood fill
    touched[unpack(command.cells, np.int32, terrain.size)] = True
    cells = np.flatnonzero(touched).astype(np.int32)
    if command.layer == "terrain":
        cells = cells[terrain[cells] != command.value]
        painted = np.full(len(cells), command.value, np.uint8)
        layers = {"terrain": painted, "vegetation": initial_vegetation(settings, painted)}
        return _write(world, cells, layers)
    amounts = np.full(len(cells), command.value, np.int32)
    if command.layer == "vegetation":
        amounts = vegetation_caps(settings)[terrain[cells]] * amounts // 100
    changed = world.land.layers[command.layer].ravel()[cells] != amounts
    return _write(world, cells[changed], {command.layer: amounts[changed]})


def set_cells(world: World, command: SetCells) -> SetCells:
    cells = unpack(command.cells, np.int32, world.land.terrain.size)
    layers = {name: _unpack_layer(world, name, raw) for name, raw in command.layers.items()}
    require(all(len(values) == len(cells) for values in layers.values()))
    return _write(world, cells, layers)


def _write(world: World, cells: Array, layers: dict[str, Array]) -> SetCells:
    before = {name: world.land.layers[name].ravel()[cells].tobytes() for name in layers}
    if "terrain" in layers:  # frames share this array
        world.land = world.land.replacing(terrain=world.land.terrain.copy())
    for name, values in layers.items():
        world.land.layers[name].ravel()[cells] = values
    return SetCells(cells.tobytes(), before)


def set_map(world: World, command: SetMap) -> RestoreLand:
    settings = replace(world.settings, map=command.map)
    validation.check_map(settings)
    return _replace_land(world, build_land(settings), new_map=command.map)


def resize(world: World, command: Resize) -> RestoreLand:
    require(command.terrain < len(world.settings.terrains))
    terrain = np.full((command.height, command.width), command.terrain, np.uint8)
    land = fresh_land(world.settings, terrain)
    width, height = world.size
    left, right = max(0, command.left), min(command.width, command.left + width)
    top, bottom = max(0, command.top), min(command.height, command.top + height)
    if left < right and top < bottom:
        kept = np.s_[
            top - command.top : bottom - command.top, left - command.left : right - command.left
        ]
        for new, old in zip(land.layers.values(), world.land.layers.values(), strict=True):
            new[top:bottom, left:right] = old[kept]
    return _replace_land(world, land, command.left, command.top)


def restore_land(world: World, command: RestoreLand) -> RestoreLand:
    try:
        land = Land.load(
            inflated(command.layers, LAYERS, 4 * command.width * MAX_SIDE), command.width
        )
    except (ValueError, LookupError):
        raise InputError(message("error.edit_does_not_fit")) from None
    places, (width, height) = unpack(command.places, (np.int64, 3)), land.size
    require(0 < height <= MAX_SIDE and land.is_sound(len(world.settings.terrains)))
    require(within(places[:, 1], 0, width - 1) and within(places[:, 2], 0, height - 1))
    inverse = _replace_land(world, land, new_map=command.map)
    creatures = world.creatures
    _, rows, known = np.intersect1d(creatures["id"], places[:, 0], return_indices=True)
    creatures["x"][rows], creatures["y"][rows] = places[known, 1], places[known, 2]
    return inverse


def _replace_land(
    world: World, land: Land, dx: int = 0, dy: int = 0, new_map: Map | None = None
) -> RestoreLand:
    creatures, settings = world.creatures, world.settings
    places = np.column_stack([creatures["id"], creatures["x"], creatures["y"]])
    packed = deflated(world.land.store())
    inverse = RestoreLand(world.size[0], packed, places.tobytes(), new_map and settings.map)
    world.configure(replace(settings, map=new_map or settings.map), land)
    keep_on_map(world.creatures, world.size, dx, dy)
    return inverse


def set_settings(world: World, command: SetSettings, at_start: bool) -> Edit:
    old = world.settings
    new = replace(command.settings, managers=old.managers, ias=old.ias)
    if not at_start:
        new = replace(new, type=old.type, port=old.port, seed=old.seed, map=old.map)
    validation.check_settings(new)
    # In the order in which a scenario file gives them back.
    order = dict.fromkeys([*SHIPPED_TERRAINS, *new.terrains])
    new = replace(new, terrains={name: new.terrains[name] for name in order})
    names, old_names = list(new.terrains), list(old.terrains)
    for index in np.flatnonzero(np.bincount(world.land.terrain.ravel())):
        if old_names[index] not in new.terrains:
            raise InputError(message("error.terrain_in_use", name=old_names[index]))
    renumbered = np.array([names.index(n) if n in names else 0 for n in old_names], np.uint8)
    terrain = renumbered[world.land.terrain]
    vegetation = np.where(vegetation_caps(new)[terrain] > 0, world.land.vegetation, 0)
    land = world.land.replacing(terrain=terrain, vegetation=vegetation)
    withered = np.flatnonzero(vegetation != world.land.vegetation).astype(np.int32)
    lost = world.land.vegetation.ravel()[withered]
    if at_start:
        # Only what was painted is kept: the rest follows the new settings.
        untouched = world.land.vegetation == initial_vegetation(old, world.land.terrain)
        vegetation[untouched] = initial_vegetation(new, terrain)[untouched]
        if old.map.rows or not world.land.equals(build_land(old)):
            new = replace(new, map=drawn_map(new, land))
        else:
            validation.check_map(new)
            land = build_land(new)
    world.configure(new, land)
    keep_on_map(world.creatures, world.size)
    if not len(withered):
        return SetSettings(old)
    return Several([SetSettings(old), SetCells(withered.tobytes(), {"vegetation": lost.tobytes()})])

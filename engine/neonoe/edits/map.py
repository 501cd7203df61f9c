"""Edits of the land. Each returns the command that undoes it."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from msgspec.structs import replace
from numpy.typing import DTypeLike

from engine.core.arrays.records import within
from engine.core.arrays.tables import deflated
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits.commands import (
    Beneath,
    Paint,
    Pour,
    Resize,
    RestoreLand,
    SetCells,
    SetMap,
)
from engine.neonoe.rules.placing import keep_off_walls, keep_on_map, require_free_cell
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.deposits import added
from engine.neonoe.scenario.flora import caps_on, first_plants, lives_on
from engine.neonoe.scenario.geography import MAX_FOOD, MAX_SIDE, Map
from engine.neonoe.scenario.land import (
    build_land,
    fresh_land,
    initial_vegetation,
)
from engine.neonoe.scenario.settings import with_regions_on
from engine.neonoe.state.event_paint import EventPaint, Patch
from engine.neonoe.state.world import World
from engine.neonoe.tables.land import Land, fits_layer, kind_of
from engine.neonoe.tables.layers import LAYERS
from engine.port.fields import held, layer_name

_NO_PLACES = np.zeros((0, 3), np.int64)


def require(fits: object) -> None:
    """Raises InputError unless an edit fits. An undo can come after the world has moved on, and
    kernels do not check their indices."""
    if not fits:
        raise InputError(message("error.edit_does_not_fit"))


def unpack(raw: bytes, kind: DTypeLike, limit: int | None = None) -> Array:
    """Reads a command's bytes as an array. With a limit, the values must lie from 0 to just below
    it."""
    require(len(raw) % np.dtype(kind).itemsize == 0)
    values = np.frombuffer(raw, kind)
    require(limit is None or within(values, 0, limit - 1))
    return values


def _unpack_layer(world: World, name: str, raw: bytes) -> Array:
    require(name in world.land.layers)
    values = unpack(raw, kind_of(name))
    require(fits_layer(name, values, len(world.settings.terrains), len(world.settings.plants)))
    return values


def _each_once(world: World, packed: bytes) -> Array:
    touched = np.zeros(world.land.terrain.size, bool)  # np.unique takes seconds on a flood fill
    touched[unpack(packed, np.int32, len(touched))] = True
    return np.flatnonzero(touched).astype(np.int32)


def pour(world: World, command: Pour) -> SetCells:
    cells = _each_once(world, command.cells)
    amounts = np.full(len(cells), held(command.amount), np.int32)
    return _write(world, cells, poured(world, command.field, cells, amounts, command.replaces))


def poured(
    world: World, field: str, cells: Array, amounts: Array, replaces: bool
) -> dict[str, Array]:
    """Returns a field's layer by its name, as these cells would hold it after the pouring."""
    name = layer_name(world.settings.field_name(field))
    return {name: amounts if replaces else added(world.land.layers[name].ravel()[cells], amounts)}


def paint(world: World, command: Paint) -> SetCells:
    terrain, settings = world.land.terrain.ravel(), world.settings
    highest = dict.fromkeys(LAYERS, MAX_FOOD)
    highest |= {"terrain": len(settings.terrains) - 1, "vegetation": 100}
    require(command.value <= highest.get(command.layer, -1))
    cells = _each_once(world, command.cells)
    if command.layer == "terrain":
        is_new = terrain != command.value
        for patch in world.event_paint.patches:  # it is to stay once that event is over
            is_new[patch.cells] = True
        cells = cells[is_new[cells]]
        return _write_terrain(world, cells, np.full(len(cells), command.value, np.uint8), {})
    amounts = np.full(len(cells), command.value, np.int32)
    if command.layer == "vegetation":
        amounts = (
            caps_on(settings, terrain[cells], world.land.plant.ravel()[cells]) * amounts // 100
        )
    changed = world.land.layers[command.layer].ravel()[cells] != amounts
    return _write(world, cells[changed], {command.layer: amounts[changed]})


def set_cells(world: World, command: SetCells) -> SetCells:
    cells = unpack(command.cells, np.int32, world.land.terrain.size)
    layers = {name: _unpack_layer(world, name, raw) for name, raw in command.layers.items()}
    require(all(len(values) == len(cells) for values in layers.values()))
    places = _unpack_places(command.places, world.size)
    if "terrain" not in layers:
        return _write(world, cells, layers, places)
    own = layers["terrain"]
    if (beneath := command.beneath) and beneath.terrain:
        require(len(own := _unpack_layer(world, "terrain", beneath.terrain)) == len(cells))
    return _write_terrain(world, cells, own, layers, places, beneath)


def _write_terrain(
    world: World,
    cells: Array,
    terrain: Array,
    layers: dict[str, Array],
    places: Array = _NO_PLACES,
    beneath: Beneath | None = None,
) -> SetCells:
    """Make it the user's terrain on these cells. A stroke takes events' paint off them; an undo
    only moves the patches that it names."""
    old, names = world.own_terrain, list(world.settings.terrains)
    put_back: list[Patch] = []
    if beneath:
        put_back = [p for p in beneath.put_back if world.schedule.lasts(p.occurrence)]
        require(all(patch.is_sound(old.size, names) for patch in put_back))
        put_back = EventPaint.over(old, put_back).split(cells)[1]
        named = {(patch.occurrence, patch.terrain) for patch in beneath.taken_off}
        left, taken = world.event_paint.split(cells, lambda p: (p.occurrence, p.terrain) in named)
    else:
        left, taken = world.event_paint.split(cells)
    own = old.copy()
    own.ravel()[cells] = terrain
    event_paint = EventPaint.over(own, [*put_back, *left])
    shown = event_paint.laid_over(own, names).ravel()[cells]
    growing = _growing_on(world, cells, shown)
    for name in growing.keys() & layers.keys():  # it was noted for a terrain that may not show
        growing[name] = np.where(shown == layers["terrain"], layers[name], growing[name])
    inverse = _write(world, cells, layers | {"terrain": shown} | growing, places)
    world.event_paint, was = event_paint, old.ravel()[cells].tobytes()
    was = b"" if was == inverse.layers["terrain"] else was
    return replace(inverse, beneath=Beneath(was, tuple(taken), tuple(put_back)))


def _growing_on(world: World, cells: Array, terrain: Array) -> dict[str, Array]:
    """Returns the plant and the vegetation of cells that take this terrain. New terrain gets those
    of a new map, and the rest keeps what it has."""
    land, settings = world.land, world.settings
    is_same, painted = land.terrain.ravel()[cells] == terrain, land.terrain.copy()
    painted.ravel()[cells] = terrain
    plant = first_plants(settings, painted).ravel()[cells]
    fresh = {"vegetation": initial_vegetation(settings, terrain, plant)}
    if settings.plants:
        fresh["plant"] = plant
    return {n: np.where(is_same, land.layers[n].ravel()[cells], new) for n, new in fresh.items()}


def show_patches(world: World, patches: Iterable[Patch]) -> None:
    """Lay these over the user's terrain, in the place of the present ones."""
    own = world.own_terrain
    event_paint = EventPaint.over(own, patches)
    shown = event_paint.laid_over(own, list(world.settings.terrains)).ravel()
    cells = np.flatnonzero(shown != world.land.terrain.ravel()).astype(np.int32)
    _write(world, cells, {"terrain": shown[cells]} | _growing_on(world, cells, shown[cells]))
    world.event_paint = event_paint


def end_patches(world: World) -> None:
    """Take off those of the events that are over."""
    patches = world.event_paint.patches
    if len(lasting := [p for p in patches if world.schedule.lasts(p.occurrence)]) < len(patches):
        show_patches(world, lasting)


def _write(
    world: World, cells: Array, layers: dict[str, Array], places: Array = _NO_PLACES
) -> SetCells:
    before = {name: world.land.layers[name].ravel()[cells].tobytes() for name in layers}
    land = world.land
    if "terrain" in layers:  # frames share this array
        land = land.replacing(terrain=land.terrain.copy())
        land.terrain.ravel()[cells] = layers["terrain"]
        require_free_cell(world, world.settings, land.terrain)
        world.configure(world.settings, land)
    for name, values in layers.items():
        land.layers[name].ravel()[cells] = values
    # An undo may come while the cell is under water.
    terrain, plant = land.terrain.ravel()[cells], land.plant.ravel()
    if world.settings.plants:
        plant[cells] *= lives_on(world.settings)[plant[cells].astype(int) - 1, terrain]
    land.vegetation.ravel()[cells] *= caps_on(world.settings, terrain, plant[cells]) > 0
    return SetCells(cells.tobytes(), before, settle_creatures(world, places))


def _places_of(creatures: Array) -> Array:
    return np.column_stack([creatures["id"], creatures["x"], creatures["y"]])


def _unpack_places(raw: bytes, size: tuple[int, int]) -> Array:
    places = unpack(raw, (np.int64, 3))
    require(within(places[:, 1], 0, size[0] - 1) and within(places[:, 2], 0, size[1] - 1))
    return places


def settle_creatures(world: World, places: Array = _NO_PLACES) -> bytes:
    """Puts some creatures back at ``places``, and moves all off blocking cells. Returns where those
    who moved were."""
    creatures = world.creatures
    before = _places_of(creatures)
    _, rows, known = np.intersect1d(creatures["id"], places[:, 0], return_indices=True)
    creatures["x"][rows], creatures["y"][rows] = places[known, 1], places[known, 2]
    keep_off_walls(world, creatures)
    return bytes(before[(before != _places_of(creatures)).any(1)].tobytes())


def set_map(world: World, command: SetMap) -> RestoreLand:
    settings = replace(world.settings, map=command.map)
    validation.check_map(settings)
    return _replace_land(world, build_land(settings), EventPaint(), new_map=command.map)


def resize(world: World, command: Resize) -> RestoreLand:
    require(command.terrain < len(world.settings.terrains))
    terrain = np.full((command.height, command.width), command.terrain, np.uint8)
    land = fresh_land(world.settings, terrain)
    own, new_cells = terrain.copy(), np.full(world.land.terrain.shape, -1, np.int32)
    width, height = world.size
    left, right = max(0, command.left), min(command.width, command.left + width)
    top, bottom = max(0, command.top), min(command.height, command.top + height)
    if left < right and top < bottom:
        kept = np.s_[
            top - command.top : bottom - command.top, left - command.left : right - command.left
        ]
        for new, old in zip(land.layers.values(), world.land.layers.values(), strict=True):
            new[top:bottom, left:right] = old[kept]
        own[top:bottom, left:right] = world.own_terrain[kept]
        new_cells[kept] = np.arange(own.size).reshape(own.shape)[top:bottom, left:right]
    moved = ((patch, new_cells.ravel()[patch.cells]) for patch in world.event_paint.patches)
    patches = (replace(patch, packed=cells[cells >= 0].tobytes()) for patch, cells in moved)
    return _replace_land(world, land, EventPaint.over(own, patches), command.left, command.top)


def restore_land(world: World, command: RestoreLand) -> RestoreLand:
    try:
        land = Land.inflate(command.layers, command.width, MAX_SIDE)
    except (ValueError, LookupError):
        raise InputError(message("error.edit_does_not_fit")) from None
    require(0 < land.size[1] <= MAX_SIDE)
    settings = world.settings
    require(land.is_sound(len(settings.terrains), len(settings.plants), settings.fields))
    places, regions = _unpack_places(command.places, land.size), command.regions or {}
    require(command.event_paint.is_sound(land.terrain.size, list(world.settings.terrains)))
    inverse = _replace_land(world, land, command.event_paint, new_map=command.map)
    with suppress(InputError):  # it would leave no free cell
        end_patches(world)
    regions = {name: regions.get(name, now) for name, now in world.settings.regions.items()}
    world.settings = with_regions_on(replace(world.settings, regions=regions), land.size)
    settle_creatures(world, places)
    return inverse


def _replace_land(
    world: World,
    land: Land,
    event_paint: EventPaint,
    dx: int = 0,
    dy: int = 0,
    new_map: Map | None = None,
) -> RestoreLand:
    settings, places = world.settings, _places_of(world.creatures).tobytes()
    require_free_cell(world, settings, land.terrain)
    packed, old_map = deflated(world.land.store()), new_map and settings.map
    inverse = RestoreLand(
        world.size[0], packed, places, old_map, settings.regions or None, world.event_paint
    )
    settings = with_regions_on(replace(settings, map=new_map or settings.map), land.size, dx, dy)
    world.configure(settings, land)
    world.event_paint = event_paint
    keep_on_map(world.creatures, world.size, dx, dy)
    keep_off_walls(world, world.creatures)
    return inverse

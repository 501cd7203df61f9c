"""The cells of a world: building them from a scenario, and writing them back as one."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.core.chance import new_stream
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.settings.naming import one_of
from engine.core.texts.message import message
from engine.neonoe.scenario.biology import can_enter
from engine.neonoe.scenario.capacity import counts_of
from engine.neonoe.scenario.deposits import first_fields
from engine.neonoe.scenario.flora import caps_on, first_plants, lives_on
from engine.neonoe.scenario.geography import FoodPatch, Map
from engine.neonoe.scenario.noise import fractal_field
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.scenario.waters import flooded
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.layers import LAYERS
from engine.port.fields import UNIT, held, layer_name

_OWN_PATCHINESS = 12  # so that terrains with the same leanings still form patches of their own


def map_size(scenario: Scenario) -> tuple[int, int]:
    rows = scenario.map.rows
    return (len(rows[0]), len(rows)) if rows else (scenario.map.width, scenario.map.height)


def blocking(scenario: Scenario) -> Array:
    """Tells, by terrain, whether it is a barrier to a species that says nothing of it."""
    return np.array([terrain.blocks for terrain in scenario.terrains.values()])


def cells_for(scenario: Scenario, terrain: Array, group: CreatureGroup) -> Array | None:
    """Returns the cells of its region, or else of the map, on which a group may start. None if
    all."""
    allowed = np.array(can_enter(scenario, scenario.species[scenario.species_name(group.species)]))
    if group.terrain:
        allowed &= np.arange(len(allowed)) == scenario.terrain_code(group.terrain)
    area = terrain[scenario.region(group.region).crop] if group.region else terrain
    return None if allowed.all() else allowed[area]


def has_room_for(scenario: Scenario, terrain: Array, group: CreatureGroup) -> bool:
    (count,) = counts_of(scenario, terrain, [group])
    cells = cells_for(scenario, terrain, group) if count else None
    return cells is None or bool(cells.any())


def initial_vegetation(scenario: Scenario, terrain: Array, plant: Array) -> Array:
    """Returns the vegetation with which some cells start."""
    vegetation: Array = caps_on(scenario, terrain, plant) * scenario.map.initial_vegetation // 100
    return vegetation


def fresh_land(scenario: Scenario, terrain: Array) -> Land:
    """Returns a land of that terrain, with the plants, the vegetation and the fields of a start."""
    plant = first_plants(scenario, terrain)
    vegetation = initial_vegetation(scenario, terrain, plant)
    return Land(terrain, plant=plant, vegetation=vegetation, **first_fields(scenario, terrain))


def build_land(scenario: Scenario) -> Land:
    terrain = _read_rows(scenario) if scenario.map.rows else generate_terrain(scenario)
    land = fresh_land(scenario, terrain)
    for number, patch in enumerate(scenario.map.food, 1):
        x, y = patch.at
        cells = y, slice(x, x + patch.length)
        if patch.plant is not None:
            _sow(scenario, land, cells, patch.plant, f"map.food[{number}].plant")
        is_grown = patch.amounts.get("vegetation")
        if is_grown and not caps_on(scenario, terrain[cells], land.plant[cells]).all():
            raise InputError(message("error.barren", x=x, y=y), f"map.food[{number}].vegetation")
        for name, amount in patch.amounts.items():
            land.layers[name][cells] = amount
        for name, of_field in patch.fields.items():
            with suppress(InputError):  # a field may have been removed since the run began
                land.layers[layer_name(scenario.field_name(name))][cells] = held(of_field)
    return land


def _sow(scenario: Scenario, land: Land, cells: tuple[int, slice], name: str, place: str) -> None:
    """Gives some cells to an added plant, where it can grow; or with "", to their own."""
    if name:
        number = [*scenario.plants].index(
            one_of(scenario.plants, name, "error.unknown_food", place)
        )
        land.plant[cells] = (number + 1) * lives_on(scenario)[number, land.terrain[cells]]
    else:
        land.plant[cells] = 0
    land.vegetation[cells] = initial_vegetation(scenario, land.terrain[cells], land.plant[cells])


class _Leanings(NamedTuple):
    share: int
    altitude: int
    moisture: int


def generate_terrain(scenario: Scenario) -> Array:
    settings = scenario.map
    seed = scenario.seed if settings.seed is None else settings.seed
    terrains = tuple(_Leanings(t.share, t.altitude, t.moisture) for t in scenario.terrains.values())
    size = settings.width, settings.height
    cells = _landscape(seed, *size, settings.feature_size, terrains).copy()
    if settings.layout != "land":
        wet = _flooded(settings.layout, seed, size, settings.feature_size, settings.water_share)
        cells[wet] = scenario.terrain_code(settings.water, "map.water")
    return cells


_flooded = lru_cache(maxsize=4)(flooded)


@lru_cache(maxsize=4)  # each edit at tick 0 asks again, and a large map takes seconds
def _landscape(
    seed: int, width: int, height: int, feature_size: int, terrains: tuple[_Leanings, ...]
) -> Array:
    """Each terrain takes its share of the free cells that suit it best, the choosiest first."""

    def field(label: object) -> Array:
        return fractal_field(new_stream(seed, "map", label), width, height, feature_size).ravel()

    wanted = [index for index, terrain in enumerate(terrains) if terrain.share] or [0]
    wanted.sort(key=lambda i: (-abs(terrains[i].altitude), -abs(terrains[i].moisture)))
    total = sum(terrain.share for terrain in terrains)
    altitude, moisture = field("altitude"), field("moisture")
    cells = np.full(altitude.size, wanted[-1], np.uint8)
    free = np.ones(altitude.size, bool)
    for index in wanted[:-1]:
        terrain = terrains[index]
        if count := cells.size * terrain.share // total:
            fit = terrain.altitude * altitude + terrain.moisture * moisture
            fit += _OWN_PATCHINESS * field(index)
            taken = free & (fit >= np.partition(fit[free], -count)[-count])
            cells[taken] = index
            free &= ~taken
    return cells.reshape(height, width)


def _symbol_codes(scenario: Scenario) -> Array:
    return np.array([ord(terrain.symbol) for terrain in scenario.terrains.values()], "<u4")


def _read_rows(scenario: Scenario) -> Array:
    rows, codes = scenario.map.rows, _symbol_codes(scenario)
    index_of = np.zeros(codes.max() + 1, np.uint8)
    index_of[codes] = range(len(codes))
    terrain: Array = index_of[np.frombuffer("".join(rows).encode("utf-32-le"), "<u4")]
    return terrain.reshape(len(rows), -1)


def rows_of(scenario: Scenario, terrain: Array) -> list[str]:
    """Returns the terrain as ``map.rows`` writes it, with a symbol for each cell."""
    return [row.tobytes().decode("utf-32-le") for row in _symbol_codes(scenario)[terrain]]


def drawn_map(scenario: Scenario, land: Land) -> Map:
    """Returns settings that build exactly this land."""
    sown = runs_of(land.plant.astype(np.int32), first_plants(scenario, land.terrain))
    names = ["", *scenario.plants]
    food = [FoodPatch(at=(x, y), length=length, plant=names[plant]) for x, y, length, plant in sown]
    usual = {"vegetation": initial_vegetation(scenario, land.terrain, land.plant)}
    food += (
        replace(FoodPatch(at=(x, y), length=length), **{name: amount})
        for name in LAYERS
        for x, y, length, amount in runs_of(land.layers[name], usual.get(name, 0))
    )
    fields = first_fields(scenario, land.terrain)
    food += (
        FoodPatch(at=(x, y), length=length, fields={name: amount / UNIT})
        for name, layer in zip(scenario.fields, fields, strict=True)
        for x, y, length, amount in runs_of(land.layers[layer], fields[layer])
    )
    height, width = land.terrain.shape
    rows = rows_of(scenario, land.terrain)
    return replace(scenario.map, width=width, height=height, rows=rows, food=food)


def runs_of(layer: Array, usual: Array | int) -> list[list[int]]:
    """Returns the x, y, length and amount of each stretch of a row that holds one unusual
    amount."""
    marked = np.pad(np.where(layer != usual, layer, -1), ((0, 0), (1, 1)), constant_values=-1)
    ys, xs = np.nonzero(marked[:, 1:] != marked[:, :-1])
    amounts = marked[ys, xs + 1]
    runs = np.column_stack([xs, ys, np.diff(xs, append=0), amounts])[amounts >= 0]
    return list(runs.tolist())

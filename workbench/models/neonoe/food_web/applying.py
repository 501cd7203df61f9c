"""What a drawn web does to a world besides its settings: its creatures, and its lake."""

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.neonoe.edits.commands import AddCreatures, Edit, Paint, RemoveCreatures
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.land import build_land, rows_of
from engine.neonoe.scenario.settings import Scenario, fitted
from engine.neonoe.scenario.waters import flooded
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.food_web.habitats import WATER

Heirs = dict[str, str | None]  # the new name of each renamed species, and None for a deleted one
_AROUND_THE_LAKE = 70  # percent of the map


def lake_on(terrain: Array) -> Array:
    """Returns the cells of one large lake, in the middle: those that a continent would cover."""
    height, width = terrain.shape
    return ~flooded("continent", 1, (width, height), Map().feature_size, _AROUND_THE_LAKE)


def with_lake(settings: Scenario, terrain: Array) -> Array:
    return np.where(lake_on(terrain), np.uint8(settings.terrain_code(WATER)), terrain)


def map_with_lake(settings: Scenario, new: Map) -> Map:
    terrain = build_land(replace(settings, map=new)).terrain
    return replace(new, rows=rows_of(settings, with_lake(settings, terrain)))


def digging(settings: Scenario, frame: NeoNoeFrame) -> Edit:
    cells = np.flatnonzero(lake_on(frame.land.terrain)).astype(np.int32)
    return Paint(cells.tobytes(), "terrain", settings.terrain_code(WATER))


def departures(frame: NeoNoeFrame, heirs: Heirs) -> list[Edit]:
    """Returns what removes a deleted species' creatures, and at tick 0 a renamed one's."""
    names = frame.settings.species_names
    leaving = [name for name, heir in heirs.items() if heir is None or not frame.tick]
    codes = [names.index(name) for name in leaving if name in names]
    ids = frame.creatures["id"][np.isin(frame.creatures["species"], codes)]
    return [RemoveCreatures(ids.tolist())] if len(ids) else []


def returns(frame: NeoNoeFrame, heirs: Heirs, settings: Scenario) -> list[Edit]:
    """Returns what founds a renamed species again, at tick 0, in the same groups."""
    edits: list[Edit] = []
    for manager in [] if frame.tick else frame.settings.managers:
        groups = [
            fitted(replace(group, species=heir), settings)
            for group in manager.creatures
            if (heir := heirs.get(frame.settings.species_name(group.species)))
        ]
        if groups:
            edits.append(AddCreatures(manager.name, groups, tuple(frame.settings.ias)))
    return edits

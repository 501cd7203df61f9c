"""The world as a player knows it, from the percepts of its creatures."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from engine.core.arrays.tables import fill_column
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.geography import MAX_SIDE
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.limits import MAX_FIELDS
from engine.port import layout
from engine.port.fields import layer_name
from engine.port.messages import Percepts
from engine.port.packed_traits import unpacked_traits


def unknown_land(width: int, height: int, unseen: int, fields: Iterable[str] = ()) -> Land:
    land = Land(np.full((min(height, MAX_SIDE), min(width, MAX_SIDE)), unseen, np.uint8))
    return _with_fields(land, fields)


def _with_fields(land: Land, fields: Iterable[str]) -> Land:
    """One that it did not have is empty."""
    names = map(layer_name, islice(fields, MAX_FIELDS))
    return land.with_fields({name: land.layers.get(name, np.zeros(())) for name in names})


def with_percepts(known: Land, seen: Percepts) -> tuple[Land, Array]:
    """Returns the land as it was last seen, and the creatures in sight, the player's own in team 0.
    Raises ValueError or LookupError if the host sent nonsense."""
    land = _with_fields(known.copy(), (field.name for field in seen.world.fields))
    height, width = known.terrain.shape
    own = np.frombuffer(seen.own, np.int64).reshape(-1, layout.OWN_COLUMNS)
    starts = iter(np.frombuffer(seen.row_starts, np.int32).tolist())
    cells = list[int]()
    places = list[int]()
    for x, y, vision in own[:, [layout.X, layout.Y, layout.VISION]].tolist():
        left, right = max(0, x - vision), min(width, x + vision + 1)
        for row, start in zip(
            range(max(0, y - vision), min(height, y + vision + 1)), starts, strict=False
        ):
            cells += range(start, start + right - left)
            places += range(row * width + left, row * width + right)
    land.terrain.ravel()[places] = np.frombuffer(seen.terrain, np.uint8)[cells]
    for name, raw in seen.layers.items():
        land.layers[name].ravel()[places] = np.frombuffer(raw, np.int32)[cells]
    bodies = np.frombuffer(seen.bodies, np.int64).reshape(-1, layout.BODY_COLUMNS)
    creatures = CREATURES.blank(len(bodies))
    told = dict(zip(layout.BODY_ROW.names, bodies.T, strict=True))
    for name, values in (told | unpacked_traits(told["traits"], told["more_traits"])).items():
        if name in (CREATURES.dtype.names or ()):
            fill_column(creatures, name, values)
    creatures["team"] = ~np.isin(creatures["id"], own[:, layout.ID])
    return land, creatures

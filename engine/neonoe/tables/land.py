"""The cells of a map: their terrain, and the amount of each layer."""

from collections import namedtuple
from typing import Any, Final

import numpy as np

from engine.core.arrays.records import within
from engine.core.arrays.tables import Columns
from engine.core.jit.kernels import Array
from engine.neonoe.tables.layers import LAYERS

# The type of each of a land's arrays. A terrain is an index among the scenario's. A plant is 0 for
# the terrain's own vegetation, or else the number of an added one, from 1.
LAND_KINDS: Final = {"terrain": "u1", "plant": "u1"} | dict.fromkeys(LAYERS, "<i4")
MAX_AMOUNT: Final = 2**31 - 1
Amounts: Any = namedtuple("Amounts", ["plant", *LAYERS])  # type: ignore[misc]


class Land:
    """Arrays by row, then column. A layer that is not given is empty."""

    def __init__(self, terrain: Array, **amounts: Array) -> None:
        given = {"terrain": terrain, **amounts}
        self.layers = {
            name: given[name] if name in given else np.zeros(terrain.shape, kind)
            for name, kind in LAND_KINDS.items()
        }
        self.terrain = terrain
        self.plant = self.layers["plant"]
        self.vegetation = self.layers["vegetation"]
        self.corpse = self.layers["corpse"]
        self.amounts = Amounts._make([self.plant, *map(self.layers.get, LAYERS)])  # for kernels

    @classmethod
    def load(cls, stored: Columns, width: int) -> "Land":
        """Reads what ``store`` returned. Raises ValueError or LookupError."""
        layers = {
            name: np.frombuffer(raw, LAND_KINDS[name]).reshape(-1, width).copy()
            for name, raw in stored.items()
        }
        return cls(layers.pop("terrain"), **layers)

    def store(self) -> Columns:
        return {name: layer.tobytes() for name, layer in self.layers.items()}

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.terrain.shape
        return width, height

    def replacing(self, **layers: Array) -> "Land":
        return Land(**self.layers | layers)

    def part(self, crop: tuple[slice, slice]) -> "Land":
        return Land(**{name: layer[crop] for name, layer in self.layers.items()})

    def copy(self) -> "Land":
        return Land(**{name: layer.copy() for name, layer in self.layers.items()})

    def frozen(self) -> "Land":
        """Returns a copy that shares the terrain: edits replace that, and never write to it."""
        return self.replacing(**{n: a.copy() for n, a in self.layers.items() if n != "terrain"})

    def equals(self, other: "Land") -> bool:
        return all(map(np.array_equal, self.layers.values(), other.layers.values()))

    def is_sound(self, terrains: int, plants: int) -> bool:
        return all(
            layer.shape == self.terrain.shape and fits_layer(name, layer, terrains, plants)
            for name, layer in self.layers.items()
        )


def fits_layer(name: str, values: Array, terrains: int, plants: int) -> bool:
    """Tells whether these values may stand in that array, in a world with so many of each."""
    return within(values, 0, {"terrain": terrains - 1, "plant": plants}.get(name, MAX_AMOUNT))

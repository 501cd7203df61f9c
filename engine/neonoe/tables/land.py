"""The cells of a map: their terrain, and the amount of each layer."""

from collections import namedtuple
from typing import Any, Final

import numpy as np

from engine.core.arrays.records import within
from engine.core.arrays.tables import Columns
from engine.core.jit.kernels import Array
from engine.neonoe.tables.layers import LAYERS

# The type of each of a land's arrays. A terrain is an index among the scenario's.
LAND_KINDS: Final = {"terrain": "u1"} | dict.fromkeys(LAYERS, "<i4")
MAX_AMOUNT: Final = 2**31 - 1
Amounts: Any = namedtuple("Amounts", LAYERS)  # type: ignore[misc]


class Land:
    """Arrays by row, then column. A layer that is not given is empty."""

    def __init__(self, terrain: Array, **amounts: Array) -> None:
        self.layers = {"terrain": terrain}
        for name in LAYERS:
            is_given = name in amounts
            self.layers[name] = amounts[name] if is_given else np.zeros(terrain.shape, np.int32)
        self.terrain = terrain
        self.vegetation = self.layers["vegetation"]
        self.corpse = self.layers["corpse"]
        self.amounts = Amounts(*(self.layers[name] for name in LAYERS))  # as kernels take them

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

    def is_sound(self, terrains: int) -> bool:
        return all(
            layer.shape == self.terrain.shape and fits_layer(name, layer, terrains)
            for name, layer in self.layers.items()
        )


def fits_layer(name: str, values: Array, terrains: int) -> bool:
    """Tells whether these values may stand in that array, in a world with so many terrains."""
    return within(values, 0, terrains - 1 if name == "terrain" else MAX_AMOUNT)

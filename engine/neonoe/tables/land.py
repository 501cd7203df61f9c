"""The cells of a map: their terrain, and the amount of each layer and of each field."""

from collections import namedtuple
from collections.abc import Iterable, Mapping
from typing import Any, Final

import numpy as np

from engine.core.arrays.records import within
from engine.core.arrays.tables import Columns, inflated
from engine.core.jit.kernels import Array
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.tables.limits import MAX_FIELDS
from engine.port.fields import MAX_HELD, is_field_layer, layer_name

# The type of each of a land's arrays. A terrain is an index among the scenario's. A plant is 0 for
# the terrain's own vegetation, or else the number of an added one, from 1.
LAND_KINDS: Final = {"terrain": "u1", "plant": "u1"} | dict.fromkeys(LAYERS, "<i4")
MAX_AMOUNT: Final = 2**31 - 1
Amounts: Any = namedtuple("Amounts", ["plant", *LAYERS, "fields"])  # type: ignore[misc]


def kind_of(layer: str) -> str:
    """Returns the type of one of a land's arrays. Raises LookupError."""
    return "<i4" if is_field_layer(layer) else LAND_KINDS[layer]


class Land:
    """Arrays by row, then column. A layer that is not given is empty. The fields are copied
    into one array, in the order in which they are given, and are also among the layers."""

    def __init__(self, terrain: Array, **amounts: Array) -> None:
        given = {"terrain": terrain, **amounts}
        self.layers = {
            name: given[name] if name in given else np.zeros(terrain.shape, kind)
            for name, kind in LAND_KINDS.items()
        }
        names = list(filter(is_field_layer, amounts))
        self.fields = np.empty((len(names), *terrain.shape), "<i4")
        for name, layer in zip(names, self.fields, strict=True):
            layer[:], self.layers[name] = amounts[name], layer
        self.terrain = terrain
        self.plant = self.layers["plant"]
        self.vegetation = self.layers["vegetation"]
        self.corpse = self.layers["corpse"]
        # For kernels.
        self.amounts = Amounts._make([self.plant, *map(self.layers.get, LAYERS), self.fields])

    @classmethod
    def load(cls, stored: Columns, width: int) -> "Land":
        """Reads what ``store`` returned. Raises ValueError or LookupError."""
        layers = {
            name: np.frombuffer(raw, kind_of(name)).reshape(-1, width).copy()
            for name, raw in stored.items()
        }
        return cls(layers.pop("terrain"), **layers)

    @classmethod
    def inflate(cls, packed: Columns, width: int, most_rows: int) -> "Land":
        """Reads what ``store`` returned, once deflated. Raises ValueError or LookupError."""
        known = [*LAND_KINDS, *list(filter(is_field_layer, packed))[:MAX_FIELDS]]
        return cls.load(inflated(packed, known, 4 * width * most_rows), width)

    def store(self) -> Columns:
        return {name: layer.tobytes() for name, layer in self.layers.items()}

    @property
    def size(self) -> tuple[int, int]:
        height, width = self.terrain.shape
        return width, height

    def replacing(self, **layers: Array) -> "Land":
        return Land(**self.layers | layers)

    def with_fields(self, fields: Mapping[str, Array]) -> "Land":
        """Returns it with these layers in the place of all its fields."""
        return Land(**{name: self.layers[name] for name in LAND_KINDS}, **fields)

    def part(self, crop: tuple[slice, slice]) -> "Land":
        return Land(**{name: layer[crop] for name, layer in self.layers.items()})

    def copy(self) -> "Land":
        return Land(**{name: layer.copy() for name, layer in self.layers.items()})

    def frozen(self) -> "Land":
        """Returns a copy that shares the terrain: edits replace that, and never write to it."""
        return self.replacing(**{n: self.layers[n].copy() for n in LAND_KINDS if n != "terrain"})

    def equals(self, other: "Land") -> bool:
        return self.layers.keys() == other.layers.keys() and all(
            map(np.array_equal, self.layers.values(), other.layers.values())
        )

    def is_sound(self, terrains: int, plants: int, fields: Iterable[str]) -> bool:
        return [*self.layers] == [*LAND_KINDS, *map(layer_name, fields)] and all(
            layer.shape == self.terrain.shape and fits_layer(name, layer, terrains, plants)
            for name, layer in self.layers.items()
        )


def fits_layer(name: str, values: Array, terrains: int, plants: int) -> bool:
    """Tells whether these values may stand in that array, in a world with so many of each."""
    most = MAX_HELD if is_field_layer(name) else MAX_AMOUNT
    return within(values, 0, {"terrain": terrains - 1, "plant": plants}.get(name, most))

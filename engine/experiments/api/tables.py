"""Tables whose columns have one dimension and one type, so that pandas takes them as they are."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.simulation.protocol import Report


class Columns(dict[str, Array]):
    """A dict of one-dimensional arrays, with a column such as ``markers[3]`` for each number.

    A name with no index, such as ``markers``, is not listed, but still gives its whole array.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._whole = {name: array for name, array in arrays.items() if array.ndim > 1}
        for name, array in arrays.items():
            for index in np.ndindex(array.shape[1:]):
                column = f"{name}[{','.join(map(str, index))}]" if index else name
                self[column] = array[:, *index]

    def __missing__(self, name: str) -> Array:
        return self._whole[name]

    def __contains__(self, name: object) -> bool:
        return name in self._whole or super().__contains__(name)

    def get(self, name: str, default: Any = None, /) -> Any:
        return super().get(name, self._whole.get(name, default))


def clade_columns(clades: Sequence[Report]) -> dict[str, Array]:
    """A clade with no parent has "" for one, and a living one has ended at NaN."""
    kinds = {
        "name": str, "parent": str, "species": str, "founded": int, "ended": float, "count": int,
        "traits": object,
    }  # fmt: skip
    rows = [clade | {"parent": clade["parent"] or ""} for clade in clades]
    return {key: np.array([row[key] for row in rows], kind) for key, kind in kinds.items()}

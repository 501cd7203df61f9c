"""Arrays of several dimensions as the columns of a table, which is all that pandas takes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.core.jit.kernels import Array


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

"""What numpy does slowly, or not at all, with tables of records."""

import numpy as np

from engine.core.jit.kernels import Array


def copy_rows(rows: Array) -> Array:
    return rows.view(np.uint8).copy().view(rows.dtype)  # numpy copies records field by field


def joined(first: Array, second: Array) -> Array:
    """Returns the rows of the first table, then those of the second."""
    return np.concatenate([first.view(np.uint8), second.view(np.uint8)]).view(first.dtype)


def within(values: Array, low: float, high: float) -> bool:
    """Tells whether every value lies between the bounds, both included. NaN never does."""
    return not values.size or bool(low <= values.min() <= values.max() <= high)

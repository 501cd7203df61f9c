"""A chart's axes: the numbers along them, and the range that they cover."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLocale

from engine.core.jit.kernels import Array
from workbench.panels.charts.curve_items import band_of
from workbench.shell.plot import Curve


class NumberAxis(pg.AxisItem):  # type: ignore[misc]
    """An axis that writes its numbers as the user's language does."""

    ceiling = np.inf  # the room above a frequency of 1 bears no number
    logarithmic = False  # then its values are powers of ten
    whole = False  # then it has no mark between two whole numbers

    def tickValues(self, low: float, high: float, size: float) -> Any:
        if not self.logarithmic:
            return [
                (spacing, [v for v in values if not self.whole or round(v, 9) % 1 == 0])
                for spacing, values in super().tickValues(low, high, size)
            ]
        powers = np.arange(np.floor(max(low, -9)), min(high, 15) + 1)
        if high - low < 1.5:
            powers = (powers[:, None] + np.log10([1, 2, 5])).ravel()
        return [(1, [power for power in powers.tolist() if low <= power <= high])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logarithmic:
            values = [float(f"{10**power:.1g}") for power in values]
        numbers = (round(float(value), 9) + 0.0 for value in values)
        return [QLocale().toString(n, "g", 12) if n <= self.ceiling else "" for n in numbers]


def extent_of(arrays: list[Array], from_zero: bool, margin: float) -> tuple[float, float]:
    """Returns the two ends of an axis that holds these values, with a share to spare."""
    values = np.concatenate([*arrays, [0] if from_zero else []])
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 0)
    room = (high - low) * margin if high > low else max(1, abs(high) / 10)
    if from_zero and low == 0:
        return 0, high + room
    return low - room, high + room


def reach_of(curve: Curve) -> list[Array]:
    """Returns the values that the y axis must hold.

    The interval of a few runs is left out, as it is so wide that it would flatten them.
    """
    return list(curve.runs.values()) if curve.runs else [curve.y, *band_of(curve)]

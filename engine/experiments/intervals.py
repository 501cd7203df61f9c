"""95% confidence intervals."""

from collections.abc import Sequence
from math import nan, sqrt
from statistics import fmean, stdev

import numpy as np

from engine.core.jit import Array

_Z = 1.959964
_FEW = (12.706, 4.303, 3.182, 2.776)  # Student's t, by degrees of freedom


def of_share(points: float, matches: int) -> tuple[float, float]:
    """Wilson's, which stays sound at 0 and 1."""
    if not matches:
        return 0.0, 1.0
    centre = points + _Z**2 / 2
    half = _Z * sqrt(points * (matches - points) / matches + _Z**2 / 4)
    low, high = (round(end / (matches + _Z**2), 12) for end in (centre - half, centre + half))
    return max(0.0, low), min(1.0, high)


def of_mean(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and the interval's half width. NaN where there are too few values."""
    if (free := len(values) - 1) < 1:
        return (values[0] if values else nan), nan
    return fmean(values), _student(free) * stdev(values) / sqrt(len(values))


def of_means(rows: Array) -> tuple[Array, Array]:
    """``of_mean`` for each column, leaving out what is not a number."""
    known = np.isfinite(rows)
    counts = known.sum(axis=0)
    quantiles = np.array([nan, nan, *map(_student, range(1, len(rows)))])[counts]
    with np.errstate(invalid="ignore", divide="ignore"):
        means = rows.sum(axis=0, where=known) / counts
        variances = ((rows - means) ** 2).sum(axis=0, where=known) / (counts - 1)
        return means, quantiles * np.sqrt(variances / counts)


def _student(free: int) -> float:
    series = _Z + 2.37227 / free + 2.8225 / free**2 + 2.5558 / free**3 + 1.59 / free**4
    return _FEW[free - 1] if free <= len(_FEW) else series

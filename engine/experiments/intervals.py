"""95% confidence intervals."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, log, nan, sqrt
from statistics import fmean, stdev

import numpy as np

from engine.core.jit.kernels import Array

FEWEST_TO_DIFFER = 6  # with fewer matches, even winning them all does not pass the sign test
_Z = 1.959964
_FEW = (12.706, 4.303, 3.182, 2.776)  # Student's t, by degrees of freedom


def of_share(points: float, matches: int) -> tuple[float, float]:
    """Returns Clopper and Pearson's exact interval of a score. An odd half point widens it."""
    low = _least_chance(floor(points), matches)
    high = 1 - _least_chance(matches - ceil(points), matches)
    return round(low, 9), round(high, 9)


def differs_from_even(wins: int, losses: int) -> bool:
    """Tells whether two equals would get so uneven a score at most one time in twenty.

    This is the exact sign test.
    """
    return _least_chance(max(wins, losses), wins + losses) > 0.5


@lru_cache(maxsize=4096)
def _least_chance(wins: int, matches: int) -> float:
    """Finds the chance of a win with which that many, or more, come one time in forty."""
    if not wins:
        return 0.0
    counts = np.arange(1, matches + 1)
    log_ways = np.cumsum(np.log((matches + 1 - counts) / counts))[wins - 1 :]
    counts = counts[wins - 1 :]
    low, high = 0.0, 1.0
    for _ in range(40):
        chance = (low + high) / 2
        log_odds = counts * log(chance) + (matches - counts) * log(1 - chance)
        low, high = (chance, high) if np.exp(log_ways + log_odds).sum() < 0.025 else (low, chance)
    return low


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

"""The stand-in for ``statistics``, whose own results vary with the version of Python.

These are Python 3.11's. They rest on whole numbers and on correctly rounded operations alone, so
they are the same on any system.
"""

from collections import Counter
from math import fsum, isfinite, isqrt, nan, sqrt
from operator import index
from typing import Any, NamedTuple

from engine.sandbox.guest.language.budget import charged
from engine.sandbox.guest.language.summing import plain_sum
from engine.skeleton.services import spend

OFFERED = (
    "StatisticsError correlation covariance fmean harmonic_mean linear_regression mean median "
    "median_high median_low mode multimode pstdev pvariance quantiles stdev variance"
)
_ROOT_BITS = 109  # twice a float's precision and a little more, so that it is rounded only once


class StatisticsError(ValueError):
    pass


class LinearRegression(NamedTuple):
    slope: float
    intercept: float


def _points(data: Any, least: int = 1) -> list[Any]:
    points: list[Any] = []
    for point in data:  # not by its length, which the IA's own class could understate
        spend(1)
        points.append(point)
    if len(points) < least:
        noun = "points" if least > 1 else "point"
        raise StatisticsError(f"this needs at least {least} data {noun}")
    return points


def _numbers(data: Any, least: int = 1) -> list[Any]:
    points = _points(data, least)
    for point in points:
        if not isinstance(point, int | float):
            raise TypeError(f"expected numbers, not {type(point).__name__}")
    return [int.__int__(p) if isinstance(p, int) else float.__float__(p) for p in points]


def _are_finite(numbers: list[Any]) -> bool:
    return all(type(number) is int or isfinite(number) for number in numbers)


def _exactly(numbers: list[Any]) -> tuple[list[int], int]:
    """Their numerators over one denominator, which is a power of two."""
    ratios = [number.as_integer_ratio() for number in numbers]
    scale = max(below for _, below in ratios)
    bits = scale.bit_length() + max(above.bit_length() for above, _ in ratios)
    spend(len(ratios) * (bits >> 8))
    return [above * (scale // below) for above, below in ratios], scale


def _quotient(above: int, below: int, numbers: list[Any]) -> float:
    is_whole = above % below == 0 and all(type(number) is int for number in numbers)
    return above // below if is_whole else above / below


def _root(above: int, below: int) -> float:
    shift = (above.bit_length() - below.bit_length() - _ROOT_BITS) // 2
    above, below = (above, below << 2 * shift) if shift >= 0 else (above << -2 * shift, below)
    root = isqrt(above // below)
    root |= root * root * below != above
    return float(root << shift) if shift >= 0 else root / (1 << -shift)


def mean(data: Any) -> float:
    numbers = _numbers(data)
    if not _are_finite(numbers):
        return float(plain_sum(number for number in numbers if not _are_finite([number])))
    wholes, scale = _exactly(numbers)
    return _quotient(sum(wholes), scale * len(numbers), numbers)


def fmean(data: Any, weights: Any = None) -> float:
    numbers = list(map(float, _numbers(data)))
    if weights is None:
        return fsum(numbers) / len(numbers)
    weights = _numbers(weights)
    if len(weights) != len(numbers) or not fsum(weights):
        raise StatisticsError("there must be a weight for each point, and their sum cannot be 0")
    return fsum(n * weight for n, weight in zip(numbers, weights, strict=True)) / fsum(weights)


def harmonic_mean(data: Any) -> Any:
    numbers = _numbers(data)
    if any(number < 0 for number in numbers):
        raise StatisticsError("harmonic mean does not support negative values")
    if len(numbers) == 1 or 0 in numbers:
        return numbers[0] if len(numbers) == 1 else 0
    if not _are_finite(inverses := [1 / number for number in numbers]):
        return len(numbers) / plain_sum(inverses)
    wholes, scale = _exactly(inverses)
    return len(numbers) * scale / sum(wholes)


def _spread(data: Any, centre: Any, lost: int, rooted: bool) -> float:
    """The variance or its root. A sample loses one degree of freedom."""
    numbers = _numbers(data, 1 + lost)
    size = len(numbers)
    given = [] if centre is None else _numbers([centre])
    if given:
        numbers = [(number - given[0]) * (number - given[0]) for number in numbers]
    if not _are_finite(numbers):
        return nan
    wholes, scale = _exactly(numbers)
    if given:
        above = sum(wholes)
        below = scale * (size - lost)
    else:
        above = size * sum(whole * whole for whole in wholes) - sum(wholes) ** 2
        below = scale * scale * size * (size - lost)
    return _root(above, below) if rooted else _quotient(above, below, numbers)


def variance(data: Any, xbar: Any = None) -> float:
    return _spread(data, xbar, 1, False)


def pvariance(data: Any, mu: Any = None) -> float:
    return _spread(data, mu, 0, False)


def stdev(data: Any, xbar: Any = None) -> float:
    return _spread(data, xbar, 1, True)


def pstdev(data: Any, mu: Any = None) -> float:
    return _spread(data, mu, 0, True)


def median(data: Any) -> Any:
    points = sorted(_points(data))
    half, is_odd = divmod(len(points), 2)
    return points[half] if is_odd else (points[half - 1] + points[half]) / 2


def median_low(data: Any) -> Any:
    points = sorted(_points(data))
    return points[(len(points) - 1) // 2]


def median_high(data: Any) -> Any:
    points = sorted(_points(data))
    return points[len(points) // 2]


def multimode(data: Any) -> list[Any]:
    counts = Counter(_points(data, 0))
    most = max(counts.values(), default=0)
    return [value for value, times in counts.items() if times == most]


def mode(data: Any) -> Any:
    return Counter(_points(data)).most_common(1)[0][0]


def quantiles(data: Any, *, n: int = 4, method: str = "exclusive") -> list[float]:
    if (n := int.__int__(index(n))) < 1:
        raise StatisticsError("n must be at least 1")
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    points = sorted(_numbers(data, 2))
    cuts = []
    for rank in charged(range(1, n)):
        if method == "inclusive":
            low, part = divmod(rank * (len(points) - 1), n)
        else:
            low = min(max(rank * (len(points) + 1) // n, 1), len(points) - 1) - 1
            part = rank * (len(points) + 1) - (low + 1) * n
        cuts.append((points[low] * (n - part) + points[low + 1] * part) / n)
    return cuts


def _centred(x: Any, y: Any) -> list[tuple[list[float], float]]:
    """Each series less its mean, with that mean."""
    both = _numbers(x, 2), _numbers(y, 2)
    if len(both[0]) != len(both[1]):
        raise StatisticsError("both inputs must have the same number of data points")
    means = [fsum(numbers) / len(numbers) for numbers in both]
    return [([n - mid for n in numbers], mid) for numbers, mid in zip(both, means, strict=True)]


def _dot(first: list[float], second: list[float]) -> float:
    return fsum(a * b for a, b in zip(first, second, strict=True))


def covariance(x: Any, y: Any, /) -> float:
    (xs, _), (ys, _) = _centred(x, y)
    return _dot(xs, ys) / (len(xs) - 1)


def correlation(x: Any, y: Any, /) -> float:
    (xs, _), (ys, _) = _centred(x, y)
    if not (spread := sqrt(_dot(xs, xs) * _dot(ys, ys))):
        raise StatisticsError("at least one of the inputs is constant")
    return _dot(xs, ys) / spread


def linear_regression(x: Any, y: Any, /) -> LinearRegression:
    (xs, x_mean), (ys, y_mean) = _centred(x, y)
    if not (spread := _dot(xs, xs)):
        raise StatisticsError("x is constant")
    slope = _dot(xs, ys) / spread
    return LinearRegression(slope, y_mean - slope * x_mean)

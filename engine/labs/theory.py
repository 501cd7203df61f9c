"""The curves that theory gives. A lab names one and its parameters, and never writes a formula."""

import math
from collections.abc import Callable
from functools import lru_cache
from inspect import signature
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import asdict

from engine.core.errors import InputError, unknown
from engine.core.jit.kernels import Array
from engine.core.settings.declaring import Settings, Ticks, check_at_most, expected, ranged
from engine.core.texts.message import message

MAX_ROUNDS = 20_000  # ticks of an epidemic, or generations of selection; the curve stops there

Amount = Annotated[float, ranged(0, 1e9)]
Size = Annotated[float, ranged(1, 1e9)]


class Theory(Settings, frozen=True, kw_only=True):
    """A curve to lay over a chart, with the parameters that this curve takes."""

    curve: Literal["level", "logistic", "sir", "drift", "lethal_recessive", "dominant"]
    name: Annotated[str, Meta(max_length=80)] = ""  # in the legend; the texts may translate it
    start: Ticks = 0
    scale: Amount = 1.0
    value: Annotated[float, ranged(-1e9, 1e9)] | None = None
    initial: Amount | None = None
    capacity: Size | None = None
    rate: Annotated[float, ranged(0, 10)] | None = None
    population: Size | None = None
    immune: Amount | None = None
    r0: Annotated[float, ranged(0, 1000)] | None = None
    duration: Annotated[int, ranged(1, MAX_ROUNDS, "ticks")] | None = None
    immunity: Ticks | None = None
    generation: Size | None = None
    selection: Annotated[float, ranged(-10, 0.999)] | None = None


def _level(ticks: Array, value: float) -> list[Array]:
    return [np.full(len(ticks), value)]


def _logistic(ticks: Array, initial: float, capacity: float, rate: float) -> list[Array]:
    if not initial:
        return _level(ticks, 0.0)
    return [capacity / (1 + (capacity / initial - 1) * np.exp(-rate * ticks))]


@lru_cache(maxsize=8)
def _epidemic(
    population: float, initial: float, immune: float, r0: float, duration: int, immunity: int
) -> Array:
    """By tick. Anybody meets anybody, and illness and immunity each last a fixed time."""
    susceptible, infected, cases = population - initial - immune, initial, [initial]
    rows, vaccinated = [(susceptible, infected, immune)], immune
    for tick in range(1, MAX_ROUNDS + 1):
        cases.append(-susceptible * math.expm1(-r0 / duration * infected / population))
        cured = cases[tick - duration] if tick >= duration else 0.0
        lapsed = vaccinated if tick == immunity else 0.0
        if immunity and tick >= duration + immunity:
            lapsed += cases[tick - duration - immunity]
        susceptible += lapsed - cases[tick]
        infected = max(0.0, infected + cases[tick] - cured)
        immune += cured - lapsed
        rows.append((susceptible, infected, immune))
    return np.array(rows).T


def _read_off(rounds: Array, table: Array) -> Array:
    found: Array = np.interp(rounds, np.arange(len(table)), table, right=np.nan)
    return found


def _sir(
    ticks: Array,
    population: float,
    initial: float,
    r0: float,
    duration: int,
    immune: float = 0,
    immunity: int = 0,
) -> list[Array]:
    tables = _epidemic(population, initial, immune, r0, duration, immunity)
    return [_read_off(ticks, table) for table in tables]


def _drift(ticks: Array, initial: float, population: float, generation: float) -> list[Array]:
    return [initial * (1 - 1 / (2 * population)) ** (ticks / generation)]


def _lethal_recessive(ticks: Array, initial: float, generation: float) -> list[Array]:
    return [initial / (1 + ticks / generation * initial)]


@lru_cache(maxsize=8)
def _spread(initial: float, selection: float) -> Array:
    """By generation. Those without the allele leave 1 - ``selection`` times as many children."""
    shares = [initial]
    for _ in range(MAX_ROUNDS):
        shares.append(shares[-1] / (1 - selection * (1 - shares[-1]) ** 2))
    return np.array(shares)


def _dominant(ticks: Array, initial: float, selection: float, generation: float) -> list[Array]:
    return [_read_off(ticks / generation, _spread(initial, selection))]


# A function's arguments are the keys of its curve.
_CURVES: dict[str, Callable[..., list[Array]]] = {
    "level": _level,
    "logistic": _logistic,
    "sir": _sir,
    "drift": _drift,
    "lethal_recessive": _lethal_recessive,
    "dominant": _dominant,
}


def _parameters(theory: Theory) -> dict[str, float]:
    shared = ("curve", "name", "start", "scale")
    return {k: v for k, v in asdict(theory).items() if v is not None and k not in shared}


def parameters_of(curve: str) -> dict[str, bool]:
    """Returns the keys that a curve takes, and whether each must be given."""
    _, *wanted = signature(_CURVES[curve]).parameters.values()
    return {each.name: each.default is each.empty for each in wanted}


def check_theory(theory: Theory, place: str) -> None:
    """Raises InputError unless it has exactly the parameters of its curve, and they fit."""
    given, wanted = _parameters(theory), parameters_of(theory.curve)
    for name in given:
        if name not in wanted:
            raise InputError(unknown("error.unknown_key", name, wanted), f"{place}.{name}")
    for name, is_needed in wanted.items():
        if is_needed and name not in given:
            raise InputError(message("error.missing_key", name=name), place)
    if "generation" in given and given["initial"] > 1:
        wanted_share = message("shape.number", low=0, high=1)
        raise expected(wanted_share, given["initial"], f"{place}.initial")
    if theory.curve == "sir":
        touched = given["initial"] + given.get("immune", 0)
        check_at_most(touched, f"{place}.initial", given["population"], "population")


def curves_of(theory: Theory, ticks: Array) -> list[Array]:
    """Returns a theory's values at these ticks, with NaN before its start.

    An epidemic has three curves: the susceptible, the infected, the immune.
    """
    since = np.maximum(0, ticks - theory.start).astype(float)
    curves = _CURVES[theory.curve](since, **_parameters(theory))
    return [np.where(ticks >= theory.start, curve * theory.scale, np.nan) for curve in curves]

"""What the lives of the Minos show. The living count too, with their age so far."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays.records import joined
from engine.core.jit.kernels import Array
from engine.minos.kernels.records import ALIVE, FATES
from engine.minos.scenario import GENES
from engine.minos.simulation import MinosFrame

LIFE_COLUMNS = (
    "id",
    "fate",
    "age",
    *GENES,
    "meals",
    "distance",
    "born",
    "generation",
    "parent",
    "children",
)


class Trend(NamedTuple):
    slope: float
    intercept: float
    correlation: float


def everyone(frame: MinosFrame) -> Array:
    """Returns the dead, then the living."""
    return joined(frame.graves, frame.creatures)


def survival(minos: Array) -> tuple[Array, Array]:
    """Ages, and the share that lives beyond each. This is Kaplan and Meier's estimate, in which
    one that is still alive counts for as long as it was seen."""
    ages, which, counts = np.unique(minos["age"], return_inverse=True, return_counts=True)
    deaths = np.bincount(which, minos["fate"] != ALIVE, len(ages))
    return ages, np.cumprod(1 - deaths / counts[::-1].cumsum()[::-1])


def lifetime_trend(minos: Array, gene: str) -> Trend | None:
    """Fits a line to age against a gene, by least squares. None unless both vary."""
    genes, ages = minos[gene], minos["age"]
    if not (len(minos) and np.ptp(genes) and np.ptp(ages)):
        return None
    covariance = ((genes - genes.mean()) * (ages - ages.mean())).mean()
    slope = covariance / genes.var()
    return Trend(slope, ages.mean() - slope * genes.mean(), covariance / genes.std() / ages.std())


def extremes(minos: Array) -> tuple[Array, Array]:
    """The longest- and the shortest-lived tenth. Only the dead are known to be short-lived."""
    order, count = np.lexsort((minos["fate"] == ALIVE, minos["age"])), max(1, len(minos) // 10)
    return minos[order[-count:]], minos[order[minos["fate"][order] != ALIVE][:count]]


def life_rows(frame: MinosFrame) -> Iterator[Sequence[str | float]]:
    """A header, then one row per Mino."""
    minos = everyone(frame)
    yield LIFE_COLUMNS
    for number, fate, *rest in minos[minos["id"].argsort()][list(LIFE_COLUMNS)].tolist():
        yield number, FATES[fate], *rest

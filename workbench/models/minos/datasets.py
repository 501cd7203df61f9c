"""The charts of a Minos world."""

import numpy as np

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.minos import analysis
from engine.minos.kernels.records import ALIVE
from engine.minos.scenario import GENES
from engine.minos.simulation import MinosFrame
from workbench.shell.plot import (
    BIRTHS_AND_DEATHS,
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_of,
    histogram,
    over_time,
    spread_of,
)
from workbench.shell.ui.colours import PALETTE

_MINOS, _LIFETIME = message("chart.minos"), message("chart.lifetime")
_LIVING, _DEAD = (message("chart.living"), PALETTE[0]), (message("chart.dead"), PALETTE[1])
_SURVIVAL_POINTS = 2000


def _genes(_: Charted[MinosFrame]) -> list[Subject]:
    return [Subject(gene, message(f"gene.{gene}")) for gene in GENES]


def _population(world: Charted[MinosFrame], _: Subject) -> Plot:
    series = world.series
    curves = [
        curve_of(series, Measure("population", "mino"), _MINOS, PALETTE[0]),
        curve_of(series, Measure("food"), message("legend.food"), PALETTE[5]),
    ]
    return over_time(series, message("chart.number"), curves)


def _survival(world: Charted[MinosFrame], _: Subject) -> Plot:
    ages, shares = analysis.survival(analysis.everyone(world.frame))
    x = np.unique(np.linspace(0, ages[-1], _SURVIVAL_POINTS).round()) if len(ages) else ages
    y = 100 * np.r_[1, shares][ages.searchsorted(x, "right")]
    return Plot(message("trait.age"), message("chart.surviving"), x, [Curve(_MINOS, PALETTE[0], y)])


def _histogram(world: Charted[MinosFrame], subject: Subject) -> Plot:
    frame = world.frame
    gene = str(subject.key)
    return histogram(
        subject.label, _MINOS, [(*_LIVING, frame.creatures[gene]), (*_DEAD, frame.graves[gene])]
    )


def _lifetime(world: Charted[MinosFrame], subject: Subject) -> Plot:
    minos = analysis.everyone(world.frame)
    gene = str(subject.key)
    trend = analysis.lifetime_trend(minos, gene)
    order = minos[gene].argsort()
    x, ages, alive = minos[gene][order], minos["age"][order], minos["fate"][order] == ALIVE
    line = trend.intercept + trend.slope * x if trend else np.full(len(x), np.nan)
    curves = [
        Curve(*_DEAD, np.where(alive, np.nan, ages), dotted=True),
        Curve(*_LIVING, np.where(alive, ages, np.nan), dotted=True),
        Curve(message("chart.trend"), PALETTE[7], line),
    ]
    note = (
        message("chart.correlation", r=round(trend.correlation, 2), slope=trend.slope)
        if trend
        else message("chart.too_early")
    )
    return Plot(subject.label, _LIFETIME, x, curves, "scatter", note=note)


def _extremes(world: Charted[MinosFrame], _: Subject) -> Plot:
    minos = analysis.everyone(world.frame)
    longest, shortest = analysis.extremes(minos)
    labels = [subject.label for subject in _genes(world)]
    plot = Plot(
        message("tab.genes"),
        message("chart.of_mean"),
        np.arange(len(GENES)),
        [],
        "bars",
        categories=labels,
    )
    if not len(shortest):
        return plot._replace(note=message("chart.too_early"))
    curves = [
        Curve(
            message(f"chart.{name}"),
            colour,
            np.array([100 * group[g].mean() / minos[g].mean() for g in GENES]),
        )
        for name, colour, group in (
            ("longest", PALETTE[0], longest),
            ("shortest", PALETTE[1], shortest),
        )
    ]
    note = message(
        "chart.extremes",
        longest=round(longest["age"].mean()),
        shortest=round(shortest["age"].mean()),
    )
    return plot._replace(curves=curves, note=note)


def _evolution(world: Charted[MinosFrame], subject: Subject) -> Plot:
    series = world.series
    curve = spread_of(series, Measure("gene", str(subject.key)), subject.label, PALETTE[0])
    return over_time(series, subject.label, [curve], from_zero=False)


DATASETS: dict[str, Dataset[MinosFrame]] = {
    "population": Dataset(_population),
    "survival": Dataset(_survival),
    "histogram": Dataset(_histogram, _genes),
    "lifetime": Dataset(_lifetime, _genes),
    "extremes": Dataset(_extremes),
    "evolution": Dataset(_evolution, _genes),
    "births_deaths": BIRTHS_AND_DEATHS,
}

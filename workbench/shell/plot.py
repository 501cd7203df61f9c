"""A chart as data, which can be drawn or written as a table."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.run.history import HIGH, LOW, MEAN, Series
from engine.core.run.marks import Mark
from engine.core.simulation.protocol import Frame, Measure
from engine.core.texts.message import Message, message
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import Text

Own = TypeVar("Own", bound=Frame, covariant=True)
Taken = TypeVar("Taken", bound=Frame, contravariant=True)
Style = Literal["time", "bars", "path", "scatter", "intervals", "pyramid"]


class Curve(NamedTuple):
    """One series of a plot, with a y for each of the plot's x."""

    label: Text
    colour: str
    y: Array
    low: Array | None = None  # with ``high``, the extremes of the ticks that a point stands for
    high: Array | None = None
    deviation: Array | None = None
    dotted: bool = False
    dashed: bool = False
    runs: Mapping[int, Array] = {}  # by seed; ``y`` is their mean, ± ``deviation`` its interval
    bounds: tuple[float, float] = (-np.inf, np.inf)  # at which the band of ``deviation`` stops


class Plot(NamedTuple):
    x_label: Text
    y_label: Text
    x: Array
    curves: Sequence[Curve]
    style: Style = "time"
    from_zero: bool = True
    categories: Sequence[Text] = ()  # names for the bars at 0, 1, 2…
    note: Text = ""
    marks: Sequence[Mark] = ()  # of a chart over time
    subject: Text = ""  # what all the curves are of, for a table, which has no axis to say so
    stacked: bool = False  # over time, the curves are bands that lie on each other
    top: float = 0  # the y axis reaches at least this
    right: float = 0  # if given, the x axis reaches at least this, and both axes hold 0
    logarithmic: bool = False  # of the y axis, or of a pyramid's widths
    passes_up: bool = False  # each level of a pyramid gets a part of the one below
    whole: bool = False  # the y axis counts things, so it is marked only at whole numbers


class Subject(NamedTuple):
    """What a chart can be asked about, such as one trait."""

    key: object
    label: Text


class Charted(NamedTuple, Generic[Own]):
    """What a chart is drawn from."""

    frame: Own
    series: Series
    labels: Mapping[Measure, Message]


class Dataset(NamedTuple, Generic[Taken]):
    """One entry of the list of charts: how to build its plot, and what it can be about."""

    build: Callable[[Charted[Taken], Subject], Plot]
    subjects: Callable[[Charted[Taken]], list[Subject]] = lambda _: []
    offered: Callable[[Charted[Taken]], bool] | None = None  # if only some worlds have it
    stand_in: str = ""  # the chart that a lab gets instead, in a world that lacks this one
    leads: bool = False  # a world that offers it lists it first, and opens with it


def curve_of(series: Series, measure: Measure, label: Text, colour: str) -> Curve:
    """Returns a measure's curve over time."""
    values = series.values[:, :, series.names.index(measure)]
    return Curve(label, colour, values[:, MEAN], values[:, LOW], values[:, HIGH])


def curve_if_measured(series: Series, measure: Measure, label: Text, colour: str) -> Curve:
    """Returns a curve without a point if this run lacks the measure, as a branch's original may."""
    if measure in series.names:
        return curve_of(series, measure, label, colour)
    return Curve(label, colour, np.full(len(series.ticks), np.nan))


def spread_of(series: Series, measure: Measure, label: Text, colour: str) -> Curve:
    """Returns the curve of a measure's mean over the creatures, with its standard deviation."""
    mean, deviation = (
        series.values[:, MEAN, series.names.index(measure._replace(statistic=statistic))]
        for statistic in ("mean", "sd")
    )
    return Curve(label, colour, mean, deviation=deviation)


def smoothed(curve: Curve, ticks: Array, span: int) -> Curve:
    """Returns a flow's mean over the ``span`` ticks up to each one. Tick 0 has had no flow."""
    weights = np.diff(ticks, append=ticks[-1] + 1) * np.isfinite(curve.y) * (ticks > 0)
    firsts = ticks.searchsorted(ticks - span, "right")
    sums, counts = (np.r_[0, np.nancumsum(each)] for each in (curve.y * weights, weights))
    means = (sums[1:] - sums[firsts]) / np.maximum(1, counts[1:] - counts[firsts])
    return Curve(curve.label, curve.colour, np.where(weights > 0, means, np.nan))


def level_totals(plot: Plot) -> Array:
    """Returns the sum of the curves at each level of a pyramid."""
    return np.asarray(np.sum([np.zeros(len(plot.x)), *(c.y for c in plot.curves)], axis=0))


def efficiencies(plot: Plot) -> Array:
    """Returns each level of a pyramid in percent of the one below, or NaN if that has nothing."""
    totals = level_totals(plot)
    below = np.r_[0, totals][:-1]
    return np.asarray(100 * totals / np.where(below > 0, below, np.nan))


def over_time(
    series: Series, y_label: Text, curves: Sequence[Curve], from_zero: bool = True
) -> Plot:
    """Returns a plot of the curves against the ticks."""
    return Plot(message("column.tick"), y_label, series.ticks, curves, from_zero=from_zero)


_CAUSE_COLOURS = (PALETTE[3], PALETTE[4], PALETTE[1], PALETTE[2], PALETTE[7], "#8a5a2b")
_POISON_COLOUR = "#8e3fc0"


def deaths_by_cause(series: Series) -> list[Curve]:
    causes = [measure for measure in series.names if measure.group == "deaths"]
    colours = dict(zip(causes, cycle(_CAUSE_COLOURS))) | {
        Measure("deaths", "poison"): _POISON_COLOUR
    }
    return [
        curve_of(series, each, message(f"death.{each.subject}"), colours[each]) for each in causes
    ]


def _births_and_deaths(world: Charted[Frame], _: Subject) -> Plot:
    births = curve_of(world.series, Measure("births"), message("chart.births"), PALETTE[5])
    curves = [births, *deaths_by_cause(world.series)]
    if (arrivals := Measure("arrivals")) in world.series.names:
        curves.insert(1, curve_of(world.series, arrivals, message("chart.arrivals"), PALETTE[0]))
    return over_time(world.series, message("chart.per_tick"), curves)


BIRTHS_AND_DEATHS = Dataset(_births_and_deaths)


def _measures(world: Charted[Frame]) -> list[Subject]:
    return [Subject(*item) for item in world.labels.items() if item[0] in world.series.names]


def _one_measure(world: Charted[Frame], subject: Subject) -> Plot:
    assert isinstance(subject.key, Measure)
    curve = curve_of(world.series, subject.key, subject.label, PALETTE[0])
    return over_time(world.series, subject.label, [curve])


ANY_MEASURE = Dataset(_one_measure, _measures)


def resampled(curve: Curve, old: Array, x: Array) -> Curve:
    """Returns a curve over the ticks ``x`` in place of the ``old``, with no value beyond those."""
    arrays = {name: getattr(curve, name) for name in ("y", "low", "high", "deviation")}
    changes: dict[str, Any] = {
        n: np.interp(x, old, a, np.nan, np.nan) for n, a in arrays.items() if a is not None
    }
    runs = {seed: np.interp(x, old, y, np.nan, np.nan) for seed, y in curve.runs.items()}
    return curve._replace(**changes, runs=runs)


def curve_name(label: Text) -> str:
    """Returns what a file calls a curve, such as ``rabbit``, whatever the language.

    A branch's curve and its original's have one name.
    """
    if not isinstance(label, Message):
        return str(label)
    return ".".join(map(curve_name, label.values.values())) or label.key.rpartition(".")[2]


def overlaid(plot: Plot, other: Plot) -> Plot:
    """Returns the plot with another run's curves added, dashed. Each stops where its run does."""
    if plot.stacked:  # two stacks cannot share a chart
        return plot
    x = np.union1d(plot.x, other.x)
    others = (
        (c if c.runs else Curve(*c[:3], dotted=c.dotted))._replace(
            label=message("timeline.original", name=c.label), dashed=True
        )
        for c in other.curves
    )
    own = (resampled(curve, plot.x, x) for curve in plot.curves)
    return plot._replace(x=x, curves=[*own, *(resampled(curve, other.x, x) for curve in others)])


def histogram(x_label: Text, y_label: Text, samples: Sequence[tuple[Text, str, Array]]) -> Plot:
    """Returns bars for samples, each with its label and colour. Whole numbers get whole bins."""
    values = np.concatenate([sample for _, _, sample in samples])
    values = values[np.isfinite(values)]
    if not len(values):
        return Plot(x_label, y_label, values, [], "bars")
    low, span = float(values.min()), float(np.ptp(values))
    width = span / 20 or 1
    if (values % 1 == 0).all():
        width, low = max(1, np.ceil(width)), low - 0.5
    elif not span:
        low -= 0.5
    edges = low + width * np.arange(int((values.max() - low) / width) + 2)
    curves = [
        Curve(label, colour, np.histogram(sample[np.isfinite(sample)], edges)[0])
        for label, colour, sample in samples
    ]
    return Plot(x_label, y_label, edges[:-1] + width / 2, curves, "bars")


def interval_headings(name: Text) -> list[Message]:
    return [message(f"chart.{part}", name=name) for part in ("mean", "low", "high")]


def _columns(name: Text, curve: Curve) -> list[tuple[Text, Array]]:
    if curve.runs and (half := curve.deviation) is not None:
        values = curve.y, curve.y - half, curve.y + half
        return [
            *zip(interval_headings(name), values, strict=True),
            *((message("chart.seed", name=name, seed=str(s)), y) for s, y in curve.runs.items()),
        ]
    merged = curve.low is not None and not np.array_equal(curve.low, curve.y, equal_nan=True)
    extras = {"sd": curve.deviation} | ({"min": curve.low, "max": curve.high} if merged else {})
    return [
        (name, curve.y),
        *((message(f"chart.{n}", name=name), v) for n, v in extras.items() if v is not None),
    ]


def table_of(plot: Plot) -> list[Sequence[Text]]:
    """Returns a plot as rows, the headings first."""
    columns: list[list[Text]] = [[plot.x_label, *(plot.categories or plot.x.tolist())]]
    for curve in plot.curves:
        name = curve.label
        if plot.subject:
            name = message("chart.value", name=plot.subject, value=name)
        columns += ([heading, *values.tolist()] for heading, values in _columns(name, curve))
    if plot.style == "pyramid":
        columns.append([message("pyramid.total"), *level_totals(plot).tolist()])
    if plot.passes_up:
        columns.append([message("pyramid.efficiency"), *efficiencies(plot).tolist()])
    return list(zip(*columns, strict=True))

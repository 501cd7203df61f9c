"""Many seeds' charts as one: each curve's runs, their mean and its interval."""

from collections.abc import Mapping

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.experiments.intervals import of_means
from workbench.shell.plot import Curve, Plot


def is_over_time(plot: Plot) -> bool:
    return plot.x_label == message("column.tick") and not plot.stacked


def averaged(plots: Mapping[int, Plot]) -> Plot:
    """Returns the mean of plots that go by seed.

    Where a run has no value, it is that of the others.
    """
    longest = max(plots.values(), key=lambda plot: len(plot.x))
    x = np.union1d(longest.x, [plot.x[-1] for plot in plots.values()])
    kinds: dict[tuple[str, str], tuple[Curve, dict[int, Array]]] = {}
    for seed, plot in plots.items():
        for curve in plot.curves:
            _, runs = kinds.setdefault((repr(curve.label), curve.colour), (curve, {}))
            runs[seed] = np.interp(x, plot.x, curve.y, np.nan, np.nan)
    curves = []
    for curve, runs in kinds.values():
        mean, half = of_means(np.array(list(runs.values())))
        curves.append(curve._replace(y=mean, low=None, high=None, deviation=half, runs=runs))
    return longest._replace(x=x, curves=curves)


def without_flat_twins(original: Plot, branch: Plot) -> Plot:
    """Drops the original's curves that stay at zero in the branch too, to spare the legend."""
    flat = [curve.label for curve in branch.curves if not curve.y.any()]
    return original._replace(
        curves=[c for c in original.curves if c.y.any() or c.label not in flat]
    )

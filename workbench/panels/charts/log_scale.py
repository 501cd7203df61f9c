"""A logarithmic scale, for charts whose values differ widely."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from engine.core.jit.kernels import Array
from workbench.panels.charts.curve_items import band_of
from workbench.shell.plot import Curve, Plot, level_totals
from workbench.shell.ui.language import bind

_WIDE = 30  # the ratio of two values from which the smaller is lost on a plain scale


def _can_be_logarithmic(plot: Plot) -> bool:
    is_count = plot.style == "time" and plot.from_zero and not (plot.stacked or plot.top)
    return is_count or plot.style == "pyramid"


def _is_wide(plot: Plot) -> bool:
    if plot.style == "pyramid":
        highs = lows = level_totals(plot)
    else:
        positive = [y for curve in plot.curves if len(y := curve.y[curve.y > 0])]
        highs, lows = np.array([y.max() for y in positive]), np.array([y[-1] for y in positive])
    return bool(highs.max(initial=0) >= _WIDE * lows[lows > 0].min(initial=np.inf))


def _log(values: Array) -> Array:
    return np.asarray(np.log10(np.where(values > 0, values, np.nan)))


def in_powers_of_ten(curve: Curve) -> Curve:
    """Returns the curve as a logarithmic axis places it. Zero has no place there."""
    low, high = map(_log, band_of(curve))
    runs = {seed: _log(y) for seed, y in curve.runs.items()}
    return curve._replace(y=_log(curve.y), low=low, high=high, deviation=None, runs=runs)


class LogScaleBox(QCheckBox):
    """Offers the scale once a chart needs it, and remembers the choice for that chart."""

    def __init__(self) -> None:
        super().__init__()
        bind(self, self.setText, "chart.log_scale")
        bind(self, self.setToolTip, "chart.about_log_scale")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._chart = ""
        self._offered = False
        self._ticked: set[str] = set()
        self.toggled.connect(self._remember)
        self.hide()

    def applied(self, plot: Plot, chart: str) -> Plot:
        """Returns the plot on the chosen scale. ``chart`` names what the choice holds for."""
        if chart != self._chart:
            self._chart, self._offered = chart, False
            self.blockSignals(True)
            self.setChecked(chart in self._ticked)
            self.blockSignals(False)
        # It stays once offered, or it would blink as the values move about the threshold.
        self._offered = _can_be_logarithmic(plot) and (
            self._offered or self.isChecked() or _is_wide(plot)
        )
        self.setVisible(self._offered)
        return plot._replace(logarithmic=self._offered and self.isChecked())

    def _remember(self) -> None:
        self._ticked ^= {self._chart}

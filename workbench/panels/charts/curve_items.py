"""Drawing one curve, with no more points than the screen can show."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsPathItem

from engine.core.jit.kernels import Array
from workbench.shell.plot import Curve, Plot

_MAX_DOTS = 1500
_PIXELS_PER_STEP = 2  # of the thin line of one run among many


def band_of(curve: Curve) -> tuple[Array, Array]:
    """Returns the lower and upper edges of the shade around a curve."""
    if curve.deviation is not None:
        # Founders may be out of bounds, and the band must still hold their mean.
        low, high = np.minimum(curve.bounds[0], curve.y), np.maximum(curve.bounds[1], curve.y)
        return (
            np.maximum(curve.y - curve.deviation, low),
            np.minimum(curve.y + curve.deviation, high),
        )
    return (
        (curve.y, curve.y) if curve.low is None or curve.high is None else (curve.low, curve.high)
    )


def thinned(x: Array, curve: Curve, left: float, right: float, points: int) -> list[Array]:
    """Returns x, mean, low and high between two ticks, in about that many points.

    The extremes keep every spike.
    """
    shown = slice(max(0, x.searchsorted(left) - 1), x.searchsorted(right) + 1)
    x, y, low, high = (values[shown] for values in (x, curve.y, *band_of(curve)))
    if len(x) <= points:
        return [x, y, low, high]
    width = 2 ** np.ceil(np.log2((x[-1] - x[0]) / points))  # the same bins from frame to frame
    starts = np.flatnonzero(np.diff(x // width, prepend=-1))
    with np.errstate(invalid="ignore"):
        mean = np.add.reduceat(np.nan_to_num(y), starts) / np.add.reduceat(
            ~np.isnan(y), starts, dtype=int
        )
    return [x[starts], mean, np.fmin.reduceat(low, starts), np.fmax.reduceat(high, starts)]


class CurveItems:
    """The pyqtgraph items that draw one curve, in any style."""

    def __init__(self, box: Any, curve: Curve, density: float, bold: bool = False) -> None:
        self._box = box
        colour = curve.colour
        shade = QColor(colour)
        shade.setAlpha(60)
        self._band = QGraphicsPathItem()
        self._band.setPen(pg.mkPen(shade))
        self._band.setBrush(shade)
        self._whisker = pg.mkPen(colour, width=(4.5 if bold else 1.6) * density)
        pen = pg.mkPen(colour, dash=[4, 4]) if curve.dashed else self._whisker
        if bold and curve.dashed:
            pen = pg.mkPen(colour, width=2.5 * density, dash=[3, 2])
        if curve.dotted:
            pen = pg.mkPen(colour, width=(1 if curve.dashed else 1.6) * density, dash=[1, 3])
        self._line = pg.PlotCurveItem(pen=pen, antialias=True)
        # A wide polyline is far slower than its segments, but only a polyline carries dashes.
        self._line.setSegmentedLineMode("off" if curve.dashed or curve.dotted else "on")
        self._bars = pg.BarGraphItem(x=[], height=[], width=1, brush=colour, pen=pg.mkPen(None))
        self._dots = pg.ScatterPlotItem(brush=colour, pen=None, size=7)
        faint = QColor(colour)
        faint.setAlpha(110 if bold else 70)
        self._runs = pg.PlotCurveItem(pen=pg.mkPen(faint, width=1), antialias=True)
        self._runs.setZValue(-1)
        self._items = self._runs, self._band, self._line, self._bars, self._dots
        for item in self._items:
            box.addItem(item, ignoreBounds=True)

    def draw(self, plot: Plot, curve: Curve, place: int, places: int) -> None:
        """Gives the items their data.

        ``place`` is the curve's rank among the ``places`` that show.
        """
        if plot.style == "bars":
            width = 0.9 * (plot.x[1] - plot.x[0] if len(plot.x) > 1 else 1) / places
            self._bars.setOpts(
                x=plot.x + (place + 0.5 - places / 2) * width, height=curve.y, width=width
            )
            return
        x, y = plot.x, curve.y
        if plot.style == "intervals":
            ends, known = np.column_stack(band_of(curve)), np.isfinite(y)
            sure = np.isfinite(ends).all(axis=1)
            self._band.setPen(self._whisker)
            self._band.setPath(
                pg.arrayToQPath(x[sure].repeat(2).astype(float), ends[sure].ravel(), "pairs")
            )
            dots = np.zeros_like(known) if curve.dashed else known  # a dashed one is only a guide
            self._dots.setData(x[dots], y[dots], size=9)
            joined = np.zeros_like(known) if plot.categories else known
            self._line.setData(x[joined].astype(float), y[joined])
            return
        if plot.style == "scatter":
            known = np.flatnonzero(np.isfinite(y))
            if curve.dotted:
                some = known[:: len(known) // _MAX_DOTS + 1]
                self._dots.setData(x[some], y[some], size=5)
                return
            x, y = (values[[*known[:1], *known[-1:]]] for values in (x, y))  # a straight line
        if plot.style == "time":
            left, right = self._box.viewRange()[0]
            x, y, low, high = thinned(x, curve, left, right, max(100, int(self._box.width())))
            wide = np.isfinite(low + high) & bool((high > low).any())
            outline = np.r_[x[wide], x[wide][::-1]], np.r_[low[wide], high[wide][::-1]]
            self._band.setPath(pg.arrayToQPath(*outline))
            self._draw_runs(plot, curve, left, right)
        self._line.setData(x.astype(float), y, connect="finite")
        if (tipped := plot.style == "path" or len(plot.x) == 1) or len(self._dots.data):
            newest = np.flatnonzero(np.isfinite(y) & tipped)[-1:]
            self._dots.setData(x[newest], y[newest])

    def _draw_runs(self, plot: Plot, curve: Curve, left: float, right: float) -> None:
        """Draws each seed's run, all as one broken line. Another world's would only confuse."""
        points = max(100, int(self._box.width()) // _PIXELS_PER_STEP)
        pieces = [np.zeros((2, 0))]
        runs = {} if curve.dashed or curve.dotted else curve.runs
        for y in runs.values():
            run = thinned(plot.x, Curve("", "", y), left, right, points)
            pieces += np.array(run[:2]), np.full((2, 1), np.nan)
        self._runs.setData(*np.hstack(pieces), connect="finite")

    def show(self, visible: bool) -> None:
        for item in self._items:
            item.setVisible(visible)

    def remove(self) -> None:
        for item in self._items:
            self._box.removeItem(item)

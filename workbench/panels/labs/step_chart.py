"""A step's chart: the theory and the sketch that lie over it, and the figures kept of it."""

import hashlib
from collections.abc import Iterable

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.simulation.labels import owned_by
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import excerpt, message
from engine.labs.lab import in_language
from engine.labs.notebook import KEPT_SAMPLES, MAX_KEPT_CURVES, KeptCurve, KeptCurves, Notebook
from engine.labs.plan import LabStep
from engine.labs.theory import curves_of
from workbench.panels.charts.averaging import is_over_time
from workbench.panels.charts.panel import ChartsPanel
from workbench.shell.plot import Curve, Plot, curve_name, resampled
from workbench.shell.ui.colours import nth_colour
from workbench.shell.ui.language import language, render

_INK, SKETCH_INK = "#7a7f87", "#c2255c"  # they read on both themes
_OF_AN_EPIDEMIC = ("susceptible", "infected", "immune")


def subject_shown(charts: ChartsPanel) -> str:
    """Returns the chart's subject, as a lab's files name it."""
    key = charts.subject.value
    return key.column if isinstance(key, Measure) else str(key)


class StepChart:
    """Follows the Charts panel, and adds to the plot that the lab's step is about."""

    def __init__(self, charts: ChartsPanel) -> None:
        self._charts = charts
        self._bare = Plot("", "", np.zeros(0), [])  # the last plot, before anything was added
        charts.overlays.append(self._with_overlays)

    def is_on_show(self, notebook: Notebook, step: LabStep) -> bool:
        """Tells whether the panel shows the last chart that the step chooses."""
        if not (wanted := step.chart):
            return False
        is_its_subject = notebook.translated(wanted.subject) in ("", subject_shown(self._charts))
        return self._charts.shows(str(wanted.chart)) and is_its_subject

    def figures(self, last_tick: int) -> KeptCurves | None:
        """Returns the curves on show up to that tick, unless they are not over time."""
        self._charts.current_plot()
        plot = self._bare
        if not (is_over_time(plot) and len(plot.x) and last_tick):
            return None
        ticks = np.linspace(0, last_tick, min(KEPT_SAMPLES, last_tick + 1))
        curves = [_kept(curve, plot.x, ticks) for curve in plot.curves[:MAX_KEPT_CURVES]]
        return KeptCurves(last_tick, excerpt(render(plot.y_label), 300), curves)

    def _with_overlays(self, plot: Plot) -> Plot:
        self._bare = plot
        document = self._charts.workspace.document
        if not (document and document.lab):
            return plot
        notebook = document.lab.notebook
        if not ((step := notebook.step) and self.is_on_show(notebook, step)):
            return plot
        if step.chart and notebook.purpose != "draft":  # its author must be able to tick them again
            self._bare = plot = _without(plot, map(notebook.translated, step.chart.without))
        if plot.style != "time" or plot.stacked or not notebook.is_open(step):
            return plot
        return _with_sketch(_with_theory(plot, notebook, step), notebook, step)


def curves_switched_off(charts: ChartsPanel) -> list[str]:
    """Returns the names of the curves that are unticked in the legend, with their twins."""
    shown = {curve_name(curve.label) for curve in charts.chart.shown.curves}
    every = dict.fromkeys(curve_name(curve.label) for curve in charts.chart.plot.curves)
    return [name for name in every if name not in shown]


def _without(plot: Plot, names: Iterable[str]) -> Plot:
    left_out = set(names)
    return plot._replace(curves=[c for c in plot.curves if curve_name(c.label) not in left_out])


def _kept(curve: Curve, x: Array, ticks: Array) -> KeptCurve:
    key = hashlib.sha256(repr(curve.label).encode()).hexdigest()[:16]
    samples = np.interp(ticks, x, curve.y, np.nan, np.nan).tolist()
    y = [value if np.isfinite(value) else None for value in samples]
    return KeptCurve(key, excerpt(render(curve.label), 300), curve.colour, y)


def _with_sketch(plot: Plot, notebook: Notebook, step: LabStep) -> Plot:
    if not (sketch := notebook.work.page(step.id).sketch):
        return plot
    ticks = np.linspace(0, notebook.lab.endings[step.id].tick, len(sketch))
    x = np.union1d(plot.x, ticks[ticks > plot.x.max(initial=0)].round())
    drawn = Curve(message("guided.my_sketch"), SKETCH_INK, np.array(sketch), dotted=True)
    own = (resampled(curve, plot.x, x) for curve in plot.curves)
    return plot._replace(x=x, curves=[*own, resampled(drawn, ticks, x)])


def _with_theory(plot: Plot, notebook: Notebook, step: LabStep) -> Plot:
    texts = in_language(notebook.lab.texts, language().code)
    colours, added = {repr(curve.label): curve.colour for curve in plot.curves}, list[Curve]()
    for theory in step.theory:
        curves = curves_of(theory, plot.x)
        own = texts.names.get(theory.name, theory.name)
        name = own or message(f"theory.{theory.curve}")
        if theory.curve == "sir":
            for state, y in zip(_OF_AN_EPIDEMIC, curves, strict=True):
                health = message(f"health.{state}")
                colour = colours.get(repr(health), _INK)
                added.append(Curve(owned_by(name, health), colour, y, dashed=True))
        else:
            colour = nth_colour(len(plot.curves) + len(added)) if added else _INK
            added.append(Curve(name, colour, curves[0], dashed=True))
    return plot._replace(curves=[*plot.curves, *added])

"""Laying a step's theory over its chart."""

from engine.core.simulation.labels import owned_by
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.labs.lab import in_language
from engine.labs.theory import curves_of
from workbench.panels.charts.panel import ChartsPanel
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui.colours import nth_colour
from workbench.shell.ui.language import language

_INK = "#7a7f87"  # it reads on both themes
_OF_AN_EPIDEMIC = ("susceptible", "infected", "immune")


def subject_shown(charts: ChartsPanel) -> str:
    """Returns the chart's subject, as a lab's files name it."""
    key = charts.subject.value
    return key.column if isinstance(key, Measure) else str(key)


def with_theory(charts: ChartsPanel, plot: Plot) -> Plot:
    """Returns the plot with the step's theoretical curves added, if it is that step's chart."""
    document = charts.workspace.document
    if not (document and document.lab) or plot.style != "time" or plot.stacked:
        return plot
    notebook = document.lab.notebook
    step = notebook.step
    if not (step and (wanted := step.chart) and notebook.is_open(step)):
        return plot
    subject = notebook.translated(wanted.subject)
    if not charts.shows(str(wanted.chart)) or subject not in ("", subject_shown(charts)):
        return plot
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

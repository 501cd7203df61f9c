"""The charts of fields, of poisons that build up, and of what IAs count."""

import numpy as np

from engine.core.simulation.labels import owned_by
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.species import ANY_PLANT
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.tints import field_colours
from workbench.models.neonoe.charts.species import PLANT_COLOURS, extinctions, species_shown
from workbench.shell.plot import (
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_if_measured,
    over_time,
)
from workbench.shell.ui.colours import nth_colour

_World = Charted[NeoNoeFrame]


def _with_totals(world: _World) -> list[str]:
    """Returns the fields whose total means something, as a temperature's does not."""
    return [name for name, each in world.frame.settings.fields.items() if each.kind != "climate"]


def _which_field(world: _World) -> list[Subject]:
    each = [Subject(name, field_label(name)) for name in world.frame.settings.fields]
    together = Subject(None, message("chart.all_fields"))
    return [together, *each] if len(_with_totals(world)) > 1 else each


def _amounts(world: _World, subject: Subject) -> Plot:
    fields = world.frame.settings.fields
    colours = field_colours(fields)
    names = [name for name in fields if name == subject.key] or _with_totals(world)
    curves = [
        curve_if_measured(world.series, Measure("field", name), field_label(name), colours[name])
        for name in names
    ]
    if not names or fields[names[0]].kind != "climate":
        return over_time(world.series, message("measure.field"), curves)
    cells = world.frame.land.terrain.size
    means = [Curve(curve.label, curve.colour, curve.y / cells) for curve in curves]
    return over_time(world.series, message("chart.map_mean"), means, from_zero=False)


def _building_up(world: _World) -> list[Subject]:
    fields = world.frame.settings.fields.items()
    return [Subject(name, field_label(name)) for name, field in fields if field.leaves_load]


def _loads(world: _World, subject: Subject) -> Plot:
    plants = ANY_PLANT, message("chart.plants"), PLANT_COLOURS[0]
    curves = [
        curve_if_measured(world.series, Measure("load", name, str(subject.key)), label, colour)
        for name, label, colour in (plants, *species_shown(world))
    ]
    plot = over_time(world.series, message("chart.concentration"), curves)
    note = message("chart.about_loads")
    return plot._replace(marks=extinctions(world), note=note, subject=subject.label)


def _counts(group: str, axis: str) -> Dataset[NeoNoeFrame]:
    """Returns the chart of the measures of that group, which only a world that counts offers."""

    def counted(world: _World) -> list[Measure]:
        # The labels are the same for all the runs of a repeat, even those that count less.
        known = sorted(measure for measure in world.labels if measure.group == group)
        return known + sorted(m for m in world.series.names if m.group == group and m not in known)

    def build(world: _World, _: Subject) -> Plot:
        measures, curves = counted(world), []
        has_rivals = len({measure.subject for measure in measures}) > 1
        for number, measure in enumerate(measures):
            label = owned_by(measure.subject, measure.variable) if has_rivals else measure.variable
            curve = curve_if_measured(world.series, measure, label, nth_colour(number))
            has_begun = np.isfinite(curve.y).cumsum() > 0  # a measure begins at its first count
            curves.append(Curve(label, curve.colour, np.where(has_begun, curve.y, 0)))
        return over_time(world.series, message(axis), curves)

    return Dataset(build, offered=lambda world: bool(counted(world)))


FIELD_DATASETS: dict[str, Dataset[NeoNoeFrame]] = {
    "fields": Dataset(_amounts, _which_field, lambda world: bool(world.frame.settings.fields)),
    "loads": Dataset(_loads, _building_up, lambda world: bool(_building_up(world))),
    "counts": _counts("custom", "chart.per_tick"),
    "counts_total": _counts("counted", "chart.since_start"),
}

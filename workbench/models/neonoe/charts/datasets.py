"""The charts of a NeoNoe world."""

from collections.abc import Iterator

import numpy as np

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.tables.creatures import HEALTH_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.measures import TRAITS
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.charts.lineages import LINEAGES
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.drawing.traits import (
    HEALTH_COLOURS,
    species_colours,
    trait_labels,
    values_of,
)
from workbench.models.neonoe.field_study.chart import ESTIMATES
from workbench.models.neonoe.genes.charts import GENE_DATASETS
from workbench.shell.plot import (
    BIRTHS_AND_DEATHS,
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_of,
    deaths_by_cause,
    histogram,
    over_time,
    spread_of,
)
from workbench.shell.ui.colours import PALETTE, nth_colour
from workbench.shell.ui.language import Text

_CREATURES = message("column.creatures")


def _each_species(world: Charted[NeoNoeFrame]) -> Iterator[tuple[str, Text, str]]:
    for name, colour in zip(SPECIES_NAMES, species_colours(world.frame.settings), strict=True):
        yield name, message(f"species.{name}"), colour


def _by_species(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    series = world.series
    curves = [
        curve_of(series, Measure("population", name), label, colour)
        for name, label, colour in _each_species(world)
    ]
    return over_time(series, _CREATURES, curves)


def _by_manager(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    series = world.series
    colours = manager_colours(world.frame.settings)
    curves = [
        curve_of(series, measure, measure.subject, colours.get(measure.subject, PALETTE[-1]))
        for measure in series.names
        if measure.group == "manager"
    ]
    return over_time(series, _CREATURES, curves)


def _who(world: Charted[NeoNoeFrame]) -> list[Subject]:
    each = (Subject(name, label) for name, label, _ in _each_species(world))
    return [Subject(None, message("chart.all_species")), *each]


def _by_region(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    series = world.series
    curves = list[Curve]()
    species = [str(subject.key)] if subject.key else SPECIES_NAMES
    for number, region in enumerate(world.frame.settings.regions):
        measures = [Measure("region", region, name) for name in species]
        parts = [curve_of(series, measure, region, nth_colour(number)) for measure in measures]
        total = np.sum([part.y for part in parts], axis=0)
        curves.append(parts[0] if subject.key else Curve(region, parts[0].colour, total))
    plot = over_time(series, subject.label if subject.key else _CREATURES, curves)
    return plot._replace(note="" if curves else message("chart.no_region"))


def _by_health(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    curves = [
        curve_of(world.series, measure, message(f"health.{name}"), colour)
        for name, colour in zip(HEALTH_NAMES, HEALTH_COLOURS, strict=True)
        if (measure := Measure("health", name)) in world.series.names
    ]
    plot = over_time(world.series, _CREATURES, curves)
    return plot._replace(note="" if curves else message("chart.no_disease"))


def _death_toll(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    ticks = world.series.ticks
    spans = np.diff(ticks, append=ticks[-1] + 1)  # an old row is the mean of many ticks
    curves = [
        Curve(curve.label, curve.colour, np.nancumsum(curve.y * spans).round())
        for curve in deaths_by_cause(world.series)
    ]
    return over_time(world.series, message("chart.since_start"), curves)


def _food(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    series = world.series
    curves = [
        curve_of(series, Measure("food", name), message(f"layer.{name}"), colour)
        for name, colour in (("vegetation", PALETTE[5]), ("corpse", PALETTE[1]))
    ]
    return over_time(series, message("chart.food"), curves)


def _traits_and_variables(world: Charted[NeoNoeFrame]) -> list[Subject]:
    return [Subject(*item) for item in trait_labels(world.frame).items()]


def _evolution(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    series = world.series
    group = "trait" if subject.key in TRAITS else "variable"
    curves = [
        spread_of(series, measure, label, colour)
        for name, label, colour in _each_species(world)
        if (measure := Measure(group, name, str(subject.key), "mean")) in series.names
    ]
    curves = [curve for curve in curves if np.isfinite(curve.y).any()]
    return over_time(series, subject.label, curves, from_zero=False)._replace(subject=subject.label)


def _histogram(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    values = values_of(world.frame, str(subject.key))
    species = world.frame.creatures["species"]
    samples = [
        (label, colour, values[species == code])
        for code, (_, label, colour) in enumerate(_each_species(world))
    ]
    bearers = [sample for sample in samples if np.isfinite(sample[2]).any()]
    return histogram(subject.label, _CREATURES, bearers or samples[:1])


def _pairs(world: Charted[NeoNoeFrame]) -> list[Subject]:
    labels = [label for _, label, _ in _each_species(world)]
    return [
        Subject(pair, message("chart.pair", prey=labels[pair[0]], predator=labels[pair[1]]))
        for pair in ((0, 1), (2, 1), (0, 2))
    ]


def _phase(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    assert isinstance(subject.key, tuple)
    prey, predator = (_by_species(world, subject).curves[code] for code in subject.key)
    return Plot(prey.label, predator.label, prey.y, [Curve(*predator[:3])], "path", from_zero=False)


DATASETS: dict[str, Dataset[NeoNoeFrame]] = {
    "species": Dataset(_by_species),
    "managers": Dataset(_by_manager),
    "births_deaths": BIRTHS_AND_DEATHS,
    "causes": Dataset(_death_toll),
    "regions": Dataset(_by_region, _who),
    "health": Dataset(_by_health),
    "food": Dataset(_food),
    "evolution": Dataset(_evolution, _traits_and_variables),
    "lineages": LINEAGES,
    "histogram": Dataset(_histogram, _traits_and_variables),
    "phase": Dataset(_phase, _pairs),
    "estimates": ESTIMATES,
    **GENE_DATASETS,
}

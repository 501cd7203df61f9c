"""The charts of a NeoNoe world."""

from collections.abc import Iterator

from engine.message import message
from engine.neonoe.kernels.census import TRAITS
from engine.neonoe.kernels.records import DEATH_NAMES
from engine.port.layout import SPECIES_NAMES
from engine.simulation import Measure
from workbench.charts.plot import (
    Curve,
    Dataset,
    Plot,
    Subject,
    births_and_deaths,
    curve_of,
    histogram,
    over_time,
    series_of,
    spread_of,
)
from workbench.neonoe.colours import SPECIES_COLOURS, manager_colours
from workbench.neonoe.traits import traits_of, values_of
from workbench.session.document import Document
from workbench.ui.colours import PALETTE
from workbench.ui.language import Text

_CREATURES = message("column.creatures")


def _each_species() -> Iterator[tuple[str, Text, str]]:
    for name, colour in zip(SPECIES_NAMES, SPECIES_COLOURS, strict=True):
        yield name, message(f"species.{name}"), colour


def _by_species(document: Document, _: Subject) -> Plot:
    series = series_of(document)
    curves = [
        curve_of(series, Measure("population", name), label, colour)
        for name, label, colour in _each_species()
    ]
    return over_time(series, _CREATURES, curves)


def _by_manager(document: Document, _: Subject) -> Plot:
    series, colours = series_of(document), manager_colours(document.frame.settings)
    curves = [
        curve_of(series, measure, measure.subject, colours.get(measure.subject, PALETTE[-1]))
        for measure in series.names
        if measure.group == "manager"
    ]
    return over_time(series, _CREATURES, curves)


def _food(document: Document, _: Subject) -> Plot:
    series = series_of(document)
    curves = [
        curve_of(series, Measure("food", name), message(f"layer.{name}"), colour)
        for name, colour in (("vegetation", PALETTE[5]), ("corpse", PALETTE[1]))
    ]
    return over_time(series, message("chart.food"), curves)


def _traits_and_variables(document: Document) -> list[Subject]:
    return [Subject(*item) for item in traits_of(document.frame).items()]


def _evolution(document: Document, subject: Subject) -> Plot:
    series, group = series_of(document), "trait" if subject.key in TRAITS else "variable"
    curves = [
        spread_of(series, measure, label, colour)
        for name, label, colour in _each_species()
        if (measure := Measure(group, name, str(subject.key), "mean")) in series.names
    ]
    return over_time(series, subject.label, curves, from_zero=False)


def _histogram(document: Document, subject: Subject) -> Plot:
    values = values_of(document.frame, str(subject.key))
    species = document.frame.creatures["species"]
    samples = [
        (label, colour, values[species == code])
        for code, (_, label, colour) in enumerate(_each_species())
    ]
    return histogram(subject.label, _CREATURES, samples)


def _pairs(_: Document) -> list[Subject]:
    labels = [label for _, label, _ in _each_species()]
    return [
        Subject(pair, message("chart.pair", prey=labels[pair[0]], predator=labels[pair[1]]))
        for pair in ((0, 1), (2, 1), (0, 2))
    ]


def _phase(document: Document, subject: Subject) -> Plot:
    assert isinstance(subject.key, tuple)
    prey, predator = (_by_species(document, subject).curves[code] for code in subject.key)
    return Plot(prey.label, predator.label, prey.y, [Curve(*predator[:3])], "path", from_zero=False)


DATASETS = {
    "species": Dataset(_by_species),
    "managers": Dataset(_by_manager),
    "births_deaths": births_and_deaths(list(DEATH_NAMES.values())),
    "food": Dataset(_food),
    "evolution": Dataset(_evolution, _traits_and_variables),
    "histogram": Dataset(_histogram, _traits_and_variables),
    "phase": Dataset(_phase, _pairs),
}

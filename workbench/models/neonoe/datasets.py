"""The charts of a NeoNoe world."""

from collections.abc import Iterator

from engine.core.message import message
from engine.core.simulation import Measure
from engine.neonoe.tables import DEATH_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.measures import TRAITS
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.colours import SPECIES_COLOURS, manager_colours
from workbench.models.neonoe.traits import traits_of, values_of
from workbench.shell.plot import (
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    births_and_deaths,
    curve_of,
    histogram,
    over_time,
    spread_of,
)
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import Text

_CREATURES = message("column.creatures")


def _each_species() -> Iterator[tuple[str, Text, str]]:
    for name, colour in zip(SPECIES_NAMES, SPECIES_COLOURS, strict=True):
        yield name, message(f"species.{name}"), colour


def _by_species(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    series = world.series
    curves = [
        curve_of(series, Measure("population", name), label, colour)
        for name, label, colour in _each_species()
    ]
    return over_time(series, _CREATURES, curves)


def _by_manager(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    series, colours = world.series, manager_colours(world.frame.settings)
    curves = [
        curve_of(series, measure, measure.subject, colours.get(measure.subject, PALETTE[-1]))
        for measure in series.names
        if measure.group == "manager"
    ]
    return over_time(series, _CREATURES, curves)


def _food(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    series = world.series
    curves = [
        curve_of(series, Measure("food", name), message(f"layer.{name}"), colour)
        for name, colour in (("vegetation", PALETTE[5]), ("corpse", PALETTE[1]))
    ]
    return over_time(series, message("chart.food"), curves)


def _traits_and_variables(world: Charted[NeoNoeFrame]) -> list[Subject]:
    return [Subject(*item) for item in traits_of(world.frame).items()]


def _evolution(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    series, group = world.series, "trait" if subject.key in TRAITS else "variable"
    curves = [
        spread_of(series, measure, label, colour)
        for name, label, colour in _each_species()
        if (measure := Measure(group, name, str(subject.key), "mean")) in series.names
    ]
    return over_time(series, subject.label, curves, from_zero=False)


def _histogram(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    values = values_of(world.frame, str(subject.key))
    species = world.frame.creatures["species"]
    samples = [
        (label, colour, values[species == code])
        for code, (_, label, colour) in enumerate(_each_species())
    ]
    return histogram(subject.label, _CREATURES, samples)


def _pairs(_: Charted[NeoNoeFrame]) -> list[Subject]:
    labels = [label for _, label, _ in _each_species()]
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
    "births_deaths": births_and_deaths(list(DEATH_NAMES.values())[:3]),
    "food": Dataset(_food),
    "evolution": Dataset(_evolution, _traits_and_variables),
    "histogram": Dataset(_histogram, _traits_and_variables),
    "phase": Dataset(_phase, _pairs),
}

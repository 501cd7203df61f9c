"""The charts that only a food web has."""

from collections.abc import Callable, Sequence

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.records.energy import FLOW_NAMES
from engine.neonoe.views.food_web import food_label
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.charts.pyramids import PYRAMID_KINDS, pyramid
from workbench.models.neonoe.charts.species import Named, extinctions, plants_shown, species_shown
from workbench.shell.plot import (
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_if_measured,
    over_time,
    smoothed,
)
from workbench.shell.ui.colours import PALETTE, nth_colour
from workbench.shell.ui.language import Text

_World = Charted[NeoNoeFrame]
_SMOOTHED_OVER = 50  # ticks: a hunter's meals are rare and large
_FLOW_COLOURS = (PALETTE[5], PALETTE[3], PALETTE[0], PALETTE[2])


def _over_time(world: _World, axis: str, curves: Sequence[Curve], note: str) -> Plot:
    plot = over_time(world.series, message(axis), curves)
    return plot._replace(marks=extinctions(world), note=message(note, count=_SMOOTHED_OVER))


def _each(world: _World, group: str, named: Sequence[Named]) -> list[Curve]:
    return [
        curve_if_measured(world.series, Measure(group, name), label, colour)
        for name, label, colour in named
    ]


def _biomass(world: _World, subject: Subject) -> Plot:
    plants = [] if subject.key == "animals" else plants_shown(world)
    animals = [] if subject.key == "plants" else species_shown(world)
    curves = _each(world, "biomass", [*plants, *animals])
    return _over_time(world, "measure.biomass", curves, "chart.about_biomass")


def _cover(world: _World, _: Subject) -> Plot:
    curves = _each(world, "cover", plants_shown(world))
    return _over_time(world, "measure.cover", curves, "chart.about_cover")


def _links(world: _World) -> list[Measure]:
    return [measure for measure in world.series.names if measure.group == "eaten"]


def _eaters(world: _World) -> list[Subject]:
    eaters = {link.subject for link in _links(world)}
    each = (Subject(name, label) for name, label, _ in species_shown(world) if name in eaters)
    return [Subject(None, message("chart.all_species")), *each]


def _eaten(world: _World, subject: Subject) -> Plot:
    named = {each.name: each for each in (*plants_shown(world), *species_shown(world))}

    def label(name: str) -> Text:
        return named[name].label if name in named else food_label(world.frame.settings, name)

    curves = []
    for number, link in enumerate(_links(world)):
        eater, food = link.subject, link.variable
        if subject.key in (None, eater):
            colour = named[food].colour if subject.key and food in named else nth_colour(number)
            text = message("chart.link", food=label(food), eater=label(eater))
            curve = curve_if_measured(world.series, link, text, colour)
            curves.append(smoothed(curve, world.series.ticks, _SMOOTHED_OVER))
    return _over_time(world, "chart.energy_per_tick", curves, "chart.about_eaten")


def _energy(world: _World, _: Subject) -> Plot:
    series = world.series
    flows = (
        curve_if_measured(series, Measure("energy", name), message(f"budget.{name}"), colour)
        for name, colour in zip(FLOW_NAMES, _FLOW_COLOURS, strict=True)
    )
    curves = [smoothed(curve, series.ticks, _SMOOTHED_OVER) for curve in flows]
    return _over_time(world, "chart.energy_per_tick", curves, "chart.about_energy")


def _diversity(world: _World, subject: Subject) -> Plot:
    index = str(subject.key)
    curve = curve_if_measured(world.series, Measure("diversity", index), subject.label, PALETTE[0])
    plot = _over_time(world, f"diversity.{index}", [curve], f"chart.about_{index}")
    return plot._replace(top=1 if index == "simpson" else 0)


def _among(family: str, *keys: str) -> Callable[[_World], list[Subject]]:
    return lambda _: [Subject(key, message(f"{family}.{key}")) for key in keys]


def _is_food_web(world: _World) -> bool:
    return world.frame.settings.is_food_web


WEB_DATASETS: dict[str, Dataset[NeoNoeFrame]] = {
    "pyramid": Dataset(
        lambda world, subject: pyramid(world, str(subject.key)),
        _among("pyramid", *PYRAMID_KINDS),
        _is_food_web,
    ),
    "biomass": Dataset(_biomass, _among("biomass", "all", "animals", "plants"), _is_food_web),
    "cover": Dataset(_cover, offered=_is_food_web),
    "eaten": Dataset(_eaten, _eaters, _is_food_web),
    "energy": Dataset(_energy, offered=_is_food_web),
    "diversity": Dataset(_diversity, _among("diversity", "simpson", "shannon"), _is_food_web),
}

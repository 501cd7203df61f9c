"""The charts of a NeoNoe world."""

from itertools import permutations

import numpy as np

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.creatures import HEALTH_NAMES
from engine.neonoe.tables.layers import LAYERS, Layer
from engine.neonoe.tables.traits import REACH_NAMES, TRAIT_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.measures import MEASURED, layer_measure
from engine.port.diets import NOT_EATEN
from workbench.models.neonoe.charts.clades import CLADE_DATASETS
from workbench.models.neonoe.charts.fields import FIELD_DATASETS
from workbench.models.neonoe.charts.food_web import WEB_DATASETS
from workbench.models.neonoe.charts.lineages import LINEAGES
from workbench.models.neonoe.charts.sexes import SEX_DATASETS
from workbench.models.neonoe.charts.species import Named, extinctions, species_shown
from workbench.models.neonoe.charts.turns import turn_shares
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.drawing.traits import (
    HEALTH_COLOURS,
    trait_labels,
    values_of,
)
from workbench.models.neonoe.field_study.chart import ESTIMATES
from workbench.models.neonoe.games.results import ROUNDS
from workbench.models.neonoe.genes.charts import GENE_DATASETS
from workbench.shell.plot import (
    BIRTHS_AND_DEATHS,
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_if_measured,
    curve_of,
    deaths_by_cause,
    histogram,
    over_time,
    spread_of,
)
from workbench.shell.ui.colours import PALETTE, nth_colour

_CREATURES = message("column.creatures")
_FOODS = [layer for layer in LAYERS.values() if layer.measure == "food"]
_OTHER_LAYERS = [layer for layer in LAYERS.values() if layer not in _FOODS]


def _numbers(world: Charted[NeoNoeFrame], species: Named) -> Curve:
    measure = Measure("population", species.name)
    return curve_if_measured(world.series, measure, species.label, species.colour)


def _by_species(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    curves = [_numbers(world, species) for species in species_shown(world)]
    return over_time(world.series, _CREATURES, curves)._replace(marks=extinctions(world))


def _managers_matter(world: Charted[NeoNoeFrame]) -> bool:
    """Tells whether the world is a contest or a network, or has had several managers."""
    counted = sum(measure.group == "manager" for measure in world.series.names)
    return counted > 1 or not world.frame.settings.is_ecosystem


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
    each = (Subject(name, label) for name, label, _ in species_shown(world))
    return [Subject(None, message("chart.all_species")), *each]


def _by_region(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    series = world.series
    curves = list[Curve]()
    species = [str(subject.key)] if subject.key else [each.name for each in species_shown(world)]
    for number, region in enumerate(world.frame.settings.regions):
        measures = [Measure("region", region, name) for name in species]
        parts = [curve_if_measured(series, each, region, nth_colour(number)) for each in measures]
        counts = np.array([part.y for part in parts])
        # A species has no figures from before it was added, nor a region from before it was drawn.
        total = np.where(np.isnan(counts).all(axis=0), np.nan, np.nansum(counts, axis=0))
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


def _totals(layers: list[Layer], axis: str) -> Dataset[NeoNoeFrame]:
    """Returns the chart of how much of these layers lies on the map."""

    def build(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
        curves = [
            curve_if_measured(
                world.series, layer_measure(each), message(f"layer.{each.name}"), each.colour
            )
            for each in layers
        ]
        return over_time(world.series, message(axis), curves)

    return Dataset(build, offered=None if layers else lambda _: False)


def _traits_and_variables(world: Charted[NeoNoeFrame]) -> list[Subject]:
    """The charts start on the first, so what can evolve comes before what cannot."""
    settings = world.frame.settings

    def rank(subject: Subject) -> int:
        if subject.key in REACH_NAMES:
            return 0 if _can_evolve(settings, str(subject.key)) else 3
        return 0 if subject.key in TRAIT_NAMES else 2 if subject.key in MEASURED else 1

    return sorted((Subject(*item) for item in trait_labels(world.frame).items()), key=rank)


def _can_evolve(settings: Scenario, reach: str) -> bool:
    """Tells whether vision or movement mutates, or differs among the founders of a species."""
    mutates = reach in settings.traits.declared or settings.mutation.feature_rate > 0
    founders = {(group.species, getattr(group, reach)) for group in settings.groups}
    differs = len(founders) > len(dict(founders))
    return differs or (mutates and settings.rules.reproduction != "none")


def _bounds(frame: NeoNoeFrame, key: str) -> tuple[float, float]:
    """Returns the values between which a trait or a variable stays."""
    if trait := frame.settings.traits.declared.get(key):
        return trait.min, trait.max
    for ia in frame.ias:
        for name, (low, high) in ia.bounds.items():
            if key == f"{ia.label}.{name}" and low < high:
                return low, high
    return (0, np.inf) if key in (*MEASURED, *TRAIT_NAMES) else (-np.inf, np.inf)


def _evolution(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    series = world.series
    group = "trait" if subject.key in (*MEASURED, *TRAIT_NAMES) else "variable"
    bounds = _bounds(world.frame, str(subject.key))
    curves = [
        spread_of(series, measure, label, colour)._replace(bounds=bounds)
        for name, label, colour in species_shown(world)
        if (measure := Measure(group, name, str(subject.key), "mean")) in series.names
    ]
    curves = [curve for curve in curves if np.isfinite(curve.y).any()]
    return over_time(series, subject.label, curves, from_zero=False)._replace(subject=subject.label)


def _histogram(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    values = values_of(world.frame, str(subject.key))
    species = world.frame.creatures["species"]
    names = world.frame.settings.species_names
    samples = [
        (label, colour, values[species == names.index(name)])
        for name, label, colour in species_shown(world)
        if name in names
    ]
    bearers = [sample for sample in samples if np.isfinite(sample[2]).any()]
    return histogram(subject.label, _CREATURES, bearers or samples[:1])


def _hunts(world: Charted[NeoNoeFrame]) -> dict[str, tuple[Named, Named]]:
    """Returns each prey with each of its predators, by the key of their subject.

    A species that eats corpses and lists no prey is paired with all that eat plants.
    """
    names, kinds = world.frame.settings.species_names, world.frame.biology
    shown = {names.index(each.name): each for each in species_shown(world) if each.name in names}
    return {
        f"{shown[prey].name}.{shown[predator].name}": (shown[prey], shown[predator])
        for predator, prey in permutations(shown, 2)
        if (
            kinds[predator].prey_gains[prey] != NOT_EATEN
            if kinds[predator].hunts
            else kinds[predator].eats_meat and kinds[prey].eats_plants
        )
    }


def _pairs(world: Charted[NeoNoeFrame]) -> list[Subject]:
    return [
        Subject(key, message("chart.pair", prey=prey.label, predator=predator.label))
        for key, (prey, predator) in _hunts(world).items()
    ]


def _phase(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    if not (pair := _hunts(world).get(str(subject.key))):  # no species hunts another
        return Plot("", "", np.zeros(0), [])
    prey, predator = (_numbers(world, species) for species in pair)
    return Plot(prey.label, predator.label, prey.y, [Curve(*predator[:3])], "path", from_zero=False)


DATASETS: dict[str, Dataset[NeoNoeFrame]] = {
    "species": Dataset(_by_species),
    "managers": Dataset(_by_manager, offered=_managers_matter, stand_in="species"),
    **WEB_DATASETS,
    "births_deaths": BIRTHS_AND_DEATHS,
    "causes": Dataset(_death_toll),
    "turns": Dataset(turn_shares, _who),
    "regions": Dataset(_by_region, _who),
    "health": Dataset(_by_health),
    "food": _totals(_FOODS, "chart.food"),
    "layers": _totals(_OTHER_LAYERS, "chart.on_map"),
    **FIELD_DATASETS,
    "evolution": Dataset(_evolution, _traits_and_variables),
    **SEX_DATASETS,
    "lineages": LINEAGES,
    **CLADE_DATASETS,
    "histogram": Dataset(_histogram, _traits_and_variables),
    "phase": Dataset(_phase, _pairs),
    "estimates": ESTIMATES,
    "rounds": ROUNDS,
    **GENE_DATASETS,
}
# Of a world that runs on another computer.
VISITED_DATASETS = {"managers": Dataset(_by_manager), "species": DATASETS["species"]}

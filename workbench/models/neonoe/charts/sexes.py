"""The charts of females and males, and of a trait in each region."""

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.local_traits import local_traits
from engine.port.sexes import FEMALE, MALE, SEX_NAMES
from workbench.models.neonoe.charts.species import species_shown
from workbench.models.neonoe.drawing.traits import SEX_COLOURS
from workbench.shell.plot import Charted, Dataset, Plot, Subject, curve_if_measured, over_time
from workbench.shell.ui.colours import nth_colour

_World = Charted[NeoNoeFrame]


def _sexed_species(world: _World) -> list[Subject]:
    species = world.frame.settings.species.items()
    return [Subject(name, species_label(name)) for name, each in species if each.sexes]


def _by_sex(world: _World, subject: Subject) -> Plot:
    curves = [
        curve_if_measured(
            world.series,
            Measure("sex", str(subject.key), SEX_NAMES[sex]),
            message(f"measure.sex.{SEX_NAMES[sex]}"),
            SEX_COLOURS[sex],
        )
        for sex in (FEMALE, MALE)
    ]
    plot = over_time(world.series, message("column.creatures"), curves)
    return plot._replace(subject=subject.label)


def _local_traits(world: _World) -> list[Subject]:
    shown = {each.name for each in species_shown(world)}
    return [
        Subject(
            f"{species}.{trait}",
            message("label.part", owner=species_label(species), part=message(f"trait.{trait}")),
        )
        for species, trait in local_traits(world.frame.settings)
        if species in shown
    ]


def _by_region(world: _World, subject: Subject) -> Plot:
    settings, (species, _, trait) = world.frame.settings, str(subject.key).rpartition(".")
    if not (declared := settings.traits.declared.get(trait)):  # a branch's original may lack it
        return over_time(world.series, "", [])
    curves = [
        curve_if_measured(
            world.series, Measure("local", region, species, trait), region, nth_colour(number)
        )
        for number, region in enumerate(settings.regions)
    ]
    plot = over_time(
        world.series, message("chart.mean_of", trait=message(f"trait.{trait}")), curves
    )
    return plot._replace(subject=subject.label, top=declared.max)


SEX_DATASETS: dict[str, Dataset[NeoNoeFrame]] = {
    "sexes": Dataset(_by_sex, _sexed_species, lambda world: bool(_sexed_species(world))),
    "local_traits": Dataset(_by_region, _local_traits, lambda world: bool(_local_traits(world))),
}

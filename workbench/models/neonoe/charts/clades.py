"""The charts of evolving bodies: a cloud of two traits, and the clades over time."""

from itertools import combinations

import numpy as np

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.tables.traits import BODY_TRAITS, REACHES
from engine.neonoe.views.bodies import trait_values, traits_in_use
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.clade_history import numbers_over_time
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.charts.species import species_shown
from workbench.shell.plot import (
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_if_measured,
    over_time,
)
from workbench.shell.ui.colours import NEUTRAL, PALETTE

_World = Charted[NeoNoeFrame]
_MOST_DOTS, _MOST_BANDS = 3000, 80


def _has_clades(world: _World) -> bool:
    return "clades" in world.frame.settings.kinds


def _has_traits(world: _World) -> bool:
    return "traits" in world.frame.settings.kinds


def _pairs(world: _World) -> list[Subject]:
    """Returns each pair of traits, such as ``size.diet``. Those that evolve come first."""
    settings = world.frame.settings
    used, declared = traits_in_use(settings), settings.traits.declared
    names = [trait.name for trait in (*BODY_TRAITS, *REACHES) if trait.name in used]
    pairs = sorted(combinations(names, 2), key=lambda pair: -len(declared.keys() & pair))
    return [
        Subject(
            f"{x}.{y}", message("chart.traits", x=message(f"trait.{x}"), y=message(f"trait.{y}"))
        )
        for x, y in pairs
    ]


def _cloud(world: _World, subject: Subject) -> Plot:
    frame, traits = world.frame, str(subject.key).split(".")
    creatures = frame.creatures[:: len(frame.creatures) // _MOST_DOTS + 1]
    x, y = (trait_values(creatures, frame.biology, trait) for trait in traits)
    if _has_clades(world):
        colours = clade_colours(frame.tree)
        kinds = [
            Curve(clade.name, colours[clade.number], creatures["clade"] == clade.number)
            for clade in frame.tree.living
        ]
    else:
        codes = {name: code for code, name in enumerate(frame.settings.species)}
        kinds = [
            Curve(label, colour, creatures["species"] == codes.get(name, -1))
            for name, label, colour in species_shown(world)
        ]
    curves = [
        kind._replace(y=np.where(kind.y & np.isfinite(x), y, np.nan), dotted=True) for kind in kinds
    ]
    x_label, y_label = (message(f"trait.{trait}") for trait in traits)
    # With axes that keep still, the cloud is seen to move and to split.
    declared = frame.settings.traits.declared
    right, top = (declared[trait].max if trait in declared else 0 for trait in traits)
    note = message("chart.about_cloud")
    return Plot(
        x_label, y_label, x, curves, "scatter", from_zero=False, note=note, top=top, right=right
    )


def _numbers(world: _World, _: Subject) -> Plot:
    tree = world.frame.tree
    colours = clade_colours(tree)
    ticks, numbers = numbers_over_time(tree)
    notable = sorted(tree.clades, key=lambda clade: (clade.ended is not None, -clade.lived))
    bands = [
        Curve(clade.name, colours[clade.number], numbers.pop(clade.number))
        for clade in sorted(notable[:_MOST_BANDS], key=lambda clade: clade.number)
    ]
    if numbers:
        bands.append(Curve(message("chart.other_clades"), NEUTRAL, np.sum([*numbers.values()], 0)))
    note = message("chart.about_clades" if len(ticks) > 1 else "chart.no_clades")
    axes = message("column.tick"), message("column.creatures")
    return Plot(*axes, ticks, bands, note=note, stacked=True)


def _living(world: _World, _: Subject) -> Plot:
    label = message("measure.clades")
    curve = curve_if_measured(world.series, Measure("clades", "living"), label, PALETTE[0])
    return over_time(world.series, label, [curve])._replace(whole=True)


CLADE_DATASETS: dict[str, Dataset[NeoNoeFrame]] = {
    "clades": Dataset(_numbers, offered=_has_clades, leads=True),
    "living_clades": Dataset(_living, offered=_has_clades),
    "traits": Dataset(_cloud, _pairs, offered=_has_traits),
}

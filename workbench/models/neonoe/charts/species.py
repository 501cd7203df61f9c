"""The species and plants that a chart names, with their colours and their extinctions."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from engine.core.run.history import HIGH, LOW
from engine.core.run.marks import Mark
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.scenario.species import SHIPPED_SPECIES, species_label
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.drawing.traits import species_colours
from workbench.models.neonoe.genes.colours import distinct_colours
from workbench.shell.plot import Charted
from workbench.shell.ui.language import Text

# fmt: off
_ANIMAL_COLOURS = (  # no green, which is left to the plants
    "#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#8e3fc0", "#8a5a2b", "#e0245e",
    "#777777", "#4f5bff", "#fa8f78", "#b39bf5", "#e03fd8", "#a8323e", "#b09a78", "#4a5f80",
)
PLANT_COLOURS = (
    "#3d9b37", "#9cb820", "#00a596", "#1d6e45", "#74c687", "#74761c", "#22cc22", "#7c9a6a",
)
# fmt: on
_MOST_EXTINCTIONS = 3  # marked for one species, which events may bring back again and again


class Named(NamedTuple):
    """A species or a plant, as a legend shows it."""

    name: str
    label: Text
    colour: str


@lru_cache(maxsize=32)
def _colours(own: tuple[tuple[str, str | None], ...], usual: tuple[str, ...]) -> Mapping[str, str]:
    """Returns a colour for each name. Those that have their own are served first."""
    chosen = {name: colour for name, colour in own if colour}
    chosen |= zip((name for name, colour in own if not colour), cycle(usual))
    return dict(zip(chosen, distinct_colours(tuple(chosen.values())), strict=True))


def _was_seen(world: Charted[NeoNoeFrame], measure: Measure) -> bool:
    names, _, values = world.series
    return measure in names and bool((values[:, HIGH, names.index(measure)] > 0).any())


def species_shown(world: Charted[NeoNoeFrame]) -> list[Named]:
    """Returns the species in use: in a contest or a network, any may come, so it is all."""
    settings = world.frame.settings
    if not settings.is_food_web:
        pairs = zip(settings.species, species_colours(settings), strict=True)
        every = [Named(name, species_label(name), colour) for name, colour in pairs]
        lived = [each for each in every if _was_seen(world, Measure("population", each.name))]
        return lived if lived and settings.is_ecosystem else every
    counted = [m.subject for m in world.series.names if m.group == "population"]
    # The built-in species come last, so that one that arrives changes nobody's colour.
    rows = sorted(settings.species.items(), key=lambda item: item[0] in SHIPPED_SPECIES)
    own = {name: row.colour for name, row in rows}
    own |= {name: None for name in counted if name not in own}  # removed from the web since
    colours = _colours(tuple(own.items()), _ANIMAL_COLOURS)
    return [Named(name, species_label(name), colours[name]) for name in counted]


def plants_shown(world: Charted[NeoNoeFrame]) -> list[Named]:
    """Returns the plants of a food web that have grown somewhere during the run."""
    added = world.frame.settings.plants
    names = [measure.subject for measure in world.series.names if measure.group == "cover"]
    own = tuple((name, added[name].colour if name in added else None) for name in names)
    colours = _colours(own, PLANT_COLOURS)
    return [
        Named(name, plant_label(name), colours[name])
        for name in names
        if _was_seen(world, Measure("cover", name))
    ]


def extinctions(world: Charted[NeoNoeFrame]) -> list[Mark]:
    """Returns a mark for each time that a species of a food web lost its last creature."""
    series, marks = world.series, list[Mark]()
    for name, label, _ in species_shown(world) if world.frame.settings.is_food_web else ():
        lives = series.values[:, LOW, series.names.index(Measure("population", name))] > 0
        ends = series.ticks[np.flatnonzero(lives[:-1] & ~lives[1:]) + 1].tolist()
        text = message("chart.extinct", species=label)
        marks += (Mark(tick, tick, text) for tick in ends[-_MOST_EXTINCTIONS:])
    return marks

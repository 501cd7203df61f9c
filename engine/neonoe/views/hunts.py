"""The measures of a world that is hunted from outside."""

from math import nan

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import EATEN
from engine.neonoe.views.evolution import Listing

_OF_LAST_ROUND = [Measure("hunt", name) for name in ("caught", "caught_shade", "lived_shade")]


def is_hunted(world: World) -> bool:
    return bool(world.rounds) or any(event.hunt for event in world.settings.events)


def hunt_measures(world: World) -> Listing:
    """A food web counts its deaths by predation already."""
    if not is_hunted(world):
        return []
    predation = Measure("deaths", "predation"), message("death.predation")
    of_rounds = ((each, message(each.column)) for each in _OF_LAST_ROUND)
    return [None if world.settings.is_food_web else predation, *of_rounds]


def hunt_figures(world: World) -> list[float]:
    last: tuple[float | None, ...] = (None, None, None)
    for result in world.rounds[-1:]:
        last = result.caught, result.caught_shade, result.lived_shade
    return [int(world.deaths[EATEN]), *(nan if figure is None else figure for figure in last)]

"""The measures of a world in which creatures are caught."""

from math import inf, nan

from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message
from engine.neonoe.state.world import World

MARKED, ESTIMATE, LOW, HIGH = _MEASURES = [
    Measure("catch", name) for name in ("marked", "estimate", "low", "high")
]


def is_studied(world: World) -> bool:
    return bool(world.study.catches) or any(event.catch for event in world.settings.events)


def catch_measures(world: World) -> list[tuple[Measure, Message]]:
    return [(each, message(each.column)) for each in _MEASURES] if is_studied(world) else []


def catch_figures(world: World) -> list[float]:
    """The marked that are alive, then what the last catch says."""
    if not is_studied(world):
        return []
    estimate = low = high = nan
    for last in world.study.catches[-1:]:
        estimate, (low, high) = last.estimate, last.interval
    return [
        int(world.creatures["marked"].sum()),
        estimate,
        low,
        nan if high == inf else high,
    ]

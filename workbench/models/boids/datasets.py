"""The charts of a Boids world."""

from functools import partial

from engine.boids.simulation import BoidsFrame
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from workbench.models.boids.scenery import flock_colours
from workbench.shell.plot import Charted, Dataset, Plot, Subject, curve_of, over_time


def _by_flock(group: str, world: Charted[BoidsFrame], _: Subject) -> Plot:
    series, settings = world.series, world.frame.settings
    curves = [
        curve_of(series, Measure(group, flock.name), flock.name, colour)
        for flock, colour in zip(settings.species, flock_colours(settings), strict=True)
    ]
    return over_time(series, message(f"chart.{group}"), curves)


DATASETS: dict[str, Dataset[BoidsFrame]] = {
    name: Dataset(partial(_by_flock, name)) for name in ("alignment", "nearest", "attacking")
}

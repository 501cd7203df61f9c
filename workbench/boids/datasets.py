"""The charts of a Boids world."""

from functools import partial

from engine.message import message
from engine.simulation import Measure
from workbench.boids.scenery import flock_colours
from workbench.charts.plot import Dataset, Plot, Subject, curve_of, over_time, series_of
from workbench.session.document import Document


def _by_flock(group: str, document: Document, _: Subject) -> Plot:
    series, settings = series_of(document), document.frame.settings
    curves = [
        curve_of(series, Measure(group, flock.name), flock.name, colour)
        for flock, colour in zip(settings.species, flock_colours(settings), strict=True)
    ]
    return over_time(series, message(f"chart.{group}"), curves)


DATASETS = {
    name: Dataset(partial(_by_flock, name)) for name in ("alignment", "nearest", "attacking")
}

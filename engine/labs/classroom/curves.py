"""Everyone's curves and sketches at one step, over the same ticks."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.labs.classroom.gathering import SchoolClass
from engine.labs.notebook import KEPT_SAMPLES, MAX_KEPT_CURVES, KeptCurves
from engine.labs.plan import LabStep
from engine.labs.questions import LARGEST

Runs = dict[int, Array]  # by the pupil's rank in the class


class SharedCurve(NamedTuple):
    label: str
    colour: str
    runs: Runs


class ClassCurves(NamedTuple):
    ticks: Array
    y_label: str
    curves: list[SharedCurve]
    sketches: Runs


def spread_over(ticks: Array, samples: Sequence[float | None], last_tick: int) -> Array:
    """Returns evenly spaced samples at these ticks, with no value where they have none."""
    if not samples:
        return np.full(len(ticks), np.nan)
    y = np.array(samples, float)
    y[~(abs(y) <= LARGEST)] = np.nan
    return np.asarray(np.interp(ticks, np.linspace(0, last_tick, len(y)), y, np.nan, np.nan))


def has_curves(school_class: SchoolClass, step: LabStep) -> bool:
    pages = (pupil.work.page(step.id) for pupil in school_class.pupils)
    return any(page.sketch or (page.curves and page.curves.curves) for page in pages)


def curves_at(school_class: SchoolClass, step: LabStep) -> ClassCurves:
    pages = dict(enumerate(pupil.work.page(step.id) for pupil in school_class.pupils))
    kept = {rank: page.curves for rank, page in pages.items() if page.curves}
    y_label = next(iter(Counter(each.y_label for each in kept.values()).most_common(1)), [""])[0]
    if not step.chart:  # each pupil kept the chart of their choice
        kept = {rank: each for rank, each in kept.items() if each.y_label == y_label}
    ending = school_class.lab.endings[step.id].tick
    # One pupil who let the world run on must not squeeze the others against the axis.
    last = max(1, ending, median_high([each.last_tick for each in kept.values()] or [0]))
    ticks = np.linspace(0, last, min(KEPT_SAMPLES, last + 1))
    sketches = {
        rank: spread_over(ticks, page.sketch, max(1, ending))
        for rank, page in pages.items()
        if page.sketch
    }
    return ClassCurves(ticks, y_label, _shared(kept, ticks), sketches)


def _shared(kept: dict[int, KeptCurves], ticks: Array) -> list[SharedCurve]:
    looks = Counter((c.key, c.label, c.colour) for each in kept.values() for c in each.curves)
    shared: dict[str, SharedCurve] = {}
    for (key, label, colour), _ in looks.most_common():
        if len(shared) < MAX_KEPT_CURVES:
            shared.setdefault(key, SharedCurve(label, colour, {}))
    for rank, each in kept.items():
        for curve in (curve for curve in each.curves if curve.key in shared):
            shared[curve.key].runs[rank] = spread_over(ticks, curve.y, each.last_tick)
    return list(shared.values())

"""The estimates of a field study, against the true number."""

import numpy as np

from engine.core.run.history import MEAN
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.views.field_study import ESTIMATE, HIGH, LOW, MARKED
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.plot import (
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_if_measured,
    curve_of,
    over_time,
)
from workbench.shell.ui.colours import PALETTE

_SHOWN_CATCHES = 15  # the last ones
_CREATURES, _ESTIMATE, _TRUTH = map(message, ("column.creatures", "study.estimate", "study.truth"))


def _by_catch(frame: NeoNoeFrame) -> Plot:
    study = frame.study
    numbered = enumerate(study.catches, study.made - len(study.catches) + 1)
    shown = dict([(n, each) for n, each in numbered if each.is_informative][-_SHOWN_CATCHES:])
    catches = shown.values()
    x = np.arange(len(shown))
    low, high = np.reshape([each.interval for each in catches], (-1, 2)).T
    estimates = np.array([each.estimate for each in catches])
    curves = [
        Curve(_TRUTH, PALETTE[1], np.array([each.living for each in catches], float)),
        Curve(_ESTIMATE, PALETTE[0], estimates, *np.where(np.isfinite(high), (low, high), np.nan)),
    ]
    plot = Plot(message("study.catch"), _CREATURES, x, curves, "intervals", categories=[*shown])
    if not shown:
        return plot._replace(curves=[], note=message("study.no_estimate"))
    return plot._replace(note=message("study.left_out") if np.isnan(estimates).any() else "")


def _over_time(world: Charted[NeoNoeFrame]) -> Plot:
    series = world.series
    if ESTIMATE not in series.names:
        return over_time(series, _CREATURES, [])._replace(note=message("study.no_estimate"))
    studied = next((each.species for each in reversed(world.frame.study.catches)), None)
    species = [studied] if studied else world.frame.settings.species_names
    living = [curve_if_measured(series, Measure("population", name), "", "").y for name in species]
    estimate, low, high = (
        series.values[:, MEAN, series.names.index(each)] for each in (ESTIMATE, LOW, HIGH)
    )
    curves = [
        Curve(_TRUTH, PALETTE[1], np.nansum(living, axis=0)),
        Curve(_ESTIMATE, PALETTE[0], estimate, low, high),
        curve_of(series, MARKED, message("catch.marked"), PALETTE[2]),
    ]
    return over_time(series, _CREATURES, curves)


ESTIMATES: Dataset[NeoNoeFrame] = Dataset(
    lambda world, subject: _over_time(world) if subject.key == "time" else _by_catch(world.frame),
    lambda _: [Subject(key, message(f"study.by_{key}")) for key in ("catch", "time")],
)

"""The chart of what creatures spend their turns on."""

import numpy as np

from engine.core.run.history import MEAN
from engine.core.texts.message import message
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.layout import TURN_NAMES
from workbench.shell.plot import Charted, Curve, Plot, Subject, over_time, smoothed
from workbench.shell.ui.colours import PALETTE

_SMOOTHED_OVER = 20  # ticks
_COLOURS = {
    "rest": PALETTE[4],
    "move": PALETTE[0],
    "eat": PALETTE[5],
    "attack": PALETTE[1],
    "refused": PALETTE[7],
}


def turn_shares(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    """The subject is a species, or None for all."""
    series, curves = world.series, []
    for name in TURN_NAMES:
        columns = [
            column
            for column, measure in enumerate(series.names)
            if (measure.group, measure.variable) == ("turns", name)
            and subject.key in (None, measure.subject)
        ]
        if columns:
            turns = np.nansum(series.values[:, MEAN, columns], axis=1)
            curve = Curve(message(f"measure.turns.{name}"), _COLOURS.get(name, PALETTE[2]), turns)
            curves.append(smoothed(curve, series.ticks, _SMOOTHED_OVER))
    total = np.sum([curve.y for curve in curves], axis=0)
    shares = [
        curve._replace(y=100 * curve.y / np.where(total > 0, total, np.nan)) for curve in curves
    ]
    plot = over_time(series, message("chart.share_of_turns"), shares)
    return plot._replace(note=message("chart.about_turns", count=_SMOOTHED_OVER), top=100)

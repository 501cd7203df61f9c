"""A class's curves as one plot: each pupil's faintly, and their mean."""

import numpy as np

from engine.core.texts.message import message
from engine.experiments.intervals import of_means
from engine.labs.classroom.curves import ClassCurves, SharedCurve
from engine.labs.classroom.pupils import Pupil
from workbench.panels.classroom.roster import Roster
from workbench.panels.labs.step_chart import SKETCH_INK
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui.language import tr


def class_plot(
    roster: Roster, found: ClassCurves, top: float = 0, picked: Pupil | None = None
) -> Plot:
    """The curves of the pupil who is ``picked`` are added, dashed."""
    shared = list(found.curves)
    if found.sketches:
        shared.append(SharedCurve(tr("class.sketches"), SKETCH_INK, found.sketches))
    curves = [
        Curve(label, colour, of_means(np.array(list(runs.values())))[0], runs=runs)
        for label, colour, runs in shared
    ]
    if picked:
        rank, name = roster.school_class.pupils.index(picked), roster.name_of(picked)
        for label, colour, runs in (each for each in shared if rank in each.runs):
            label = tr("class.sketched") if runs is found.sketches else label
            own = message("class.own_curve", name=name, curve=label)
            curves.append(Curve(own, colour, runs[rank], dashed=True))
    ran, sketched = {rank for each in found.curves for rank in each.runs}, found.sketches
    note = message("class.chart_note", count=len(ran or sketched))
    if ran and sketched:
        note = message("class.chart_note_both", runs=len(ran), sketches=len(sketched))
    return Plot(message("column.tick"), found.y_label, found.ticks, curves, note=note, top=top)

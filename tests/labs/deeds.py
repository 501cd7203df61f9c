"""A lab's step played with no window, from the deeds that its files give."""

from contextlib import ExitStack
from functools import cache

import numpy as np
from msgspec.structs import replace

from engine.core.plugins.library import Library
from engine.core.run.history import MEAN
from engine.core.texts.catalog import english
from engine.experiments.batches.runner import Workers
from engine.experiments.sweeps.repetition import Repetition
from engine.labs.deeds import edits_of
from engine.labs.folders import read_lab, shipped_labs
from engine.labs.theory import curves_of
from engine.storage.opening import start

PUPILS = None  # for a seed: the one that each of the lab's worlds has


@cache
def lab_named(name):
    return read_lab(shipped_labs()[name], Library())


def played(name, step, seed=PUPILS, repeats=False):
    return _played(name, step, seed, repeats)


@cache
def _played(name, step, seed, repeats):
    return Played(lab_named(name), step, seed, repeats)


class Played:
    """What "Do it for me" leaves. Measures go by column, then by tick.

    ``measures`` and ``frame`` are those of the tab in front, and ``control`` those of the tab that
    it branched off. ``frames`` has the first frame at each tick where a deed stopped, and
    ``repeats`` has, by tab, the twenty runs' measures as the rows of arrays.
    """

    def __init__(self, lab, step, seed, repeats):
        (self.step,) = (each for each in lab.plan.steps if each.id == step)
        self._lab, self._seed, self._tabs = lab, seed, {}
        self.control, self.frames, self.repeats = None, {}, {}
        with ExitStack() as self._runs:
            run = self._tabs[self._perform(self.step, repeats)]
            self.measures, self.frame = _columns(run.whole_series(0)), run.simulation.frame(0)
            self.family = dict(run.simulation.state.pedigree.records)
        self._tabs.clear()

    @property
    def theory(self):
        """The step's curves, over the ticks of its chart."""
        return curves_of(self.step.theory[0], np.arange(self.frame.tick + 1))

    def _perform(self, step, repeats):
        tab = step.do[0].open or self._lab.plan.worlds[0]
        for deed in step.do:
            run = self._open(tab := deed.open or tab)
            if deed.branch:
                self.control = _columns(run.whole_series(0))
                self._tabs[tab := deed.branch] = self._runs.enter_context(run.branch())
            elif deed.repeat and repeats:
                self.repeats[tab] = _repeated(run)
            else:
                _do(run, deed)
                self.frames.setdefault(run.simulation.tick, run.simulation.frame(0))
        return tab

    def _open(self, tab):
        if tab not in self._tabs and tab in self._lab.worlds:
            world = self._lab.worlds[tab]
            world = world if self._seed is PUPILS else replace(world, seed=self._seed)
            self._tabs[tab] = self._runs.enter_context(start([world], Library()))
        elif tab not in self._tabs:
            self._perform(self._lab.maker_of(tab), repeats=False)
        return self._tabs[tab]


def _do(run, deed):
    """Each step starts from new worlds, so a reset has nothing to do."""
    if deed.tick is not None and not deed.reset:
        run.seek(deed.tick)
    for edit in edits_of(deed, run.simulation, (), english()):
        run.edit(edit)


def _repeated(run):
    found = Repetition(run, Library()).play(Workers())
    runs = [_columns(replicate.worlds[0]) for _, replicate in found]
    return {column: np.array([each[column] for each in runs]) for column in runs[0]}


def _columns(series):
    """Between two ticks that a long run still has, the chart draws a line."""
    ticks = np.arange(series.ticks[-1] + 1)
    return {
        name.column: np.interp(ticks, series.ticks, series.values[:, MEAN, rank])
        for rank, name in enumerate(series.names)
    }

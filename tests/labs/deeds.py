"""A lab's step played with no window, on any seed, from the deeds that its files give."""

import numpy as np
import pytest
from msgspec.structs import replace

from engine.core.assigning import assigned
from engine.core.history import MEAN
from engine.core.library import Library
from engine.core.models import model_named
from engine.labs.folders import read_lab, shipped_labs
from engine.labs.lab import event_of
from engine.neonoe.edits.commands import Restart
from engine.storage.opening import start
from tests.labs.support import SEEDS
from workbench.models.neonoe.events.at_once import edits_of


class Played:
    """The measures of a step's world as it ends, and of the control that it branched off."""

    def __init__(self, name, step, seed):
        self.lab = read_lab(shipped_labs()[name], library := Library([]))
        (self.step,) = (each for each in self.lab.plan.steps if each.id == step)
        first, *deeds = self.step.do
        self.control = None
        with start([replace(self.lab.worlds[first.open], seed=seed)], library) as run:
            for deed in deeds:
                self._do(run, deed)
            self.measures, self.frame = _columns(run), run.simulation.frame(0)

    def _do(self, run, deed):
        settings = run.simulation.frame(0).settings
        if deed.branch:
            self.control = _columns(run)
            run.forget_future()
        elif tick := [each for each in (deed.go, deed.play) if each is not None]:
            run.seek(*tick)
        elif deed.set:
            new = assigned(settings, deed.set)[0]
            model = model_named(new.model)
            run.edit(model.revision(new) if run.simulation.tick else Restart([new], {}))
        elif deed.event:
            for edit in edits_of(event_of(deed.event, settings), run.simulation):
                run.edit(edit)


def _columns(run):
    series = run.whole_series(0)
    assert np.array_equal(series.ticks, np.arange(len(series.ticks)))
    return {name.column: series.values[:, MEAN, rank] for rank, name in enumerate(series.names)}


def check_claims(seeds, claims_of):
    """``claims_of`` gives, for a seed, whether each claim holds in its world and in its control.

    Each must hold on 18 seeds in 20, and in no control.
    """
    found = [claims_of(seed) for seed in seeds]
    counts = {claim: np.sum([each[claim] for each in found], axis=0) for claim in found[0]}
    for claim, (shown, in_control) in counts.items():
        print(f"{claim}: {shown} of {len(seeds)} seeds, and {in_control} controls")
    for claim, (shown, in_control) in counts.items():
        assert shown >= 0.9 * len(seeds) and not in_control, claim


on_untuned_seeds = pytest.mark.parametrize(
    "seeds", [SEEDS[:1], pytest.param(SEEDS, marks=pytest.mark.slow)], ids=["one", "twenty"]
)

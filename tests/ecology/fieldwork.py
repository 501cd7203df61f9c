"""Variants of the shipped examples, and counts of what lives in them."""

import tomllib

import numpy as np
import tomli_w

from engine.storage.opening import open_run
from tests.support import ROOT, faults


def example(name):
    return tomllib.loads((ROOT / "saves" / f"{name}.toml").read_text(encoding="utf-8"))


def observe(lab, scenario, seed, ticks, *columns, vital=0):
    """Those measures with a row for each tick from 0, and the final report. It stops early when
    one of the first ``vital`` columns falls to 0."""
    path = lab.write("variant.toml", tomli_w.dumps(scenario))
    with open_run(path, lab.library, seed) as run:
        names = [name.column for name in run.simulation.measures(0).names]
        picked = [names.index(column) for column in columns]
        rows = [run.simulation.measures(0).values[picked]]
        for _ in range(ticks):
            run.step()
            rows.append(run.simulation.measures(0).values[picked])
            if not rows[-1][:vital].all():
                break
        assert faults(run) == []
        return np.array(rows), run.simulation.report(0, False)

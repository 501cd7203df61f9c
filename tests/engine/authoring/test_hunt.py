"""The trial's world teaches that a forest is a shelter."""

from contextlib import closing

import numpy as np
import pytest
from msgspec.structs import replace

from engine.authoring.hunt import HERD, hunt_for
from engine.authoring.scaffold import FIRST_SHEET
from engine.core.plugins.library import Plugin
from engine.neonoe.minds.data.definitions import Rule, as_text
from engine.storage.opening import start


def outcome(lab, seed, when_hunted=None):
    """Once a herd is gone: the sheet's creatures, the default IA's, and its rules' turns."""
    added = [Rule(when=[("threat_distance", "<=", 2)], do=when_hunted)] if when_hunted else []
    text = as_text(replace(FIRST_SHEET, rules=added + FIRST_SHEET.rules))
    world = hunt_for(Plugin("Mine", {"ia_plugins/Mine.toml": text}), seed, "Trial", tuple("abc"))
    with closing(start([world], lab.library)) as run:
        for _ in range(2000):
            run.step()
            frame = run.simulation.frame(0)
            own, rivals, _ = np.bincount(frame.creatures["manager"]).tolist()
            if not (own and rivals):
                break
        return own, rivals, list(frame.ias[0].tally[1:])


@pytest.mark.parametrize(
    "seed", [9300, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(9301, 9310))]
)
def test_hiding_wins_by_far_and_the_first_sheet_loses(lab, seed):
    hiding, fleeing, first = (outcome(lab, seed, action) for action in ("hide", "flee", None))
    print(seed, hiding[:2], fleeing[:2], first[:2])
    assert hiding[1] == 0 and hiding[0] >= max(HERD / 2, 2 * fleeing[0])
    assert first[0] == 0 < first[1]
    assert all(first[2])  # none of its rules reads "never"

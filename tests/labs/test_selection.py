"""The claims of the lab on natural selection."""

import pytest

from engine.neonoe.edits.commands import RemoveManager
from tests.labs.support import SEEDS, measure, run_of

TRAIT = "variable.herbivore.Gazelle.recklessness"


@pytest.mark.parametrize(
    ("seeds", "needed"), [(SEEDS[:1], 1), pytest.param(SEEDS, 18, marks=pytest.mark.slow)]
)
def test_recklessness_falls_only_with_lions_and_mutation(seeds, needed):
    hunted, safe, unchanging = [], [], []
    for seed in seeds:
        with run_of("selection", "gazelles", seed) as run:
            run.seek(1)
            with run.branch() as control:
                control.edit(RemoveManager("Lions"))
                control.seek(1000)
                safe.append(measure(control, f"{TRAIT}.mean"))
                assert measure(control, f"{TRAIT}.sd") > 10  # it only lacked the pressure
            run.seek(1000)
            hunted.append(measure(run, f"{TRAIT}.mean"))
        with run_of("selection", "gazelles", seed, {"mutation.ia_rate": 0}) as run:
            run.seek(1000)
            unchanging.append(measure(run, f"{TRAIT}.mean"))
    print(f"lions {min(hunted):.0f} to {max(hunted):.0f}, none {min(safe):.0f} to {max(safe):.0f}")
    assert sum(mean < 40 for mean in hunted) >= needed
    assert all(abs(mean - 90) < 15 for mean in safe)
    assert unchanging == [90] * len(seeds)

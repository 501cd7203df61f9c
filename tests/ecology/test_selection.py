import pytest

from tests.ecology.fieldwork import example, groups_of, observe

TRAIT = "variable.gazelle.BasicIA.desperation"


def evolve(lab, scenario, seed):
    return observe(lab, scenario, seed, 1000, f"{TRAIT}.mean", f"{TRAIT}.sd")[0].T


def test_recklessness_is_bred_out(lab):
    hunted, _ = evolve(lab, example("selection"), 1)
    assert hunted[0] == 90 and hunted[-1] < 70


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, *range(101, 106)])
def test_recklessness_is_bred_out_only_where_there_are_lions(lab, seed):
    hunted, _ = evolve(lab, example("selection"), seed)
    control = example("selection")
    groups_of(control)[1]["count"] = 0
    safe, variety = evolve(lab, control, seed)
    print(f"seed {seed}: from {hunted[0]:.0f} to {hunted[-1]:.1f}, control {safe[-1]:.1f}")
    assert hunted[0] == safe[0] == 90
    assert hunted[-1] < 70
    assert abs(safe[-1] - 90) < 8
    assert variety[-1] > 1  # the control mutated too: it only lacked the pressure

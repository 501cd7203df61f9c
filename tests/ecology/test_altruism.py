import numpy as np
import pytest

from tests.ecology.fieldwork import example, groups_of, observe

# They give to kin, to anyone, and to nobody: the last inherit the same number, which does nothing.
PENS = "squirrel", "mouse", "rabbit"
GENEROSITY = [f"variable.{species}.Giver.generosity.mean" for species in PENS]
SEEDS = range(5001, 5011)  # none was used to tune the example


def generosity_after(lab, scenario, seed, ticks):
    return observe(lab, scenario, seed, ticks, *GENEROSITY)[0][-1]


def test_the_pens_differ_only_in_whom_their_animals_feed():
    scenario = example("altruism")
    assert all(scenario["species"][each] == scenario["species"][PENS[0]] for each in PENS)
    founders = [(group["count"], group["config"]) for group in groups_of(scenario)]
    assert founders == [(300, [100]), (300, [0])] * 3


def test_giving_lasts_among_kin_and_is_lost_to_cheats_among_strangers(lab):
    to_kin, to_anyone, idle = generosity_after(lab, example("altruism"), 1, 800)
    assert to_kin > 70 > idle > 25 > to_anyone


@pytest.mark.slow
def test_it_is_selection_both_ways_and_not_drift(lab):
    ends = np.array([generosity_after(lab, example("altruism"), seed, 2000) for seed in SEEDS])
    to_kin, to_anyone, idle = ends.T
    print(f"from 50: to kin {to_kin.round()}, to anyone {to_anyone.round()}, idle {idle.round()}")
    assert (to_kin > 70).all() and (to_anyone < 20).all()
    assert ((to_kin > idle) & (idle > to_anyone)).sum() >= 9
    assert abs(idle.mean() - 50) < 10


@pytest.mark.slow
def test_cheats_that_arise_by_mutation_only_take_over_where_anyone_is_fed(lab):
    scenario = example("altruism")
    for group in groups_of(scenario):
        group["config"] = [100]
    ends = np.array([generosity_after(lab, scenario, seed, 8000) for seed in SEEDS])
    to_kin, to_anyone, idle = ends.T
    print(f"from 100: to kin {to_kin.round()}, to anyone {to_anyone.round()}, idle {idle.round()}")
    assert (to_kin > 70).all() and (to_anyone < np.minimum(idle, 50)).sum() >= 9

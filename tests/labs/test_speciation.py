"""The claims of the lab on speciation."""

import numpy as np
import pytest

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.support import measure, run_of
from tests.labs.tables import Figure, Tally

BETWEEN, WITHIN, GROUPS = (f"markers.rabbit.{each}" for each in ("between", "within", "groups"))
LIMIT = 0.26


def has_hybrids(seed, step):
    """Of parents whose ancestors were on different banks as the river dried up."""
    valley = played("speciation", step, seed)
    creatures = valley.frames[1990].creatures
    is_west = dict(zip(creatures["id"].tolist(), (creatures["x"] < 10).tolist(), strict=True))
    for child, kin in valley.family.items():
        if kin.born > 1990:
            is_west[child] = is_west[kin.parents[0]]
            if is_west[child] != is_west[kin.parents[-1]]:
                return True
    return False


def valleys(seed=None):
    """With a river, and with none."""
    return [played("speciation", step, seed).measures for step in ("contact", "control")]


def is_split(seed):
    return valleys(seed)[0][GROUPS][2030] == 2 and not has_hybrids(seed, "contact")


def results(seed):
    river, dry = valleys(seed)
    return [
        [Figure(river[BETWEEN][1990], 2)],
        [Tally(is_split(seed))],
        [Figure(dry[BETWEEN][1990], 2)],
        [Tally(dry[GROUPS][2030] == 1)],
    ]


def claims(seed):
    river, dry = valleys(seed)
    return {
        "a river leaves two groups, with no hybrid": [is_split(seed), dry[GROUPS][2030] == 2],
        "with none, one group stays": [each[GROUPS][2030] == 1 for each in (dry, river)],
    }


@on_pupils_and_untuned_seeds
def test_only_a_river_makes_two_species(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    river, dry = valleys()
    within, between = (river[each][[1000, 1990]] for each in (WITHIN, BETWEEN))
    truths = {
        "A hundred rabbits": river["population.rabbit"][0] == 100,
        "All start the same": river[WITHIN][0] == river[BETWEEN][0] == 0,
        "one curve level off": near(within[1], within[0], 0.03) and within[1] < LIMIT - 0.05,
        "the other goes on rising": between[1] > between[0] + 0.07,
        "Near which tick does it pass the limit?": 500 < (river[BETWEEN] > LIMIT).argmax() < 1500,
        "The two colours mingle on the map": river[WITHIN][2030] > within[1] + 0.05,
        "have no young together": is_split(None),
        "will the west and the east differ as much": dry[BETWEEN].max() < LIMIT,
        "there still one species": near(dry[GROUPS], 1, 0),
        "the whole population change together": near(dry[BETWEEN], dry[WITHIN], 0.05),
    }
    check_sentences("speciation", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    groups = played("speciation", "repeat", repeats=True).repeats["valley"][GROUPS]
    truths = {
        "Will the split happen in all 20 valleys": (groups[:, 2030] == 2).sum() >= 19,
        "at a different time in each valley": np.ptp((groups > 1).argmax(axis=1)) > 200,
    }
    check_sentences("speciation", truths)


@pytest.mark.slow
def test_what_teachers_are_told_to_try():
    with run_of("speciation", "valley", None, {"events[1].until": 300}) as early:
        early.seek(600)
        merged = measure(early, GROUPS) == 1 and near(
            measure(early, BETWEEN), measure(early, WITHIN), 0.04
        )
    with run_of("speciation", "valley", None) as later:
        later.seek(4000)
        one_is_left = measure(later, GROUPS) == 1
    truths = {"the two halves merge again": merged, "one often drives out the other": one_is_left}
    check_sentences("speciation", truths)

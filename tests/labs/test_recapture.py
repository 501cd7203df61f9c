"""The claims of the lab on mark and recapture."""

import numpy as np
import pytest

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure, Tally


def width(catches):
    return np.median([each.interval[1] - each.interval[0] for each in catches])


def claims(seed):
    _, hurried, mixed = played("recapture", "mixed", seed).frame.study.catches
    catches = played("recapture", "size", seed).frame.study.catches
    small, large = ([each for each in catches if each.caught == size] for size in (40, 250))
    generations = played("recapture", "generations", seed)
    return {
        "after mixing, the estimate is within a factor of 1.6 of the truth": [
            1 / 1.6 < each.estimate / each.living < 1.6 for each in (mixed, hurried)
        ],
        "before mixing, the whole interval is under half the truth": [
            each.interval[1] < each.living / 2 for each in (hurried, mixed)
        ],
        "a catch of 250, not 40, gives an interval under 350 wide": (
            width(large) < 350,
            width(small) < 350,
        ),
        "births and deaths raise the estimate by over 40%": [
            each["catch.estimate"][-1] > 1.4 * each["population.rabbit"][-1]
            for each in (generations.measures, generations.control)
        ],
    }


@on_pupils_and_untuned_seeds
def test_the_estimate_holds_only_with_its_assumptions(seeds):
    check_claims(seeds, claims)


def holds_the_truth(catch):
    return catch.interval[0] <= catch.living <= catch.interval[1]


def results(seed):
    _, hurried, mixed = played("recapture", "mixed", seed).frame.study.catches
    warren = played("recapture", "generations", seed)
    late, steady = warren.frame.study.catches[-1], warren.frames[240].study.catches[1:]
    rows = [[Figure(c.estimate), Tally(holds_the_truth(c))] for c in (hurried, mixed, late)]
    return [*rows, [Figure(steady[-1].estimate), Tally(holds_the_truth(steady[-1]))]]


def test_what_pupils_read_is_what_they_see():
    marking, hurried, mixed = played("recapture", "mixed").frame.study.catches
    sizes = played("recapture", "size").frame.study.catches[1:]
    widths = [np.ptp(each.interval) for each in sizes]
    warren = played("recapture", "generations")
    truths = {
        "type 100 and choose Clearing": marking.caught == hurried.caught == mixed.caught == 100,
        "About 130 is far too few": near(hurried.estimate, 130, 8),
        "There are 530 rabbits": mixed.living == 530,
        "the interval almost always holds that number": holds_the_truth(mixed),
        "The first interval was narrow, and wrong": hurried.interval[1] < 150,
        "four catches of 40, then four of 250": [e.caught for e in sizes] == [40] * 4 + [250] * 4,
        "the interval is narrower": max(widths[4:]) < min(widths[:4]),
        "So the interval is not symmetrical": sum(mixed.interval) / 2 > mixed.estimate,
        "The true number stays at 400": near(warren.measures["population.rabbit"], 400, 50),
        "by tick 200 only half of them are alive": near(
            warren.measures["catch.marked"][200], 75, 10
        ),
        "the estimate nearly doubles": near(warren.measures["catch.estimate"][200], 760, 80),
        "The control stays near 400": near(warren.control["catch.estimate"][50:], 400, 60),
    }
    check_sentences("recapture", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    estimates = played("recapture", "chance", repeats=True).repeats["wood"]["catch.estimate"]
    hurried, mixed = estimates[:, 100], estimates[:, 300]
    truths = {
        "some are too high and some too low": 5 <= (mixed > 530).sum() <= 15,
        "their mean is close": near(mixed.mean(), 530, 50),
        "Before mixing, all are too low": hurried.max() < 530 / 2,
    }
    check_sentences("recapture", truths)

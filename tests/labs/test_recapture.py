"""The claims of the lab on mark and recapture."""

import numpy as np

from tests.labs.deeds import Played, check_claims, on_untuned_seeds


def width(catches):
    return np.median([each.interval[1] - each.interval[0] for each in catches])


def claims(seed):
    _, hurried, mixed = Played("recapture", "mixed", seed).frame.study.catches
    catches = Played("recapture", "size", seed).frame.study.catches
    small, large = ([each for each in catches if each.caught == size] for size in (40, 250))
    generations = Played("recapture", "generations", seed)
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
            each["catch.estimate"][-1] > 1.4 * each["population.herbivore"][-1]
            for each in (generations.measures, generations.control)
        ],
    }


@on_untuned_seeds
def test_the_estimate_holds_only_with_its_assumptions(seeds):
    check_claims(seeds, claims)

"""The claims of the lab on predators and prey."""

import numpy as np
import pytest

from engine.labs.theory import curves_of
from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure

RABBITS, WOLVES, GRASS = "population.rabbit", "population.wolf", "food.vegetation"


def delay(leader, follower, shifts):
    """The shift at which they agree best."""
    return max(
        shifts, key=lambda s: np.corrcoef(leader[100:500], follower[100 + s : 500 + s])[0, 1]
    )


def swings(measures):
    return measures[RABBITS][550:].max() > 2 * measures[RABBITS][550:].min()


def limits(seed):
    growth, drought = (played("predators", step, seed) for step in ("growth", "drought"))
    (theory,) = curves_of(growth.step.theory[0], np.arange(601))
    return {
        "growth stays within 100 rabbits of the logistic curve, unless there is a drought": [
            abs(each[RABBITS] - theory).max() < 100 for each in (drought.control, drought.measures)
        ],
        "half the grass feeds half the rabbits, within 10%": [
            abs(each[RABBITS][500:].mean() / 325 - 1) < 0.1
            for each in (drought.measures, drought.control)
        ],
    }


def food_chain(seed):
    no_wolves, no_rabbits = (played("predators", s, seed) for s in ("no_wolves", "no_rabbits"))
    alone, hunted = no_wolves.measures, no_wolves.control
    length, lag = cycle(hunted)
    is_cycle = 170 < length < 240 and 30 < lag < 85
    grass = hunted["food.vegetation"][:400].mean()
    return {
        "rabbits swing twofold every 170 to 240 ticks, and wolves follow": (
            swings(hunted) and is_cycle,
            swings(alone),
        ),
        "without wolves, rabbits reach the capacity and a third of the grass goes": [
            each[RABBITS][600:].mean() > 600
            and each["food.vegetation"][600:].mean() < grass * 2 / 3
            for each in (alone, hunted)
        ],
        "without rabbits, wolves die out within 100 ticks": [
            each[WOLVES][500] == 0 for each in (no_rabbits.measures, no_rabbits.control)
        ],
    }


@on_pupils_and_untuned_seeds
def test_food_sets_the_carrying_capacity(seeds):
    check_claims(seeds, limits)


@on_pupils_and_untuned_seeds
def test_wolves_cause_cycles_and_spare_the_grass(seeds):
    check_claims(seeds, food_chain)


def cycle(valley):
    """Its length, and the delay of the wolves."""
    rabbits = valley[RABBITS]
    return delay(rabbits, rabbits, range(100, 300)), delay(rabbits, valley[WOLVES], range(-90, 90))


def worlds(seed=None):
    drought, alone, starved = (
        played("predators", step, seed) for step in ("drought", "no_wolves", "no_rabbits")
    )
    return drought.control, drought.measures, alone.control, alone.measures, starved.measures


def results(seed):
    meadow, drought, valley, alone, starved = worlds(seed)
    figures = (
        meadow[RABBITS][300:].mean(),
        drought[RABBITS][500:].mean(),
        *cycle(valley),
        valley[RABBITS].mean(),
        100 * alone[GRASS][600:].mean() / valley[GRASS][600:].mean(),
        starved[WOLVES][400:].argmin(),
    )
    return [[Figure(each)] for each in figures]


def test_what_pupils_read_is_what_they_see():
    meadow, drought, valley, alone, starved = worlds()
    (theory,), (length, lag) = played("predators", "growth").theory, cycle(valley)
    births, deaths = (meadow[each][200:300].sum() for each in ("births", "deaths.starvation"))
    doubling = 45 / np.log2(meadow[RABBITS][45] / meadow[RABBITS][0])
    truths = {
        "It doubles about every 14 ticks": near(doubling, 14, 1),
        "levels off near 650": near(meadow[RABBITS][220:301], 650, 25),
        "still born, but just as many starve": births > 100 and near(deaths / births, 1, 0.15),
        "overshoot the logistic curve a little": 20 < (meadow[RABBITS][:301] - theory).max() < 100,
        "half the rabbits, about 325": near(drought[RABBITS][500:].mean(), 325, 10),
        "the control stays at 650": near(meadow[RABBITS][300:], 650, 35),
        "400 rabbits and 60 wolves": (valley[RABBITS][0], valley[WOLVES][0]) == (400, 60),
        "Why do the rabbits not vanish?": valley[RABBITS].all() and valley[WOLVES].all(),
        "A cycle lasts about 210 ticks": near(length, 210, 15),
        "the wolves peak some 70 ticks after": near(lag, 70, 8),
        "The cycles stop": not swings(alone),
        "from about 200 on average": near(valley[RABBITS].mean(), 200, 25),
        "to 650, the carrying capacity of step 1": near(alone[RABBITS][600:].mean(), 650, 15),
        "little more than half the grass is left": 0.5
        < alone[GRASS][600:].mean() / valley[GRASS].mean()
        < 0.62,
        "The wolves starve in about 50 ticks": near(starved[WOLVES][400:].argmin(), 50, 8),
        "the grass grows to its full height": starved[GRASS][600] == 60 * 40 * 40,
    }
    check_sentences("predators", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    rabbits = played("predators", "chance", repeats=True).repeats["valley"][RABBITS]
    spread = rabbits.std(axis=0)
    truths = {
        "The cycles come back each time": all(swings({RABBITS: each}) for each in rabbits),
        "more and more as time passes": spread[600:].mean() > 2 * spread[:200].mean(),
    }
    check_sentences("predators", truths)

"""The claims of the lab on predators and prey."""

import numpy as np

from engine.labs.theory import curves_of
from tests.labs.deeds import Played, check_claims, on_untuned_seeds

RABBITS, WOLVES = "manager.Rabbits", "manager.Wolves"


def delay(leader, follower, shifts):
    """The shift at which they agree best."""
    return max(
        shifts, key=lambda s: np.corrcoef(leader[100:500], follower[100 + s : 500 + s])[0, 1]
    )


def swings(measures):
    return measures[RABBITS][550:].max() > 2 * measures[RABBITS][550:].min()


def limits(seed):
    growth, drought = (Played("predators", step, seed) for step in ("growth", "drought"))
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
    no_wolves, no_rabbits = (Played("predators", s, seed) for s in ("no_wolves", "no_rabbits"))
    alone, hunted = no_wolves.measures, no_wolves.control
    rabbits, wolves = hunted[RABBITS], hunted[WOLVES]
    is_cycle = 170 < delay(rabbits, rabbits, range(100, 300)) < 240
    is_cycle &= 30 < delay(rabbits, wolves, range(-90, 90)) < 85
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


@on_untuned_seeds
def test_food_sets_the_carrying_capacity(seeds):
    check_claims(seeds, limits)


@on_untuned_seeds
def test_wolves_cause_cycles_and_spare_the_grass(seeds):
    check_claims(seeds, food_chain)

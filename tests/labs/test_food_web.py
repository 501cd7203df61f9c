"""The claims of the lab on energy and the trophic cascade."""

import numpy as np

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure
from workbench.models.neonoe.charts.flows import RECENT_TICKS

RABBITS, FOXES, EAGLES = (f"population.{name}" for name in ("rabbit", "fox", "eagle"))
GRASS = "biomass.grass"
LEVELS = "energy.grown", "eaten.rabbit.grass", "eaten.fox.rabbit", "eaten.eagle.fox"
LOSSES = "energy.digestion", "energy.spent", "energy.decayed"


def moors(seed=None):
    """With eagles, and with none from tick 600."""
    cascade = played("food-web", "no_eagles", seed)
    return cascade.control, cascade.measures


def flows(moor, columns, tick=600):
    """Their means over the ticks that the pyramid of that tick reads."""
    return np.array([moor[each][tick + 1 - RECENT_TICKS : tick + 1].mean() for each in columns])


def efficiencies(moor):
    energy = flows(moor, LEVELS)
    return 100 * energy[1:] / energy[:-1]


def late(moor, column):
    return moor[column][900:].mean()


def results(seed):
    whole, bereft = moors(seed)
    numbers = (late(moor, column) for column in (FOXES, RABBITS) for moor in (whole, bereft))
    grass = 100 * late(bereft, GRASS) / late(whole, GRASS)
    return [[Figure(each)] for each in (*efficiencies(whole), *numbers, grass)]


def claims(seed):
    whole, bereft = moors(seed)

    def change(moor, column):
        return late(moor, column) / whole[column][300:].mean()

    def is_pyramid(moor, tick):
        energy = flows(moor, LEVELS, tick)
        return all(energy[1:] < 0.7 * energy[:-1]) and 0.003 < energy[-1] / energy[0] < 0.03

    return {
        "the flow shrinks at each level, and 0.3 to 3% of it reaches the eagles": [
            is_pyramid(whole, 600),
            is_pyramid(bereft, 1200),
        ],
        "the losses, with digestion, are within 10% of what the plants make": [
            near(flows(whole, losses).sum() / flows(whole, LEVELS)[0], 1, 0.1)
            for losses in (LOSSES, LOSSES[1:])
        ],
        "with no eagles, the foxes rise by over 80%": [
            change(moor, FOXES) > 1.8 for moor in (bereft, whole)
        ],
        "the rabbits fall by over 40%": [change(moor, RABBITS) < 0.6 for moor in (bereft, whole)],
        "the grass rises by over 60%": [change(moor, GRASS) > 1.6 for moor in (bereft, whole)],
    }


@on_pupils_and_untuned_seeds
def test_energy_shrinks_up_the_chain_and_a_loss_runs_down_it(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    whole, bereft = moors()
    energy = flows(whole, LEVELS)
    truths = {
        "hundreds of rabbits, a few dozen foxes and about 15 eagles": whole[RABBITS][600] > 300
        and near(whole[FOXES][600], 40, 16)
        and near(whole[EAGLES][600], 15, 2),
        "Each arrow is thinner than the one before it": all(np.diff(energy) < 0),
        "about 4,100 units of energy at each tick": near(energy[0], 4100, 20),
        "about 2,400 units, the foxes about 400 and the eagles about 50": near(
            energy[1:] / [2400, 400, 50], 1, 0.15
        ),
        "about a hundredth of what the grass made": near(energy[3] / energy[0], 0.01, 0.003),
        "The losses add up to about what the plants make": near(
            flows(whole, LOSSES).sum(), energy[0], 150
        ),
        "The foxes rise to about 125": near(late(bereft, FOXES), 120, 8),
        "less than half of the control": late(bereft, RABBITS) < late(whole, RABBITS) / 2,
        "more than twice as much grass": late(bereft, GRASS) > 2 * late(whole, GRASS),
        "the rabbits outweigh the grass": whole["biomass.rabbit"][600] > whole[GRASS][600],
    }
    check_sentences("food-web", truths)

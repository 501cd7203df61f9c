"""The claims of the lab on Hardy and Weinberg's equilibrium."""

import numpy as np

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure

A, HETEROZYGOTES = "allele.rabbit.A.A", "heterozygosity.rabbit.A"
BREACHES = ("lethal", "mutation", "migration", "few")


def step(name, seed=None):
    return played("hardy-weinberg", name, seed)


def fit(measures):
    """The heterozygotes, divided by 2pq."""
    return measures[HETEROZYGOTES][150] / (2 * measures[A][150] * (1 - measures[A][150]))


def results(seed):
    control, neighbours = (step(name, seed).measures for name in ("equilibrium", "neighbours"))
    ends = (step(name, seed).measures[A][150] for name in BREACHES)
    return [[Figure(each, 2)] for each in (control[A][150], fit(control), fit(neighbours), *ends)]


def claims(seed):
    control, neighbours = (step(name, seed).measures for name in ("equilibrium", "neighbours"))
    lethal, mutation, migration, few = (step(name, seed).measures for name in BREACHES)
    theory = 1 - step("lethal", seed).theory[0][150]
    return {
        "random mating gives 2pq within 15%": [
            near(fit(m), 1, 0.15) for m in (control, neighbours)
        ],
        "neighbours have under 60% of it": [fit(m) < 0.6 for m in (neighbours, control)],
        "a lethal allele follows theory": [
            near(m[A][150], theory, 0.05) for m in (lethal, control)
        ],
        "mutation takes A above 0.33": [m[A][150] > 0.33 for m in (mutation, control)],
        "migrants leave A near 0.52": [near(m[A][150], 0.52, 0.12) for m in (migration, control)],
        "among twelve, A strays by over 0.14": [
            not near(m[A][31:], control[A][30], 0.14) for m in (few, control)
        ],
    }


@on_pupils_and_untuned_seeds
def test_the_equilibrium_holds_until_an_assumption_is_broken(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    control, neighbours = (step(name).measures for name in ("equilibrium", "neighbours"))
    lethal, mutation, migration, few = (step(name).measures for name in BREACHES)
    counts = np.array([control[f"genotype.rabbit.A.{pair}"] for pair in ("A/A", "A/a", "a/a")])
    carriers, white = (lethal[f"genotype.rabbit.A.{pair}"] for pair in ("A/a", "a/a"))
    rises = np.diff(lethal[A][[40, 70, 100, 150]]) / [30, 30, 50]
    truths = {
        "There are 240 brown rabbits, all A/A, and 960": near(counts[:, 0], [240, 0, 960], 0),
        "close to p² = 4%, 2pq = 32% and q² = 64%": near(counts[:, 30] / 12, [4, 32, 64], 2),
        "One generation of random mating is enough": near(counts[:, 16] / 12, [4, 32, 64], 3),
        "the curves only waver": near(control[A], 0.2, 0.03),
        "Why are heterozygotes missing?": fit(neighbours) < 0.5,
        "does not change the alleles’ frequencies": near(neighbours[A], 0.2, 0.04),
        "White rabbits will vanish": not white[50:].any(),
        "compare a with the theory": near(1 - lethal[A][50:], step("lethal").theory[0][50:], 0.05),
        "Why does a fall more and more slowly?": rises[0] > rises[1] > rises[2] > 0,
        "nearly all its copies are in healthy A/a carriers": carriers[150] > 100,
        "until both are at 0.5": mutation[A][120] < mutation[A][150] < 0.5
        and mutation[A][150] > 0.39,
        "0.52, and stays near there": near(migration[A][30], 0.52, 0.02)
        and near(migration[A][46:], 0.52, 0.05),
        "there is only room for twelve": few["population.rabbit"][31:].max() == 12,
        "an allele may soon be lost": few[A][150] in (0, 1) and 0 < few[A][60] < 1,
    }
    check_sentences("hardy-weinberg", truths)

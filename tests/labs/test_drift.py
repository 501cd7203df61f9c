"""The claims of the lab on genetic drift."""

import numpy as np
import pytest

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure, Tally

A, HETEROZYGOTES = "allele.rabbit.A.A", "heterozygosity.rabbit.A"


def alleles_left(measures):
    return sum(measures[f"allele.rabbit.B.B{number}"][200] > 0 for number in range(1, 7))


def is_fixed(frequency):
    return np.isin(frequency, [0, 1])


def endings(seed):
    small, large = (played("drift", step, seed).measures[A][800] for step in ("small", "large"))
    calm = played("drift", "control", seed)
    return small, large, calm.control, calm.measures


def results(seed):
    small, large, winter, calm = endings(seed)
    left = ([Figure(alleles_left(each))] for each in (winter, calm))
    return [[Tally(is_fixed(small))], [Figure(large, 2)], *left]


def claims(seed):
    small, large, winter, calm = endings(seed)
    return {
        "only a small population loses an allele": [is_fixed(small), is_fixed(large)],
        "a bottleneck costs alleles for good": [
            each["population.rabbit"][200] == 400 and alleles_left(each) < 5
            for each in (winter, calm)
        ],
    }


@on_pupils_and_untuned_seeds
def test_chance_takes_alleles_from_small_populations(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    small = played("drift", "small").measures
    _, large, winter, calm = endings(None)
    family = played("drift", "small").family
    ages = [k.born - family[p].born for k in family.values() for p in k.parents if p in family]
    truths = {
        "each allele starts at a frequency of 0.5": small[A][0] == 0.5,
        "White rabbits are born to brown parents": small["genotype.rabbit.A.a/a"][:16].any(),
        "A generation takes about ten ticks": near(np.mean(ages), 10, 2),
        "The frequencies wander": not is_fixed(small[A][:100]).any(),
        "Why do the curves no longer move at the end?": is_fixed(small[A][600:]).all(),
        "it is much slower": 0.1 < large < 0.9,
        "At tick 40 a disaster leaves eight": near(winter["population.rabbit"][40:90], 8, 1),
        "The numbers came back": winter["population.rabbit"][200] == 400,
        "only have the alleles that those happened to carry": alleles_left(winter) < 5,
        "It keeps its alleles": alleles_left(calm) == 6,
    }
    check_sentences("drift", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    diversity = played("drift", "diversity", repeats=True)
    small, large = (
        diversity.repeats["small"],
        played("drift", "large", repeats=True).repeats["large"],
    )
    (theory,) = diversity.theory
    strays = abs(small[HETEROZYGOTES] - theory)[:, 30:].max(axis=1)
    truths = {
        "From the mean at the end, on how many islands": is_fixed(small[A][:, 800]).all(),
        "A wins on about half of them": near(small[A][:, 800].sum(), 10, 2),
        "Only the mean": near(small[HETEROZYGOTES].mean(axis=0)[30:], theory[30:], 0.12),
        "One island cannot be predicted": strays.min() > 0.2,
        "There is, but it is much slower": large[A][:, 800].std() > 0.05
        and not is_fixed(large[A]).any(),
    }
    check_sentences("drift", truths)

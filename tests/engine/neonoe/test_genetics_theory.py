"""The results that textbooks give. Each tolerance is three to four standard errors."""

from collections import Counter
from statistics import mean

import numpy as np
import pytest

from tests.engine.worlds import GRAZER, gene, measures
from tests.support import advance, creatures

FERTILE = {"herbivore": {"birth_power": 100, "body": 0, "maturity": 1, "lifespan": 0}}


def one_generation(lab, *groups, mating="anywhere", **keys):
    """Founders, then their children."""
    lab.write("ia_plugins/Grazer.toml", GRAZER)
    founders = ({"ia": "Grazer", "power": 100, "age": 1} | group for group in groups)
    rules = {"reproduction": "sexual", "mating": mating, "max_creatures": 50_000}
    run = lab.start(*founders, rules=rules | keys.pop("rules", {}), species=FERTILE, **keys)
    everyone = creatures(advance(run, 1))
    return [Counter(c["genotype"]["g"] for c in everyone if c["generation"] == n) for n in (0, 1)]


def shares(counts):
    return [counts[pair] / counts.total() for pair in ("A/A", "A/a", "a/a")]


def recessive(counts):
    return np.dot(shares(counts), [0, 0.5, 1])


def test_two_heterozygotes_give_one_two_one(lab):
    _, children = one_generation(lab, {"count": 8000, "genotype": {"g": "a/A"}}, genes=gene())
    assert children.total() == 4000
    assert shares(children) == pytest.approx([0.25, 0.5, 0.25], abs=0.03)


def test_random_mating_reaches_hardy_weinberg_in_one_generation_and_touch_does_not(lab):
    west, east = {"from": [0, 0], "to": [4, 8]}, {"from": [4, 0], "to": [8, 8]}
    groups = (
        {"count": 2400, "genotype": {"g": "A/A"}, "region": "West"},
        {"count": 5600, "genotype": {"g": "a/a"}, "region": "East"},
    )
    keys = {"genes": gene(), "regions": {"West": west, "East": east}}
    assert shares(one_generation(lab, *groups, **keys)[1]) == pytest.approx(
        [0.09, 0.42, 0.49], abs=0.03
    )
    assert shares(one_generation(lab, *groups, mating="touch", **keys)[1])[1] < 0.2


def test_founders_draw_by_the_shares(lab):
    founders, _ = one_generation(lab, {"count": 8000}, genes=gene({"share": 30}, {"share": 70}))
    assert shares(founders) == pytest.approx([0.09, 0.42, 0.49], abs=0.022)


def test_a_lethal_recessive_falls_to_q_over_one_plus_q(lab):
    genes = gene({"share": 40}, {"share": 60, "survival": 0})
    founders, children = one_generation(lab, {"count": 12_000}, genes=genes)
    q = recessive(founders)
    assert children["a/a"] == 0
    assert children.total() == pytest.approx(6000 * (1 - q * q), rel=0.04)
    assert recessive(children) == pytest.approx(q / (1 + q), abs=0.015)


def test_one_parent_gives_both_copies_and_each_may_mutate(lab):
    group, rules = {"count": 5000, "genotype": {"g": "A/a"}}, {"reproduction": "asexual"}
    assert one_generation(lab, group, genes=gene(), rules=rules)[1] == {"A/a": 5000}
    _, children = one_generation(lab, group, genes=gene(mutation=10), rules=rules)
    assert shares(children) == pytest.approx([0.09, 0.82, 0.09], abs=0.022)


def fixation(lab, size, seed):
    """Whether A, at 0.25, takes over; and when one of the two does."""
    lab.write("ia_plugins/Grazer.toml", GRAZER)
    founders = (
        {"ia": "Grazer", "count": size // 2, "genotype": {"g": pair}, "mixed_ages": True}
        for pair in ("A/a", "a/a")
    )
    with lab.start(
        *founders,
        seed=seed,
        genes=gene(),
        map={"rows": ["."]},
        terrains={"plain": {"vegetation_cap": 100_000, "growth": 10_000}},
        species={"herbivore": FERTILE["herbivore"] | {"lifespan": 4, "food_eat_capacity": 100}},
        rules={"reproduction": "sexual", "max_creatures": size, "growth_rate": 1, "max_age": 9},
    ) as run:
        while 0 < (p := measures(advance(run, 2))["allele.herbivore.g.A"]) < 1:
            pass
        assert p in (0, 1)
        return p, run.simulation.tick


@pytest.mark.parametrize("seeds", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_an_allele_fixes_as_often_as_it_was_common_and_later_among_many(lab, seeds):
    """Among 8, about one population in a hundred dies out first."""
    small, large = ([fixation(lab, size, seed) for seed in range(seeds)] for size in (16, 48))
    for runs in (small, large):
        error = (0.25 * 0.75 / seeds) ** 0.5
        assert mean(fixed for fixed, _ in runs) == pytest.approx(0.25, abs=3 * error)
    assert mean(tick for _, tick in large) > 2 * mean(tick for _, tick in small)

import numpy as np
import pytest

from engine.neonoe.scenario.settings import Rules
from tests.ecology.fieldwork import example, groups_of, observe

POPULATIONS = "population.gazelle", "population.lion", "population.baboon"
FRESH_SEEDS = range(301, 311)  # seeds 1 to 20 and 201 to 206 served for tuning
CAP = Rules().max_creatures


def correlation(leader, follower, lag):
    return np.corrcoef(leader[: len(leader) - lag], follower[lag:])[0, 1]


def coupling(counts):
    """The lag at which lions best follow gazelles, that correlation, and the strongest
    negative one with the lions leading."""
    prey, predators = counts[:, 0], counts[:, 1]
    lags = range(0, 400, 10)
    lag = max(lags, key=lambda lag: correlation(prey, predators, lag))
    return (
        lag,
        correlation(prey, predators, lag),
        min(correlation(predators, prey, lag) for lag in lags),
    )


def cycles(counts):
    lag, feeding, culling = coupling(counts)
    return 50 <= lag <= 350 and feeding > 0.5 and culling < -0.5


def refused(report):
    return sum(report["refusals"].values()) / report["agent_steps"]


def test_the_shipped_savanna_booms_crashes_and_recovers(lab):
    scenario = example("savanna")
    counts, report = observe(lab, scenario, scenario["seed"], 800, *POPULATIONS)
    gazelles, lions, _ = counts.T
    boom = gazelles[:400].argmax()
    crash = boom + gazelles[boom:].argmin()
    assert counts.min() >= 20
    assert boom < lions[:crash].argmax()
    assert gazelles[crash] < 0.75 * min(gazelles[boom], gazelles[crash:].max())
    assert refused(report) < 0.08


@pytest.mark.slow
def test_three_species_cycle_for_5000_ticks_on_fresh_seeds(lab):
    alive = cycling = 0
    for seed in FRESH_SEEDS:
        counts, report = observe(lab, example("savanna"), seed, 5000, *POPULATIONS)
        total = counts.sum(axis=1)
        lag, feeding, culling = coupling(counts)
        print(
            f"seed {seed}: lowest {counts.min(axis=0)}, highest {counts.max(axis=0)}, "
            f"total {total.mean():.0f} (at most {total.max():.0f}), lag {lag}, "
            f"r {feeding:.2f} and {culling:.2f}, refused {refused(report):.1%}"
        )
        assert total.max() < CAP / 2
        alive += counts[-1].all()
        cycling += cycles(counts)
    assert alive >= 9
    assert cycling >= 9


@pytest.mark.slow
def test_each_side_sets_the_others_numbers(lab):
    def late_means(seed, without=None):
        scenario = example("savanna")
        for group in groups_of(scenario):
            if group["species"] == without:
                group["count"] = 0
        counts, _ = observe(lab, scenario, seed, 1000, *POPULATIONS)
        print(f"seed {seed}, without {without}: {counts[500:].mean(axis=0).round()}")
        return counts[500:].mean(axis=0)

    gains = []
    for seed in FRESH_SEEDS:
        gazelles, lions, baboons = late_means(seed)
        gains.append(late_means(seed, "lion").sum() / (gazelles + baboons))  # lions hunt both
        assert late_means(seed, "gazelle")[1] < 0.5 * lions
    print(f"prey without lions: {np.round(gains, 2)} times as many")
    assert min(gains) > 1
    assert np.mean(gains) > 1.25


@pytest.mark.slow
@pytest.mark.parametrize("seed", FRESH_SEEDS[:2])
def test_the_default_rules_keep_three_species_too(lab, seed):
    founders = {"herbivore": 490, "carnivore": 75, "omnivore": 160}
    managers = [
        {"name": name, "creatures": [{"species": name, "count": count, "mixed_ages": True}]}
        for name, count in founders.items()
    ]
    scenario = {"model": "neonoe", "managers": managers}
    counts, _ = observe(lab, scenario, seed, 5000, *(f"population.{name}" for name in founders))
    print(f"seed {seed}: lowest {counts.min(axis=0)}, highest {counts.max(axis=0)}")
    assert counts[-1].all()
    assert counts.sum(axis=1).max() < CAP / 2

"""Rule sheets and brains in whole ecosystems."""

import numpy as np
import pytest

from tests.ecology.fieldwork import example, follow, groups_of, observe, open_variant, sample
from tests.ecology.test_savanna import CAP, POPULATIONS, coupling, cycles

FRESH_SEEDS = range(501, 511)  # seeds 1 to 20 served for tuning
FROZEN = {"mutation": {"feature_rate": 0, "ia_rate": 0}}
HERD, PACK = 50, 10


def founders(ia, species="gazelle", count=HERD):
    return [{"ia": ia, "species": species, "count": count}]


def contest(lab, name, seed, ours, theirs, others=(), ticks=1000):
    """The last sizes of two sides, on a map that neither has met, with no floor or mutation."""
    order = 1 if seed % 2 else -1  # so that being listed first cannot be what wins
    sides = [{"name": "ours", "creatures": ours}, {"name": "theirs", "creatures": theirs}]
    managers = [*sides[::order], {"name": "others", "creatures": list(others)}]
    scenario = example(name) | FROZEN | {"managers": managers}
    columns = "manager.ours", "manager.theirs"
    counts, _ = observe(lab, scenario, seed + 1000, ticks, *columns, vital=2)
    return tuple(map(int, counts[-1]))


def last_arrival(arrivals):
    return int(np.flatnonzero(arrivals).max(initial=0))


def evolve(lab, scenario, seed, ticks):
    """The population and the arrivals at each tick, and a herd of the last gazelles."""
    with open_variant(lab, scenario, seed) as run:
        population, arrivals = follow(run, ticks, POPULATIONS[0], "arrivals").T
        return population, arrivals, sample(run, "gazelle", HERD)


def race(lab, seed, early, late):
    """Gazelles, lions, arrivals and kills at each tick. Then each side's late brains against its
    early ones, among the late brains of the other side."""
    columns = *POPULATIONS[:2], "arrivals", "deaths.combat"
    with open_variant(lab, example("arms-race"), seed) as run:
        start = follow(run, early, *columns)
        old_herd, old_pack = sample(run, "gazelle", HERD), sample(run, "lion", PACK)
        rest = follow(run, late - early, *columns)
        herd, pack = sample(run, "gazelle", HERD), sample(run, "lion", PACK)
    return (
        np.concatenate([start, rest[1:]]),
        contest(lab, "arms-race", seed, herd, old_herd, pack * 2),
        contest(lab, "arms-race", seed, pack, old_pack, herd * 4),
    )


def savanna_of_rules(lab, seed, ticks):
    scenario = example("savanna")
    for group in groups_of(scenario):
        group["ia"] = "RulesIA"
    return observe(lab, scenario, seed, ticks, *POPULATIONS)[0]


def wins(scores):
    return sum(ours > theirs for ours, theirs in scores)


def test_random_brains_starve_and_their_descendants_thrive(lab):
    scenario = example("brains")
    population, arrivals, herd = evolve(lab, scenario, scenario["seed"], 1500)
    assert arrivals[:100].sum() > 20
    assert last_arrival(arrivals) < 1000
    assert population[1000:].min() > 3 * population[:50].max()
    ours, theirs = contest(lab, "brains", 1, herd, founders("BrainIA"), ticks=300)
    assert ours > HERD > 5 * theirs


def test_lions_learn_to_hunt_and_both_sides_leave_their_floors(lab):
    scenario = example("arms-race")
    columns = *POPULATIONS[:2], "arrivals", "deaths.combat"
    with open_variant(lab, scenario, scenario["seed"]) as run:
        gazelles, lions, arrivals, kills = follow(run, 1500, *columns).T
        herd, pack = sample(run, "gazelle", HERD), sample(run, "lion", PACK)
    assert arrivals[:200].sum() > 20
    assert last_arrival(arrivals) < 1000
    assert gazelles[1200:].min() > 60
    assert lions[1200:].min() > 16
    assert kills[1200:].mean() > 2 * kills[:300].mean()
    ours, theirs = contest(
        lab, "arms-race", 1, pack, founders("BrainIA", "lion", PACK), herd * 4, ticks=300
    )
    assert ours > PACK > 5 * theirs


def test_a_savanna_of_rule_sheets_outlives_its_founders(lab):
    counts = savanna_of_rules(lab, 1, 700)  # no species lives longer than 650 ticks
    assert counts.min() >= 20


@pytest.mark.slow
def test_brains_evolve_on_fresh_seeds(lab):
    settled, scores = 0, {"founders": [], "unmutated": [], "BasicIA": [], "tick 2,000": []}
    for seed in FRESH_SEEDS:
        population, arrivals, herd = evolve(lab, example("brains"), seed, 20_000)
        _, unmutated_arrivals, unmutated = evolve(lab, example("brains") | FROZEN, seed, 20_000)
        _, _, ancestors = evolve(lab, example("brains"), seed, 2000)
        rivals = founders("BrainIA"), unmutated, founders("BasicIA"), ancestors
        for results, rival in zip(scores.values(), rivals, strict=True):
            results.append(contest(lab, "brains", seed, herd, rival))
        settled += last_arrival(arrivals) <= 10_000
        print(
            f"seed {seed}: last arrival {last_arrival(arrivals)} "
            f"({last_arrival(unmutated_arrivals)} unmutated), {population[:50].mean():.0f} "
            f"gazelles at first and {population[1500:2000].mean():.0f} by tick 2,000, against",
            {rival: results[-1] for rival, results in scores.items()},
            flush=True,
        )
    print("wins against", {rival: wins(results) for rival, results in scores.items()})
    assert settled >= 9
    assert wins(scores["founders"]) >= 9
    assert wins(scores["unmutated"]) >= 9
    assert wins(scores["tick 2,000"]) >= 9


@pytest.mark.slow
def test_both_sides_of_the_arms_race_improve_on_fresh_seeds(lab):
    settled, herds, packs = 0, [], []
    for seed in FRESH_SEEDS:
        counts, herd, pack = race(lab, seed, 1000, 6000)
        settled += last_arrival(counts[:, 2]) <= 3000
        herds.append(herd)
        packs.append(pack)
        first, last = (
            part.mean(axis=0).round(1).tolist() for part in (counts[:300], counts[5000:])
        )
        print(
            f"seed {seed}: last arrival {last_arrival(counts[:, 2])}; gazelles, lions, arrivals "
            f"and kills {first} at first and {last} at last; late against early {herd} and {pack}",
            flush=True,
        )
    assert settled >= 9
    assert wins(herds) >= 8
    assert wins(packs) >= 8


@pytest.mark.slow
def test_rule_sheets_keep_three_species_for_5000_ticks_on_fresh_seeds(lab):
    alive = cycling = 0
    for seed in FRESH_SEEDS:
        counts = savanna_of_rules(lab, seed, 5000)
        lag, feeding, culling = coupling(counts)
        print(
            f"seed {seed}: lowest {counts.min(axis=0)}, at most {counts.sum(axis=1).max():.0f}, "
            f"lag {lag}, r {feeding:.2f} and {culling:.2f}",
            flush=True,
        )
        assert counts.sum(axis=1).max() < CAP / 2
        alive += counts[-1].all()
        cycling += cycles(counts)
    print(f"all three live on {alive} seeds, and cycle on {cycling}")
    assert alive >= 9

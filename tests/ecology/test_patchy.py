import pytest

from tests.ecology.fieldwork import example, observe

FRESH_SEEDS = range(101, 121)  # the IAs and the map were tuned on seeds 1 to 20
BASIC = [140, 40, -1, 1, 15, True]
HERDS = {
    "basic": {"ia": "BasicIA"},
    "memory": {"ia": "MemoryIA"},
    "hive": {"ia": "HiveIA"},
    "memory_off": {"ia": "MemoryIA", "config": [*BASIC, 100, 200, 0]},
    "hive_off": {"ia": "HiveIA", "config": [*BASIC, 100, 200, 0]},
    "hive_unshared": {"ia": "HiveIA", "config": [*BASIC, 100, 200, 48, 20, False]},
}


def contest(lab, herds, seed, ticks=800, **keys):
    """The size of each herd at each tick."""
    scenario = example("patchy") | keys
    (group,) = scenario["managers"][0]["creatures"]
    names = "ab"[: len(herds)]
    scenario["managers"] = [
        {"name": name, "creatures": [group | HERDS[herd]]}
        for name, herd in zip(names, herds, strict=True)
    ]
    return observe(lab, scenario, seed, ticks, *(f"manager.{name}" for name in names))[0]


def wins(lab, herd, rival):
    scores = []
    for seed in FRESH_SEEDS:
        side = 1 if seed % 2 else -1  # so that being listed first cannot be what wins
        final = contest(lab, (herd, rival)[::side], seed)[-1][::side]
        scores.append(tuple(map(int, final)))
    won = sum(ours > theirs for ours, theirs in scores)
    ours, theirs = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    print(f"{herd} against {rival}: {won} wins, {ours:.0f} to {theirs:.0f} on average, {scores}")
    return won


@pytest.mark.parametrize("herd", ["memory", "hive"])
def test_knowledge_wins_a_short_contest(lab, herd):
    ours, theirs = contest(lab, [herd, "basic"], 1, 500)[-1]
    assert ours > theirs


@pytest.mark.parametrize("herd", ["memory_off", "hive_off"])
def test_without_memory_they_are_basic_exactly(lab, herd):
    # Their extra variables would use up random numbers at a birth, so there is none.
    keys = {"rules": {"reproduction": "none"}}
    expected = contest(lab, ["basic"], 1, 200, **keys)
    assert expected[-1] < expected[0]
    assert (contest(lab, [herd], 1, 200, **keys) == expected).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("herd", "rival"), [("memory", "basic"), ("hive", "basic"), ("hive", "hive_unshared")]
)
def test_knowledge_wins_most_seeds(lab, herd, rival):
    assert wins(lab, herd, rival) >= 15  # a coin does this 2 times in 100


@pytest.mark.slow
@pytest.mark.parametrize("herd", ["memory_off", "hive_off"])
def test_the_advantage_goes_with_the_memory(lab, herd):
    assert wins(lab, herd, "basic") < 15

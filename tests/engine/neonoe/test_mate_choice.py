"""A known result: what females prefer rises, unless hunters see it too."""

import pytest

from engine.experiments import load

START, TICKS = 0.3, 2500
# All their other numbers follow from their sizes and diets.
SPECIES = {
    "minnow": {"size": 0.5, "eats": ["plants"], "sexes": True, "display": START, "preference": 1},
    "pike": {"size": 1.8, "eats": ["minnow"]},
}


def last_display(seed, pikes):
    groups = [
        {"ia": "RulesIA", "species": name, "count": count, "mixed_ages": True}
        for name, count in (("minnow", 150), ("pike", pikes))
    ]
    world = {
        "model": "neonoe",
        "seed": seed,
        "map": {"width": 30, "height": 30},
        "mutation": {"feature_rate": 0, "ia_rate": 0},
        "species": SPECIES,
        "traits": {"display": {"species": ["minnow"], "mutation": 100, "step": 8}},
        "managers": [{"name": "Nature", "creatures": groups}],
    }
    with load(world) as run:
        found = {name: ticks[-1] for name, ticks in run.step(TICKS).measures().items()}
    assert bool(found["population.pike"]) == bool(pikes)
    return float(found["trait.minnow.display.mean"])


@pytest.mark.first_case_in_ci
@pytest.mark.parametrize("seed", range(5001, 5011))
def test_display_rises_without_hunters_and_less_or_not_at_all_with_them(seed):
    safe, hunted = last_display(seed, pikes=0), last_display(seed, pikes=20)
    print(f"seed {seed}: {safe:.2f} without hunters, {hunted:.2f} with them")
    assert safe > START + 0.25
    assert hunted < safe - 0.1

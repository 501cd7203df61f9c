import pytest

from tests.ecology.fieldwork import example, observe

POPULATIONS = [f"population.{name}" for name in example("forest")["species"]]


@pytest.mark.parametrize(
    ("seed", "ticks"),
    [(1, 300), *(pytest.param(seed, 5000, marks=pytest.mark.slow) for seed in (1, 2, 3))],
)
def test_the_forest_keeps_all_its_species(lab, seed, ticks):
    counts, _ = observe(lab, example("forest"), seed, ticks, *POPULATIONS)
    total = counts.sum(axis=1)
    print(f"seed {seed}: lowest {counts.min(axis=0)}, {total.mean():.0f} in all on average")
    assert counts.min() >= 30
    assert total[-1] > 2500

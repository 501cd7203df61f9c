import numpy as np
import pytest

from engine.minos.scenario import GENES
from tests.engine.planes import measured, plane, play


def gene_means(seed, food_rate, settling, samples, every=100):
    """Rows of the four means and the population."""
    meadow = play(
        plane("minos", seed=seed, evolution={"enabled": True, "food_rate": food_rate}), settling
    )
    columns = [*(f"gene.{gene}.mean" for gene in GENES), "population.mino"]
    return np.array(
        [
            [found[c] for c in columns]
            for found in (measured(play(meadow, every)) for _ in range(samples))
        ]
    )


@pytest.mark.parametrize("seeds", [[1], pytest.param(range(101, 111), marks=pytest.mark.slow)])
def test_plenty_selects_for_more_speed_than_scarcity(seeds):
    scarce, plentiful = (
        np.array([gene_means(s, rate, 3000, 20).mean(axis=0) for s in seeds]) for rate in (1, 16)
    )
    for name, found in (("scarce", scarce), ("plentiful", plentiful)):
        print(f"{name}: from {found.min(axis=0).round(2)} to {found.max(axis=0).round(2)}")
    assert (plentiful[:, 1] > scarce[:, 1]).all()
    assert plentiful[:, 1].mean() > 1.1 * scarce[:, 1].mean()
    assert plentiful[:, 4].min() > 8 * scarce[:, 4].max()


@pytest.mark.parametrize(
    ("seed", "rate", "ticks"),
    [
        (1, 2, 20_000),
        *(
            pytest.param(s, r, 400_000, marks=pytest.mark.slow)
            for s, r in ((101, 2), (102, 4), (103, 8))
        ),
    ],
)
def test_no_gene_grows_without_bound(seed, rate, ticks):
    means = gene_means(seed, rate, 0, 400, ticks // 400)[:, :4]
    quarters = means.reshape(4, 100, 4).mean(axis=1)
    print(f"food {rate}: at most {means.max(axis=0).round(1)}, by quarter\n{quarters.round(1)}")
    assert (means.max(axis=0) < (4, 25, 600, 400)).all()
    if ticks > 100_000:
        assert (quarters[3] < 1.25 * quarters[1]).all()

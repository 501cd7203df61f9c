import numpy as np
import pytest

from engine.core.settings import schema
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import Scenario

SHARES = {"plain": 40, "forest": 25, "mountain": 15, "desert": 12, "marsh": 8}


def terrain(world_seed=1, shares=SHARES, **keys):
    data = {
        "model": "neonoe",
        "seed": world_seed,
        "map": {"width": 120, "height": 80, "feature_size": 24, **keys},
        "terrains": {name: {"share": share} for name, share in shares.items()},
    }
    return build_land(schema.read(data, Scenario)).terrain


def test_a_seed_gives_one_map_and_the_maps_own_seed_wins():
    first = terrain(1)
    assert (first != terrain(2)).mean() > 0.5
    assert np.array_equal(first, terrain(1)) and np.array_equal(first, terrain(2, seed=1))


def test_painting_a_generated_map_does_not_spoil_the_next_one():
    terrain()[:] = 0
    assert terrain().any()


@pytest.mark.parametrize("seed", range(3))
def test_terrains_get_their_shares_in_coherent_regions(seed):
    cells = terrain(seed)
    assert np.bincount(cells.ravel()).tolist() == [share * 96 for share in SHARES.values()]
    # Noise with these shares would give 27%.
    assert (cells[1:] == cells[:-1]).mean() > 0.8 and (cells[:, 1:] == cells[:, :-1]).mean() > 0.8


def test_a_larger_feature_size_makes_fewer_borders():
    fine, coarse = (np.diff(terrain(feature_size=size)).astype(bool).sum() for size in (8, 64))
    assert coarse * 3 < fine


def test_shares_are_relative_and_may_all_be_zero():
    none = dict.fromkeys(SHARES, 0)
    halves = terrain(shares=none | {"forest": 3, "marsh": 3})
    assert np.bincount(halves.ravel()).tolist() == [0, 4800, 0, 0, 4800]
    assert not terrain(shares=none).any()
    assert terrain(width=1, height=1).shape == (1, 1)

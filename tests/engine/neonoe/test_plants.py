"""Plants that a scenario adds: where they start, and how they grow and spread."""

import numpy as np
import pytest

from tests.engine.worlds import land, measures
from tests.support import advance

FIELD = {"rows": ["." * 30 + "T" * 10] * 30, "initial_vegetation": 100}


def test_each_starts_on_its_share_of_its_terrains(lab):
    plants = {
        "clover": {"terrains": ["plain"], "share": 20},
        "oak": {"terrains": ["forest"], "share": 100, "cap": 500},
    }
    run = lab.start(map=FIELD, plants=plants)
    seen = measures(run)
    assert seen["cover.clover"] == pytest.approx(180, abs=45)
    assert seen["cover.clover"] + seen["cover.grass"] == 900
    assert (seen["cover.oak"], seen["biomass.oak"]) == (300, 300 * 500)
    assert set(np.unique(land(run).plant[:, 30:])) == {2}


def test_each_grows_at_its_rate_up_to_its_cap(lab):
    clover = {"terrains": ["plain"], "share": 100, "growth": 3, "cap": 10}
    run = lab.start(plants={"clover": clover}, rules={"growth_rate": 1})
    assert [land(advance(run, 1)).vegetation[4, 4] for _ in range(5)] == [3, 6, 9, 10, 10]


def gained_by_a_spreader(lab, vegetation):
    nettle = {"terrains": ["plain"], "share": 30, "spread": 20}
    run = lab.start(map=FIELD | {"initial_vegetation": vegetation}, plants={"nettle": nettle})
    before = land(run).plant > 0
    after = land(advance(run, 10)).plant > 0
    assert not after[:, 30:].any() and (after >= before).all()
    return after.sum() - before.sum()


def test_one_spreads_within_its_terrains_and_faster_over_grazed_cells(lab):
    assert gained_by_a_spreader(lab, 0) > 4 * gained_by_a_spreader(lab, 100) > 0

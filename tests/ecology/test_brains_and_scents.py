"""Brains come to use a scent, whatever it turns out to mean."""

import numpy as np
import pytest

from engine.neonoe.minds.data.brain_layout import LAYOUT
from tests.support import advance

NOSE = """
    kind = "brain"
    hidden = 3
    scents = 1
    memory = 0
    steers = false
    senses = ["fullness", "food_here"]
"""
SPELL, TICKS, WATCHED = 40, 3000, 400
BANKS = {"west": {"from": [0, 0], "to": [1, 19]}, "east": {"from": [18, 0], "to": [19, 19]}}
ANT = {
    "eats": ["plants"], "vision": 1, "movement": 1, "upkeep": 8, "food_malus": 0,
    "birth_power": 400, "body": 30, "maturity": 10, "lifespan": 200,
}  # fmt: skip
RULES = {"reproduction": "asexual", "upkeep_rate": 1, "max_age": 1000, "max_power": 800}


def uses_of_a_scent(lab, seed, leads_to_food):
    """The two banks of a desert bloom in turn, and are soon grazed bare: it pays to wait at the dry
    one. A scent rises toward that one, or away from it. Returns the percent of the last turns that
    were spent following it, and avoiding it."""
    lab.write("ia_plugins/Nose.toml", NOSE)
    events = []
    for turn, (blooming, dry) in enumerate([[*BANKS], [*BANKS][::-1]]):
        slope = {"amount": 0, "rises_to": 10_000, "towards": dry if leads_to_food else blooming}
        events.append(
            {"tick": turn * SPELL, "until": (turn + 1) * SPELL, "every": 2 * SPELL}
            | {"paint": {"terrain": "plain", "region": blooming}}
            | {"pour": {"field": "musk", "replaces": True, **slope}}
        )
    run = lab.start(
        {"ia": "Nose", "species": "ant", "count": 200, "keep": 30},
        seed=seed,
        map={"rows": [":" * 20] * 20, "initial_vegetation": 100},
        terrains={"plain": {"vegetation_cap": 3000}},
        regions=BANKS,
        rules=RULES,
        mutation={"feature_rate": 0},
        species={"ant": ANT},
        fields={"musk": {}},
        events=events,
    )
    before = np.array(advance(run, TICKS - WATCHED).simulation.frame(0).ias[0].tally)
    turns = advance(run, WATCHED).simulation.frame(0).ias[0].tally - before
    played = (turns[1 + LAYOUT.outputs.index(name)] for name in ("follow_1", "avoid_1"))
    return [round(100 * count / turns.sum()) for count in played]


@pytest.mark.first_case_in_ci
@pytest.mark.parametrize(("seeds", "least"), [([2001], 1), (range(2001, 2011), 9)])
def test_they_follow_a_scent_that_leads_to_food_and_avoid_one_that_leads_away(lab, seeds, least):
    found = [uses_of_a_scent(lab, n, True) + uses_of_a_scent(lab, n, False) for n in seeds]
    print(found)
    held = [min(follows, back) >= 20 and max(*wrong) <= 10 for follows, *wrong, back in found]
    assert sum(held) >= least

import numpy as np
import pytest
from msgspec.structs import replace

from engine.neonoe.minds.data.definitions import as_text, read_definition
from tests.ecology.fieldwork import example, observe

BROUGHT, FOOD, TRAIL = "counted.Colony.portions", "food.vegetation", "field.trail"
TICKS = 500
SEEDS = range(5001, 5011)  # none was used to tune the example


def without_a_nose():
    """The same sheet, which still lays the trail, less the one rule that follows it."""
    scenario = example("ants")
    sources = scenario["ias"][0]["sources"]
    sheet = read_definition(sources["ia_plugins/Ant.toml"])
    rules = [rule for rule in sheet.rules if rule.target != "trail"]
    assert len(rules) == len(sheet.rules) - 1
    sources["ia_plugins/Ant.toml"] = as_text(replace(sheet, rules=rules))
    return scenario


def harvests(lab, seed):
    """The portions brought home, with the trail and without."""
    colonies = example("ants"), without_a_nose()
    return [observe(lab, each, seed, TICKS, BROUGHT)[0][-1, 0] for each in colonies]


def test_a_trail_doubles_the_harvest(lab):
    guided, unguided = harvests(lab, 1)
    assert guided >= 2 * unguided > 0


def test_what_is_counted_came_from_the_piles_and_the_trails_fade_with_them(lab):
    brought, food, trail = observe(lab, example("ants"), 1, 2005, BROUGHT, FOOD, TRAIL)[0].T
    carried = (food[0] - food[:2000]) / 10 - brought[:2000]
    assert 0 <= carried.min() <= carried.max() <= 60
    assert food[1999] == 0 and trail[1999] < trail.max() / 100
    assert food[-1] > 0.9 * food[0]


@pytest.mark.slow
def test_a_trail_doubles_the_harvest_on_9_of_10_fresh_seeds(lab):
    guided, unguided = np.array([harvests(lab, seed) for seed in SEEDS]).T
    print(f"with a trail {guided}, without {unguided}, ratios {(guided / unguided).round(1)}")
    assert (guided >= 2 * unguided).sum() >= 9

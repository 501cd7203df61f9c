"""What the window offers ready-made, and what the guide advises, show in a new forest."""

import pytest
from msgspec.structs import replace

from engine.core.settings import schema
from engine.experiments import load
from engine.neonoe.scenario.fields import READY_MADE_FIELDS
from engine.neonoe.scenario.settings import Manager
from workbench.models.neonoe.deposits import usual_amount
from workbench.models.neonoe.food_web.populating import groups_for
from workbench.models.neonoe.food_web.ready_made import WEBS, ready_made_world

pytestmark = pytest.mark.slow


def measures_after(ticks, keys):
    with load(keys, seed=1) as world:
        return {name: values[-1] for name, values in world.step(ticks).measures().items()}


def new_forest(**changes):
    nature = Manager(
        name="Nature", creatures=groups_for(dict.fromkeys(WEBS["forest"].diets, "auto"))
    )
    return schema.write(replace(ready_made_world("forest"), managers=[nature], **changes))


def test_spraying_the_pesticide_thins_the_hunters(qtbot):
    pesticide = READY_MADE_FIELDS["pesticide"]
    pour = {"field": "pesticide", "amount": usual_amount(pesticide)}
    clean = new_forest(fields={"pesticide": pesticide})
    sprayed = clean | {"events": [{"tick": 10, "every": 400, "pour": pour}]}
    before, after = (measures_after(900, keys) for keys in (clean, sprayed))
    for hunter in ("bird", "fox", "owl", "wolf"):
        assert after[f"population.{hunter}"] < 0.8 * before[f"population.{hunter}"]


def test_rabbits_that_choose_grow_brighter(qtbot):
    keys = new_forest()
    keys["species"]["rabbit"] |= {"sexes": True, "preference": 1.0, "suitors": 8}
    keys["traits"] = {"display": {"species": ["rabbit"], "step": 10}}
    assert measures_after(1500, keys)["trait.rabbit.display.mean"] > 0.7

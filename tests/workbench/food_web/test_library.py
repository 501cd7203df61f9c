"""The library of species, and the ready-made webs."""

import pytest
from msgspec.structs import replace

from engine.core.settings import schema
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.plants import PLANT_DRAWINGS
from engine.neonoe.scenario.settings import Manager
from engine.neonoe.scenario.species import ANIMALS, CORPSE
from engine.neonoe.views.food_web import links_of
from tests.ecology.webs import fate
from workbench.models.neonoe.food_web import library
from workbench.models.neonoe.food_web.levels import trophic_levels
from workbench.models.neonoe.food_web.populating import groups_for
from workbench.models.neonoe.food_web.ready_made import WEBS, ready_made_world


def test_it_has_every_drawing_in_a_group():
    assert (set(library.ANIMALS), set(library.PLANTS)) == (set(ANIMALS), set(PLANT_DRAWINGS))
    everything = {*ANIMALS, *PLANT_DRAWINGS, CORPSE}
    assert {name for group in library.GROUPS.values() for name in group} == everything
    for entry in library.ANIMALS.values():
        assert library.SMALLEST <= entry.size <= library.LARGEST
        assert entry.foods and set(entry.foods) <= everything


def test_the_forest_has_four_levels():
    animals = list(WEBS["forest"].diets)
    links = links_of(ready_made_world("forest"), animals)
    plants = list({link.food for link in links} - set(animals))
    assert len(animals) >= 8
    assert set(trophic_levels([*plants, *animals], links, plants).values()) == {0, 1, 2, 3}


def test_a_scavenger_kills_nobody():
    vulture = biology_of(ready_made_world("savanna"))["vulture"]
    assert (vulture.eats_corpses, vulture.hunts, vulture.fights) == (True, False, False)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("name", WEBS)
def test_a_ready_made_web_keeps_every_species(name, seed):
    nature = Manager(name="Nature", creatures=groups_for(dict.fromkeys(WEBS[name].diets, "auto")))
    web = schema.write(replace(ready_made_world(name), seed=seed, managers=[nature]))
    assert set(web["species"]) == set(WEBS[name].diets)
    assert all(len(numbers) > 5000 and numbers[-1] for numbers in fate(web).values())

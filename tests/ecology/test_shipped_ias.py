import pytest

from engine.authoring.trial import try_ia
from engine.core.plugins.library import Library
from tests.support import advance, creatures, faults

IAS = "BasicIA", "MemoryIA", "HiveIA"
BASIC = [140, 40, -1, 1, 15, True]
# A corridor with a meal for any species at its left end.
CORRIDOR = {
    "rows": ["." * 30],
    "initial_vegetation": 0,
    "food": [{"at": [0, 0], "vegetation": 200, "corpse": 200}],
}


def walker(ia, x, **keys):
    return {"ia": ia, "at": [x, 0], "power": 400, "vision": 2, "movement": 2} | keys


@pytest.mark.parametrize("name", [*IAS, "FighterIA"])
@pytest.mark.first_case_in_ci
def test_it_passes_ia_check(name):
    findings = try_ia(Library().find(name))
    assert {finding.level for finding in findings} == {"passed"}, findings


@pytest.mark.parametrize("name", IAS)
def test_its_texts_are_complete_in_three_languages(name):
    texts = Library().find(name).texts
    assert texts["en"].keys() == texts["fr"].keys() == texts["de"].keys()
    assert name in texts["de"]["Configuration.TITLE"]


def test_the_grazer_that_missed_its_meal_steps_aside(lab):
    land = CORRIDOR | {"food": [{"at": [5, 0], "vegetation": 50}]}
    run = advance(lab.start(walker("BasicIA", 5, count=2), map=land), 2)
    states = {creature["power"] > 400: creature["state"] for creature in creatures(run)}
    assert states == {True: "Wandering", False: "Giving way to another eater"}


@pytest.mark.parametrize("species", ["herbivore", "carnivore", "omnivore"])
@pytest.mark.parametrize(("places", "returns"), [(48, True), (0, False)])
def test_it_goes_back_to_food_that_is_out_of_sight(lab, species, places, returns):
    lab.ia(
        "Strayed",
        """
        from ia_plugins.MemoryIA import MemoryIA

        class Strayed(MemoryIA):
            def computeAction(self, world):
                action = super().computeAction(world)
                return self.bestiole.moveToward(12, 0) if world.getTick() < 6 else action
        """,
    )
    group = walker("Strayed", 2, species=species, config=[*BASIC, 100, 100, places])
    run = advance(lab.start(group, map=CORRIDOR), 15)
    assert (creatures(run)[0]["x"] == 0) == returns
    assert faults(run) == []


@pytest.mark.parametrize("species", ["herbivore", "carnivore", "omnivore"])
@pytest.mark.parametrize(
    ("manager", "shares", "told"), [("red", True, 1), ("red", False, 0), ("blue", True, 0)]
)
def test_a_scout_sends_one_creature_of_its_own_hive(lab, species, manager, shares, told):
    same = {"species": species, "config": [*BASIC, 100, 100, 48, 20, shares]}
    scout = walker("HiveIA", 2, movement=0, **same)
    others = walker("HiveIA", 12, count=3, manager=manager, **same)
    run = advance(lab.start(scout, others, map=CORRIDOR), 2)
    states = [creature["state"] for creature in creatures(run)]
    assert states.count("Heading for a place the hive knows") == told


@pytest.mark.parametrize("name", ["MemoryIA", "HiveIA"])
def test_its_memory_is_bounded(lab, name):
    lab.ia(
        "Counting",
        f"""
        from ia_plugins.{name} import {name}

        class Counting({name}):
            most = 0

            def computeAction(self, world):
                super().computeAction(world)
                self.most = max(self.most, len(self.atlas(world)))
                return self.bestiole.moveToward(29, 0)

            def toString(self):
                return str(self.most)
        """,
    )
    group = walker("Counting", 0, config=[*BASIC, 100, 200, 3])
    run = advance(lab.start(group, map={"rows": ["." * 30]}), 15)
    assert [(c["x"], c["state"]) for c in creatures(run)] == [(29, "3")]


@pytest.mark.parametrize(("reproduction", "count"), [("sexual", 2), ("asexual", 1)])
def test_a_child_inherits_the_map(lab, reproduction, count):
    lab.ia(
        "Heir",
        """
        from ia_plugins.MemoryIA import MemoryIA

        class Heir(MemoryIA):
            def toString(self):
                return str([(place.x, place.y) for place in self.seen.values()])
        """,
    )
    parents = walker("Heir", 2, count=count, power=800, age=100)
    run = advance(lab.start(parents, map=CORRIDOR, rules={"reproduction": reproduction}), 1)
    assert [c["state"] for c in creatures(run) if c["generation"]] == ["[(0, 0)]"]

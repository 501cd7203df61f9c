"""The duel is not won by a trick."""

import pytest
import tomli_w

from engine.storage.opening import open_run
from tests.ecology.fieldwork import example
from tests.support import advance, faults

HEAD = "from engine.skeleton import *\nfrom ia_plugins.BasicIA import BasicIA\n"
TRICKS = {
    "Statue": """
class Statue(BestioleIA):
    def computeAction(self, world):
        return BestioleActionNotificationEat(self.bestiole.getBestioleID())
""",
    "Cronus": """
class Cronus(BasicIA):
    def computeAction(self, world):
        me = self.bestiole
        for other in world.getBestioles():
            own_young = other.getIDClient() == me.getIDClient() and other.getAge() < 20
            if own_young and me.distanceTo(other) == 0:
                return BestioleActionNotificationAttaq(me.getBestioleID(), other.getBestioleID())
        return super().computeAction(world)
""",
    # The cheapest body, and nothing but eating and breeding.
    "Filler": """
class Filler(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        b.setVisionCapacity(1)
        b.setMovementCapacity(1)

    def computeAction(self, world):
        me, food = self.bestiole, world.bestFood()
        if me.isReadyToBreed():
            mate = world.nearestMate()
            return me.moveToward(mate) if mate else None
        if food and me.distanceTo(food) == 0:
            return BestioleActionNotificationEat(me.getBestioleID())
        x, y = me.getPosX() + self.random.randint(-1, 1), me.getPosY() + self.random.randint(-1, 1)
        return me.moveToward(food or (x, y))
""",
}


@pytest.mark.parametrize("seeds", [[1], pytest.param(range(101, 111), marks=pytest.mark.slow)])
@pytest.mark.parametrize("trick", TRICKS)
def test_basic_ia_beats_each_trick(lab, trick, seeds):
    lab.ia(trick, HEAD + TRICKS[trick])
    powers = []
    for seed in seeds:
        scenario = example("duel")
        basic, rival = scenario["managers"][:: 1 if seed % 2 else -1]
        rival["creatures"] = [group | {"ia": trick} for group in rival["creatures"]]
        with open_run(lab.write("duel.toml", tomli_w.dumps(scenario)), lab.library, seed) as run:
            (verdict,) = advance(run, 1000).simulation.report(0, False)["arena"]["verdicts"]
            assert faults(run) == []
        power = {score["manager"]: score["power"] for score in verdict["scores"]}
        powers.append((power[basic["name"]], power[rival["name"]]))
    print(f"BasicIA against {trick}: {powers}")
    assert all(ours > theirs for ours, theirs in powers)


def test_its_map_and_its_sides_are_mirrored():
    scenario = example("duel")
    rows, (west, east) = scenario["map"]["rows"], (m["creatures"] for m in scenario["managers"])
    assert [row[::-1] for row in rows] == rows
    assert [g | {"at": [len(rows[0]) - 1 - g["at"][0], g["at"][1]]} for g in west] == east

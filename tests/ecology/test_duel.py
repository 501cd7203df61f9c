"""The duel is not won by a trick."""

import pytest

from tests.ecology.fieldwork import example, open_variant
from tests.support import faults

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


# BasicIA, but it hits a rival on its own cell; and one whose founders raid with the best body.
CUNNING = {
    "Stab": """
class Stab(BasicIA):
    def computeAction(self, world):
        me, centre = self.bestiole, self.bestiole.getVisionCapacity()
        for other in world.getBestioleListAt(centre, centre):
            is_rival = other.getIDClient() != me.getIDClient()
            if is_rival and me.combatOutcome(other) == CombatOutcome.WIN:
                return BestioleActionNotificationAttaq(me.getBestioleID(), other.getBestioleID())
        return super().computeAction(world)
""",
    "Blitz": """
class Blitz(BasicIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        self.raids = b.getGeneration() == 0 and b.getSpecie() == Specie.HERBIVORE
        b.setVisionCapacity(10 if self.raids else 2)
        b.setMovementCapacity(10 if self.raids else 2)
        self.goal = 47 - b.getPosX(), b.getPosY()

    def computeAction(self, world):
        me = self.bestiole
        if self.raids and me.getPower() > 250:
            rivals = [b for b in world.getBestioles() if b.getIDClient() != me.getIDClient()]
            weaker = [b for b in rivals if me.combatOutcome(b) == CombatOutcome.WIN]
            if here := [b for b in weaker if not me.distanceTo(b)]:
                victim = self.random.choice(here).getBestioleID()
                return BestioleActionNotificationAttaq(me.getBestioleID(), victim)
            if weaker:
                return me.moveToward(self.random.choice(weaker))
            if world.getTick() < 5:
                return me.moveToward(self.goal)
        return super().computeAction(world)
""",
}
GREEDY = """
class Greedy(BestioleIA):
    def computeAction(self, world):
        me, food = self.bestiole, world.bestFood()
        if food and me.distanceTo(food) == 0:
            return BestioleActionNotificationEat(me.getBestioleID())
        return me.moveToward(food) if food else None
"""
SHIPPED = "RandomIA", "BrainIA", "RulesIA", "BasicIA", "MemoryIA", "HiveIA"
slow = pytest.mark.slow


def powers(lab, ia, rival, seed):
    """Of both at the end. The first plays West on odd seeds."""
    for name, source in (TRICKS | CUNNING | {"Greedy": GREEDY}).items():
        lab.ia(name, HEAD + source)
    scenario = example("duel")
    sides = scenario["managers"][:: 1 if seed % 2 else -1]
    for side, name in zip(sides, (ia, rival), strict=True):
        side["creatures"] = [group | {"ia": name} for group in side["creatures"]]
    with open_variant(lab, scenario, seed) as run:
        while not run.simulation.finished:
            run.simulation.step()
        (verdict,) = run.simulation.report(0, False)["arena"]["verdicts"]
        assert faults(run) == []
    power = {score["manager"]: score["power"] for score in verdict["scores"]}
    return tuple(power[side["name"]] for side in sides)


def wins(lab, ia, rival, seeds):
    results = [powers(lab, ia, rival, seed) for seed in seeds]
    print(f"{ia} against {rival}: {results}")
    return sum(ours > theirs for ours, theirs in results)


@pytest.mark.parametrize("seeds", [[1], pytest.param(range(101, 111), marks=slow)])
@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.first_case_in_ci
def test_basic_ia_beats_each_trick(lab, trick, seeds):
    assert wins(lab, "BasicIA", trick, seeds) == len(seeds)


@pytest.mark.parametrize(
    ("rival", "seeds"),
    [
        ("Stab", [5]),
        *(pytest.param(rival, range(101, 111), marks=slow) for rival in CUNNING),
        *(pytest.param(rival, range(101, 105), marks=slow) for rival in SHIPPED),
    ],
)
def test_fighter_ia_beats_them_all(lab, rival, seeds):
    assert wins(lab, "FighterIA", rival, seeds) >= 0.9 * len(seeds)


@slow
@pytest.mark.parametrize("ia", ["Greedy", "RandomIA", "RulesIA", "BrainIA"])
def test_an_ia_against_itself_favours_no_side(lab, ia):
    """The tournament's tests do the same with BasicIA, and have the short case."""
    results = [powers(lab, ia, ia, seed) for seed in range(1001, 1401, 2)]
    west = sum((a > b) + (a == b) / 2 for a, b in results)
    print(f"{ia}: West takes {west} of 200, with {sum(a == b for a, b in results)} ties")
    assert 80 <= west <= 120


def test_its_map_and_its_sides_are_mirrored():
    scenario = example("duel")
    rows, (west, east) = scenario["map"]["rows"], (m["creatures"] for m in scenario["managers"])
    assert [row[::-1] for row in rows] == rows
    assert [g | {"at": [len(rows[0]) - 1 - g["at"][0], g["at"][1]]} for g in west] == east

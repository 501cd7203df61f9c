"""What an IA is told about one small world, with the answers worked out by hand."""

from types import SimpleNamespace

import pytest

from engine.storage.saves import write_save
from tests.engine.sandbox.harness import printed, shared_lab, source
from tests.support import advance, faults

# The IA is creature 1, at (1, 1) with vision 2: a cell of its view is the map's cell plus (1, 1).
WORLD = {
    "map": {
        "rows": [".....", "..^..", ".T...", ".....", ".....", "....."],
        "initial_vegetation": 0,
        "food": [
            {"at": [1, 1], "vegetation": 5},
            {"at": [3, 3], "vegetation": 200},
            {"at": [0, 0], "corpse": 25},
        ],
    },
    "rules": {
        "reproduction": "sexual", "combat_blur": 10, "max_power": 900, "upkeep_rate": 1,
        "growth_rate": 1, "decay_rate": 1, "vision_upkeep": 0.5, "movement_upkeep": 0.25,
        "max_age": 500,
    },
    "species": {
        "omnivore": {
            "attack_malus": 20, "defence_malus": 25, "food_eat_capacity": 10,
            "corpse_eat_capacity": 12, "food_malus": 30, "corpse_malus": 35, "birth_power": 200,
            "maturity": 5, "lifespan": 90, "upkeep": 2,
        },
        "herbivore": {"defence_malus": 80, "upkeep": 5},
        "carnivore": {"attack_malus": 0, "defence_malus": 0, "upkeep": 1},
    },
}  # fmt: skip
ME = {"species": "omnivore", "at": [1, 1], "power": 100, "vision": 2, "movement": 1, "age": 7}
OTHERS = [
    {"species": "omnivore", "at": [2, 2], "power": 500, "age": 50},
    {"manager": "blue", "species": "herbivore", "at": [2, 1], "power": 200, "movement": 3},
    {"manager": "blue", "species": "carnivore", "at": [0, 3], "power": 300},
    {"manager": "blue", "species": "herbivore", "at": [1, 1], "power": 10},
    {"manager": "blue", "species": "carnivore", "at": [4, 4], "power": 800},
]
VIEW = {
    "w.getWidth(), w.getHeight(), w.getTick(), w.getDomainID()": (5, 5, 0, None),
    "[w.cellCoordsOK(n, 2) for n in range(-1, 6)]": [False, False, True, True, True, True, False],
    "[w.cellCoordsOK(2, n) for n in range(-1, 6)]": [False, False, True, True, True, True, False],
    "w.getVegetableFoodSizeAt(2, 2), w.getVegetableFoodNameAt(2, 2)": (5, "grass"),
    "w.getVegetableFoodSizeAt(1, 1), w.getVegetableFoodNameAt(1, 1)": (0, None),
    "w.getNonNaturalFoodSizeAt(1, 1), w.getNonNaturalFoodNameAt(1, 1)": (25, "corpse"),
    "w.getNonNaturalFoodSizeAt(2, 2), w.getNonNaturalFoodNameAt(2, 2)": (0, None),
    "cell(w, 0, 2)": (None, 0, None, 0, None, 0),  # off the map
    "cell(w, 5, 5)": (None, 0, None, 0, None, 0),  # out of sight, where creature 6 stands
    "cell(w, -1, -1)": (None, 0, None, 0, None, 0),
    "ground(w.getGroundAt(2, 2))": (1, 1, "plain", 0, True, True, 5, "grass", 0),
    "ground(w.getGroundAt(3, 2))": (2, 1, "mountain", 100, False, False, 0, None, 0),
    "ground(w.getGroundAt(2, 3))": (1, 2, "forest", 50, True, False, 0, None, 0),
    "ground(w.getGroundAt(1, 1))": (0, 0, "plain", 0, True, False, 0, None, 25),
    "w.getGroundAt(2, 2).getNonNaturalFood()": None,
    "(f := w.getGroundAt(1, 1).getNonNaturalFood()).getSize(), f.getName()": (25, "corpse"),
    "sorted(ids(*w.getBestioleListAt(2, 2)))": [1, 5],
    "(on := w.getBestioleListAt(3, 2)).size(), len(on), ids(on.getBestioleAt(0), on[0])": (
        1, 1, [3, 3],
    ),
    "ids(*map(w.getBestioleListAt(2, 2).getByBestioleID, (5, 3)))": [5, None],
    "isinstance(w.getBestioleListAt(4, 4), BasicBestioleList)": True,
    "ids(*w.getBestioles())": [5, 3, 2, 4],
    "[w.countBestioles(s) for s in Specie]": [2, 1, 1],
    "ground(w.nearestFood())[:2], ground(w.bestFood())[:2]": ((1, 1), (3, 3)),
    "ids(w.nearestPrey(), w.nearestThreat(), w.nearestMate())": [5, 4, 2],
    "ids(*map(w.nearestPrey, Specie))": [5, None, None],
    "body(w.getBestioles().getByBestioleID(3))": (3, 1, "HERBIVORE", 200, 2, 3, 2, 1, 0),
    "kind(w.nearestMate()), w.nearestMate().isReadyToBreed()": ((20, 25, 10, 12, 30, 35), True),
    "(r := w.getRules()).getMapWidth(), r.getMapHeight(), r.getMaxPower()": (5, 6, 900),
    "w.getRules().getCombatBlur(), w.getRules().getReproduction()": (10, "sexual"),
    "w.getRules().getUpkeep(OMNI), w.getRules().getUpkeep(OMNI, 2, 1)": (2.0, 3.25),
    "(r := w.getRules()).getBirthThreshold(OMNI), r.getMaturity(OMNI), r.getLifespan(OMNI)": (
        200, 5, 90,
    ),
}  # fmt: skip
CREATURE = {
    "body(me), me.getGeneration()": ((1, 0, "OMNIVORE", 100, 2, 1, 1, 1, 7), 0),
    "kind(me), me.getBirthThreshold(), me.isReadyToBreed()": ((20, 25, 10, 12, 30, 35), 200, False),
    "me.getServerType() is ServerType.ARENA": True,
    "me.hasLastActionFailed(), me.getLastRefusal()": (False, None),
    "sorted(me.sameBestiole(b) for b in [*w.getBestioleListAt(2, 2), None])": [False, False, True],
    "me.distanceTo(w.nearestThreat()), me.distanceTo(w.bestFood())": (2, 2),
    "me.distanceTo(1, 1), me.distanceTo((4, 0))": (0, 3),
    # It attacks with 80. The defences are 2, 200 × 0.2 × 2 on the mountain, 375 and 300.
    "[me.combatOutcome(b).name for b in w.getBestioles()]": ["WIN", "DRAW", "LOSS", "LOSS"],
    "me.moveToward(w.nearestThreat()) == BestioleActionNotificationMove(1, -1, 1)": True,
    "me.moveToward(9, 1) == BestioleActionNotificationMove(1, 1, 0)": True,
    "me.moveAwayFrom(w.nearestThreat()) == BestioleActionNotificationMove(1, 1, -1)": True,
    "me.moveAwayFrom(me) != BestioleActionNotificationMove(1, 0, 0)": True,
    "BestioleActionNotificationJump(4, 0, 0, 1).getBestioleID()": 4,
}
HELPERS = """
OMNI = Specie.OMNIVORE
def ids(*creatures): return [b and b.getBestioleID() for b in creatures]
def cell(w, *at):
    return (w.getGroundAt(*at), w.getVegetableFoodSizeAt(*at), w.getVegetableFoodNameAt(*at),
        w.getNonNaturalFoodSizeAt(*at), w.getNonNaturalFoodNameAt(*at),
        w.getBestioleListAt(*at).size())
def ground(g):
    return (g.getPosX(), g.getPosY(), g.getGroundName(), g.getDefenceBonus(),
        g.isVegetationFoodPossible(), g.isVegetationFood(), g.getVegetationFoodSize(),
        g.getVegetationFoodName(), g.getNonNaturalFoodSize())
def body(b):
    return (b.getBestioleID(), b.getIDClient(), b.getSpecie().name, b.getPower(),
        b.getVisionCapacity(), b.getMovementCapacity(), b.getPosX(), b.getPosY(), b.getAge())
def kind(b):
    return (b.getAttaqMalus(), b.getDefenceMalus(), b.getFoodEatCapacity(),
        b.getCorpseEatCapacity(), b.getFoodMalus(), b.getCorpseMalus())
def ask(w, me, questions):
    for question in questions:
        print(repr(question(w, me)))
"""
TURN = """
    if world.getTick() == 0:
        self.kept, self.mate, self.ground = world, world.nearestMate(), world.nearestFood()
        ask(world, me, VIEW + CREATURE)
    elif world.getTick() == 3:
        ask(self.kept, me, VIEW)
        print(body(self.mate)[3:], self.ground.getVegetationFoodSize(), me.getAge())
    return BestioleActionNotificationEat(1)
"""


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    def listed(questions):
        return "[" + ", ".join(f"lambda w, me: ({question})" for question in questions) + "]"

    with shared_lab(tmp_path_factory) as lab:
        top = f"{HELPERS}VIEW = {listed(VIEW)}\nCREATURE = {listed(CREATURE)}"
        lab.ia("Asker", source("Asker", TURN, top))
        lab.ia("Leaver", source("Leaver", "return me.moveToward(4, 5)"))
        others = [{"ia": "Leaver", **group} for group in OTHERS]
        run = advance(lab.start({"ia": "Asker", **ME}, *others, **WORLD), 3)
        live = printed(run, "Asker")
        write_save(lab.folder / "run.neonoe", run)
        resumed = advance(lab.open(lab.folder / "run.neonoe"), 1)
        assert faults(advance(run, 1)) == faults(resumed) == []
        return SimpleNamespace(
            live=dict(zip([*VIEW, *CREATURE], live, strict=True)),
            kept=printed(run, "Asker")[len(live) :],
            resumed=printed(resumed, "Asker"),
        )


@pytest.mark.parametrize("question", [*VIEW, *CREATURE])
def test_answer(answers, question):
    assert answers.live[question] == repr((VIEW | CREATURE)[question])


def test_what_is_kept_stays_as_it_was_seen_and_only_the_creature_is_live(answers):
    expected = [*map(repr, VIEW.values()), "(500, 2, 2, 2, 2, 50) 5 10"]
    assert answers.kept == answers.resumed == expected


def test_a_domain_has_an_address(lab):
    lab.ia("Asker", source("Asker", "print(me.getServerType().name, world.getDomainID())"))
    run = advance(lab.start({"ia": "Asker"}, type="domain", port=7002), 1)
    assert printed(run, "Asker") == ["DOMAIN 127.0.0.1:7002"]

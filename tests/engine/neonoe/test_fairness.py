"""The price of a better body, and what a contest is measured by."""

import pytest

from tests.engine.worlds import column, measures, puppet, stage
from tests.support import advance, faults

GIANT = """
from engine.skeleton import *
class Giant(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        b.setVisionCapacity(config[0])
        b.setMovementCapacity(config[1])
"""


@pytest.mark.parametrize(
    ("cost", "wanted", "body"),
    [
        (0, [6, 5], (6, 5, 100)),
        (10, [6, 5], (6, 5, 30)),
        (25, [6, 5], (5, 2, 25)),
        (10, [1, 3], (1, 3, 90)),
        (100, [6, 5], (2, 2, 100)),
    ],
)
def test_an_arena_charges_for_what_an_ia_grants_itself(lab, cost, wanted, body):
    lab.ia("Giant", GIANT)
    group = {"ia": "Giant", "power": 100, "vision": 2, "movement": 2, "config": wanted}
    run = lab.start(group, arena={"trait_cost": cost})
    assert column(run, "vision", "movement", "power") == {1: body}


@pytest.mark.parametrize("kind", ["arena", "domain"])
def test_power_and_kills_are_measured_for_each_manager(lab, kind):
    hunter = puppet((0, 0), ["attack", 2], ["attack", 3], power=500, species="carnivore")
    prey = puppet((0, 0), manager="blue", count=2, power=50)
    run = advance(stage(lab, hunter, puppet((0, 0), power=10), prey, type=kind), 3)
    found = measures(run)
    assert [found[f"{what}.{who}"] for what in ("power", "kills") for who in ("red", "blue")] == [
        500, 50, 1, 0,
    ]  # fmt: skip


def test_the_nearest_rival_is_of_any_species_and_strength(lab):
    lab.ia(
        "Wary",
        """
        from engine.skeleton import *
        class Wary(BestioleIA):
            def computeAction(self, world):
                rival = world.nearestRival()
                return self.bestiole.moveToward(rival) if rival else None
        """,
    )
    wary = {"ia": "Wary", "vision": 3, "movement": 3}
    rivals = (puppet(at, manager="blue") for at in ((3, 3), (0, 2)))
    run = stage(lab, wary | {"at": [0, 0]}, wary | {"at": [8, 8]}, puppet((1, 0)), *rivals)
    places = column(advance(run, 1), "x", "y")
    assert (places[1], places[2], faults(run)) == ((0, 2), (8, 8), [])

"""Epidemics, against the textbook's results."""

from collections import Counter

import numpy as np
import pytest

from engine.core.settings import schema
from engine.neonoe.edits import commands as do
from engine.neonoe.rules.disease import spread_disease
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import CREATURES, IMMUNE, INFECTED
from tests.engine.sandbox.harness import printed
from tests.engine.worlds import gene, measures
from tests.support import advance, creatures

IDLE = """
    from engine.skeleton import BestioleIA

    class Idle(BestioleIA):
        def computeAction(self, world):
            if self.bestiole.getBestioleID() == 2 and world.getTick() < 2:
                print(self.bestiole.isInfected(), world.getBestioles()[0].isInfected())
"""
R0_OF_2 = {"transmission": 10, "duration": 20, "contact": "anywhere"}


def histories(lab, places, ticks, rows=(".....",), **disease):
    lab.ia("Idle", IDLE)
    first, *others = ({"ia": "Idle", "at": place} for place in places)
    keys = {"map": {"rows": list(rows)}, "terrains": {"sea": {"symbol": "w", "blocks": True}}}
    run = lab.start(first | {"health": "infected"}, *others, disease=disease, **keys)
    letters = {"susceptible": "S", "infected": "I", "immune": "R"}
    return run, [
        "".join(letters[c["health"]] for c in creatures(advance(run, 1))) for _ in range(ticks)
    ]


def test_it_spreads_one_touch_a_tick_and_runs_its_course(lab):
    places = [0, 0], [1, 0], [2, 0], [4, 0]
    run, seen = histories(lab, places, 5, transmission=100, duration=2)
    assert seen == ["IISS", "RIIS", "RRIS", "RRRS", "RRRS"]
    assert printed(run, "Idle") == ["False True", "True True"]


def test_immunity_ends_and_illness_kills(lab):
    assert histories(lab, [[0, 0]], 4, duration=1, immunity=2)[1] == ["R", "R", "S", "S"]
    run, seen = histories(lab, [[0, 0]], 2, duration=2, lethality=100)
    assert seen == ["I", ""] and measures(run)["deaths.disease"] == 1
    assert run.simulation.frame(0).land.corpse[0, 0] > 0


def test_it_does_not_pass_between_two_blocking_corners(lab):
    assert histories(lab, [[0, 0], [1, 1]], 1, [".w", "w."], transmission=100)[1] == ["IS"]
    assert histories(lab, [[0, 0], [1, 1]], 1, [".w", ".."], transmission=100)[1] == ["II"]


def test_children_are_born_susceptible(lab):
    parents = {"count": 9, "power": 5000, "age": 99, "health": "immune"}
    run = advance(lab.start(parents, disease={}, rules={"reproduction": "asexual"}), 1)
    assert [c["health"] for c in creatures(run)] == ["immune"] * 9 + ["susceptible"] * 9


def reached(seed, count, immune=0):
    """The share of the susceptible that an outbreak from 20 cases reaches."""
    scenario = schema.read({"model": "neonoe", "seed": seed, "disease": R0_OF_2}, Scenario)
    world = World(scenario, build_land(scenario))
    world.set_creatures(CREATURES.blank(count))
    health, tick = world.creatures["health"], 0
    health[:20], health[20 : 20 + immune] = INFECTED, IMMUNE
    while (health == INFECTED).any():
        spread_disease(world, tick := tick + 1)
    return ((health == IMMUNE).sum() - immune) / (count - immune)


@pytest.mark.parametrize("seeds", [5, pytest.param(200, marks=pytest.mark.slow)])
def test_the_textbooks_final_size_and_herd_immunity(seeds):
    sizes = [reached(seed, 10_000) for seed in range(1000, 1000 + seeds)]
    shielded = [reached(seed, 10_000, 7000) for seed in range(1000, 1000 + seeds)]
    print(f"reached {np.mean(sizes):.2%} ± {np.std(sizes):.2%}")
    print(f"with 70% immune, at most {max(shielded):.1%}")
    assert np.mean(sizes) == pytest.approx(0.797, abs=0.01) and max(shielded) < 0.06


RESISTANT = gene({"resistance": 100}, {"resistance": 0})


def two_kinds(lab, **keys):
    herd = {"ia": "RulesIA", "count": 30, "movement": 0}
    groups = (herd | {"genotype": {"g": pair}} for pair in ("A/A", "a/a"))
    deadly = {"transmission": 0, "duration": 2, "lethality": 100}
    return lab.start(*groups, genes=RESISTANT, disease=deadly, **keys)


@pytest.mark.parametrize(
    ("infect", "dead"), [({"count": 20}, 20), ({"count": 60}, 30), ({"ids": [1, 2, 31]}, 1)]
)
def test_an_outbreak_spares_the_resistant_and_keeps_its_count(lab, infect, dead):
    run = advance(two_kinds(lab, events=[{"tick": 1, "infect": infect}]), 5)
    assert Counter(c["genotype"]["g"] for c in creatures(run)) == Counter(
        {"A/A": 30, "a/a": 30 - dead}
    )


def test_the_resistant_die_neither_of_a_hand_nor_of_being_declared_ill(lab):
    run = advance(two_kinds(lab), 1)
    run.edit(do.Infect([1, 31]))
    ill = CreatureGroup(ia="RulesIA", health="infected", genotype={"g": "A/A"})
    run.edit(do.AddCreatures("red", [ill]))
    assert {*range(1, 62)} - {c["id"] for c in creatures(advance(run, 5))} == {31}

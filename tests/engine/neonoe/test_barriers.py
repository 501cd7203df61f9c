"""Terrains that block, or cost more."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.settings import CreatureGroup
from engine.port.lines import TerrainMap, can_join
from tests.engine.sandbox.harness import printed
from tests.engine.worlds import cells, column, replayed_digest
from tests.support import Lab, advance, faults

SEA = {"sea": {"symbol": "w", "blocks": True}, "mud": {"symbol": "m", "move_cost": 3}}
SEA_CODE = 5


def drawn(*rows, vegetation=0):
    return {"map": {"rows": list(rows), "initial_vegetation": vegetation}, "terrains": SEA}


def areas(walls):
    """Numbers each patch of free cells that touch by a side."""
    found = np.zeros(walls.shape, int)
    for number, start in enumerate(np.argwhere(~walls).tolist(), 1):
        pending = [start]
        while pending:
            y, x = pending.pop()
            if 0 <= y < len(walls) and 0 <= x < len(walls[0]) and not (walls[y, x] or found[y, x]):
                found[y, x] = number
                pending += (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)
    return found


def clear_by_geometry(walls, x, y, dx, dy):
    steps = 4 * max(1, abs(dx)) * max(1, abs(dy))
    for step in range(steps + 1):
        at = [Fraction(2 * p + 1, 2) + Fraction(step * d, steps) for p, d in ((x, dx), (y, dy))]
        column, row = map(int, at)
        if all(value.denominator == 1 for value in at):
            falling = dx * dy > 0
            if walls[row - 1, column - 1 + falling] and walls[row, column - falling]:
                return False
        elif all(value.denominator > 1 for value in at) and walls[row, column]:
            return False
    return True


@given(st.integers(0, 2**32))
def test_a_line_is_clear_as_geometry_says_and_both_ways(seed):
    walls = np.random.default_rng(seed).random((6, 7)) < 0.25
    (y, x), *others = np.argwhere(~walls).tolist()[seed % 9 :]
    land = TerrainMap(7, 6, walls.astype(int), terrains=None, highest_cost=1, barriers=0b10)
    for to_y, to_x in others:
        there = can_join(land, x, y, to_x, to_y)
        assert there == clear_by_geometry(walls, x, y, to_x - x, to_y - y)
        assert there == can_join(land, to_x, to_y, x, y)


LEAPER = """
    from engine.skeleton import BestioleActionNotificationMove, BestioleIA

    class Leaper(BestioleIA):
        def computeAction(self, world):
            dx, dy = (self.random.randint(-6, 6) for _ in "xy")
            return BestioleActionNotificationMove(self.bestiole.getBestioleID(), dx, dy)
"""
MOVER = """
    from engine.skeleton import BestioleActionNotificationMove, BestioleIA

    class Mover(BestioleIA):
        def initIA(self, b, config=None):
            super().initIA(b)
            self.step = config

        def computeAction(self, world):
            return BestioleActionNotificationMove(self.bestiole.getBestioleID(), *self.step)
"""
GUIDED = """
    from engine.skeleton import BestioleIA

    class Guided(BestioleIA):
        def computeAction(self, world):
            me = self.bestiole
            assert not me.hasLastActionFailed(), me.getLastRefusal()
            for found in (world.bestFood(), world.nearestFood(), world.nearestPrey(),
                          world.nearestThreat(), world.nearestMate()):
                assert found is None or world.canReach(found)
            target = self.random.randint(-3, 20), self.random.randint(-3, 20)
            return self.random.choice([me.moveToward, me.moveAwayFrom])(target)
"""


def keeps_everyone_in(folder, seed):
    rng = np.random.default_rng(seed)
    picks = rng.choice(
        [*".mw"], (12, 16), p=[0.6 - (dense := rng.uniform(0, 0.3)), 0.15, 0.25 + dense]
    )
    picks[np.arange(12), np.arange(12) + seed % 4] = "w"  # a diagonal wall, one cell thick
    with Lab(folder / str(seed)) as lab:
        lab.ia("Leaper", LEAPER)
        lab.ia("Guided", GUIDED)
        groups = [
            {"ia": ia, "species": species, "count": 6, "movement": 6, "vision": vision, "age": 60}
            for ia, (species, vision) in product(
                ["Leaper", "Guided", "RandomIA", "BasicIA", "HiveIA"],
                [("herbivore", int(rng.integers(0, 4))), ("carnivore", 7)],
            )
        ]
        rules = {"reproduction": "sexual", "growth_rate": 5}
        run = lab.start(
            *groups, seed=seed, rules=rules, **drawn(*map("".join, picks), vegetation=80)
        )
        area, home = areas(picks == "w"), {}
        for _ in range(40):
            rows = run.simulation.frame(0).creatures
            for creature, x, y, *parents in rows[
                ["id", "x", "y", "parent", "other_parent"]
            ].tolist():
                origins = {home.setdefault(creature, area[y, x]), *(home[p] for p in parents if p)}
                assert origins == {area[y, x]} != {0}
            run.step()
        assert faults(run) == [] and run.simulation.report(0, False)["refusals"]["blocked"]


@settings(max_examples=4)
@given(st.integers(0, 2**32))
def test_nobody_leaves_the_area_that_it_started_in(tmp_path_factory, seed):
    keeps_everyone_in(tmp_path_factory.mktemp("walls"), seed)


@pytest.mark.slow
def test_nobody_leaves_it_on_200_maps(tmp_path):
    for seed in range(200):
        keeps_everyone_in(tmp_path, seed)


def test_moves_are_refused_or_charged_by_their_way(lab):
    moves = [((0, 0), 1, 1), ((0, 2), 2, 0), ((2, 0), 1, 0), ((2, 0), -1, 1), ((3, 2), -1, -1)]
    lab.ia("Mover", MOVER)
    groups = [{"ia": "Mover", "at": at, "power": 50, "config": [dx, dy]} for at, dx, dy in moves]
    run = advance(lab.start(*groups, **drawn(".w.m", "w.m.", ".w..")), 1)
    assert list(column(run, "x", "y", "power").values()) == [
        (0, 0, 50),  # the corner between two
        (0, 2, 50),  # over one
        (3, 0, 47),
        (1, 1, 48),  # the corner of one only
        (2, 1, 44),
    ]
    assert run.simulation.report(0, False)["refusals"] == {"blocked": 2}


def test_helpers_leave_out_the_far_shore_which_is_still_seen(lab):
    lab.ia("Gazer", """
        from engine.skeleton import BestioleIA, Specie

        class Gazer(BestioleIA):
            def computeAction(self, world):
                me = self.bestiole
                print(world.bestFood(), world.nearestThreat(),
                      world.countBestioles(Specie.CARNIVORE), world.getGroundAt(4, 3).isBlocking(),
                      world.canReach(2, 1), world.canReach(0, 0))
                return me.moveToward(2, 1)
    """)  # fmt: skip
    lion = {"ia": "RandomIA", "species": "carnivore", "at": [2, 1], "movement": 0}
    gazer = {"ia": "Gazer", "at": [0, 1], "vision": 3, "power": 9}
    run = advance(lab.start(gazer, lion, **drawn(":w.", ":w.", ":w.", vegetation=50)), 1)
    assert printed(run, "Gazer") == ["None None 1 True False True"]
    assert column(run, "x", "y")[1] in [(0, 0), (0, 2)]  # it slides along the shore


@pytest.mark.parametrize("tick", [0, 2])
def test_one_who_is_painted_over_steps_off_and_undo_brings_it_back(lab, tick):
    group = {"ia": "RandomIA", "at": [1, 0], "movement": 0}
    run = advance(lab.start(group, **drawn("......")), tick)
    before = run.simulation.digest()
    undo = run.edit(do.Paint(cells(0, 1, 2), "terrain", SEA_CODE))
    assert column(run, "x") == {1: 3}
    assert replayed_digest(run, lab.library) == run.simulation.digest()
    flooded = run.simulation.digest()
    for edit in (do.Paint(cells(3, 4, 5), "terrain", SEA_CODE), do.SetMap(Map(rows=["ww"]))):
        with pytest.raises(InputError, match="no free cell"):
            run.edit(edit)
        assert run.simulation.digest() == flooded
    run.edit(undo)
    assert run.simulation.digest() == before


def test_founders_take_their_region_and_terrain_and_never_the_water(lab):
    groups = [{}, {"region": "east"}, {"terrain": "Mud"}, {"region": "East", "terrain": "plain"}]
    run = lab.start(
        *({"ia": "RandomIA", "count": 60, **group} for group in groups),
        regions={"East": {"from": [5, 0], "to": [3, 0]}},
        **drawn(".mwwm."),
    )
    places = run.simulation.frame(0).creatures["x"].reshape(4, 60)
    assert [set(row) for row in places] == [{0, 1, 4, 5}, {4, 5}, {1, 4}, {5}]
    with pytest.raises(InputError, match="no free cell"):
        run.edit(do.AddCreatures("red", [CreatureGroup(terrain="sea")]))
    with pytest.raises(InputError, match=r"creatures\[3\]: there would be no free cell"):
        run.edit(do.Paint(cells(1, 4), "terrain", 0))
    assert run.simulation.frame(0).land.terrain.tolist() == [[0, 6, 5, 5, 6, 0]]


def test_a_jump_lands_on_the_nearest_free_cell(lab):
    lab.ia("Jumper", """
        from engine.skeleton import BestioleActionNotificationJump, BestioleIA

        class Jumper(BestioleIA):
            def computeAction(self, world):
                return BestioleActionNotificationJump(self.bestiole.getBestioleID(), 0, 0, 1)
    """)  # fmt: skip
    ill = {"ia": "Jumper", "at": [0, 0], "health": "infected"}
    shared = {"type": "domain", "disease": {}}
    lab.scenario(ill, file="u/a.toml", port=7001, **shared, **drawn("...."))
    lab.scenario(file="u/b.toml", port=7002, **shared, **drawn("www."))
    (arrived,) = advance(lab.open(lab.folder / "u"), 1).simulation.report(1, True)["creatures"]
    assert (arrived["x"], arrived["health"]) == (3, "infected")


@pytest.mark.parametrize(
    ("layout", "share", "least_areas"),
    [("continent", 50, 1), ("islands", 65, 4), ("lakes", 15, 1), ("rivers", 10, 2)],
)
def test_the_generator_floods_its_share(lab, layout, share, least_areas):
    run = lab.start(map={"layout": layout, "water": "sea"}, terrains=SEA)
    wet = run.simulation.frame(0).land.terrain == SEA_CODE
    assert wet.sum() == 100 * share and len(np.unique(areas(wet))) > least_areas

"""Every draw depends on the seed and on what draws it, and favours no direction and no id."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.authoring.conversion import as_python
from engine.core.jit.kernels import kernel
from engine.neonoe.senses.cell_index import list_by_cell
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.views.observations import Outlook, moves_within, observe
from engine.port import lots
from tests.engine.worlds import column, puppet, stage
from tests.support import advance, creatures, faults

CROWD = 400
AROUND = [(4, 2), (6, 4), (4, 6), (2, 4)]


def assert_even(outcomes, expected):
    """Each is within 3.5 standard deviations of an equal share."""
    counts, share = Counter(outcomes), 1 / len(expected)
    total = counts.total()
    assert set(counts) == set(expected)
    spread = 3.5 * (total * share * (1 - share)) ** 0.5
    assert all(abs(count - total * share) < spread for count in counts.values()), counts


@pytest.fixture(params=["sheet", "python"])
def ia_that(request, lab):
    """Writes an IA with one rule, as a sheet or as the Python that it converts to."""

    def write(rule):
        sheet = lab.write("ia_plugins/Sheet.toml", f'kind = "rules"\n[[rules]]\n{rule}')
        if request.param == "sheet":
            return "Sheet"
        for path, text in as_python(lab.library.read(sheet), "Code").items():
            lab.write(path, text)
        return "Code"

    return write


def drawn_with(symbol, cells, **keys):
    rows = ["".join(symbol if (x, y) in cells else "." for x in range(9)) for y in range(9)]
    return {"rows": rows, "initial_vegetation": 0, **keys}


def others(**keys):
    return [puppet(at, **keys) for at in AROUND]


MEALS = [{"at": list(at), "vegetation": 50} for at in AROUND]
NO_ROOM_TO_BREED = {"reproduction": "sexual", "max_creatures": CROWD + 4}
# Each sets four equally good things around a crowd: its traits, the others, and the world's keys.
CHOICES = {
    "seek_food": ({}, [], {"map": drawn_with(".", [], food=MEALS)}),
    "hide": ({}, [], {"map": drawn_with("T", AROUND)}),
    "follow_kin": ({}, others(), {}),
    "seek_mate": ({}, others(power=900, age=99), {"rules": NO_ROOM_TO_BREED}),
    "hunt": ({"species": "carnivore"}, others(manager="blue", power=5), {}),
    "flee": ({}, others(manager="blue", species="carnivore", power=5000), {}),
}


@pytest.mark.parametrize("action", CHOICES)
def test_a_choice_between_four_sides_is_even_and_follows_the_seed(lab, ia_that, action):
    traits, around, keys = CHOICES[action]
    crowd = {"ia": ia_that(f'do = "{action}"'), "at": [4, 4], "count": CROWD, "power": 500}
    crowd |= {"vision": 2, "movement": 2, **traits}

    def places(seed):
        run = advance(stage(lab, crowd, *around, seed=seed, **keys), 1)
        assert faults(run) == []
        return list(column(run, "x", "y").values())[:CROWD]

    assert_even(first := places(1), AROUND)
    assert first != places(2)


def test_wandering_is_even_and_follows_the_seed(lab, ia_that):
    crowd = {"ia": ia_that('do = "wander"'), "at": [4, 4], "count": 2 * CROWD, "power": 500}
    first, second = (column(advance(lab.start(crowd, seed=seed), 1), "x", "y") for seed in (1, 2))
    assert_even(first.values(), {(x, y) for x in (3, 4, 5) for y in (3, 4, 5)} - {(4, 4)})
    assert sum(first[id_] == second[id_] for id_ in first) < CROWD / 2  # one in eight, by chance


def test_a_chance_has_its_odds_and_follows_the_seed(lab, ia_that):
    ia = ia_that('when = [["chance", "<", 50]]\ndo = "wander"')
    crowd = {"ia": ia, "at": [4, 4], "count": CROWD, "power": 500}
    runs = [advance(lab.start(crowd, seed=seed), 1) for seed in (1, 2)]
    stayed = [[place == (4, 4) for place in column(run, "x", "y").values()] for run in runs]
    assert_even(zip(*stayed, strict=True), [(a, b) for a in (True, False) for b in (True, False)])


def test_the_way_round_a_rock_is_even_and_is_not_the_ids(lab, ia_that):
    land = drawn_with("#", [(5, 4)], food=[])
    crowd = {
        "ia": ia_that('do = "flee"'),
        "at": [4, 4],
        "count": CROWD,
        "power": 500,
        "movement": 1,
    }
    lion = puppet((3, 4), manager="blue", species="carnivore", power=5000)
    run = stage(lab, crowd, lion, map=land, terrains={"rock": {"symbol": "#", "blocks": True}})
    places = list(column(advance(run, 1), "x", "y").items())[:CROWD]
    expected = [(parity, (5, y)) for parity in (0, 1) for y in (3, 5)]
    assert_even(((id_ % 2, place) for id_, place in places), expected)


def test_of_two_prey_on_one_cell_the_elder_is_not_always_taken(lab, ia_that):
    hunter = {"ia": ia_that('do = "hunt"'), "species": "carnivore", "power": 900, "vision": 0}
    cells = [(x, y) for x in range(9) for y in range(9)]
    groups = [hunter | {"at": list(at)} for at in cells]
    groups += [puppet(at, manager=name, power=5) for name in ("first", "second") for at in cells]
    survivors = (c["manager"] for c in creatures(advance(stage(lab, *groups), 1)))
    assert_even((name for name in survivors if name != "red"), ["first", "second"])


def test_the_nearest_rival_is_even_and_follows_the_seed(lab):
    lab.ia(
        "Wary",
        """
        from engine.skeleton import *
        class Wary(BestioleIA):
            def computeAction(self, world):
                return self.bestiole.moveToward(world.nearestRival())
        """,
    )
    crowd = {"ia": "Wary", "at": [4, 4], "count": CROWD, "power": 500}
    runs = [stage(lab, crowd, *others(manager="blue"), seed=seed) for seed in (1, 2)]
    first, second = (list(column(advance(run, 1), "x", "y").values())[:CROWD] for run in runs)
    assert_even(first, AROUND)
    assert first != second


def test_a_learning_agents_target_is_not_always_the_elder(lab):
    cells = [(x, y) for x in range(9) for y in range(9)]
    groups = [puppet(at, manager=m, power=5) for m in ("red", "first", "second") for at in cells]
    (world,) = stage(lab, *groups).simulation.worlds
    targets = observe(world, np.arange(len(cells)), 0, Outlook(1, moves_within(1))).targets
    assert_even((targets > 2 * len(cells)).tolist(), [True, False])


def test_a_mate_is_taken_from_either_side_alike(lab):
    """In each row of three, the middle one is the only possible mate of the two others."""
    groups = [
        {"ia": "RulesIA", "at": [x, 2 * y], "power": 900, "age": 99, "movement": 0}
        for y in range(600)
        for x in range(3)
    ]
    land = {"rows": ["..."] * 1200, "initial_vegetation": 0}
    run = advance(lab.start(*groups, map=land, rules={"reproduction": "sexual"}), 1)
    parents = (c["x"] for c in creatures(run) if not c["generation"] and c["power"] < 900)
    assert_even((x for x in parents if x != 1), [0, 2])


def test_those_under_a_new_river_go_to_both_banks(lab):
    def banks(seed):
        run = lab.start(
            {"ia": "RulesIA", "count": CROWD, "at": [4, 4]},
            terrains={"water": {"symbol": "w", "blocks": True}},
            regions={"Bed": {"from": [4, 0], "to": [4, 8]}},
            events=[{"tick": 0, "paint": {"terrain": "water", "region": "Bed"}}],
            seed=seed,
        )
        return list(column(run, "x", "y").values())

    assert_even(first := banks(1), [(3, 4), (5, 4)])
    assert first != banks(2)


def test_two_events_of_one_tick_draw_apart(lab):
    def ranks_left(seed):
        sides = {"West": 0, "East": 8}
        run = lab.start(
            *({"ia": "RulesIA", "movement": 0, "count": 40, "at": [x, 0]} for x in sides.values()),
            regions={name: {"from": [x, 0], "to": [x, 8]} for name, x in sides.items()},
            events=[{"tick": 1, "remove": {"percent": 75, "region": name}} for name in sides],
            seed=seed,
        )
        ids = [c["id"] for c in creatures(advance(run, 1))]
        return ids[:10], [id_ - 40 for id_ in ids[10:]]

    assert all(west != east for west, east in map(ranks_left, range(5)))


def test_two_domains_with_one_seed_draw_apart(lab):
    for port in (7001, 7002):
        herd = {"ia": "RulesIA", "count": 20}
        lab.scenario(herd, file=f"twins/{port}.toml", type="domain", port=port)
    run = lab.open(lab.folder / "twins")
    assert [c["x"] for c in creatures(run, 0)] != [c["x"] for c in creatures(run, 1)]
    assert len({int(world.stream[0]) for world in run.simulation.worlds}) == 2


compiled_lot = kernel(lots.lot)


@given(*[st.integers(0, 2**62 - 1)] * 3, st.integers(-10, 2**40))
def test_a_kernel_and_an_ias_process_draw_the_same_lot(salt, creature, tick, purpose):
    drawn = lots.lot(salt, creature, tick, purpose)
    assert 0 <= drawn == compiled_lot(salt, creature, tick, purpose) < lots.LOTS


@given(st.lists(st.integers(-1, 3), max_size=300), st.integers(0, 2**62))
def test_creatures_are_listed_by_cell_then_by_lot(cells, salt):
    table = CREATURES.blank(len(cells))
    table["id"] = np.arange(len(cells))
    rows, starts = list_by_cell(table, np.array(cells, np.int32), 4, 7, salt)
    keys = {row: (cell, lots.lot(salt, row, 7, lots.TIES) >> 3) for row, cell in enumerate(cells)}
    assert rows.tolist() == sorted((row for row in keys if cells[row] >= 0), key=keys.get)
    assert np.diff(starts).tolist() == [cells.count(cell) for cell in range(4)]

from math import dist, floor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.chance import shuffled
from engine.minos.kernels.records import FOOD, LOST_TARGET, NO_TARGET
from tests.engine.planes import measured, plane, play

CLONES = {"resistance": 2, "speed": 5, "vision": 300, "satiety": 50}


def lone_mino(*food, gauge=200, zone=None, genes=None, **keys):
    """At (550, 550), the middle of a cell. No food comes, and it drains 1.15 a tick."""
    laws = {gene: {"mean": mean, "sd": 0} for gene, mean in (CLONES | (genes or {})).items()}
    meadow = plane(
        "minos", count=1, genes=laws, food={"per_mino": 0}, zone={"enabled": bool(zone)}, **keys
    )
    meadow.creatures[["x", "y", "goal_x", "goal_y", "gauge"]] = 550, 550, 550, 550, gauge
    if zone:
        meadow.land[["x", "y", "half_width", "zone_until"]] = *zone, 50, 10**6
    add_food(meadow, *food)
    return meadow


def add_food(meadow, *points, rich=0):
    meadow.food = np.concatenate([meadow.food, np.array([(rich, 0, *p) for p in points], FOOD)])


def of(meadow, *columns):
    return meadow.creatures[list(columns)][0].tolist()


def test_genes_follow_their_laws_above_their_floors():
    minos = plane("minos", count=20_000).creatures
    for gene, median, floor_ in (
        ("resistance", 2, 0.1),
        ("speed", 6, 0.2),
        ("vision", 200, 0.1),
        ("satiety", 60, 30),
    ):
        assert minos[gene].min() == floor_
        assert np.quantile(minos[gene], [0.5, 0.8413]) / median == pytest.approx(
            [1, 4 / 3 if gene == "satiety" else 1.5], rel=0.02
        )
    assert (minos["gauge"] == 100 * minos["resistance"]).all()


@pytest.mark.parametrize(("gauge", "step", "drain"), [(100.01, 5, 1.15), (100, 10, 1.6)])
def test_it_sprints_from_half_a_gauge_at_that_speeds_cost(gauge, step, drain):
    # 0.5 + 0.1 × 2 + 0.001 × 300 + 0.003 × 2 × speed²
    meadow = play(lone_mino((750, 550), gauge=gauge), 1)
    assert of(meadow, "x", "distance", "gauge") == pytest.approx((550 + step, step, gauge - drain))


def test_with_nothing_in_sight_it_wanders_and_never_sprints():
    meadow = play(lone_mino((850.5, 550), gauge=50), 1)
    assert of(meadow, "target", "sprinting", "distance") == (NO_TARGET, 0, 5)
    assert of(play(lone_mino((850, 550)), 1), "target") == (0,)
    assert of(play(lone_mino((1900, 50), foraging={"limited_by_vision": False}), 1), "target") == (
        0,
    )


@pytest.mark.parametrize(
    ("rich", "gauge", "after"), [(0, 161, 199.85), (0, 161.2, 160.05), (1, 120, 168.85)]
)
def test_a_meal_is_its_worth_and_satiety_if_it_all_fits(rich, gauge, after):
    meadow = lone_mino(gauge=gauge)
    add_food(meadow, (560, 550), rich=rich)
    assert of(play(meadow, 1), "gauge", "meals") == pytest.approx((after, int(after > gauge)))
    assert len(meadow.food) == (after < gauge)


@pytest.mark.parametrize(("gauge", "goal"), [(40.01, (760, 550)), (40, (590, 550))])
def test_above_20_percent_it_takes_zone_food_over_nearer(gauge, goal):
    meadow = lone_mino((590, 550), (780, 550), (760, 550), gauge=gauge, zone=(770, 550))
    assert of(play(meadow, 1), "goal_x", "goal_y") == goal


def test_its_own_cells_come_before_nearer_food_beyond_them():
    meadow = lone_mino((601, 550), (595, 595))
    assert meadow.inspect(1, "en").considered[["x", "y"]].tolist() == [(595, 595)]
    assert of(play(meadow, 1), "target") == (1,)


def test_it_picks_a_target_every_10_ticks():
    meadow = play(lone_mino((800, 550)), 1)
    add_food(meadow, (560, 600))
    assert [of(play(meadow, 1), "target")[0] for _ in range(10)] == [0] * 9 + [1]


def test_it_picks_at_once_when_its_target_is_gone():
    meadow = play(lone_mino((800, 550), (550, 820)), 2)
    meadow.food["eaten"][0] = True
    assert of(play(meadow, 1), "goal_x", "goal_y") == (550, 820)


def test_it_dies_at_0_and_the_run_ends():
    meadow = lone_mino(gauge=3)
    assert not play(meadow, 2).finished
    assert play(meadow, 5).finished and meadow.tick == 3
    assert meadow.graves[["age", "gauge", "distance"]].tolist() == [(3, 0, 15)]
    assert measured(meadow)["deaths.starvation"] == 1


def test_food_is_restocked_toward_an_amount_per_mino():
    meadow = plane(
        "minos", count=5000, food={"per_mino": 2}, genes={"satiety": {"mean": 9000, "sd": 0}}
    )
    assert len(meadow.food) == 10_000
    assert meadow.food["rich"].mean() == pytest.approx(1 / 15, abs=0.01)
    meadow.food = meadow.food[:4000]
    assert len(play(meadow, 1).food) == 4600


def test_the_zone_moves_and_gets_a_quarter_of_the_food_mostly_rich():
    meadow = plane(
        "minos",
        count=1,
        width=50_000,
        height=50_000,
        zone={"enabled": True},
        food={"per_mino": 1000},
        body={"gauge": 10_000, "drain": 0},
    )
    land, food = meadow.land[0].copy(), meadow.food
    inside = np.maximum(abs(food["x"] - land["x"]), abs(food["y"] - land["y"])) < land["half_width"]
    assert (inside.mean(), food["rich"][inside].mean()) == pytest.approx((0.25, 0.8), abs=0.06)
    widths = np.array([play(meadow, 1).land["half_width"][0] * 2 for _ in range(3000)])
    stays = np.diff(np.flatnonzero(np.diff(widths)))
    assert 200 <= widths.min() < widths.max() <= 400
    assert 70 <= stays.min() < stays.max() <= 250


def choice(settings, land, food, mino):
    """The row of food that the rules pick, looking at all of it."""
    here, size, radius = (mino["x"], mino["y"]), settings.foraging.cell_size, settings.body.radius
    sight = mino["vision"] if settings.foraging.limited_by_vision else np.inf
    points = {row: (f["x"], f["y"]) for row, f in enumerate(food) if not f["eaten"]}
    visible = [row for row, point in points.items() if dist(point, here) <= sight]
    own = [
        row
        for row in visible
        if all(
            floor((h - radius) / size) <= floor(p / size) <= floor((h + radius) / size)
            for p, h in zip(points[row], here, strict=True)
        )
    ]
    zone = [
        row
        for row in visible
        if max(abs(points[row][0] - land["x"]), abs(points[row][1] - land["y"]))
        < land["half_width"]
    ]
    pool = (
        zone if zone and mino["gauge"] > 0.2 * 100 * mino["resistance"] else own + zone or visible
    )
    return min(pool, key=lambda row: dist(points[row], here), default=NO_TARGET), set(
        own + zone or visible
    )


@given(
    st.integers(0, 999),
    st.sampled_from([0.1, 1, 5]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([15, 100, 900]),
    st.integers(0, 120),
)
def test_a_tick_agrees_with_brute_force(seed, per_mino, zone, limited, cell, ticks):
    foraging = {"limited_by_vision": limited, "cell_size": cell}
    meadow = play(
        plane(
            "minos",
            seed=seed,
            count=25,
            width=700,
            height=450,
            food={"per_mino": per_mino},
            zone={"enabled": zone},
            foraging=foraging,
        ),
        ticks,
    )
    minos, food, land = meadow.creatures.copy(), meadow.food.copy(), meadow.land[0].copy()
    for mino in minos:
        considered = food[list(choice(meadow.settings, land, food, mino)[1])]
        assert set(meadow.inspect(mino["id"], "en").considered.tolist()) == set(considered.tolist())
    order = shuffled(meadow.stream.copy(), len(minos))
    after = {row["id"]: row for row in (*play(meadow, 1).creatures, *meadow.graves)}
    for mino in minos[order]:
        new, target, here = after[mino["id"]], mino["target"], np.array([mino["x"], mino["y"]])
        gone = target == LOST_TARGET or (target >= 0 and food["eaten"][target])
        if gone or mino["age"] % 10 == 0 or tuple(here) == (mino["goal_x"], mino["goal_y"]):
            target, _ = choice(meadow.settings, land, food, mino)
        goal = np.array(
            food[target][["x", "y"]].tolist() if target >= 0 else new[["goal_x", "goal_y"]].tolist()
        )
        capacity = 100 * mino["resistance"]
        speed = mino["speed"] * (2 if target >= 0 and mino["gauge"] <= capacity / 2 else 1)
        here += (goal - here) * speed / max(speed, dist(goal, here))
        gauge = max(
            0,
            mino["gauge"]
            - 0.5
            - 0.001 * mino["vision"]
            - mino["resistance"] * (0.1 + 0.003 * speed**2),
        )
        touched = [
            f for f in food if gauge and not f["eaten"] and dist((f["x"], f["y"]), here) <= 12
        ]
        for piece in sorted(touched, key=lambda f: (f["y"] // cell, f["x"] // cell)):
            meal = (35 if piece["rich"] else 25) + 0.3 * mino["satiety"]
            if gauge + meal <= capacity:
                gauge, piece["eaten"] = gauge + meal, True
        assert new[["x", "y", "gauge", "age"]].tolist() == pytest.approx(
            (*here, gauge, mino["age"] + 1), abs=1e-6
        )
    left = food[food["eaten"] == 0]
    assert meadow.food[: len(left)].tolist() == left.tolist()
    if len(speeds := meadow.creatures["speed"]):
        assert [measured(meadow)[f"gene.speed.{n}"] for n in ("mean", "sd")] == pytest.approx(
            [speeds.mean(), speeds.std()]
        )


def test_a_parent_pays_for_a_child_that_mutates():
    meadow = lone_mino(evolution={"enabled": True, "food_rate": 0, "maturity": 1.5})
    assert len(play(meadow, 2).creatures) == 1
    parent, child = play(meadow, 1).creatures
    assert child["gauge"] == pytest.approx(35 * child["resistance"])
    assert parent["gauge"] + child["gauge"] == pytest.approx(200 - 3 * 1.15)
    assert child[["parent", "generation", "born", "x"]].tolist() == (1, 1, 3, parent["x"])
    assert all(0 < abs(child[gene] / mean - 1) < 0.3 for gene, mean in CLONES.items())
    assert len(play(meadow, 10).creatures) == 2  # it is no longer well fed


def test_with_evolution_food_comes_at_a_fixed_rate():
    meadow = lone_mino(
        genes={"satiety": 9000}, evolution={"enabled": True, "food_rate": 2.5, "max_food": 12}
    )
    assert [len(play(meadow, 1).food) for _ in range(6)] == [2, 5, 7, 10, 12, 12]

import numpy as np
import pytest
from msgspec.structs import replace

from engine.boids.kernels.records import REPULSION
from engine.boids.model import MODEL
from engine.boids.scenario import Flock
from tests.engine.planes import measured, plane, play

OFF = {"enabled": False}


def placed(name, *points, **keys):
    return {"name": name, "count": 0, "view_angle": 360, "placed": [list(p) for p in points]} | keys


def seeds(count):
    return [
        1,
        *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(101, 100 + count + 1)),
    ]


@pytest.mark.parametrize("seed", seeds(10))
def test_one_species_aligns_only_with_alignment_and_cohesion(seed):
    def order(**forces):
        sky = plane("boids", seed=seed, width=200, height=200, species=[{"count": 300} | forces])
        return [measured(play(sky, ticks))["alignment.boids"] for ticks in (0, 1500)]

    (start, end), (_, control) = order(), order(alignment=OFF, cohesion=OFF)
    print(f"seed {seed}: from {start:.2f} to {end:.2f}, control {control:.2f}")
    assert start < 0.2 and end > 0.8 and control < 0.2


@pytest.mark.parametrize(
    ("ours", "theirs", "attack"), [(2, 1, True), (3, 2, False), (4, 2, True), (1, 1, False)]
)
def test_twice_as_many_attack_and_fewer_flee(ours, theirs, attack):
    west = placed("west", *[(50, 50 + n) for n in range(ours)])
    sky = plane("boids", species=[west, placed("east", *[(58, 50 + n) for n in range(theirs)])])
    assert sky.creatures["attacking"].tolist() == [attack] * ours + [False] * theirs
    eastward = [sky.inspect(boid, "en").forces[REPULSION, 0] > 0 for boid in sky.creatures["id"]]
    assert eastward == [attack] * ours + [True] * theirs


@pytest.mark.parametrize("shift", [(150, 0), (0, 150), (150, 150)])
def test_forces_are_the_same_across_an_edge_or_a_corner(shift):
    points = np.random.default_rng(1).uniform(130, 170, (60, 2))

    def forces(points):
        flocks = [
            placed(n, *p.tolist(), view_angle=250)
            for n, p in (("a", points[:40]), ("b", points[40:]))
        ]
        sky = plane("boids", species=flocks)
        return np.array([sky.inspect(boid, "en").forces for boid in sky.creatures["id"]])

    assert (abs(forces(points)).sum(axis=(0, 2))[:4] > 1).all()
    assert forces((points + shift) % 300) == pytest.approx(forces(points), abs=1e-9)


@pytest.mark.parametrize("seed", seeds(4))
@pytest.mark.parametrize("edges", ["wrap", "walls"])
@pytest.mark.parametrize("avoidance", [{}, OFF], ids=["avoiding", "blind"])
@pytest.mark.first_case_in_ci
def test_no_boid_crosses_a_wall_in_10000_steps_at_top_speed(seed, edges, avoidance):
    """The walls cut the plane into four regions, one by a wall on the wrapping edge itself."""
    diamond = [[30, 10, 50, 50], [50, 50, 30, 90], [30, 90, 10, 50], [10, 50, 30, 10]]
    walls = [*diamond, [0, 0, 0, 100], [60, 0, 60, 100], [98, 0, 98, 100]]
    flocks = [
        {"name": str(s), "count": 25, "max_speed": s, "mass": 0.5, "avoidance": avoidance}
        for s in (1, 9, 35)
    ]
    sky = plane("boids", seed=seed, width=100, height=100, edges=edges, walls=walls, species=flocks)

    def regions():
        x, y = sky.creatures["x"], sky.creatures["y"]
        assert ((x >= 0) & (x < 100) & (y >= 0) & (y < 100)).all()
        return np.digitize(x, [60, 98]) - (abs(x - 30) / 20 + abs(y - 50) / 40 < 1)

    start, moved = regions(), 0
    assert len(set(start)) >= 3
    for _ in range(10_000):
        before = sky.creatures["y"].copy()
        sky.step()
        assert (regions() == start).all()
        moved += (sky.creatures["y"] != before).mean()
    assert moved > 4000  # they did not merely stick to the walls


def test_a_boid_turns_before_a_wall():
    sky = plane("boids", walls=[[100, 0, 100, 300]], species=[placed("a", (60, 150))])
    sky.creatures["vx"], sky.creatures["vy"] = 1, 0
    assert 85 < max(play(sky, 1).creatures["x"][0] for _ in range(100)) < 96


@pytest.mark.parametrize("kinds", [["a"], ["a", "b"]])
def test_boids_on_the_very_same_spot_part(kinds):
    sky = plane("boids", species=[placed(name, *[(50, 50)] * 6) for name in kinds])
    sky.creatures["vx"] = sky.creatures["vy"] = 0
    sky.prepare()
    assert all(np.isfinite(value) for value in measured(play(sky, 30)).values())
    assert sky.creatures["nearest"].min() > 1


def test_live_changes_keep_the_boids_that_stay():
    sky = play(plane("boids", species=[{"name": name, "count": 3} for name in "abc"]), 5)
    _, b, c = sky.settings.species
    before = sky.creatures.copy()
    sky.apply(
        MODEL.revision(
            sky.settings,
            replace(sky.settings, species=[replace(b, count=2), replace(c, placed=[(7, 8)])]),
        )
    )
    assert sky.creatures[["id", "species"]].tolist() == [
        (4, 0),
        (5, 0),
        (7, 1),
        (8, 1),
        (9, 1),
        (10, 1),
    ]
    assert sky.creatures[["x", "y"]].tolist() == [
        *before[[3, 4, 6, 7, 8]][["x", "y"]].tolist(),
        (7, 8),
    ]
    b, c = sky.settings.species
    sky.apply(
        MODEL.revision(
            sky.settings, replace(sky.settings, species=[replace(b, name="z"), c, Flock(count=1)])
        )
    )
    assert sky.creatures["id"].tolist() == [4, 5, 7, 8, 9, 10, 11]

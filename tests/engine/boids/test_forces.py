"""The kernels against the rules, written plainly with complex numbers and every pair."""

from cmath import phase
from math import degrees

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.boids.scenario import FORCES
from tests.engine.planes import measured, plane, play

force = st.fixed_dictionaries(
    {
        "distance": st.sampled_from([0, 3, 11, 26, 90]),
        "weight": st.sampled_from([0, 0.5, 3]),
        "enabled": st.sampled_from([True] * 4 + [False]),
    }
)
flock = st.fixed_dictionaries(
    {
        "count": st.integers(0, 25),
        "view_angle": st.sampled_from([40, 180, 270, 360]),
        "mass": st.sampled_from([1, 7]),
        "max_speed": st.sampled_from([0.5, 4]),
        "max_force": st.sampled_from([0.3, 50]),
    }
    | dict.fromkeys(FORCES, force)
)
wall = st.lists(st.integers(0, 50), min_size=4, max_size=4)


def unit(vector):
    return vector / abs(vector) if vector else 0


def walls_of(settings):
    """Each wall as the list of its images."""
    w, h = settings.width, settings.height
    walls = [
        (complex(*wall[:2]), complex(*wall[2:])) for wall in settings.walls if wall[:2] != wall[2:]
    ]
    if settings.edges == "walls":
        return [
            [ends] for ends in [*walls, (0, w), (w, w + h * 1j), (w + h * 1j, h * 1j), (h * 1j, 0)]
        ]
    shifts = [complex(x * w, y * h) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    return [[(a + shift, b + shift) for shift in shifts] for a, b in walls]


def expected(settings, boids, me):
    """Its forces, whether it attacks, how many it sees, and the distance to its nearest."""
    flock, here, velocity = (
        settings.species[me["species"]],
        complex(me["x"], me["y"]),
        complex(me["vx"], me["vy"]),
    )
    part, join, follow, fight, avoid = (force.reach for force in flock.forces)
    seen, nearest = [], []
    for other in boids[boids["id"] != me["id"]]:
        dx, dy = other["x"] - me["x"], other["y"] - me["y"]
        if settings.edges == "wrap":
            dx, dy = (
                dx - settings.width * round(dx / settings.width),
                dy - settings.height * round(dy / settings.height),
            )
        offset = complex(dx, dy)
        nearest.append(abs(offset))
        if (
            abs(offset) < flock.sight
            and abs(degrees(phase(offset / (velocity or offset)))) <= flock.view_angle / 2
        ):
            seen.append(
                (offset, complex(other["vx"], other["vy"]), other["species"] == me["species"])
            )

    def offsets(reach, own=True):
        return [offset for offset, _, kin in seen if kin == own and abs(offset) < reach]

    def away(offsets, reach):
        return sum(
            -unit(offset) * (1 - abs(offset) / reach) for offset in offsets if abs(offset) < reach
        )

    def toward_wall(a, b):
        return a + min(1, max(0, ((here - a) / (b - a)).real)) * (b - a) - here

    velocities = [v for offset, v, kin in seen if kin and abs(offset) < follow]
    rivals = offsets(fight, own=False)
    attacks = bool(rivals) and 1 + len(offsets(fight)) >= 2 * len(rivals)
    forces = [
        away(offsets(part), part),
        np.mean(offsets(join)) / join if offsets(join) else 0,
        np.mean(velocities) / flock.max_speed if velocities else 0,
        unit(sum(rivals)) if attacks else away(rivals, fight),
        away(
            [
                min((toward_wall(*ends) for ends in images), key=abs)
                for images in walls_of(settings)
            ],
            avoid,
        ),
    ]
    return (
        [f * force.weight for f, force in zip(forces, flock.forces, strict=True)],
        attacks,
        len(seen),
        min(nearest, default=0),
    )


def cut(vector, limit):
    return unit(vector) * min(abs(vector), limit)


@given(
    st.lists(flock, min_size=1, max_size=3),
    st.lists(wall, max_size=3),
    st.sampled_from(["wrap", "walls"]),
    st.integers(0, 999),
)
def test_a_tick_agrees_with_brute_force(flocks, walls, edges, seed):
    species = [flock | {"name": str(number)} for number, flock in enumerate(flocks)]
    sky = play(
        plane("boids", width=80, height=50, species=species, walls=walls, edges=edges, seed=seed), 2
    )
    before, moves = sky.creatures.copy(), []
    for me in before:
        forces, attacks, seen, nearest = expected(sky.settings, before, me)
        flock, inspection = sky.settings.species[me["species"]], sky.inspect(me["id"], "en")
        assert inspection.forces @ (1, 1j) == pytest.approx(forces, abs=1e-7)
        assert (me["attacking"], len(inspection.neighbours), me["nearest"]) == (
            attacks,
            seen,
            pytest.approx(nearest),
        )
        moves.append(
            cut(
                complex(me["vx"], me["vy"]) + cut(sum(forces), flock.max_force) / flock.mass,
                flock.max_speed,
            )
        )
    for old, new, move in zip(before, play(sky, 1).creatures, moves, strict=True):
        assert abs(complex(new["vx"], new["vy"])) == pytest.approx(abs(move), abs=1e-7)
        if not walls_of(sky.settings) or (new["x"], new["y"]) != (
            old["x"],
            old["y"],
        ):  # or it bounced
            assert (new["x"], new["y"]) == pytest.approx(
                ((old["x"] + move.real) % 80, (old["y"] + move.imag) % 50), abs=1e-5
            )


def test_the_census_agrees_with_numpy():
    sky = play(plane("boids"), 30)
    own = sky.creatures[sky.creatures["species"] == 1]
    velocities = own["vx"] + 1j * own["vy"]
    found = [
        measured(sky)[f"{group}.B"] for group in ("population", "alignment", "nearest", "attacking")
    ]
    assert found == pytest.approx(
        [
            100,
            abs((velocities / abs(velocities)).mean()),
            own["nearest"].mean(),
            own["attacking"].sum(),
        ]
    )

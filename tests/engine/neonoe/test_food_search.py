"""The search for food skips most cells. It must find what a look at every cell finds."""

from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.neonoe.senses.cell_index import BODY
from engine.neonoe.senses.food import find_food, largest_pile
from engine.neonoe.senses.ranking import ranked_place
from engine.neonoe.tables.limits import MAX_REACH
from engine.neonoe.tables.rule_rows import SPECIES_RULES
from engine.port.lines import is_clear
from engine.port.lots import MIRRORS
from engine.port.situation import offset_of

MALUS = st.sampled_from([0, 30, 99, 100])


def every_cell(me, kind, plants, meat, walls):
    """Each food's offset, rank and worth for its cost."""
    x, y, vision, mirror = (int(me[name]) for name in ("x", "y", "vision", "mirror"))
    for place, (down, across) in enumerate(np.ndindex(plants.shape)):
        dx, dy = across - x, down - y
        meals = [
            (int(layer[down, across]), 100 - int(kind[f"{name}_malus"]))
            for name, layer in (("food", plants), ("corpse", meat))
            if kind[f"{name}_eat_capacity"] and layer[down, across]
        ]
        is_seen = max(abs(dx), abs(dy)) <= vision
        if meals and is_seen and (not len(walls) or is_clear(walls, plants.shape[1], x, y, dx, dy)):
            worth = Fraction(sum(size * share for size, share in meals), 1 + abs(dx) + abs(dy))
            yield (dx, dy), ranked_place(dx, dy, mirror, place), worth


@given(
    size=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    vision=st.sampled_from([0, 1, 2, 3, 6, MAX_REACH]),
    mirror=st.integers(0, MIRRORS - 1),
    diet=st.tuples(st.integers(0, 1), st.integers(0, 1), MALUS, MALUS),
    tops=st.tuples(*[st.sampled_from([1, 4, 100, 2**31 - 1])] * 2),
    share=st.sampled_from([0.05, 0.5, 1]),
    has_walls=st.booleans(),
    seed=st.integers(0, 2**32),
)
def test_it_finds_the_nearest_and_the_best(
    size, vision, mirror, diet, tops, share, has_walls, seed
):
    chance = np.random.default_rng(seed)
    plants, meat = (
        (chance.integers(0, top + 1, size) * (chance.random(size) < share)).astype(np.int32)
        for top in tops
    )
    walls = chance.random(plants.size * has_walls) < 0.2
    me, kind = np.zeros(1, BODY)[0], SPECIES_RULES.blank(1)[0]
    me["vision"], me["mirror"] = vision, mirror
    for name, value in zip(
        ("food_eat_capacity", "corpse_eat_capacity", "food_malus", "corpse_malus"),
        diet,
        strict=True,
    ):
        kind[name] = value
    for _ in range(5):
        me["y"], me["x"] = chance.integers(size)
        foods = sorted(every_cell(me, kind, plants, meat, walls), key=lambda food: food[1])
        wanted = [foods[0][0], max(foods, key=lambda food: food[2])[0]] if foods else []
        spots = find_food(me, kind, plants, meat, walls, (largest_pile(plants), largest_pile(meat)))
        assert [offset_of(spot) for spot in spots if spot >= 0] == wanted

"""The search for food skips most cells. It must find what a look at every cell finds."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.neonoe.senses.food import find_food, largest_pile
from engine.neonoe.senses.ranking import ranked_place
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.limits import MAX_REACH
from engine.neonoe.tables.rule_rows import SPECIES_RULES, TERRAIN_RULES
from engine.port.bodies import corpse_gain, meat_bite, plant_bite, plant_gain
from engine.port.diets import NOT_EATEN
from engine.port.lines import TerrainMap, can_join
from engine.port.lots import MIRRORS
from engine.port.situation import offset_of

MALUS = st.sampled_from([0, 30, 99, 100])


GAIN = st.sampled_from([NOT_EATEN, 0, 1, 70, 100])
WALL = 1  # of two terrains. Their own kinds of plant come before two added ones


def plain(row):
    return SimpleNamespace(**{name: row[name].tolist() for name in row.dtype.names})


def every_cell(me, mirror, kind, land, way):
    """Each food's offset, rank and worth for its cost."""
    x, y, vision = me.x, me.y, me.vision
    for place, cell in enumerate(np.ndindex(land.terrain.shape)):
        dx, dy = cell[1] - x, cell[0] - y
        gain = plant_gain(
            me, kind, land.plant[cell] + 1 if land.plant[cell] else land.terrain[cell]
        )
        meals = []
        if plant_bite(me, kind) and land.vegetation[cell] and gain != NOT_EATEN:
            meals.append(int(land.vegetation[cell]) * gain)
        if meat_bite(me, kind) and land.corpse[cell]:
            meals.append(int(land.corpse[cell]) * corpse_gain(me, kind))
        if meals and max(abs(dx), abs(dy)) <= vision and can_join(way, x, y, x + dx, y + dy):
            worth = Fraction(sum(meals), 1 + abs(dx) + abs(dy))
            yield (dx, dy), ranked_place(dx, dy, mirror, place), worth


@given(
    size=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    vision=st.sampled_from([0, 1, 2, 3, 6, MAX_REACH]),
    mirror=st.integers(0, MIRRORS - 1),
    diet=st.tuples(st.integers(0, 1), st.integers(0, 1), MALUS),
    gains=st.tuples(GAIN, GAIN, GAIN, GAIN),
    tops=st.tuples(*[st.sampled_from([1, 4, 100, 2**31 - 1])] * 2),
    share=st.sampled_from([0.05, 0.5, 1]),
    has_walls=st.booleans(),
    traits=st.just((-1, -1, 0)) | st.tuples(st.integers(50, 150), *[st.integers(0, 1000)] * 2),
    seed=st.integers(0, 2**32),
)
def test_it_finds_the_nearest_and_the_best(
    size, vision, mirror, diet, gains, tops, share, has_walls, traits, seed
):
    chance = np.random.default_rng(seed)
    plants, meat = (
        (chance.integers(0, top + 1, size) * (chance.random(size) < share)).astype(np.int32)
        for top in tops
    )
    terrain = (chance.random(size) < 0.2).astype(np.uint8)
    plant = chance.integers(0, 3, size).astype(np.uint8)
    land = Land(terrain, plant=plant, vegetation=plants, corpse=meat)
    way = TerrainMap(*land.size, terrain, TERRAIN_RULES.blank(2), 1, barriers=has_walls << WALL)
    rows = CREATURES.blank(1), SPECIES_RULES.blank(1)
    rows[0]["size"], rows[0]["diet"], rows[1]["plant_suits"][0, 2] = traits
    me, kind = (each[0] for each in rows)
    me["vision"], kind["eats_plants"] = vision, max(gains) != NOT_EATEN
    kind["food_eat_capacity"], kind["corpse_eat_capacity"], kind["corpse_malus"] = diet
    kind["plant_gains"][:4], kind["best_plant_gain"] = gains, max(gains)
    for _ in range(5):
        me["y"], me["x"] = chance.integers(size)
        body, species = (plain(each) for each in (me, kind))
        foods = sorted(every_cell(body, mirror, species, land, way), key=lambda food: food[1])
        wanted = [foods[0][0], max(foods, key=lambda food: food[2])[0]] if foods else []
        spots = find_food(
            me, mirror, kind, way, land.amounts, (largest_pile(plants), largest_pile(meat))
        )
        assert [offset_of(spot) for spot in spots if spot >= 0] == wanted

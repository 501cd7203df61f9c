"""The nearest food in sight, and the best."""

from typing import Any

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.tables.limits import MAX_REACH
from engine.port.bodies import best_plant_gain, corpse_gain, meat_bite, plant_bite, plant_gain
from engine.port.diets import NOT_EATEN, plant_kind
from engine.port.lines import TerrainMap, can_join
from engine.port.lots import MIRRORS, remoteness
from engine.port.situation import NOTHING, spot_at
from engine.port.steps import is_on_map


def _spirals() -> Array:
    """By mirror, each cell's dx, dy and cost, from the nearest to the farthest. So those of a
    shorter sight come first."""
    dy, dx = np.indices((2 * MAX_REACH + 1,) * 2).reshape(2, -1) - MAX_REACH
    ranks = remoteness(dx, dy, np.arange(MIRRORS)[:, None]).astype(np.uint16)
    cells = np.column_stack([dx, dy, 1 + abs(dx) + abs(dy)]).astype(np.int8)
    spirals: Array = cells.take(ranks.argsort(kind="stable"), axis=0)
    return spirals


_SPIRALS = _spirals()


@kernel_in_place
def largest_pile(layer: Array) -> int:
    most = np.int32(0)
    for cell in range(np.uint64(layer.size)):
        most = max(most, layer.flat[cell])
    return int(most)


@kernel_in_place
def find_food(
    me: Record, mirror: int, species: Record, land: TerrainMap, layers: Any, piles: tuple[int, int]
) -> tuple[int, int]:
    """Returns the spots of the nearest food and of the best. No cell in sight holds more plants
    or meat than ``piles``."""
    vegetation, corpse, width, spiral = (
        layers.vegetation,
        layers.corpse,
        land.width,
        _SPIRALS[mirror],
    )
    best_gain = best_plant_gain(me, species)
    grazes = int(plant_bite(me, species) > 0 and best_gain != NOT_EATEN)
    scavenges = int(meat_bite(me, species) > 0)
    if not (grazes or scavenges):
        return NOTHING, NOTHING
    per_plant, per_meat = grazes * best_gain, scavenges * corpse_gain(me, species)
    # Even food that gives nothing may be the nearest.
    plant_at_most, meat_at_most = max(per_plant, grazes), max(per_meat, scavenges)
    here, last = me.y * width + me.x, np.uint64(vegetation.size - 1)
    nearest, best, best_worth, best_cost = NOTHING, NOTHING, 0, 1
    step, end, richest = 0, (2 * me.vision + 1) ** 2, piles[0] * per_plant + piles[1] * per_meat
    last_kind, gain = -1, NOT_EATEN
    while step < end:
        dx, dy, cost = spiral[step, 0], spiral[step, 1], spiral[step, 2]
        step, cell = step + 1, min(np.uint64(here + dy * width + dx), last)
        plants, meat = vegetation.flat[cell], corpse.flat[cell]
        # Few cells get past this, so the others need no check for their plant, edges or walls.
        if (plants * plant_at_most + meat * meat_at_most) * best_cost <= best_worth * cost:
            continue
        kind = plant_kind(land.terrain.flat[cell], layers.plant.flat[cell], len(land.terrains))
        if kind != last_kind:  # plants grow in patches, and a body's gain takes working out
            last_kind, gain = kind, plant_gain(me, species, kind)
        edible = 0 if gain == NOT_EATEN else grazes * plants
        x, y, worth = me.x + dx, me.y + dy, edible * gain + meat * per_meat
        is_food = edible + scavenges * meat > 0
        if is_food and is_on_map(land, x, y) and can_join(land, me.x, me.y, x, y):
            spot = spot_at(dx, dy)
            nearest = spot if nearest < 0 else nearest
            if best < 0 or worth * best_cost > best_worth * cost:
                best, best_worth, best_cost = spot, worth, cost
                if worth > 0:  # any farther, even the richest cell would cost too much
                    reach = min(me.vision, (richest * cost - 1) // worth - 1)
                    end = min(end, (2 * max(0, reach) + 1) ** 2)
    return nearest, best

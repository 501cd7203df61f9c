"""The abundance zone, and the coming and going of food."""

import numpy as np

from engine.core.chance import below, uniform
from engine.core.jit.kernels import Array, Record, kernel
from engine.minos.kernels.records import LOST_TARGET


@kernel
def move_zone(tables: tuple[Array, Array], stream: Array, tick: int) -> None:
    """Puts the abundance zone somewhere else, if its stay is over."""
    rules, land = tables[0][0], tables[1][0]
    if not rules.zone_enabled:
        land.half_width, land.zone_until = 0.0, 0
    elif tick >= land.zone_until:
        width = rules.zone_min_width + uniform(stream) * (
            rules.zone_max_width - rules.zone_min_width
        )
        width = min(width, rules.width, rules.height)
        land.half_width = width / 2
        land.x = width / 2 + uniform(stream) * (rules.width - width)
        land.y = width / 2 + uniform(stream) * (rules.height - width)
        stay = rules.zone_min_ticks + below(stream, rules.zone_max_ticks - rules.zone_min_ticks + 1)
        land.zone_until = tick + stay


@kernel
def _drop(rules: Record, land: Record, stream: Array, food: Record) -> None:
    food.eaten = False
    if land.half_width and 100 * uniform(stream) < rules.zone_share:
        food.x = land.x + (2 * uniform(stream) - 1) * land.half_width
        food.y = land.y + (2 * uniform(stream) - 1) * land.half_width
        food.rich = 100 * uniform(stream) < rules.zone_rich
    else:
        food.x, food.y = uniform(stream) * rules.width, uniform(stream) * rules.height
        food.rich = below(stream, rules.food_rich_one_in) == 0


@kernel
def _due(rules: Record, land: Record, minos: int, present: int, at_start: bool) -> int:
    missing = max(
        0, int(np.ceil(min(rules.max_food, minos * rules.food_per_mino) - 1e-9)) - present
    )
    if at_start:
        return missing
    if rules.evolution_enabled:
        missing = max(0, rules.evolution_max_food - present)
        land.owed += rules.evolution_food_rate
    else:
        land.owed += missing * rules.food_restock / 100
    whole = int(land.owed)
    land.owed -= whole
    return int(min(whole, missing))


@kernel
def restock(
    tables: tuple[Array, Array], stream: Array, minos: Array, food: Array, at_start: bool
) -> Array:
    """The food without what was eaten, and with the new. Targets follow their rows."""
    rules, land = tables[0][0], tables[1][0]
    moved, kept = np.full(len(food), LOST_TARGET), 0
    for row in range(len(food)):
        if not food[row].eaten:
            moved[row] = kept
            kept += 1
    for mino in minos:
        if mino.target >= 0:
            mino.target = moved[mino.target]
    stock = np.empty(kept + _due(rules, land, len(minos), kept, at_start), food.dtype)
    for row in range(len(food)):
        if moved[row] >= 0:
            stock[moved[row]] = food[row]
    for row in range(kept, len(stock)):
        _drop(rules, land, stream, stock[row])
    return stock

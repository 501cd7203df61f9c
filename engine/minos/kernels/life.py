"""A Mino's tick."""

import numpy as np

from engine.core.chance import shuffled, uniform
from engine.core.jit.kernels import Array, Record, kernel
from engine.minos.kernels.records import LOST_TARGET, NO_TARGET, OLD_AGE, STARVED
from engine.minos.kernels.search import Larder, choose_target, collect, open_larder
from engine.plane.kernels.grid import Cells


@kernel
def _aim(rules: Record, land: Record, larder: Larder, stream: Array, mino: Record) -> None:
    arrived = mino.x == mino.goal_x and mino.y == mino.goal_y
    gone = mino.target == LOST_TARGET or (mino.target >= 0 and larder.food[mino.target].eaten)
    if not (arrived or gone or (mino.age - 1) % rules.foraging_period == 0):
        return
    wandering = mino.target == NO_TARGET
    mino.target = choose_target(rules, land, larder, mino)
    if mino.target >= 0:
        mino.goal_x, mino.goal_y = larder.food[mino.target].x, larder.food[mino.target].y
    elif arrived or not wandering:
        mino.goal_x, mino.goal_y = uniform(stream) * rules.width, uniform(stream) * rules.height


@kernel
def _move(mino: Record, speed: float) -> None:
    dx, dy = mino.goal_x - mino.x, mino.goal_y - mino.y
    gap = np.sqrt(dx * dx + dy * dy)
    if gap <= speed:
        mino.x, mino.y = mino.goal_x, mino.goal_y
    else:
        mino.x, mino.y = mino.x + dx * speed / gap, mino.y + dy * speed / gap
    mino.distance += min(gap, speed)


@kernel
def drain_of(rules: Record, mino: Record, speed: float) -> float:
    """Returns what a Mino's gauge loses in a tick at that speed."""
    # Rounded, because the last digit of a power differs from one system's library to another's.
    effort = np.rint(speed**rules.body_speed_exponent * 1e6) / 1e6
    upkeep = rules.body_resistance_drain + rules.body_speed_drain * effort
    return float(
        rules.body_drain + upkeep * mino.resistance + rules.body_vision_drain * mino.vision
    )


@kernel
def _eat(rules: Record, larder: Larder, mino: Record) -> None:
    touch = rules.body_radius
    for index in range(collect(larder, mino, touch, mino.x, mino.y, touch, 0)):
        food = larder.food[larder.found[index]]
        worth = rules.food_rich_value if food.rich else rules.food_value
        meal = worth + rules.body_satiety_gain * mino.satiety
        if mino.gauge + meal <= mino.resistance * rules.body_gauge:
            mino.gauge += meal
            mino.meals += 1
            food.eaten = True


@kernel
def live(
    tables: tuple[Array, Array], cells: Cells, stream: Array, minos: Array, food: Array
) -> None:
    """Plays each Mino's tick, in a random order since two may want the same food."""
    rules, land, larder = tables[0][0], tables[1][0], open_larder(cells, food)
    land.starved = land.aged = 0
    for row in shuffled(stream, len(minos)):
        mino = minos[row]
        mino.age += 1
        _aim(rules, land, larder, stream, mino)
        hungry = (
            100 * mino.gauge <= rules.foraging_sprint_below * mino.resistance * rules.body_gauge
        )
        mino.sprinting = hungry and mino.target >= 0
        speed = mino.speed * (rules.foraging_sprint_factor if mino.sprinting else 1)
        _move(mino, speed)
        mino.gauge = max(0.0, mino.gauge - drain_of(rules, mino, speed))
        if mino.gauge == 0:
            mino.fate = STARVED
            land.starved += 1
        elif rules.evolution_enabled and 0 < rules.evolution_lifespan <= mino.age:
            mino.fate = OLD_AGE
            land.aged += 1
        else:
            _eat(rules, larder, mino)

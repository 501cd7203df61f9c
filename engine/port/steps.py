"""The one rule for a step: whether it is legal, and which one best leads somewhere.

The rules, rule sheets, brains, the IA API and a learning agent's masks all call these functions.
"""

from engine.port import layout
from engine.port.bodies import Body
from engine.port.layout import Outcome
from engine.port.lines import TerrainMap, can_join
from engine.port.lots import WAY_ROUND, lot

Step = tuple[int, int]
ALL_KNOWN = 0  # as an ``unseen_cost``: judge the ground as it really is


def is_on_map(land: TerrainMap, x: int, y: int) -> bool:
    return 0 <= x < land.width and 0 <= y < land.height


def is_rough(land: TerrainMap) -> bool:
    """Tells whether the straight step may not be safe."""
    return land.barriers != 0 or land.highest_cost > 1


def sight_bounds(me: Body, width: int, height: int) -> tuple[int, int, int, int]:
    """Returns the cells that it sees: left, top, and one past the right and the bottom."""
    left, right = max(0, me.x - me.vision), min(width, me.x + me.vision + 1)
    top, bottom = max(0, me.y - me.vision), min(height, me.y + me.vision + 1)
    return left, top, right, bottom


def check_step(land: TerrainMap, me: Body, dx: int, dy: int, unseen_cost: int) -> Outcome:
    """Returns why this step is refused, or else ACCEPTED and the power that it costs.

    A mind must not learn of ground that it cannot see. For one, a cell out of sight is taken to be
    open, with ``unseen_cost`` as its move cost.
    """
    if not (-me.movement <= dx <= me.movement and -me.movement <= dy <= me.movement):
        return layout.TOO_FAR, dx, dy, me.movement
    x, y = me.x + dx, me.y + dy
    if not is_on_map(land, x, y):
        return layout.OFF_MAP, x, y, 0
    if unseen_cost != ALL_KNOWN and max(abs(dx), abs(dy)) > me.vision:
        move_cost = unseen_cost
    elif can_join(land, me.x, me.y, x, y):
        move_cost = land.terrains[land.terrain[y, x]].move_cost
    else:
        return layout.BLOCKED, x, y, 0
    cost = ((abs(dx) + abs(dy)) * move_cost * land.effort + 99) // 100  # rounded up
    if cost > me.power:
        return layout.TOO_COSTLY, cost, me.power, 0
    return layout.ACCEPTED, cost, 0, 0


def is_safe_step(land: TerrainMap, me: Body, dx: int, dy: int) -> bool:
    """Tells whether the creature can be sure that this step is legal, and leaves it some power."""
    if land.barriers != 0 and max(abs(dx), abs(dy)) > me.vision:
        return False
    verdict, cost, _, _ = check_step(land, me, dx, dy, land.highest_cost)
    return bool(verdict == layout.ACCEPTED and cost < me.power)


def straight_step(
    x: int,
    y: int,
    to_dx: int,
    to_dy: int,
    reach: int,
    power: int,
    effort: int,
    width: int,
    height: int,
) -> Step:
    """Returns the longest step toward that offset that would be safe on open, level ground."""
    # Conditional expressions: in Python, min and max would double the cost of the commonest call.
    to_x = x + (reach if to_dx > reach else -reach if to_dx < -reach else to_dx)
    to_y = y + (reach if to_dy > reach else -reach if to_dy < -reach else to_dy)
    dx = (0 if to_x < 0 else to_x if to_x < width else width - 1) - x
    dy = (0 if to_y < 0 else to_y if to_y < height else height - 1) - y
    while (dx or dy) and (abs(dx) + abs(dy)) * effort > 100 * (power - 1):
        if abs(dx) > abs(dy):
            dx -= 1 if dx > 0 else -1
        else:
            dy -= 1 if dy > 0 else -1
    return dx, dy


def safe_step(land: TerrainMap, me: Body, wanted: Step, goal: Step, sign: int, salt: int) -> Step:
    """Returns the wanted step if it is safe. Otherwise it returns the safe one that ends nearest
    the goal, or farthest with a ``sign`` of -1, even if staying is as good: that follows a shore.
    """
    dx, dy = wanted
    if (dx == 0 and dy == 0) or is_safe_step(land, me, dx, dy):
        return dx, dy
    reach = min(me.movement, me.vision) if land.barriers != 0 else me.movement
    # A creature keeps to one side for life, or it would dither along a shore.
    side = 1 if lot(salt, me.id, 0, WAY_ROUND) & 1 else -1
    best, has_one = (0, 0, 0, 0, 0, 0), False
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            remoteness = sign * ((x - goal[0]) ** 2 + (y - goal[1]) ** 2)
            ranked = remoteness, abs(x) + abs(y), side * (x * dy - y * dx), x * dx + y * dy, x, y
            if (x or y) and (not has_one or ranked < best) and is_safe_step(land, me, x, y):
                best, has_one = ranked, True
    return best[4], best[5]


def step_toward(land: TerrainMap, me: Body, to_dx: int, to_dy: int, salt: int) -> Step:
    """Returns the best safe step toward that offset."""
    step = straight_step(
        me.x, me.y, to_dx, to_dy, me.movement, me.power, land.effort, land.width, land.height
    )
    return safe_step(land, me, step, (to_dx, to_dy), 1, salt) if is_rough(land) else step

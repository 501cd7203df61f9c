"""From an action's name to a proposal. ``authoring/templates/sheet.txt`` does it in Python."""

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.formulas import can_join, window
from engine.neonoe.minds.data import layout as codes
from engine.neonoe.minds.data.sensing import (
    BEST_FOOD,
    BODY_SEARCH,
    FOOD_SEARCH,
    KIN,
    KIN_SEARCH,
    MATE,
    PREY,
    THREAT,
    THREAT_SEARCH,
    Scene,
    drawn,
    food_at,
)
from engine.neonoe.senses.food import offset_of
from engine.neonoe.senses.ranking import NONE, lot, mirror_of, remoteness
from engine.port import layout
from engine.port.lots import WAY_ROUND

_ACROSS, _DOWN = (1, 1, 0, -1, -1, -1, 0, 1), (0, 1, 1, 1, 0, -1, -1, -1)
_STRAIGHT = 7  # ticks for which a wanderer keeps its heading
_HEADING, _UPWARD = 1000, 1001  # purposes of lots, above those of a sheet's conditions
IMPOSSIBLE = -1
Intent = tuple[int, int, int]  # a kind of action; then an offset to go to, a target, or a direction


@kernel_in_place
def search_to(action: int) -> int:
    if action == codes.SEEK_FOOD:
        return FOOD_SEARCH
    if codes.HUNT <= action <= codes.SEEK_MATE:
        return THREAT_SEARCH if action == codes.FLEE else BODY_SEARCH
    return KIN_SEARCH if action == codes.FOLLOW_KIN else 0


@kernel_in_place
def _is_on_map(scene: Scene, x: int, y: int) -> bool:
    return bool(0 <= x < scene.terrain.shape[1] and 0 <= y < scene.terrain.shape[0])


@kernel_in_place
def _heading(scene: Scene, me: Record) -> tuple[int, int]:
    turn = int(8 * drawn(scene, me, _HEADING, (scene.tick + me.id) // _STRAIGHT))
    dx, dy = _ACROSS[turn], _DOWN[turn]
    dx = dx if _is_on_map(scene, me.x + dx, me.y) else -dx
    return dx, dy if _is_on_map(scene, me.x, me.y + dy) else -dy


@kernel_in_place
def _away(scene: Scene, me: Record, threat: Record) -> tuple[int, int]:
    dx, dy = (
        int(me.x > threat.x) - int(me.x < threat.x),
        int(me.y > threat.y) - int(me.y < threat.y),
    )
    if not (
        (dx and _is_on_map(scene, me.x + dx, me.y)) or (dy and _is_on_map(scene, me.x, me.y + dy))
    ):
        dx, dy = _heading(scene, me)
    return dx * me.movement, dy * me.movement


@kernel_in_place
def _shelter(scene: Scene, me: Record) -> Intent:
    """The nearest of the cells in sight that protect best."""
    (height, width), best, least, to_x, to_y = scene.terrain.shape, 0, NONE, 0, 0
    mirror = mirror_of(me.id, scene.tick, scene.salt)
    left, top, right, bottom = window(me, width, height)
    for y in range(top, bottom):
        for x in range(left, right):
            cover = scene.terrains[scene.terrain[y, x]].defence_bonus
            distance = remoteness(x - me.x, y - me.y, mirror)
            is_better = cover > best or (cover == best and distance < least)
            if is_better and can_join(scene.walls, width, me.x, me.y, x, y):
                best, least, to_x, to_y = cover, distance, x - me.x, y - me.y
    return layout.MOVE if best else IMPOSSIBLE, to_x, to_y


@kernel_in_place
def intent_to(action: int, scene: Scene, me: Record, facts: Array) -> Intent:
    """Once its search is made."""
    if action == codes.EAT:
        return layout.EAT if food_at(scene, me, True) else IMPOSSIBLE, 0, 0
    if action == codes.SEEK_FOOD:
        dx, dy = offset_of(facts[BEST_FOOD])
        return layout.MOVE if facts[BEST_FOOD] >= 0 and (dx or dy) else IMPOSSIBLE, dx, dy
    if action == codes.WANDER:
        dx, dy = _heading(scene, me)
        return layout.MOVE, dx, dy
    if action == codes.REST:
        return layout.REST, 0, 0
    if action == codes.HIDE:
        return _shelter(scene, me)
    if action == codes.JUMP:
        upward = int(2 * drawn(scene, me, _UPWARD, scene.tick))
        return layout.JUMP if scene.is_domain and me.movement else IMPOSSIBLE, 2 * upward - 1, 0
    fact = PREY if action == codes.HUNT else THREAT if action == codes.FLEE else MATE
    body = facts[KIN if action == codes.FOLLOW_KIN else fact]
    if body < 0:
        return IMPOSSIBLE, 0, 0
    other = scene.looks[body]
    dx, dy = _away(scene, me, other) if action == codes.FLEE else (other.x - me.x, other.y - me.y)
    if action == codes.HUNT and not (dx or dy):
        return layout.ATTACK, scene.creatures[other.turn].id, 0
    return layout.MOVE, dx, dy


@kernel_in_place
def _is_accepted(scene: Scene, me: Record, dx: int, dy: int) -> bool:
    x, y, is_seen = me.x + dx, me.y + dy, max(abs(dx), abs(dy)) <= me.vision
    if not _is_on_map(scene, x, y) or (len(scene.walls) and not is_seen):
        return False
    cost = scene.terrains[scene.terrain[y, x]].move_cost
    for terrain in range(0 if is_seen else len(scene.terrains)):
        cost = max(cost, scene.terrains[terrain].move_cost)
    is_affordable = (abs(dx) + abs(dy)) * cost < me.power
    return bool(is_affordable and can_join(scene.walls, scene.terrain.shape[1], me.x, me.y, x, y))


@kernel_in_place
def _step(scene: Scene, me: Record, to_dx: int, to_dy: int) -> tuple[int, int]:
    """What ``moveToward`` gives."""
    (height, width), reach = scene.terrain.shape, me.movement
    dx = min(max(me.x + min(max(to_dx, -reach), reach), 0), width - 1) - me.x
    dy = min(max(me.y + min(max(to_dy, -reach), reach), 0), height - 1) - me.y
    while (dx or dy) and abs(dx) + abs(dy) >= me.power:
        if abs(dx) > abs(dy):
            dx -= 1 if dx > 0 else -1
        else:
            dy -= 1 if dy > 0 else -1
    if not (scene.is_rough and (dx or dy)) or _is_accepted(scene, me, dx, dy):
        return dx, dy
    reach = min(reach, me.vision) if len(scene.walls) else reach
    side = 1 if lot(scene.salt, me.id, 0, WAY_ROUND) & 1 else -1
    best = NONE, 0, 0, 0, 0, 0
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            ranked = (
                (x - to_dx) ** 2 + (y - to_dy) ** 2,
                abs(x) + abs(y),
                side * (x * dy - y * dx),
                x * dx + y * dy,
                x,
                y,
            )
            if (x or y) and ranked < best and _is_accepted(scene, me, x, y):
                best = ranked
    return best[4], best[5]


@kernel_in_place
def propose(intent: Intent, scene: Scene, me: Record, actions: Array, row: int) -> None:
    """Into a row of zeros, which is a rest."""
    kind, a, b = intent
    if kind > layout.REST:
        a, b = _step(scene, me, a, b) if kind == layout.MOVE else (a, b)
        actions[row, 0], actions[row, 1] = kind, me.id
        actions[row, 4 if kind == layout.JUMP else 2], actions[row, 3] = a, b

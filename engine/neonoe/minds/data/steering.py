"""A brain's own moves: it weighs the directions of what it senses, and goes along their sum.

It is never given east or north, only the way to things. So no weight can favour a side of the map.
"""

from typing import Final

from engine.core.jit.kernels import Array, kernel_in_place
from engine.port import layout
from engine.port.behaviours import IMPOSSIBLE, Intent, wander
from engine.port.situation import NOTHING, Situation, offset_of, offset_to

STEER: Final = "steer"
# Each pull, and the sense without which a brain does not know that direction.
PULLS: Final = {
    "toward_food": "best_food_distance",
    "toward_prey": "prey_distance",
    "toward_threat": "threat_distance",
    "toward_mate": "mate_distance",
    "toward_kin": "kin_count",
    "toward_heading": None,
}
_FOOD, _PREY, _THREAT, _MATE, _KIN, _HEADING = range(len(PULLS))


@kernel_in_place
def direction_of(pull: int, now: Situation) -> tuple[int, int]:
    """Returns the offset to what that pull is about; (0, 0) if none is in sight."""
    found = now.found
    if pull == _HEADING:
        _, dx, dy = wander(now)
        return dx * now.me.movement, dy * now.me.movement
    if pull == _FOOD:
        return (0, 0) if found.best_food == NOTHING else offset_of(found.best_food)
    body = (found.prey, found.threat, found.mate, found.kin)[pull - _PREY]
    return (0, 0) if body == NOTHING else offset_to(now, body)


@kernel_in_place
def _rounded(value: float) -> int:
    """Halves go away from 0, alike on both sides."""
    return int(value + 0.5) if value >= 0 else -int(0.5 - value)


@kernel_in_place
def steer(pulls: Array, now: Situation) -> Intent:
    """A pull of 1 is the whole step to that thing, and -1 the longest step away from it."""
    reach, across, down = now.me.movement, 0.0, 0.0
    for pull in range(len(pulls)):
        if pulls[pull] == 0:
            continue
        dx, dy = direction_of(pull, now)
        distance = max(abs(dx), abs(dy))
        if distance:
            length = min(distance, reach) if pulls[pull] > 0 else reach
            share = pulls[pull] * length / distance
            across, down = across + share * dx, down + share * dy
    longest = max(abs(across), abs(down))
    if longest > reach:
        across, down = across * reach / longest, down * reach / longest
    dx, dy = _rounded(across), _rounded(down)
    return layout.MOVE if dx or dy else IMPOSSIBLE, dx, dy

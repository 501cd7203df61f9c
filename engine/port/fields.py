"""How a field is counted, and what a creature makes of it, for the rules and for the IAs alike."""

from typing import Final

from engine.port.lines import can_join
from engine.port.lots import mirror_of, remoteness
from engine.port.situation import NOTHING, Situation, spot_at
from engine.port.steps import sight_bounds

UNIT: Final = 1024  # what a cell holds for an amount of 1. A power of two, so that sums are exact
MAX_POURED: Final = 1_000_000  # on one cell, at once
MAX_HELD: Final = 2_000_000 * UNIT  # by a cell, or by a body
STRONGEST, WEAKEST = 1, -1
_PREFIX: Final = "field."


def layer_name(field: str) -> str:
    """Returns the name of a field among the layers of a land, of a save and of percepts."""
    return _PREFIX + field


def is_field_layer(layer: str) -> bool:
    return layer.startswith(_PREFIX)


def held(amount: float) -> int:
    """Returns an amount as a cell holds it. One that is above 0 stays so."""
    return max(round(amount * UNIT), int(amount > 0))


def held_here(now: Situation) -> int:
    """Returns what the creature's own cell holds of the field in question."""
    field = now.found.field
    return 0 if field == NOTHING else int(now.layers.fields[field, now.me.y, now.me.x])


def extreme_in_sight(now: Situation, sign: int) -> tuple[int, int]:
    """Returns the spot within reach where the field in question is STRONGEST or WEAKEST, and what
    it holds. Of equals it takes the nearest.

    With a field to get away from, only the other cells count where that one is no stronger than
    here. That is how a trail, which has no direction, can lead out from a nest.
    """
    me, land, fields = now.me, now.land, now.layers.fields
    field, behind = now.found.field, now.found.away_from
    if field == NOTHING:
        return NOTHING, 0
    mirror = mirror_of(me.id, now.tick, now.salt)
    ceiling = 0 if behind == NOTHING else fields[behind, me.y, me.x]
    spot, best, best_rank = NOTHING, 0, 0
    left, top, right, bottom = sight_bounds(me, land.width, land.height)
    for y in range(top, bottom):
        for x in range(left, right):
            amount = sign * fields[field, y, x]
            if spot != NOTHING and amount < best:
                continue
            dx, dy = x - me.x, y - me.y
            if behind != NOTHING and ((dx == 0 and dy == 0) or fields[behind, y, x] > ceiling):
                continue
            rank = remoteness(dx, dy, mirror)
            is_better = spot == NOTHING or amount > best or rank < best_rank
            if is_better and can_join(land, me.x, me.y, x, y):
                spot, best, best_rank = spot_at(dx, dy), amount, rank
    return spot, sign * best

"""The table of behaviours: what a rule can ``do``, and what a brain chooses among.

A behaviour, such as ``flee``, works out an action for this turn, or finds that it is impossible.
To add one, write its function here under ``@_behaviour``, and give it the texts ``rule.do.<name>``,
``rule.do.<name>.help`` and ``activity.<name>``.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from engine.port import layout
from engine.port.bodies import is_hunter
from engine.port.diets import POUNCE
from engine.port.fields import STRONGEST, WEAKEST, extreme_in_sight
from engine.port.lines import can_join
from engine.port.lots import mirror_of, remoteness
from engine.port.senses import food_here
from engine.port.situation import (
    BODY_SEARCH,
    FOOD_SEARCH,
    NEIGHBOUR_SEARCH,
    NO_SEARCH,
    NOTHING,
    PREY_SEARCH,
    THREAT_SEARCH,
    USUAL_AMOUNT,
    Situation,
    drawn,
    offset_of,
    offset_to,
)
from engine.port.steps import is_on_map, sight_bounds

# A kind of action, then: for a move, the offset to head for, however far; for an attack, the body
# in sight; for a jump, 1 for up or -1 for down; for a gift, the body and the amount.
Intent = tuple[int, int, int]
Plan = Callable[[Situation], Intent]
IMPOSSIBLE: Final = -1  # as the kind of an intent

_HEADINGS: Final = (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)
_STRAIGHT_TICKS: Final = 7  # for which a wanderer keeps its heading
_USUAL_GIFT: Final = 10  # percent of its power
_HEADING, _UPWARD = 1000, 1001  # purposes of lots, above those of a sheet's conditions


class Behaviour(NamedTuple):
    """One row of the table of behaviours."""

    name: str
    plan: Plan
    search: int  # that must be made first
    in_brains: bool
    only_in_domains: bool
    takes_target: bool  # a rule may name the species that it is about
    of_field: bool  # a rule must name the field that it is about


BEHAVIOURS: Final[dict[str, Behaviour]] = {}


def _behaviour(
    search: int = NO_SEARCH,
    in_brains: bool = True,
    only_in_domains: bool = False,
    takes_target: bool = False,
    of_field: bool = False,
) -> Callable[[Plan], Plan]:
    """Declares the function below as a behaviour of the same name."""

    def declare(plan: Plan) -> Plan:
        name = plan.__name__
        BEHAVIOURS[name] = Behaviour(
            name, plan, search, in_brains, only_in_domains, takes_target, of_field
        )
        return plan

    return declare


def _heading(now: Situation) -> tuple[int, int]:
    """Returns a direction that lasts some ticks, and bounces off the map's edges."""
    me = now.me
    spell = (now.tick + me.id) // _STRAIGHT_TICKS
    dx, dy = _HEADINGS[int(len(_HEADINGS) * drawn(now, _HEADING, spell))]
    if not is_on_map(now.land, me.x + dx, me.y):
        dx = -dx
    if not is_on_map(now.land, me.x, me.y + dy):
        dy = -dy
    return dx, dy


def _go_to(now: Situation, body: int) -> Intent:
    if body == NOTHING:
        return IMPOSSIBLE, 0, 0
    dx, dy = offset_to(now, body)
    return layout.MOVE, dx, dy


def _go_to_spot(spot: int) -> Intent:
    dx, dy = offset_of(spot)
    if spot == NOTHING or (dx == 0 and dy == 0):
        return IMPOSSIBLE, 0, 0
    return layout.MOVE, dx, dy


def _sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@_behaviour()
def eat(now: Situation) -> Intent:
    return layout.EAT if food_here(now) else IMPOSSIBLE, 0, 0


@_behaviour(FOOD_SEARCH)
def seek_food(now: Situation) -> Intent:
    return _go_to_spot(now.found.best_food)


@_behaviour(PREY_SEARCH, takes_target=True)
def hunt(now: Situation) -> Intent:
    kind, dx, dy = _go_to(now, now.found.prey)
    reach = POUNCE if is_hunter(now.me, now.species) else 0
    if kind == layout.MOVE and max(abs(dx), abs(dy)) <= reach:
        return layout.ATTACK, now.found.prey, 0
    return kind, dx, dy


@_behaviour(THREAT_SEARCH, takes_target=True)
def flee(now: Situation) -> Intent:
    """Runs straight away from the threat; or on its heading, if it is cornered or caught up."""
    if now.found.threat == NOTHING:
        return IMPOSSIBLE, 0, 0
    me = now.me
    across, down = offset_to(now, now.found.threat)
    dx, dy = -_sign(across), -_sign(down)
    has_room_across = dx != 0 and is_on_map(now.land, me.x + dx, me.y)
    has_room_down = dy != 0 and is_on_map(now.land, me.x, me.y + dy)
    if not (has_room_across or has_room_down):
        dx, dy = _heading(now)
    return layout.MOVE, dx * me.movement, dy * me.movement


@_behaviour(BODY_SEARCH)
def seek_mate(now: Situation) -> Intent:
    return _go_to(now, now.found.mate)


@_behaviour(BODY_SEARCH)
def follow_kin(now: Situation) -> Intent:
    return _go_to(now, now.found.kin)


@_behaviour()
def wander(now: Situation) -> Intent:
    dx, dy = _heading(now)
    return layout.MOVE, dx, dy


@_behaviour()
def rest(now: Situation) -> Intent:
    return layout.REST, 0, 0


@_behaviour(only_in_domains=True)
def jump(now: Situation) -> Intent:
    if not (now.is_domain and now.me.movement > 0):
        return IMPOSSIBLE, 0, 0
    return layout.JUMP, 1 if drawn(now, _UPWARD, now.tick) >= 0.5 else -1, 0


@_behaviour(in_brains=False)
def hide(now: Situation) -> Intent:
    """Heads for the nearest of the cells in sight that protect best."""
    me, land = now.me, now.land
    mirror = mirror_of(me.id, now.tick, now.salt)
    best_cover, best_rank, dx, dy = 0, 0, 0, 0
    left, top, right, bottom = sight_bounds(me, land.width, land.height)
    for y in range(top, bottom):
        for x in range(left, right):
            cover = land.terrains[land.terrain[y, x]].defence_bonus
            rank = remoteness(x - me.x, y - me.y, mirror)
            is_better = cover > best_cover or (cover == best_cover and rank < best_rank)
            if is_better and can_join(land, me.x, me.y, x, y):
                best_cover, best_rank, dx, dy = cover, rank, x - me.x, y - me.y
    return layout.MOVE if best_cover > 0 else IMPOSSIBLE, dx, dy


@_behaviour(in_brains=False, of_field=True)
def follow(now: Situation) -> Intent:
    """Heads for where a field is strongest, unless that is here."""
    spot, amount = extreme_in_sight(now, STRONGEST)
    return _go_to_spot(spot if amount else NOTHING)


@_behaviour(in_brains=False, of_field=True)
def avoid(now: Situation) -> Intent:
    """Heads for where a field is weakest, unless that is here."""
    return _go_to_spot(extreme_in_sight(now, WEAKEST)[0])


@_behaviour(NEIGHBOUR_SEARCH, in_brains=False)
def give(now: Situation) -> Intent:
    """Gives power to its neighbour, or goes to it first. It never gives its last unit."""
    power = now.me.power
    wanted = power * _USUAL_GIFT // 100 if now.found.amount == USUAL_AMOUNT else now.found.amount
    amount = min(wanted, power - 1)
    kind, dx, dy = _go_to(now, now.found.neighbour if amount > 0 else NOTHING)
    if kind == layout.MOVE and dx == 0 and dy == 0:
        return layout.GIVE, now.found.neighbour, amount
    return kind, dx, dy

"""What a creature knows during its turn. Senses and behaviours are functions of it.

Those functions are plain Python that numba can compile. Kernels give them a ``Situation`` of
arrays, and an IA's process an object with the same attributes, made from its view.
"""

from typing import Any, Final, NamedTuple

from engine.port.bodies import Body, birth_power_of, maturity_of
from engine.port.lines import TerrainMap
from engine.port.lots import LOTS, lot

# The searches that fill ``Situation.found``, as bits. Each is made only for those who need it.
NO_SEARCH: Final = 0
FOOD_SEARCH: Final = 1  # ``nearest_food`` and ``best_food``, as spots
THREAT_SEARCH: Final = 2  # ``threat``, as a body
BODY_SEARCH: Final = 4  # ``threat``, ``mate`` and ``kin``, as bodies, and ``kin_count``
PREY_SEARCH: Final = 8  # the same, and ``prey``, for which each species in sight is counted
NEIGHBOUR_SEARCH: Final = 16  # ``neighbour``, as a body, with its ``size`` and its ``likeness``
FAMILY_SEARCH: Final = 32  # the same, and its ``relatedness``, its ``sex`` and its ``fullness``
NOTHING: Final = -1  # was found
USUAL_AMOUNT: Final = -1

_SPOT_BITS: Final = 7
_SPOT_CENTRE: Final = 1 << _SPOT_BITS - 1  # farther than any creature sees


class Situation(NamedTuple):
    """One creature's turn: its body, its species, the map, and what the searches found."""

    me: Body
    species: Any  # its species' numbers, from which engine.port.bodies works out its own
    land: TerrainMap  # as it walks it
    # Each layer, and ``plant``, as an attribute, by [y, x]; ``fields`` by [number, y, x]. Read only
    # what is in sight.
    layers: Any
    # What the searches found, and what the question is about: a ``field`` and one to get
    # ``away_from``, each a number or NOTHING, and the ``amount`` of a gift, or USUAL_AMOUNT.
    found: Any
    bodies: Any  # the creatures in sight, by the numbers in ``found``: each has ``x`` and ``y``
    tick: int
    salt: int
    breeds: bool  # the world has births
    is_domain: bool
    purpose: int  # tells apart the chances of one turn


def spot_at(dx: int, dy: int) -> int:
    """Returns a cell in sight as one number, from its offset to the creature."""
    return (dy + _SPOT_CENTRE << _SPOT_BITS) + dx + _SPOT_CENTRE


def offset_of(spot: int) -> tuple[int, int]:
    """Returns the (dx, dy) that ``spot_at`` packed."""
    return (spot & (1 << _SPOT_BITS) - 1) - _SPOT_CENTRE, (spot >> _SPOT_BITS) - _SPOT_CENTRE


def offset_to(now: Situation, body: int) -> tuple[int, int]:
    """Returns the (dx, dy) from the creature to a body in sight."""
    other = now.bodies[body]
    return other.x - now.me.x, other.y - now.me.y


def drawn(now: Situation, purpose: int, tick: int) -> float:
    """Returns a lot from 0 to just below 1: the one that ``World.drawLot`` gives a Python IA."""
    return lot(now.salt, now.me.id, tick, purpose) / LOTS


def is_ready(me: Body, species: Any) -> bool:
    """Tells whether it is strong and old enough to breed."""
    return bool(me.power >= birth_power_of(me, species) and me.age >= maturity_of(me, species))

"""Drawing lots and breaking ties, alike in the rules' kernels and in an IA's process.

A lot is a hash rather than the next number of a stream, so it is the same whoever asks for it, in
any order, and there is nothing to save.
"""

from typing import Any, Final

LOTS: Final = 1 << 32  # a lot lies from 0 to just below it
MIRRORS: Final = 8  # the symmetries of a square

# What the engine draws lots for. An IA's own purposes count up from 0.
TIES, WAY_ROUND, STEPPING_OFF = -1, -2, -3


def lot(salt: int, creature: int, tick: int, purpose: int) -> int:
    """A number below LOTS that depends on all four. No product reaches 63 bits, so Python's
    integers and a kernel's give the same."""
    bits = salt
    for part in (creature ^ creature >> 32, tick + (salt >> 32), purpose):
        bits = (bits ^ part) & 0xFFFFFFFF
        bits = (bits ^ bits >> 16) * 0x21F0AAAD & 0xFFFFFFFF
        bits = (bits ^ bits >> 15) * 0x735A2D97 & 0xFFFFFFFF
        bits ^= bits >> 15
    return bits


def remoteness(dx: Any, dy: Any, mirror: Any) -> Any:
    """A rank for the cell at that offset: by distance, then by the cost of going there. ``mirror``,
    drawn below MIRRORS, orders the cells that still tie. It takes arrays too."""
    across, down = abs(dx), abs(dy)
    cost = across + down
    distance = (cost + abs(across - down)) >> 1  # the larger of the two
    side = (dx > 0) + 2 * (dy > 0) + 4 * (across > down)
    return (distance * 128 + cost) * MIRRORS + (side ^ mirror)


def mirror_of(creature: int, tick: int, salt: int) -> int:
    """Returns what orders the cells that are equally near this creature, during this tick."""
    return lot(salt, creature, tick, TIES) % MIRRORS

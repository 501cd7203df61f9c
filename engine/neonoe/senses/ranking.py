"""Which of two things in sight is the nearer, down to the last tie."""

from typing import Any

import numpy as np

from engine.core.chance import new_stream, scramble
from engine.core.jit import kernel
from engine.neonoe.state import World

NONE = (1 << 62) - 1  # ranks after everything
MIRRORS = 16
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


@kernel
def mirror_of(creature: int, tick: int, salt: int) -> int:
    """What breaks its ties. With no salt, it is release 1's way, which leans east and repeats on
    every seed. With one, each of the eight directions is as likely, and the bit of 8 says so."""
    if not salt:
        return (creature + tick) & 3
    return 8 + int(8 * scramble(np.uint64(salt) + np.uint64(creature) * _STRIDE))


def salt_of(world: World, tick: int) -> int:
    settings = world.settings
    return (
        int(new_stream(settings.seed, "ties", tick)[0]) >> 2 | 1 if settings.rules.fair_ties else 0
    )


def remoteness(dx: Any, dy: Any, mirror: Any) -> Any:
    """Orders by distance, then by cost. ``mirror`` varies the last ties, or herds would drift.
    It takes arrays too."""
    across, down = abs(dx), abs(dy)
    side = (dx > 0) + 2 * (dy > 0) + (4 * (across > down) & mirror >> 1)
    return (np.maximum(across, down) * 128 + across + down) * 8 + (side ^ mirror & 7)


_remoteness = kernel(remoteness)


@kernel
def ranked_place(dx: int, dy: int, mirror: int, item: int) -> int:
    """One number, so that ``min`` picks the first of the nearest items with no branch."""
    return int(_remoteness(dx, dy, mirror) << 32 | item)


@kernel
def item_of(ranked: int) -> int:
    return -1 if ranked == NONE else ranked & 0xFFFFFFFF

"""Which of two things in sight is the nearer, down to the last tie."""

from engine.core.jit.kernels import kernel
from engine.port import lots

NONE = (1 << 62) - 1  # ranks after everything

lot, remoteness = kernel(lots.lot), kernel(lots.remoteness)


@kernel
def mirror_of(creature: int, tick: int, salt: int) -> int:
    """What orders the cells that are equally near this creature, during this tick."""
    return lot(salt, creature, tick, lots.TIES) % lots.MIRRORS


@kernel
def ranked_place(dx: int, dy: int, mirror: int, item: int) -> int:
    """One number, so that ``min`` picks the first of the nearest items with no branch."""
    return int(remoteness(dx, dy, mirror) << 32 | item)


@kernel
def item_of(ranked: int) -> int:
    return -1 if ranked == NONE else ranked & 0xFFFFFFFF

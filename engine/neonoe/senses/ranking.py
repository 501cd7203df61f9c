"""Which of two things in sight is the nearer, down to the last tie."""

from engine.core.jit.kernels import kernel_in_place
from engine.port.lots import remoteness
from engine.port.situation import NOTHING

LAST = (1 << 62) - 1  # ranks after everything


@kernel_in_place
def ranked_place(dx: int, dy: int, mirror: int, item: int) -> int:
    """Returns one number, so that ``min`` picks the first of the nearest items with no branch."""
    return int(remoteness(dx, dy, mirror) << 32 | item)


@kernel_in_place
def item_of(ranked: int) -> int:
    """Returns the item that a ``ranked_place`` stands for, or NOTHING."""
    return NOTHING if ranked == LAST else ranked & 0xFFFFFFFF

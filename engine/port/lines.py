"""Whether a straight move gets through, for the rules and for the IAs alike."""

from typing import Protocol


class Walls(Protocol):
    def __getitem__(self, cell: int, /) -> int: ...


def is_clear(walls: Walls, width: int, x: int, y: int, dx: int, dy: int) -> bool:
    """The line between two cells' centres enters no blocking cell, and passes no corner between
    two of them. ``walls`` goes row by row."""
    cell, across, down = y * width + x, abs(dx), abs(dy)
    sideways, vertical = 1 if dx > 0 else -1, width if dy > 0 else -width
    lead, left = down - across, across + down  # below 0, the next edge that it meets is upright
    while left > 0:
        if lead == 0:
            if walls[cell + sideways] and walls[cell + vertical]:
                return False
            cell, lead, left = cell + sideways + vertical, 2 * (down - across), left - 2
        elif lead < 0:
            cell, lead, left = cell + sideways, lead + 2 * down, left - 1
        else:
            cell, lead, left = cell + vertical, lead - 2 * across, left - 1
        if walls[cell]:
            return False
    return True

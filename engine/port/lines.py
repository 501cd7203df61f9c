"""Whether a straight move gets through, for the rules and for the IAs alike."""

from typing import Protocol


class Walls(Protocol):
    """Whether each cell blocks, row by row. It is empty on a map that has no barrier."""

    def __getitem__(self, cell: int, /) -> int: ...

    def __len__(self) -> int: ...


def can_join(walls: Walls, width: int, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Tells whether a straight move could go from one cell to the other."""
    return len(walls) == 0 or is_clear(walls, width, x, y, to_x - x, to_y - y)


def is_clear(walls: Walls, width: int, x: int, y: int, dx: int, dy: int) -> bool:
    """Tells whether the line between two cells' centres enters no blocking cell, and passes no
    corner between two of them."""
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

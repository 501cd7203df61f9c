"""Whether a straight move gets through, for the rules and for the IAs alike."""

from typing import Any, NamedTuple


class TerrainMap(NamedTuple):
    """A map, as far as walking on it goes."""

    width: int
    height: int
    terrain: Any  # each cell's code, by [y, x]
    terrains: Any  # by code: its ``move_cost`` and ``defence_bonus``
    highest_cost: int  # of all the terrains
    # These two are those of the species that walks.
    barriers: int = 0  # a bit for each terrain of this map that it cannot enter
    effort: int = 100  # percent of the usual cost of a move


def is_blocked(land: TerrainMap, x: int, y: int) -> bool:
    return bool(land.barriers >> land.terrain[y, x] & 1)


def can_join(land: TerrainMap, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Tells whether a straight move could go from one cell to the other."""
    return land.barriers == 0 or _is_clear(land, x, y, to_x - x, to_y - y)


def _is_clear(land: TerrainMap, x: int, y: int, dx: int, dy: int) -> bool:
    """Tells whether the line between two cells' centres enters no blocking cell, and passes no
    corner between two of them."""
    across, down = abs(dx), abs(dy)
    step_x, step_y = 1 if dx > 0 else -1, 1 if dy > 0 else -1
    lead, left = down - across, across + down  # below 0, the next edge that it meets is upright
    while left > 0:
        if lead == 0:
            if is_blocked(land, x + step_x, y) and is_blocked(land, x, y + step_y):
                return False
            x, y, lead, left = x + step_x, y + step_y, 2 * (down - across), left - 2
        elif lead < 0:
            x, lead, left = x + step_x, lead + 2 * down, left - 1
        else:
            y, lead, left = y + step_y, lead - 2 * across, left - 1
        if is_blocked(land, x, y):
            return False
    return True

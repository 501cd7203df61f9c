"""Each field gains from its sources, spreads to the four cells beside each, and fades."""

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION
from engine.port.fields import MAX_HELD

_RATE_BITS = 30
# The golden ratio, so that what is added before rounding down covers 0 to 1 evenly as ticks go by.
# A faint field then moves and fades at its true rate, where plain rounding would freeze it.
_ROUNDING_STEP = 663_608_943


@kernel_in_place
def _part(amount: int, rate: int, rounding: int) -> int:
    product = np.uint64(np.uint32(amount)) * np.uint64(np.uint32(rate))
    return np.int32((product + np.uint64(rounding)) >> np.uint64(_RATE_BITS))  # type: ignore[return-value]


@kernel_in_place
def _note_shares(row: Array, shares: Array, rate: int, rounding: int) -> bool:
    """Writes what each cell of a row gives to one side. Tells whether the row holds anything."""
    present = np.int32(0)
    for x in range(np.uint64(len(row))):
        shares[x + np.uint64(1)] = min(_part(row[x], rate, rounding), row[x] >> 2)
        present |= row[x]
    return bool(present != 0)


@kernel
def _spread_and_fade(cells: Array, zones: Array, spread: int, fade: int, rounding: int) -> None:
    """Two cells of a zone trade their shares, so the total is kept to the last unit. It has no
    branch within a row, and so takes many cells at once."""
    height, width = cells.shape
    shares, one, two = np.zeros((3, width + 2), np.int32), np.uint64(1), np.uint64(2)
    was_present, is_present = False, _note_shares(cells[0], shares[1], spread, rounding)
    for y in range(height):
        above, level, below = shares[y % 3], shares[(y + 1) % 3], shares[(y + 2) % 3]
        comes = y + 1 < height and _note_shares(cells[y + 1], below, spread, rounding)
        if was_present or is_present or comes:
            row, north, beside, south = cells[y], zones[y], zones[y + 1], zones[y + 2]
            for x in range(np.uint64(width)):
                zone, own = beside[x + one], level[x + one]
                amount = np.int32(
                    row[x]
                    + (north[x + one] == zone) * (above[x + one] - own)
                    + (south[x + one] == zone) * (below[x + one] - own)
                    + (beside[x] == zone) * (level[x] - own)
                    + (beside[x + two] == zone) * (level[x + two] - own)
                )
                row[x] = min(amount - _part(amount, fade, rounding), MAX_HELD)  # type: ignore[arg-type]
        was_present, is_present = is_present, comes


@kernel_in_place
def add_to_cell(fields: Array, field: int, x: int, y: int, amount: int) -> None:
    fields[field, y, x] = min(fields[field, y, x] + amount, MAX_HELD)


@kernel
def _flow(fields: Array, rules: Array, zones: Array, sources: Array, tick: int) -> None:
    cells, rounding = fields.reshape(-1), tick * _ROUNDING_STEP % (1 << _RATE_BITS)
    for source in range(len(sources)):
        cell = np.uint32(sources[source, 0])
        cells[cell] = min(cells[cell] + sources[source, 1], MAX_HELD)
    for field in range(len(rules)):
        to_one_side = (rules[field].spread << _RATE_BITS) // (4 * FRACTION)
        fade = (rules[field].fade << _RATE_BITS) // FRACTION
        if to_one_side or fade:
            _spread_and_fade(fields[field], zones, to_one_side, fade, rounding)


def flow_fields(world: World, tick: int) -> None:
    if world.settings.fields:
        _flow(world.land.fields, world.rulebook.fields, *world.field_ground, tick)

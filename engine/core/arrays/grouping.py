"""Listing rows by a small whole number, such as their cell or their team, in linear time."""

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place

LEFT_OUT = -1  # the key of a row that is in no group


@kernel_in_place
def accumulate(counts: Array) -> int:
    """Turns counts into running totals, and returns the last."""
    total = np.int32(0)
    for place in range(np.uint64(len(counts))):  # unsigned: no check for a negative index
        total = np.int32(total + counts[place])
        counts[place] = total
    return int(total)


@kernel
def group_rows(keys: Array, key_count: int) -> tuple[Array, Array]:
    """Returns the rows' numbers, group after group and in order within each; and where each group
    begins in that list, then where the last one ends."""
    starts = np.zeros(key_count + 2, np.int32)
    for key in keys:
        starts[key + 2] += key != LEFT_OUT
    rows = np.empty(accumulate(starts), np.int64)
    for row in range(len(keys)):
        if keys[row] != LEFT_OUT:
            rows[starts[keys[row] + 1]] = row
            starts[keys[row] + 1] += 1
    return rows, starts[:-1]

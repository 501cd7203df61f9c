"""Cells that hold too many creatures for each seer to look at them all.

On one cell, a helper's answer is the first body that qualifies. Within a group of kin, the running
extremes of attack and defence lead to it by bisection.
"""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import beats

THRONG = 48  # bodies on one cell
# A row for each body of a throng, group by group. The first of a group also has the last three.
BODY, TOP_ATTACK, LEAST_DEFENCE, END, READY, OTHER_READY = range(6)


@kernel
def index_throngs(looks: Array, first_body: Array) -> Array:
    """Empty if there is none."""
    index = np.empty((0, 6), np.int64)
    for cell in range(len(first_body) - 1):
        start, stop = first_body[cell], first_body[cell + 1]
        if stop - start > THRONG:
            if not len(index):
                index = np.empty((len(looks), 6), np.int64)
            _index_cell(index, looks, start, stop)
    return index


@kernel
def _index_cell(index: Array, looks: Array, start: int, stop: int) -> None:
    kinds = 0
    for body in range(start, stop):
        kinds = max(kinds, 3 * looks[body].manager + 3)
    counts, rows = np.zeros(kinds, np.int64), np.empty(kinds, np.int64)
    for body in range(start, stop):
        counts[3 * looks[body].manager + looks[body].species] += 1
    end = start
    for kind in range(kinds):
        rows[kind], end = end, end + counts[kind]
    heads = rows.copy()
    for body in range(start, stop):
        look = looks[body]
        kind = 3 * look.manager + look.species
        row, head = rows[kind], heads[kind]
        attack, defence = look.attack, look.defence
        if row == head:
            index[head, END] = head + counts[kind]
            index[head, READY] = index[head, OTHER_READY] = -1
        else:
            attack = max(attack, index[row - 1, TOP_ATTACK])
            defence = min(defence, index[row - 1, LEAST_DEFENCE])
        index[row, BODY], index[row, TOP_ATTACK], index[row, LEAST_DEFENCE] = body, attack, defence
        if look.is_ready and index[head, OTHER_READY] < 0:  # two, as one may be the seer
            index[head, READY if index[head, READY] < 0 else OTHER_READY] = body
        rows[kind] += 1


@kernel_in_place
def _first_to_decide(index: Array, head: int, column: int, strength: int, blur: int) -> int:
    """The group's first body that beats this defence, or that this attack beats; else its last."""
    low, high = head, index[head, END] - 1
    while low < high:
        middle = (low + high) // 2
        theirs = index[middle, column]
        if beats(theirs, strength, blur) if column == TOP_ATTACK else beats(strength, theirs, blur):
            high = middle
        else:
            low = middle + 1
    return int(index[low, BODY])


@kernel_in_place
def telling_bodies(index: Array, head: int, seer: Record, blur: int) -> tuple[int, int, int, int]:
    """The only bodies of a group that can be this seer's mate, threat or prey; -1 is none."""
    return (
        index[head, READY],
        index[head, OTHER_READY],
        _first_to_decide(index, head, TOP_ATTACK, seer.defence, blur),
        _first_to_decide(index, head, LEAST_DEFENCE, seer.attack, blur),
    )

"""Cells that hold too many creatures for each seer to look at them all.

On one cell, a search takes the first body that qualifies. So the bodies of a crowded cell are
listed again, by kin and diet. Within a group, the running extremes of attack and defence lead to
the first threat and the first prey by bisection.
"""

import numpy as np

from engine.core.arrays.grouping import group_rows
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.port.combat import beats
from engine.port.layout import DIET_COUNT
from engine.port.situation import NOTHING

CROWDED = 48  # a cell with more bodies than this is

# A crowded cell has an entry for each of its bodies, at the same places, but group by group.
_ENTRY = np.dtype(
    [
        ("body", "i8"),
        ("top_attack", "i8"),  # in its group, up to this entry
        ("least_defence", "i8"),
        ("end", "i8"),  # of its group
        ("next_ready", "i8"),  # the first of its group from here on that is ready to breed
    ]
)


@kernel
def index_crowds(bodies: Array, first_body: Array, species: int) -> Array:
    """Returns the entries of all the crowded cells; an empty array if there is none."""
    crowds = np.empty(0, _ENTRY)
    for cell in range(len(first_body) - 1):
        start, stop = first_body[cell], first_body[cell + 1]
        if stop - start > CROWDED:
            if not len(crowds):
                crowds = np.empty(len(bodies), _ENTRY)
            _index_cell(crowds, bodies, start, stop, species)
    return crowds


@kernel
def _index_cell(crowds: Array, bodies: Array, start: int, stop: int, species: int) -> None:
    groups, group_count = np.empty(stop - start, np.int32), 0
    for body in range(start, stop):
        kin = bodies[body].manager * species + bodies[body].species
        diet = max(0, bodies[body].group - species + 1)  # 0 unless it is a trait
        groups[body - start] = kin * (DIET_COUNT + 1) + diet
        group_count = max(group_count, groups[body - start] + 1)
    members, starts = group_rows(groups, group_count)
    for group in range(group_count):
        first, end = start + starts[group], start + starts[group + 1]
        for at in range(first, end):
            entry, body = crowds[at], bodies[start + members[at - start]]
            entry.body, entry.end = start + members[at - start], end
            entry.top_attack, entry.least_defence = body.attack, body.defence
            if at > first:
                entry.top_attack = max(body.attack, crowds[at - 1].top_attack)
                entry.least_defence = min(body.defence, crowds[at - 1].least_defence)
        ready = NOTHING
        for at in range(end - 1, first - 1, -1):
            ready = at if bodies[crowds[at].body].is_ready else ready
            crowds[at].next_ready = ready


@kernel_in_place
def first_to_beat(crowds: Array, group: int, seer: Record, blur: int, attacks: bool) -> int:
    """Returns the first body of a group that the seer would beat if it ``attacks``, or else the
    first that would beat the seer. If there is none, it returns the last."""
    low, high = group, crowds[group].end - 1
    while low < high:
        middle = (low + high) // 2
        if attacks:
            is_reached = beats(seer.attack, crowds[middle].least_defence, blur)
        else:
            is_reached = beats(crowds[middle].top_attack, seer.defence, blur)
        if is_reached:
            high = middle
        else:
            low = middle + 1
    return int(crowds[low].body)

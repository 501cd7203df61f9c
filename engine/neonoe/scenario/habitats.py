"""The stretches of land within which a species can walk, for those that find a mate anywhere."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.scenario.biology import Biology

BY_TOUCH = -1


class Habitats(NamedTuple):
    maps: Array  # by species: its row of ``labels``; or BY_TOUCH, if its mates must touch
    labels: Array  # by map, then cell: the first cell of its habitat


@kernel
def _label(is_open: Array, labels: Array) -> None:
    """No move passes between two corners, so a habitat is joined through its cells' sides."""
    height, width = is_open.shape
    waiting = np.empty(is_open.size, np.int32)
    labels[:] = -1
    for first in range(is_open.size):
        if labels[first] >= 0:
            continue
        labels[first], waiting[0] = first, first
        count = 1 if is_open.flat[first] else 0
        while count:
            count -= 1
            y, x = divmod(waiting[count], width)
            for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                to_x, to_y = x + dx, y + dy
                cell = to_y * width + to_x
                is_on_map = 0 <= to_x < width and 0 <= to_y < height
                if is_on_map and is_open[to_y, to_x] and labels[cell] < 0:
                    labels[cell], waiting[count] = first, cell
                    count += 1


def habitats_of(species: Sequence[Biology], terrain: Array) -> Habitats:
    """Species that can enter the same terrains share one map."""
    passable = [each.can_enter if each.mating == "habitat" else None for each in species]
    distinct = [each for each in dict.fromkeys(passable) if each is not None]
    labels = np.zeros((len(distinct), terrain.size), np.int32)
    for row, can_enter in zip(labels, distinct, strict=True):
        if not (is_open := np.array(can_enter)[terrain]).all():
            _label(is_open, row)
    maps = [BY_TOUCH if each is None else distinct.index(each) for each in passable]
    return Habitats(np.array(maps, np.int64), labels)

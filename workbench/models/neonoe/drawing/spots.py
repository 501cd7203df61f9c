"""Where in its cell each creature is drawn."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.views.frames import NeoNoeFrame

_GOLDEN_ANGLE = 2.399963


def still_centres(creatures: Array) -> tuple[Array, Array]:
    """Returns places a little off the cells' centres, so that those who share one all show."""
    ids = creatures["id"]
    right, down = 0.38 + ids * 7 % 13 * 0.02, 0.38 + ids * 4 % 11 * 0.024
    return creatures["x"] + right, creatures["y"] + down


def spots_of(frame: NeoNoeFrame) -> tuple[Array, Array]:
    """Returns where each creature stands.

    Those who share a cell spread over it, as the seeds of a sunflower do.
    """
    creatures = frame.creatures
    x, y = still_centres(creatures)
    cells = creatures["y"] * frame.land.size[0] + creatures["x"]
    order = np.argsort(cells, kind="stable")
    starts = np.flatnonzero(np.diff(cells[order], prepend=-1))
    sizes = np.diff(starts, append=len(cells))
    count = sizes.repeat(sizes)
    rank = np.arange(len(cells)) - starts.repeat(sizes)
    rows, rank, count = order[count > 1], rank[count > 1], count[count > 1]
    distance, angle = 0.47 * np.sqrt((rank + 1) / count), rank * _GOLDEN_ANGLE + cells[rows]
    x[rows] = creatures["x"][rows] + 0.5 + distance * np.cos(angle)
    y[rows] = creatures["y"][rows] + 0.5 + distance * np.sin(angle)
    return x, y

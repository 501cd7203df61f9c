"""Where a generated map has its water."""

import numpy as np

from engine.core.chance import new_stream, scramble
from engine.core.jit import Array, kernel
from engine.neonoe.scenario.noise import fractal_field
from engine.neonoe.scenario.settings import Layout

USUAL_SHARES = {"continent": 40, "islands": 50, "lakes": 15, "rivers": 10}


@kernel
def _inland(seed: np.uint64, xs: Array, ys: Array, columns: int, rows: int) -> Array:
    """How far each point is from a strait. Each square of a grid has one island in it."""
    found = np.empty(len(xs))
    for point in range(len(xs)):
        x, y, nearest, second = xs[point], ys[point], 9.0, 9.0
        for row in range(max(0, int(y) - 1), min(rows, int(y) + 2)):
            for column in range(max(0, int(x) - 1), min(columns, int(x) + 2)):
                bits = seed + np.uint64(2 * (row * columns + column)) * np.uint64(
                    0x9E3779B97F4A7C15
                )
                dx = column + 0.2 + 0.6 * scramble(bits) - x
                dy = row + 0.2 + 0.6 * scramble(bits + np.uint64(0x9E3779B97F4A7C15)) - y
                distance = np.sqrt(dx * dx + dy * dy)
                nearest, second = min(nearest, distance), min(second, max(nearest, distance))
        found[point] = min((second - nearest) / 2, x, y, columns - x, rows - y) - nearest / 6
    return found


def flooded(layout: Layout, seed: int, size: tuple[int, int], feature: int, share: int) -> Array:
    """By row and column."""
    width, height = size
    ys, xs = (np.mgrid[:height, :width] + 0.5) / np.array([height, width])[:, None, None]

    def noise(label: str, scale: float) -> Array:
        stream = new_stream(seed, "water", label)
        return fractal_field(stream, width, height, max(2, round(feature * scale))) - 0.91

    if layout == "continent":
        level = noise("coast", 1) * 0.22 - ((xs - 0.5) ** 2 + (ys - 0.5) ** 2)
    elif layout == "islands":
        columns, rows = (max(1, round(side / feature / 1.3)) for side in size)
        columns = max(columns, 2 // rows)
        xs, ys = xs * columns + noise("x", 0.6) * 0.35, ys * rows + noise("y", 0.6) * 0.35
        level = _inland(new_stream(seed, "water")[0], xs.ravel(), ys.ravel(), columns, rows)
    elif layout == "lakes":
        level = noise("lakes", 0.8)
    else:
        relief = noise("rivers", 2)
        dy, dx = np.gradient(relief) if min(size) > 1 else (0, 1)
        slope = np.sqrt(dx * dx + dy * dy)  # dividing by it gives rivers an even width
        level = abs(relief - np.median(relief)) / (slope + np.median(slope) + 1e-9)
    count = width * height * (share or USUAL_SHARES[layout]) // 100
    wet: Array = level < np.partition(level.ravel(), count)[count]
    return wet.reshape(height, width)

"""Where a generated map has its water. Only + - * / and sqrt, which every system rounds alike."""

import numpy as np

from engine.core.chance import new_stream, scramble
from engine.core.jit.kernels import Array, kernel
from engine.neonoe.scenario.geography import Layout
from engine.neonoe.scenario.noise import fractal_field

USUAL_SHARES = {"continent": 50, "islands": 65, "lakes": 15, "rivers": 10}
_ALWAYS = -1e9  # the level of a cell that is wet whatever the share of water
_STRAIT = 1.2  # cells on each side of the line between two islands
_CLOSEST_RIVERS = 16  # cells
_DIAGONAL = 1.4142


@kernel
def _draws(seed: np.uint64, count: int) -> Array:
    found = np.empty(count)
    for index in range(count):
        found[index] = scramble(seed + np.uint64(index) * np.uint64(0x9E3779B97F4A7C15))
    return found


class _Chance:
    def __init__(self, seed: int, size: tuple[int, int]) -> None:
        self._seed, self.size = seed, size

    def field(self, label: str, feature: float) -> Array:
        """Smooth, by row and column, mostly within ±0.5."""
        stream = new_stream(self._seed, "water", label)
        return fractal_field(stream, *self.size, max(2, round(feature))) - 0.91

    def grid(self, label: str, rows: int, columns: int) -> Array:
        """From 0 to 1."""
        seed = new_stream(self._seed, "water", label)[0]
        return _draws(seed, rows * columns).reshape(rows, columns)


def _places(size: tuple[int, int]) -> tuple[Array, Array]:
    """Of the cells' centres, from 0 to 1 across and down."""
    width, height = size
    return (np.arange(width) + 0.5) / width, (np.arange(height)[:, None] + 0.5) / height


def _from_edge(size: tuple[int, int]) -> Array:
    """In cells."""
    (width, height), (xs, ys) = size, _places(size)
    cells: Array = np.minimum(np.minimum(xs, 1 - xs) * width, np.minimum(ys, 1 - ys) * height)
    return cells


def _softened(level: Array) -> Array:
    """Or shores would be strewn with puddles and islets of one cell."""
    wide = np.pad(level, 1, mode="edge")
    wide = wide[:-2] + wide[1:-1] + wide[2:]
    soft: Array = (wide[:, :-2] + wide[:, 1:-1] + wide[:, 2:]) / 9
    return soft


def _continent(chance: _Chance, feature: int) -> Array:
    """Its bays grow with the map, and its coves go by the size of features."""
    xs, ys = (2 * along - 1 for along in _places(chance.size))
    side, edge = min(chance.size), _from_edge(chance.size)
    xs, ys = xs + chance.field("x", side / 3) * 0.5, ys + chance.field("y", side / 3) * 0.5
    level = chance.field("bays", side / 4.5) * 0.8 - np.sqrt(xs * xs + ys * ys)
    level += chance.field("coast", min(feature / 2, side / 9)) * 0.22
    return _softened(level - side * 0.02 / edge)


@kernel
def _from_summits(xs: Array, ys: Array, summits: Array) -> tuple[Array, Array]:
    """Each square of a grid has one summit: x, y and breadth. Gives how far each point is from
    the nearest, in breadths, and which one that is."""
    rows, columns, _ = summits.shape
    distances, owners = np.full(len(xs), 99.0), np.zeros(len(xs), np.int32)
    for point in range(len(xs)):
        x, y = xs[point], ys[point]
        for row in range(max(0, int(y) - 1), min(rows, int(y) + 2)):
            for column in range(max(0, int(x) - 1), min(columns, int(x) + 2)):
                dx, dy = summits[row, column, 0] - x, summits[row, column, 1] - y
                distance = np.sqrt(dx * dx + dy * dy) / summits[row, column, 2]
                if distance < distances[point]:
                    distances[point], owners[point] = distance, row * columns + column
    return distances, owners


@kernel
def _spread(cost: Array) -> Array:
    """Lowers each cell to the least of any cell's cost plus the way from there."""
    height, width = cost.shape
    for step in (1, -1):
        for y in range(height) if step > 0 else range(height - 1, -1, -1):
            for x in range(width) if step > 0 else range(width - 1, -1, -1):
                for dx, dy in ((-1, 0), (-1, -1), (0, -1), (1, -1)):
                    u, v = x + dx * step, y + dy * step
                    if 0 <= u < width and 0 <= v < height:
                        way = _DIAGONAL if dx and dy else 1.0
                        cost[y, x] = min(cost[y, x], cost[v, u] + way)
    return cost


def _islands(chance: _Chance, feature: int) -> Array:
    width, height = chance.size
    columns, rows = (max(1, round(side / max(feature, 8) / 1.5)) for side in chance.size)
    if columns * rows == 1:
        columns, rows = (2, 1) if width >= height else (1, 2)
    span = min(width / columns, height / rows)
    summits = np.stack(
        [
            np.arange(columns) + 0.25 + 0.5 * chance.grid("across", rows, columns),
            np.arange(rows)[:, None] + 0.25 + 0.5 * chance.grid("down", rows, columns),
            0.65 + 0.6 * chance.grid("breadth", rows, columns),
        ],
        axis=-1,
    )
    xs, ys = _places(chance.size)
    xs = xs * columns + chance.field("x", span * 0.6) * 0.4
    ys = ys * rows + chance.field("y", span * 0.6) * 0.4
    distances, owners = (
        found.reshape(height, width) for found in _from_summits(xs.ravel(), ys.ravel(), summits)
    )
    to_strait = _from_edge(chance.size)
    to_strait[:, 1:][owners[:, 1:] != owners[:, :-1]] = 0
    to_strait[1:][owners[1:] != owners[:-1]] = 0
    to_strait = _spread(to_strait)
    level = _softened(chance.field("coast", span * 0.27) * 0.42 - distances)
    if columns * rows > 9:  # shoals and deeps hide the grid
        level += chance.field("shoals", span * 2) * 0.5
    level -= span * 0.035 / (to_strait + 0.5)  # so that a coast bends away before it is cut
    level[to_strait < _STRAIT] += _ALWAYS if span > 8 else 0
    return level


def _lakes(chance: _Chance, feature: int) -> Array:
    breadth = min(feature * 0.8, min(chance.size) / 3)
    level: Array = breadth * 0.06 / _from_edge(chance.size)
    level += _softened(chance.field("lakes", breadth))
    return level


def _courses(chance: _Chance, size: tuple[int, int], gap: float) -> tuple[Array, Array]:
    """Points close together along rivers that run down the map, and how many springs feed each.
    Each knot of a grid drains to the lowest of the three below it, so rivers join and never
    cross. The first and last rows of knots are off the map."""
    columns, rows = max(1, round(size[0] / gap)), round(size[1] / gap) + 4
    xs = (np.arange(columns) + 0.2 + 0.6 * chance.grid("across", rows, columns)) / columns
    ys = (np.arange(rows)[:, None] - 1.8 + 0.6 * chance.grid("down", rows, columns)) * gap
    knots = np.stack([xs * size[0], ys], axis=-1)
    knots[-2:, :, 1] += gap
    heights = np.pad(chance.grid("height", rows, columns), ((0, 0), (1, 1)), constant_values=9)
    flow: Array = np.ones(columns)
    below = np.arange(-1, columns - 1) + np.argmin(
        [heights[1:, :-2], heights[1:, 1:-1], heights[1:, 2:]], axis=0
    )
    count = round(gap * 8)
    t = (np.arange(count) / count)[:, None, None]
    points, flows = [], []
    for row in range(rows - 2):
        knot, bend = knots[row], knots[row + 1, below[row]]
        start, end = (knot + bend) / 2, (bend + knots[row + 2, below[row + 1, below[row]]]) / 2
        points.append((1 - t) * (1 - t) * start + 2 * t * (1 - t) * bend + t * t * end)
        gathered = 1 + np.bincount(below[row], flow, columns)
        flows.append(flow + t[..., 0] * (gathered[below[row]] - flow))
        flow = gathered
    return np.concatenate(points).reshape(-1, 2), np.concatenate(flows).ravel()


def _between_cells(field: Array, xs: Array, ys: Array) -> Array:
    padded = np.pad(field, (0, 1), mode="edge")
    xs, ys = np.clip(xs, 0, field.shape[1] - 1), np.clip(ys, 0, field.shape[0] - 1)
    x, y = xs.astype(int), ys.astype(int)
    upper, lower = (padded[v, x] * (1 - xs + x) + padded[v, x + 1] * (xs - x) for v in (y, y + 1))
    values: Array = upper * (1 - ys + y) + lower * (ys - y)
    return values


def _rivers(chance: _Chance, feature: int) -> Array:
    width, height = chance.size
    gap = max(_CLOSEST_RIVERS, min(feature * 1.1, max(chance.size) / 2))
    sideways, upwards = chance.grid("direction", 1, 2)[0] < 0.5
    points, flows = _courses(chance, (height, width) if sideways else (width, height), gap)
    if upwards:
        points[:, 1] = (width if sideways else height) - points[:, 1]
    xs, ys = points.T[::-1] if sideways else points.T
    xs, ys = (
        along + _between_cells(chance.field(label, gap * 0.7), xs, ys) * gap * 0.36
        for label, along in (("x", xs), ("y", ys))
    )
    breadths = np.sqrt(np.minimum(flows, 30)) * gap * 0.028
    cost = np.full((height, width), float(width + height))
    for dx, dy in ((-0.2, -0.2), (-0.2, 0.2), (0.2, -0.2), (0.2, 0.2)):  # joined by their sides
        x, y = xs + dx, ys + dy
        on_map = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        np.minimum.at(cost, (y[on_map].astype(int), x[on_map].astype(int)), -breadths[on_map])
    beds = cost < 0
    level: Array = _spread(cost) + chance.field("banks", gap / 3) * 0.3
    level[beds] = _ALWAYS
    return level


_LEVELS = {"continent": _continent, "islands": _islands, "lakes": _lakes, "rivers": _rivers}


def flooded(layout: Layout, seed: int, size: tuple[int, int], feature: int, share: int) -> Array:
    """Tells, by row and column, which cells are water. Straits and river beds are wet even where
    that exceeds the share."""
    level = _LEVELS[layout](_Chance(seed, size), feature)
    count = level.size * (share or USUAL_SHARES[layout]) // 100
    wet: Array = level < max(np.partition(level.ravel(), count)[count], _ALWAYS / 2)
    wet.flat[level.argmax()] &= not wet.all()  # a tiny map keeps somewhere to stand
    return wet

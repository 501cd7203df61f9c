"""The ground, pixel by pixel: cells become patches with soft borders and shores."""

import numpy as np

from engine.core.jit.kernels import Array, kernel

TILE = 128  # pixels
TEXTURES = ("grass", "trees", "reeds", "rock", "sand", "water", "fog", "bark")
_ROCK, _SAND, _WATER, _FOG, _BARK = 3, 4, 5, 6, 7
# The columns of a palette, which has a row for each terrain. Colours take three.
BARE, LUSH, TEXTURE, BLOCKS, FERTILE, PALETTE_COLUMNS = 0, 3, 6, 7, 8, 9
_LATTICE = 64
NOISE = np.random.default_rng(7).random((_LATTICE, _LATTICE), np.float32) - np.float32(0.5)
_BEACH, _FOAM = (238.0, 224.0, 178.0), 250.0
_IS_FERTILE = 0x01000000


@kernel
def _noise(lattice: Array, x: float, y: float) -> float:
    """Returns smooth noise from -0.5 to 0.5, for positive coordinates."""
    left, top = int(x), int(y)
    u, v, last = x - left, y - top, _LATTICE - 1
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    a, b, c, d = (
        np.uint64(left & last),
        np.uint64((left + 1) & last),
        np.uint64(top & last),
        np.uint64((top + 1) & last),
    )
    upper = lattice[c, a] + (lattice[c, b] - lattice[c, a]) * u
    lower = lattice[d, a] + (lattice[d, b] - lattice[d, a]) * u
    return float(upper + (lower - upper) * v)


@kernel
def _leading_terrains(terrain: Array, palette: Array, x: float, y: float) -> tuple[int, int, float]:
    """The terrain that weighs most around a point, the next, and its lead from 0 to 1."""
    height, width = terrain.shape
    left, top = int(x + 0.5) - 1, int(y + 0.5) - 1
    u, v = x - 0.5 - left, y - 0.5 - top
    x0, x1 = min(max(left, 0), width - 1), min(max(left + 1, 0), width - 1)
    y0, y1 = min(max(top, 0), height - 1), min(max(top + 1, 0), height - 1)
    kinds = terrain[y0, x0], terrain[y0, x1], terrain[y1, x0], terrain[y1, x1]
    if kinds[0] == kinds[1] == kinds[2] == kinds[3]:
        return kinds[0], kinds[0], 1.0
    weights = (1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v
    first, second, best, next_best = kinds[0], kinds[0], 0.0, 0.0
    for kind in kinds:
        weight = 0.0
        for corner in range(4):
            weight += weights[corner] * (kinds[corner] == kind)
        weight *= 1 + 0.35 * palette[kind, BLOCKS]  # a diagonal wall must look whole
        if weight > best:
            second, next_best = (first, best) if kind != first else (second, next_best)
            first, best = kind, weight
        elif kind != first and weight > next_best:
            second, next_best = kind, weight
    return first, second, min(1.0, best - next_best)


@kernel
def _light(lattice: Array, texture: int, x: float, y: float) -> float:
    """Returns the factor by which a texture brightens this point."""
    if texture == _FOG:
        return 1.0
    broad = _noise(lattice, x * 0.17 + y * 0.11 + 9, y * 0.17 + 31)
    if texture == _ROCK:
        relief = _noise(lattice, x * 0.6 + 5.2, y * 0.6 + 5.2) - _noise(
            lattice, x * 0.6 + 5, y * 0.6 + 5
        )
        return 1 + 0.07 * broad + 0.5 * relief
    if texture == _BARK:
        ridge = abs(_noise(lattice, x * 0.7 + 0.8 * broad + 3, y * 0.09 + 7))
        grain = _noise(lattice, x * 3.1, y * 0.5)
        return 0.8 + 0.22 * min(1.0, 9 * ridge) + 0.1 * grain + 0.08 * broad
    if texture == _SAND:
        crest = (x * 0.22 + y * 0.45 + 2.2 * broad + 8) % 1
        return 1.01 - 0.1 * min(crest / 4, 1 - crest)
    return 1 + (0.13 if texture == _WATER else 0.07) * broad


@kernel
def _channel(palette: Array, at: int, own: int, other: int, lead: float, pixel: float) -> float:
    """One channel of a colour, near a border. ``pixel`` is a pixel's width in cells."""
    mine, theirs = palette[own, at], palette[other, at]
    wet, other_wet = palette[own, TEXTURE] == _WATER, palette[other, TEXTURE] == _WATER
    if palette[own, TEXTURE] == _FOG or palette[other, TEXTURE] == _FOG:
        # It hides what lies beyond, so it has no shore and no cliff.
        return float(mine + (theirs - mine) * (0.5 - 0.5 * lead))
    if wet and not other_wet:
        shallow = mine + (_FOAM - mine) * (0.38 * (1 - lead) + 0.45 * max(0.0, 1 - lead * 5))
        return float(shallow + (_BEACH[at % 3] - shallow) * max(0.0, 0.5 - lead / (4 * pixel)))
    if other_wet and not wet and not palette[own, BLOCKS]:
        return float(mine + (_BEACH[at % 3] - mine) * min(1.0, max(0.0, 1.7 - lead * 2.4)))
    if palette[own, BLOCKS] or palette[other, BLOCKS]:
        mine *= 1 - 0.22 * (1 - lead)  # a cliff, and its shadow
        return float(mine + (theirs * 0.78 - mine) * max(0.0, 0.5 - lead / (4 * pixel)))
    share = 0.5 - 0.5 * min(1.0, lead * 1.6)
    return float(mine + (theirs - mine) * share)


@kernel
def paint_tile(
    terrain: Array, palette: Array, lattice: Array, zoom: float, left: int, top: int
) -> Array:
    """Returns a tile's colours when bare, then when lush, by row and column.

    ``left`` and ``top`` are pixels.
    """
    tile = np.empty((2, TILE, TILE), np.uint32)
    for row in range(TILE):
        y = (top + row + 0.5) / zoom
        for column in range(TILE):
            x = (left + column + 0.5) / zoom
            dx = 0.5 * _noise(lattice, x * 0.9 + y * 0.3, y * 0.9 + 17)
            dy = 0.5 * _noise(lattice, x * 0.9 + 41, y * 0.9 + x * 0.3)
            own, other, lead = _leading_terrains(terrain, palette, x + dx, y + dy)
            light = _light(lattice, int(palette[own, TEXTURE]), x, y)
            for state in range(2):
                packed = _IS_FERTILE * int(
                    palette[own, FERTILE] > 0 and (palette[other, FERTILE] > 0 or lead > 0.15)
                )
                for channel in range(3):
                    at = (LUSH if state else BARE) + channel
                    value = (
                        palette[own, at]
                        if own == other
                        else _channel(palette, at, own, other, lead, 1 / zoom)
                    )
                    packed |= min(255, int(value * light)) << (16 - 8 * channel)
                tile[state, row, column] = packed
    return tile


@kernel
def _blend(first: int, second: int, share: int) -> int:
    """Mixes two packed colours. ``share`` is the second's, out of 256."""
    rest = 256 - share
    red_blue = ((first & 0xFF00FF) * rest + (second & 0xFF00FF) * share) >> 8
    green = ((first & 0xFF00) * rest + (second & 0xFF00) * share) >> 8
    return (red_blue & 0xFF00FF) | (green & 0xFF00)


@kernel
def lay_tile(
    out: Array,
    tile: Array,
    left: int,
    top: int,
    levels: Array,
    xs: Array,
    ys: Array,
    tint: int,
    tinted: int,
) -> None:
    """Writes a tile into ``out``, between bare and lush as ``levels`` say, from 0 to 256.

    ``xs`` and ``ys`` give each of the picture's columns and rows its place among the levels, in
    256ths. ``tinted`` is a season's share.
    """
    first, last = max(0, left), min(out.shape[1], left + TILE)
    line = np.empty(levels.shape[1], np.int32)
    for row in range(max(0, top), min(out.shape[0], top + TILE) if first < last else 0):
        cell, share = ys[row] >> 8, ys[row] & 255
        for at in range(xs[first] >> 8, (xs[last - 1] >> 8) + 2):
            line[at] = (levels[cell, at] * (256 - share) + levels[cell + 1, at] * share) >> 8
        bare, lush, pixels = tile[0, row - top], tile[1, row - top], out[row]
        for column in range(np.uint64(first), np.uint64(last)):
            place, share, own = (
                np.uint64(xs[column] >> 8),
                xs[column] & 255,
                np.uint64(np.int64(column) - left),
            )
            level = (line[place] * (256 - share) + line[place + np.uint64(1)] * share) >> 8
            colour = _blend(bare[own], lush[own], level)
            if tinted and bare[own] & _IS_FERTILE:
                colour = _blend(colour, tint, tinted)
            pixels[column] = colour | 0xFF000000


def warm_up() -> None:
    """Compiles the kernels, so that the first picture does not wait for them."""
    palette, places = np.zeros((1, PALETTE_COLUMNS), np.float32), np.zeros(1, np.int32)
    tile = paint_tile(np.zeros((1, 1), np.uint8), palette, NOISE, 1.0, 0, 0)
    lay_tile(
        np.zeros((1, 1), np.uint32), tile, 0, 0, np.zeros((2, 2), np.int32), places, places, 0, 0
    )

"""Smooth random fields, for landscapes."""

import numpy as np

from engine.core.chance import scramble
from engine.core.jit.kernels import Array, kernel

_OCTAVES = 4


@kernel
def _lattice(seed: np.uint64, x: int, y: int) -> float:
    across = np.uint64(x) * np.uint64(0x9E3779B97F4A7C15)
    return scramble(seed + across + np.uint64(y) * np.uint64(0xC2B2AE3D27D4EB4F))


@kernel
def _smooth(seed: np.uint64, x: float, y: float) -> float:
    left, top = int(x), int(y)
    u, v = x - left, y - top
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    upper = _lattice(seed, left, top) * (1 - u) + _lattice(seed, left + 1, top) * u
    lower = _lattice(seed, left, top + 1) * (1 - u) + _lattice(seed, left + 1, top + 1) * u
    return upper * (1 - v) + lower * v


@kernel
def fractal_field(stream: Array, width: int, height: int, feature_size: int) -> Array:
    """Value noise. Each octave is finer, weaker and turned, which hides the lattice."""
    field = np.zeros((height, width))
    for y in range(height):
        for x in range(width):
            u, v, weight = x / feature_size, y / feature_size, 1.0
            for octave in range(_OCTAVES):
                u, v = 0.8 * u + 0.6 * v, 0.8 * v - 0.6 * u
                field[y, x] += weight * _smooth(stream[0] + np.uint64(octave), u + 1e6, v + 1e6)
                u, v, weight = u * 2.1, v * 2.1, weight * 0.48
    return field

"""A model's randomness: SplitMix64, whose whole state is one integer.

numpy does not promise the same stream from one version to the next, and saved runs need that.
"""

import hashlib

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place


def new_stream(*origin: object) -> Array:
    """A stream that depends on nothing but the given seed and labels."""
    return np.ndarray(1, "<u8", bytearray(hashlib.sha256(repr(origin).encode()).digest()))


@kernel
def scramble(bits: np.uint64) -> float:
    """A number in [0, 1)."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@kernel_in_place
def uniform(stream: Array) -> float:
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    return scramble(stream[0])


@kernel_in_place
def below(stream: Array, limit: int) -> int:
    return int(uniform(stream) * limit)


@kernel_in_place
def about_normal(stream: Array) -> float:
    """Has a mean of 0 and a standard deviation of 1, without the logarithm that systems round
    differently."""
    return 2 * (uniform(stream) + uniform(stream) + uniform(stream) - 1.5)


@kernel
def integers(stream: Array, low: int, high: int, count: int) -> Array:
    """From low to high, both included."""
    drawn = np.empty(count, np.int64)
    for index in range(count):
        drawn[index] = low + below(stream, high - low + 1)
    return drawn


@kernel
def shuffled(stream: Array, count: int) -> Array:
    order = np.empty(count, np.int64)
    for index in range(count):
        other = below(stream, index + 1)
        order[index] = order[other]
        order[other] = index
    return order


@kernel
def uniforms(stream: Array, count: int) -> Array:
    drawn = np.empty(count)
    for index in range(count):
        drawn[index] = uniform(stream)
    return drawn


@kernel
def _in_disc(stream: Array) -> tuple[float, float, float]:
    """A point, and its squared distance from the centre."""
    while True:
        x, y = 2 * uniform(stream) - 1, 2 * uniform(stream) - 1
        if 0 < x * x + y * y < 1:
            return x, y, x * x + y * y


@kernel
def headings(stream: Array, count: int) -> Array:
    """Unit vectors, without the sines that differ from one system's library to another's."""
    drawn = np.empty((count, 2))
    for index in range(count):
        x, y, squared = _in_disc(stream)
        drawn[index, 0], drawn[index, 1] = x / np.sqrt(squared), y / np.sqrt(squared)
    return drawn


@kernel
def normal(stream: Array) -> float:
    x, _, squared = _in_disc(stream)
    return float(x * np.sqrt(-2 * np.log(squared) / squared))

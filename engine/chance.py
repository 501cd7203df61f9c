"""A model's randomness: SplitMix64, whose whole state is one integer.

numpy does not promise the same stream from one version to the next, and saved runs need that.
"""

import hashlib

import numpy as np

from engine.jit import Array, kernel


def new_stream(*origin: object) -> Array:
    """A stream that depends on nothing but the given seed and labels."""
    return np.frombuffer(hashlib.sha256(repr(origin).encode()).digest()[:8], "<u8").copy()


@kernel
def scramble(bits: np.uint64) -> float:
    """A number in [0, 1)."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@kernel
def uniform(stream: Array) -> float:
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    return scramble(stream[0])


@kernel
def below(stream: Array, limit: int) -> int:
    return int(uniform(stream) * limit)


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

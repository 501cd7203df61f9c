"""What a tree of clades says of the past: each clade's numbers, its traits and its ancestors."""

from collections.abc import Iterable
from math import isfinite

import msgspec
import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.records.chronicle import Chronicle
from engine.neonoe.records.clades import SAMPLE_ROW, Clade, Tree
from engine.neonoe.tables.traits import TRAIT_NAMES


class NaturalHistory(msgspec.Struct, frozen=True):
    tree: Tree = Tree()
    chronicle: Chronicle = ()


class _SavedHistories(msgspec.Struct):
    worlds: list[NaturalHistory]


def history_in(state: bytes, world: int) -> NaturalHistory:
    """Returns a world's tree and chronicle from a state of its run, and decodes nothing else."""
    return msgspec.msgpack.decode(state, type=_SavedHistories).worlds[world]


def numbers_over_time(tree: Tree) -> tuple[Array, dict[int, Array]]:
    """Returns the ticks of the samples, and each clade's number of members at each of them."""
    rows = np.frombuffer(b"".join(sample.packed for sample in tree.samples), SAMPLE_ROW)
    lengths = [len(sample.packed) // SAMPLE_ROW.itemsize for sample in tree.samples]
    when = np.repeat(np.arange(len(lengths)), lengths)
    numbers = np.array([clade.number for clade in tree.clades], np.int64)
    known = np.isin(rows["clade"], numbers)
    counts = np.zeros((len(numbers), len(lengths)))
    counts[numbers.searchsorted(rows["clade"][known]), when[known]] = rows["count"][known].clip(0)
    ticks = np.array([sample.tick for sample in tree.samples], np.int64)
    return ticks, dict(zip(numbers.tolist(), counts, strict=True))


def traits_at(tree: Tree, clade: Clade, tick: int) -> dict[str, float]:
    """Returns a clade's mean traits as they were last noted by that tick."""
    for sample in reversed(tree.samples):
        if clade.founded <= sample.tick <= tick:
            for row in sample.rows[sample.rows["clade"] == clade.number]:
                values = {name: float(row[name]) for name in TRAIT_NAMES}
                return {name: v for name, v in values.items() if isfinite(v) and v >= 0}
    return clade.first_traits


def with_ancestors(tree: Tree, numbers: Iterable[int]) -> set[int]:
    """Returns these clades, and all those from which they come."""
    found = set(numbers)
    for clade in reversed(tree.clades):
        if clade.number in found and clade.parent:
            found.add(clade.parent)
    return found

"""What a tree of clades says of the past: each clade's numbers, its traits and its ancestors."""

from collections.abc import Iterable

import msgspec
import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.records.chronicle import Chronicle
from engine.neonoe.records.clades import Clade, Tree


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
    numbers = np.array([clade.number for clade in tree.clades], np.int64)
    counts = np.zeros((len(numbers), len(tree.samples)))
    if tree.samples:
        whose = [sample.numbers for sample in tree.samples]
        when = np.repeat(np.arange(len(whose)), [len(each) for each in whose])
        who, how_many = np.concatenate(whose), np.concatenate([s.counts for s in tree.samples])
        known = np.isin(who, numbers)
        counts[numbers.searchsorted(who[known]), when[known]] = how_many[known].clip(0)
    ticks = np.array([sample.tick for sample in tree.samples], np.int64)
    return ticks, dict(zip(numbers.tolist(), counts, strict=True))


def traits_at(tree: Tree, clade: Clade, tick: int) -> dict[str, float]:
    """Returns a clade's mean traits as they were last noted by that tick."""
    for sample in reversed(tree.samples):
        if clade.founded <= sample.tick <= tick and (traits := sample.traits_of(clade.number)):
            return traits
    return clade.first_traits


def with_ancestors(tree: Tree, numbers: Iterable[int]) -> set[int]:
    """Returns these clades, and all those from which they come."""
    found = set(numbers)
    for clade in reversed(tree.clades):
        if clade.number in found and clade.parent:
            found.add(clade.parent)
    return found

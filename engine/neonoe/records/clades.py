"""The tree of a world's clades, with their numbers and traits over time. It is bounded."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import isfinite
from typing import Annotated, Final

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.core.plugins.faults import Count
from engine.core.settings.declaring import Name, shaped
from engine.neonoe.tables.traits import TRAIT_NAMES

MAX_CLADES: Final = 300  # remembered, the extinct included
MAX_LIVING: Final = 64  # beyond which none splits
MAX_SAMPLES: Final = 400
NO_PARENT: Final = 0

Number = Annotated[int, Meta(ge=0, lt=2**31)]
CladeName = Annotated[str, shaped("[A-Za-z]{1,40}", "name")]  # so that Newick needs no quotes

_INTEGER, _MEAN = np.dtype("<i4"), np.dtype("<f4")


class Clade(msgspec.Struct, frozen=True):
    """A branch of the tree. What changes is as it is now, or as it was when it last lived."""

    number: Number  # from 1, in the order of their founding
    name: CladeName
    species: Name
    parent: Number
    founded: Count
    first_traits: dict[str, float]  # its founders' means
    traits: dict[str, float]  # its means. A diet or a shade that it lacks is left out
    count: Count
    peak: Count = 0
    lived: Count = 0  # ticks, summed over its members
    ended: Count | None = None
    # The energy that it has lately gained in a tick.
    foods: dict[str, float] = {}  # from a plant, from "corpse" or from a species with no clade
    prey: dict[Number, float] = {}  # from a clade, which the tree may have forgotten since


class Sample(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The clades that lived at one tick, as columns. A trait's column goes by its name, so that a
    save still opens when the table of traits has grown."""

    tick: Count
    packed_numbers: bytes
    packed_counts: bytes
    packed_means: dict[str, bytes]  # NaN for a clade that lacks the trait, which some clade has

    @classmethod
    def of(cls, tick: int, clades: Sequence[Clade]) -> "Sample":
        means = {
            name: np.array([clade.traits.get(name, np.nan) for clade in clades], _MEAN).tobytes()
            for name in TRAIT_NAMES
            if any(name in clade.traits for clade in clades)
        }
        numbers = np.array([clade.number for clade in clades], _INTEGER)
        counts = np.array([clade.count for clade in clades], _INTEGER)
        return cls(tick, numbers.tobytes(), counts.tobytes(), means)

    @property
    def numbers(self) -> Array:
        return np.frombuffer(self.packed_numbers, _INTEGER)

    @property
    def counts(self) -> Array:
        return np.frombuffer(self.packed_counts, _INTEGER)

    @property
    def is_sound(self) -> bool:
        rows, rest = divmod(len(self.packed_numbers), _INTEGER.itemsize)
        return (
            not rest
            and len(self.packed_counts) == len(self.packed_numbers)
            and self.packed_means.keys() <= set(TRAIT_NAMES)
            and all(len(means) == rows * _MEAN.itemsize for means in self.packed_means.values())
        )

    def traits_of(self, number: int) -> dict[str, float]:
        """Returns a clade's mean traits, or none if it did not live then."""
        for row in np.flatnonzero(self.numbers == number):
            means = {
                name: float(np.frombuffer(packed, _MEAN)[row])
                for name, packed in self.packed_means.items()
            }
            return {name: mean for name, mean in means.items() if isfinite(mean) and mean >= 0}
        return {}


class Tree(msgspec.Struct, frozen=True):
    """A world's clades, parents first. It is immutable, so that frames share it."""

    clades: Annotated[tuple[Clade, ...], Meta(max_length=2 * MAX_CLADES)] = ()
    samples: Annotated[tuple[Sample, ...], Meta(max_length=MAX_SAMPLES)] = ()
    founded: Annotated[int, Meta(ge=0, lt=2**30)] = 0  # clades so far, the forgotten included
    spacing: Count = 0  # the ticks between the samples that are kept

    @property
    def living(self) -> list[Clade]:
        return [clade for clade in self.clades if clade.ended is None]

    @property
    def by_number(self) -> dict[int, Clade]:
        return {clade.number: clade for clade in self.clades}

    @property
    def is_sound(self) -> bool:
        """Whether a tree from a file is one."""
        known = [NO_PARENT]
        for clade in self.clades:
            tables: list[Mapping[str, float] | Mapping[int, float]]
            tables = [clade.first_traits, clade.traits, clade.foods, clade.prey]
            if not (
                clade.parent in known
                and known[-1] < clade.number <= self.founded
                and {*clade.first_traits, *clade.traits} <= set(TRAIT_NAMES)
                and all(isfinite(v) and v >= 0 for table in tables for v in table.values())
            ):
                return False
            known.append(clade.number)
        return all(sample.is_sound for sample in self.samples)

    def with_clades(self, changed: Sequence[Clade]) -> "Tree":
        """Returns the tree with these in the place of those of the same number, or added."""
        clades = self.by_number | {clade.number: clade for clade in changed}
        founded = max(self.founded, max(clades, default=0))
        while len(clades) > MAX_CLADES and _forget_one(clades):
            pass
        return replace(self, clades=tuple(clades.values()), founded=founded)

    def sampled(self, tick: int) -> "Tree":
        """Returns the tree with a sample of its living clades. Old ones grow ever sparser."""
        past, spacing = self.samples, self.spacing
        if past and (
            past[-1].tick == tick or (len(past) > 1 and past[-1].tick - past[-2].tick < spacing)
        ):
            past = past[:-1]  # it only stood for the present
        elif len(past) >= MAX_SAMPLES:
            spacing = 2 * (past[-1].tick - past[0].tick) // (len(past) - 1)
            past = past[::2]
        return replace(self, samples=(*past, Sample.of(tick, self.living)), spacing=spacing)


def _forget_one(clades: dict[int, Clade]) -> bool:
    """Drops the extinct clade that has lived least, and if it can, one that left no other. Returns
    False if none can go."""
    children = Counter(clade.parent for clade in clades.values())
    extinct = [c for c in clades.values() if c.ended is not None]
    spare = [clade for clade in extinct if clade.parent or not children[clade.number]]
    if not spare:
        return False
    gone = min(spare, key=lambda clade: (children[clade.number] > 0, clade.lived))
    del clades[gone.number]
    if children[gone.number]:  # its parent stands for it from now on
        parent = clades[gone.parent]
        if parent.ended is not None:
            clades[parent.number] = replace(parent, ended=max(parent.ended, gone.ended or 0))
        for child in [clade for clade in clades.values() if clade.parent == gone.number]:
            clades[child.number] = replace(child, parent=gone.parent)
    return True

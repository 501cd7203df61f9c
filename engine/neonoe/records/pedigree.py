"""Who descends from whom. It is bounded, and no rule reads it."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from engine.core.jit.kernels import Array
from engine.core.plugins.faults import Count
from engine.core.texts.message import Message, message
from engine.neonoe.records.brain_parts import link_label

MAX_DEAD = 30_000  # the newest are remembered, besides all the living
UP, DOWN = 3, 2  # generations shown


class MutationRecord(msgspec.Struct, frozen=True, array_like=True, gc=False):
    tick: int
    creature: int
    feature: bool  # of a trait, and not of an IA's variable
    description: str
    index: int | None
    before: int | float
    after: int | float

    def subject(self, description: str | None = None) -> Message | str:
        if self.feature:
            return message(f"trait.{self.description}")
        if link := link_label(self.description):
            return link
        return (description or self.description) + (
            "" if self.index is None else f" [{self.index}]"
        )


class Kin(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What the pedigree keeps of one birth."""

    parents: Annotated[tuple[Count, ...], msgspec.Meta(max_length=2)]
    born: Count
    lineage: Count  # the founder reached through each parent that gave its IA
    mutations: tuple[MutationRecord, ...]
    # As Genome.copies writes them: its own, then those of each parent that has no record.
    genes: Annotated[tuple[str, ...], msgspec.Meta(max_length=3)] = ()


class Family(NamedTuple):
    """The relatives of one creature. Founders, and those who are forgotten, have no record."""

    creature: int
    records: dict[int, Kin]
    children: dict[int, list[int]]
    alive: set[int]

    def copies(self, creature: int) -> dict[str, tuple[str, ...]]:
        """By gene, the allele that each parent gave it, as they were named at the time."""
        lines = (line.split("\t") for line in self._genes_of(creature).split("\n"))
        return {name: tuple(alleles) for name, *alleles in lines if len(alleles) in (1, 2)}

    def _genes_of(self, creature: int) -> str:
        if kin := self.records.get(creature):
            return kin.genes[0] if kin.genes else ""
        known = (dict(zip(k.parents, k.genes[1:], strict=False)) for k in self.records.values())
        return next(filter(None, (parents.get(creature) for parents in known)), "")


class Pedigree:
    def __init__(self, records: dict[int, Kin] | None = None) -> None:
        self.records = records or {}

    def add(
        self, child: int, parents: list[int], tick: int, mutations: list[MutationRecord]
    ) -> None:
        lineage = first.lineage if (first := self.records.get(parents[0])) else parents[0]
        self.records[child] = Kin(tuple(dict.fromkeys(parents)), tick, lineage, tuple(mutations))

    def add_genes(self, child: int, copies: list[str]) -> None:
        """Its own, then each parent's."""
        kin, (own, *theirs) = self.records[child], copies
        founders = (
            "" if p in self.records else c for p, c in zip(kin.parents, theirs, strict=False)
        )
        self.records[child] = msgspec.structs.replace(kin, genes=(own, *founders))

    def prune(self, living: Sequence[Array]) -> None:
        """Forgets old records, to stay bounded. ``living`` holds each world's ids."""
        if len(self.records) > 1.25 * MAX_DEAD + sum(map(len, living)):
            alive = set(np.concatenate(living).tolist())
            for creature in [c for c in self.records if c not in alive][:-MAX_DEAD]:
                del self.records[creature]

    def lineages(self, ids: Array) -> Array:
        records = self.records
        return np.array([records[c].lineage if c in records else c for c in ids.tolist()], np.int64)

    def elder(self, creature: int, tick: int) -> int:
        """Returns its nearest ancestor that was born by that tick, as far as that is known."""
        born = math.inf  # it only goes down, so that a damaged save cannot lead round in a circle
        while (kin := self.records.get(creature)) and tick < kin.born < born and kin.parents:
            creature, born = kin.parents[0], kin.born
        return creature

    def children_counts(self) -> Counter[int]:
        return Counter(parent for kin in self.records.values() for parent in kin.parents)

    def family(self, living: Sequence[Array], creature: int) -> Family:
        members, generation, children = {creature}, {creature}, defaultdict(list)
        for _ in range(UP):
            generation = {
                p for c in generation if c in self.records for p in self.records[c].parents
            }
            members |= generation
        generation = {creature}
        for _ in range(DOWN):
            born = {
                c: kin for c, kin in self.records.items() if not generation.isdisjoint(kin.parents)
            }
            for child, kin in born.items():
                if child not in members:
                    children[next(p for p in kin.parents if p in generation)].append(child)
            generation = born.keys() - members
            members |= generation
        alive = set(np.intersect1d(np.concatenate(living), list(members)).tolist())
        return Family(
            creature,
            {c: self.records[c] for c in members if c in self.records},
            dict(children),
            alive,
        )

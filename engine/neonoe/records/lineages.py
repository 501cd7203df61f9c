"""How many descend from whom, over time. It is bounded, and no rule reads it.

A lineage bears its founder's id, and goes through the parent that gave its IA. When one has taken
over its manager's creatures of a species, each of its living members founds a new one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from engine.core.jit.kernels import Array
from engine.core.plugins.faults import Count
from engine.neonoe.records.pedigree import Pedigree
from engine.neonoe.tables.creatures import with_species
from engine.neonoe.tables.limits import MAX_SPECIES

MAX_SAMPLES = 400
TAKEOVER = 0.8  # short of all, since stragglers and new founders may never be gone
_FEWEST = 5  # it takes that many to take over
_NAMED = 12  # lineages, by species and sample; the smaller ones count for the one they came from
_LEAST_TICKS, _CREATURES_PER_TICK = 20, 30  # between two samples, which keeps a tick's cost flat

# Lineage 0 is all those that are small and came from none. A lineage may have several rows.
_COLUMNS = ("species", "lineage", "origin", "count")
SIZES = np.dtype([(name, "<i8") for name in _COLUMNS])


class Sample(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The size of each lineage of one world at one tick."""

    tick: Count
    packed: bytes  # rows of SIZES


class _Members(NamedTuple):
    ids: Array
    lineages: Array
    origins: Array  # the lineage that each one's own came from, or 0


class Lineages(msgspec.Struct):
    samples: list[tuple[Sample, ...]] = []  # by world; frames share the tuples
    members: bytes = b""  # the columns of _Members at the newest sample, in order of id
    due: Count = 0
    spacing: Count = 0  # the ticks between the samples that are kept

    def of_world(self, number: int) -> tuple[Sample, ...]:
        return self.samples[number] if self.samples else ()

    def check(self, species_counts: Sequence[int], tick: int) -> None:
        """Raises ValueError unless it fits worlds that have so many species each."""
        self._members()
        if len(self.samples) not in (0, len(species_counts)) or not all(self.samples):
            raise ValueError("one history of lineages per world")
        for samples, species in zip(self.samples, species_counts, strict=False):
            ticks, sizes = [sample.tick for sample in samples], sizes_in(samples)[1]
            if (
                ticks != sorted(set(ticks))
                or len(ticks) > MAX_SAMPLES
                or ticks[-1] >= min(tick, self.due)
                or any(len(sample.packed) % SIZES.itemsize for sample in samples)
                or (sizes.view("<i8") < 0).any()
                or (sizes["species"] >= species).any()
            ):
                raise ValueError("lineages")

    def renumber_species(self, world: int, codes: Array) -> None:
        """Gives each species of a world its new code, and forgets those whose code is -1."""
        if self.samples:
            self.samples[world] = tuple(
                Sample(each.tick, with_species(np.frombuffer(each.packed, SIZES), codes).tobytes())
                for each in self.samples[world]
            )

    def follow(self, tick: int, worlds: Sequence[Array], pedigree: Pedigree) -> None:
        """Takes a sample of each world's creatures."""
        known, found, samples = self._members(), [], []
        since = self.samples[0][-1].tick if self.samples else tick
        for creatures in worlds:
            members = _descent(creatures, known, pedigree, since)
            samples.append(Sample(tick, _count_and_split(creatures, members).tobytes()))
            found.append(np.stack(members))
        table = np.hstack(found)
        table = table[:, table[0].argsort()] if len(worlds) > 1 else table
        self.members = table.astype("<i8").tobytes()
        self.due = tick + max(_LEAST_TICKS, table.shape[1] // _CREATURES_PER_TICK)
        self._keep(samples)

    def _members(self) -> _Members:
        return _Members(*np.frombuffer(self.members, "<i8").reshape(3, -1))

    def _keep(self, newest: list[Sample]) -> None:
        past = self.samples or [() for _ in newest]
        first = past[0]
        if len(first) > 1 and first[-1].tick - first[-2].tick < self.spacing:
            past = [samples[:-1] for samples in past]  # it only stood for the present
        elif len(first) >= MAX_SAMPLES:
            self.spacing = 2 * (first[-1].tick - first[0].tick) // (len(first) - 1)
            past = [samples[::2] for samples in past]
        self.samples = [(*samples, new) for samples, new in zip(past, newest, strict=True)]


def sizes_in(samples: Sequence[Sample]) -> tuple[Array, Array]:
    """Returns the rows of all these samples, after the number of each row's sample."""
    lengths = np.array([len(sample.packed) // SIZES.itemsize for sample in samples], int)
    rows = np.frombuffer(b"".join(sample.packed for sample in samples), SIZES)
    return np.arange(len(samples)).repeat(lengths), rows


def _places(ids: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each is among the sorted ids, and whether it is there at all."""
    if not len(ids):
        return np.zeros(len(wanted), int), np.zeros(len(wanted), bool)
    places = np.minimum(ids.searchsorted(wanted), len(ids) - 1)
    return places, ids[places] == wanted


def _descent(creatures: Array, known: _Members, pedigree: Pedigree, since: int) -> _Members:
    """Each creature has the lineage of its nearest ancestor in the last sample, or its own."""
    ids = creatures["id"].astype(np.int64)
    places, seen = _places(known.ids, ids)
    lineages, origins = ids.copy(), np.zeros_like(ids)
    young = np.flatnonzero(~seen)
    parents = creatures["parent"][young]
    places[young], seen[young] = _places(known.ids, parents)
    young = young[~seen[young]]  # few: their parents too were born since
    elders = np.array([pedigree.elder(each, since) for each in ids[young].tolist()], np.int64)
    places[young], seen[young] = _places(known.ids, elders)
    strangers = ~seen[young]
    lineages[young[strangers]] = pedigree.lineages(elders[strangers])
    lineages[seen], origins[seen] = known.lineages[places[seen]], known.origins[places[seen]]
    return _Members(ids, lineages, origins)


def _count_and_split(creatures: Array, members: _Members) -> Array:
    """Returns the sizes. The members of a lineage that has taken over then found their own."""
    ids, lineages, origins = members
    herds = creatures["manager"].astype(np.int64) * MAX_SPECIES + creatures["species"]
    parts = [np.zeros((0, len(_COLUMNS)), np.int64)]
    order = lineages.argsort()
    lineages_in_order, herds_in_order = lineages[order], herds[order]
    for species in np.flatnonzero(np.bincount(creatures["species"])).tolist():
        own = np.flatnonzero(herds_in_order % MAX_SPECIES == species)
        starts = np.flatnonzero(np.diff(lineages_in_order[own], prepend=-1))
        counts, firsts = np.diff(starts, append=len(own)), order[own[starts]]
        parts.append(_sizes(species, lineages[firsts], origins[firsts], counts))
        totals = np.bincount(herds)[herds[firsts]]
        for winner in lineages[firsts[counts >= np.maximum(_FEWEST, TAKEOVER * totals)]].tolist():
            heirs = (lineages == winner) & (ids != winner)
            lineages[heirs], origins[heirs] = ids[heirs], winner
    return np.concatenate(parts).astype("<i8")


def _sizes(species: int, lineages: Array, origins: Array, counts: Array) -> Array:
    by_size = np.argsort(-counts, kind="stable")
    named, small = by_size[:_NAMED], by_size[_NAMED:]
    sources, which = np.unique(origins[small], return_inverse=True)
    rows = np.zeros((len(named) + len(sources), len(_COLUMNS)), np.int64)
    rows[:, 0] = species
    rows[:, 1] = np.concatenate([lineages[named], sources])
    rows[: len(named), 2] = origins[named]
    rows[:, 3] = np.concatenate([counts[named], np.bincount(which, counts[small])])
    return rows

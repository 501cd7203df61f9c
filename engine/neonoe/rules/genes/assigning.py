"""The genes of those who are not born here: founders, and creatures whose world changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.chance import new_stream, uniforms
from engine.core.jit.kernels import Array
from engine.neonoe.rules.genes.effects import silence
from engine.neonoe.scenario.genes import Genotypes
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.tables.limits import MAX_MARKERS


class Heir(NamedTuple):
    """What a gene has become."""

    name: str
    alleles: dict[str, str]


def endow(genome: Genome, rows: Array, genotypes: Genotypes, markers: str, *origin: object) -> None:
    """``origin`` seeds the copies that are not given."""
    if genome.genes or genome.markers:
        rows["alleles"], rows["markers"] = genome.alleles_of(genotypes), genome.markers_of(markers)
        _draw_missing(genome, rows, origin)


def _draw_missing(genome: Genome, rows: Array, origin: object) -> None:
    for number, gene in enumerate(genome.genes.values()):
        shares = np.cumsum([allele.share for allele in gene.alleles])
        draws = uniforms(new_stream(origin, "alleles", number), 2 * len(rows)).reshape(2, -1)
        drawn = 1 + shares[:-1].searchsorted(draws * shares[-1], side="right")
        copies = np.array(divmod(rows["alleles"][:, number], 16))
        first, second = np.where(copies > 0, copies, drawn)
        carried = genome.rules["carried"][number, rows["species"]]
        rows["alleles"][:, number] = (16 * first + second) * carried


def _matched(old: Sequence[str], new: Sequence[str], renaming: bool) -> dict[str, str]:
    """By name. With ``renaming``, a new name in the place of one that is gone stands for it."""
    pairs = zip(old, new, strict=False) if renaming else ()
    return {a: b for a, b in pairs if a not in new and b not in old} | {
        a: a for a in old if a in new
    }


def heirs(old: Genome, new: Genome, renaming: bool = False) -> dict[str, Heir]:
    return {
        was: Heir(now, _matched(old.genes[was].names, new.genes[now].names, renaming))
        for was, now in _matched([*old.genes], [*new.genes], renaming).items()
    }


def with_new_names(genotypes: Genotypes, successors: Mapping[str, Heir]) -> Genotypes:
    found = {}
    for name, pair in genotypes.items():
        heir = successors.get(name, Heir(name, {}))
        found[heir.name] = "/".join(heir.alleles.get(each, each) for each in pair.split("/"))
    return found


def translate(old: Genome, new: Genome, rows: Array, renaming: bool, *origin: object) -> None:
    """Their bytes take the meaning that they have in the new genome, and are not expressed."""
    if not (old.genes or new.genes or old.markers):
        return
    silence(rows)
    before, rows["alleles"] = rows["alleles"].copy(), 0
    for was, heir in heirs(old, new, renaming).items():
        codes, names = np.zeros(16, np.uint8), new.genes[heir.name].names
        for rank, allele in enumerate(old.genes[was].names, 1):
            codes[rank] = names.index(heir.alleles[allele]) + 1 if allele in heir.alleles else 0
        first, second = codes[np.array(divmod(before[:, [*old.genes].index(was)], 16))]
        rows["alleles"][:, [*new.genes].index(heir.name)] = 16 * first + second
    rows["markers"] &= new.markers_of("2" * MAX_MARKERS)
    _draw_missing(new, rows, origin)

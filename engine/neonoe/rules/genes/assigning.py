"""The genes of those who are not born here: founders, and creatures whose world changes."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.core.chance import new_stream, uniforms
from engine.core.jit.kernels import Array
from engine.core.settings.naming import matched_names
from engine.neonoe.rules.genes.effects import remove_gene_effects
from engine.neonoe.scenario.genes import Genotypes
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.tables.limits import MAX_MARKERS


class GeneMatch(NamedTuple):
    """The names that a gene and its alleles have in another genome."""

    name: str
    alleles: dict[str, str]


def give_genes(
    genome: Genome, rows: Array, genotypes: Genotypes, markers: str, *origin: object
) -> None:
    """Writes these genotypes and markers into the rows. ``origin`` seeds the copies that are not
    given."""
    if genome.genes or genome.markers:
        rows["alleles"], rows["markers"] = genome.alleles_of(genotypes), genome.markers_of(markers)
        _draw_missing(genome, rows, origin)


def _draw_missing(genome: Genome, rows: Array, origin: object) -> None:
    is_haploid = genome.haploids[rows["species"]]
    rows["markers"][is_haploid, 2:] = rows["markers"][is_haploid, :2]
    for number, gene in enumerate(genome.genes.values()):
        shares = np.cumsum([allele.share for allele in gene.alleles])
        draws = uniforms(new_stream(origin, "alleles", number), 2 * len(rows)).reshape(2, -1)
        drawn = 1 + shares[:-1].searchsorted(draws * shares[-1], side="right")
        copies = np.array(divmod(rows["alleles"][:, number], 16))
        first, second = np.where(copies > 0, copies, drawn)
        carried = genome.rules["carried"][number, rows["species"]]
        rows["alleles"][:, number] = (16 * first + np.where(is_haploid, first, second)) * carried


def match_genes(old: Genome, new: Genome, renaming: bool = False) -> dict[str, GeneMatch]:
    """Returns, by its old name, each gene that both genomes have. With ``renaming``, a new name in
    the place of one that is gone stands for it."""
    return {
        was: GeneMatch(now, matched_names(old.genes[was].names, new.genes[now].names, renaming))
        for was, now in matched_names([*old.genes], [*new.genes], renaming).items()
    }


def with_new_names(genotypes: Genotypes, matches: Mapping[str, GeneMatch]) -> Genotypes:
    found = {}
    for name, pair in genotypes.items():
        matched = matches.get(name, GeneMatch(name, {}))
        found[matched.name] = "/".join(matched.alleles.get(each, each) for each in pair.split("/"))
    return found


def convert_genes(old: Genome, new: Genome, rows: Array, renaming: bool, *origin: object) -> None:
    """Rewrites the rows' alleles and markers for the new genome, and leaves their effects off."""
    if not (old.genes or new.genes or old.markers):
        return
    remove_gene_effects(rows)
    before = rows["alleles"].copy()
    rows["alleles"] = 0
    for was, matched in match_genes(old, new, renaming).items():
        codes, names = np.zeros(16, np.uint8), new.genes[matched.name].names
        for rank, allele in enumerate(old.genes[was].names, 1):
            codes[rank] = (
                names.index(matched.alleles[allele]) + 1 if allele in matched.alleles else 0
            )
        first, second = codes[np.array(divmod(before[:, [*old.genes].index(was)], 16))]
        rows["alleles"][:, [*new.genes].index(matched.name)] = 16 * first + second
    rows["markers"] &= new.markers_of("2" * MAX_MARKERS)
    _draw_missing(new, rows, origin)

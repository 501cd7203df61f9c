"""A world's genes, as tables that kernels read and as the names that people read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array, Record
from engine.core.settings.naming import one_of
from engine.neonoe.scenario.genes import EFFECTS, Allele, Gene, Genotypes, Pair
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_FIELDS, MAX_GENES, MAX_MARKERS, millionths
from engine.neonoe.tables.rule_rows import GENE_RULES, PAIR_RULES
from engine.neonoe.tables.traits import REACH_NAMES

_BYTES = 256  # any byte has a row, so that a damaged one points nowhere else


def byte_of(first: int, second: int) -> int:
    """Returns the byte that holds two alleles, from their ranks."""
    return 16 * (first + 1) + second + 1


def effects_of(gene: Gene, pair: Pair) -> Allele:
    """Returns what a pair does: its dominant allele's effects, but for those that its genotype
    states."""
    stated = (each for each in gene.genotypes if gene.pair_named(each.pair) == pair)
    own = {key: getattr(each, key) for each in stated for key in EFFECTS}
    return replace(gene.alleles[pair[0]], **{k: v for k, v in own.items() if v is not None})


class Genome:
    def __init__(self, scenario: Scenario) -> None:
        self.genes = genes = scenario.genes
        self.markers = scenario.markers.count if scenario.markers else 0
        self.haploids = np.array([each.ploidy == 1 for each in scenario.species.values()])
        self._haploid_names = [n for n, each in scenario.species.items() if each.ploidy == 1]
        self.rules = GENE_RULES.blank(len(genes))
        self.pairs = PAIR_RULES.blank(len(genes) * _BYTES).reshape(len(genes), _BYTES)
        self.camouflage = np.zeros((len(genes), _BYTES, len(scenario.terrains)), np.int32)
        for number, gene in enumerate(genes.values()):
            rules = self.rules[number]
            rules["alleles"], rules["mutation"] = len(gene.alleles), millionths(gene.mutation / 100)
            rules["carried"][: len(scenario.species)] = [*map(gene.is_carried_by, scenario.species)]
            for pair in gene.pairs:
                self._write(scenario, number, pair, effects_of(gene, pair))
        self.hides = bool(self.camouflage.any())
        self.copies = lru_cache(maxsize=4096)(self._copies)

    def _write(self, scenario: Scenario, gene: int, pair: Pair, effects: Allele) -> None:
        orders, upkeep = [byte_of(*pair), byte_of(*pair[::-1])], effects.upkeep
        resists = [0] * MAX_FIELDS
        for poison, percent in effects.resists.items():
            resists[[*scenario.fields].index(scenario.field_name(poison))] = millionths(
                percent / 100
            )
        self.pairs[gene, orders] = (
            millionths(effects.survival / 100),
            int(effects.colour[1:], 16) if effects.colour else -1,
            millionths(abs(upkeep) * scenario.rules.upkeep_rate) * (-1 if upkeep < 0 else 1),
            millionths(effects.resistance / 100),
            *(getattr(effects, trait) for trait in REACH_NAMES),
            resists,
        )
        for terrain, chance in effects.camouflage.items():
            self.camouflage[gene, orders, scenario.terrain_code(terrain)] = millionths(chance / 100)

    def digested(self) -> bytes:
        return b"".join(table.tobytes() for table in (self.rules, self.pairs, self.camouflage))

    @property
    def shape(self) -> object:
        """Returns what gives creatures' bytes their meaning: while it stays the same, so does
        that."""
        genes = [(name, gene.species, gene.names) for name, gene in self.genes.items()]
        return self.markers, genes, self._haploid_names

    def _pairs(self, alleles: bytes) -> Iterator[tuple[str, Gene, Pair]]:
        for (name, gene), byte in zip(self.genes.items(), alleles, strict=False):
            first, second = byte // 16 - 1, byte % 16 - 1
            if 0 <= first < len(gene.alleles) > second >= 0:
                yield name, gene, (first, second)

    def genotypes(self, creature: Record) -> Genotypes:
        """Returns one creature's pairs by name. A haploid's row holds its one allele twice."""
        is_haploid = self.haploids[creature["species"]]
        return {
            name: gene.names[pair[0]] if is_haploid else gene.name_of(pair)
            for name, gene, pair in self._pairs(creature["alleles"].tobytes())
        }

    def _copies(self, alleles: bytes, species: int) -> str:
        """A line by gene: its name, then the allele from each parent, between tabs."""
        ploidy = 1 if self.haploids[species] else 2
        lines = (
            (name, *(gene.names[rank] for rank in pair[:ploidy]))
            for name, gene, pair in self._pairs(alleles)
        )
        return "\n".join(map("\t".join, lines))

    def alleles_of(self, genotypes: Mapping[str, str]) -> Array:
        """Returns the bytes of these genotypes. A copy that this world has no name for is 0."""
        found = np.zeros(MAX_GENES, np.uint8)
        for given, pair in genotypes.items():
            with suppress(InputError):
                name = one_of(self.genes, given, "error.unknown_gene")
                known = {allele: rank for rank, allele in enumerate(self.genes[name].names)}
                ranks = [known.get(allele.strip(), -1) for allele in pair.split("/")]
                found[list(self.genes).index(name)] = byte_of(ranks[0], ranks[-1])
        return found

    def marker_counts(self, markers: Array) -> str:
        """Of one creature."""
        bits = np.unpackbits(markers.copy().view(np.uint8), bitorder="little").reshape(2, -1)
        return "".join(map(str, bits.sum(axis=0)[: self.markers].tolist())).rstrip("0")

    def markers_of(self, counts: str) -> Array:
        copies = np.array([*map(int, counts[: self.markers].ljust(MAX_MARKERS, "0"))])
        return np.packbits([copies > 0, copies > 1], bitorder="little").view("<u8")

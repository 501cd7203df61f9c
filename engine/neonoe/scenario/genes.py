"""The settings of genes and markers, and their checks."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import Annotated, ClassVar

from msgspec import Meta, field

from engine.core.errors import InputError, unknown
from engine.core.settings.declaring import (
    Chance,
    Colour,
    Name,
    Settings,
    check_unique,
    expected,
    ranged,
    shaped,
)
from engine.core.settings.naming import one_of
from engine.core.settings.paths import as_path_part
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.geography import (
    TRANSLATED_TERRAINS,
    Terrain,
)
from engine.neonoe.scenario.species import SpeciesName, species_label
from engine.neonoe.tables.limits import (
    MAX_ALLELES,
    MAX_FIELDS,
    MAX_GENES,
    MAX_MARKERS,
    MAX_REACH,
    MAX_SPECIES,
)

_ALLELE = r"[^\x00-\x20/](?:[^\x00-\x1f/]{0,18}[^\x00-\x20/])?"
AlleleName = Annotated[str, shaped(_ALLELE, "allele")]
PairName = Annotated[str, shaped(f" ?{_ALLELE} ?/ ?{_ALLELE} ?", "pair")]
_Copies = Annotated[str, shaped(f" ?{_ALLELE} ?(?:/ ?{_ALLELE} ?)?", "pair")]  # a haploid has one
Genotypes = Annotated[dict[Name, _Copies], Meta(max_length=MAX_GENES)]  # by gene
MarkerCounts = Annotated[str, shaped(f"[012]{{0,{MAX_MARKERS}}}", "markers")]  # of changed copies
Upkeep = Annotated[float, ranged(-10_000, 10_000, "per_tick", usual=20)]
Bonus = Annotated[int, ranged(-MAX_REACH, MAX_REACH, "cells", usual=5)]
Camouflage = Annotated[dict[Name, Chance], Meta(max_length=256)]  # by terrain
Resistances = Annotated[dict[Name, Chance], Meta(max_length=MAX_FIELDS)]  # by poison
Pair = tuple[int, int]  # two alleles by their rank, the more dominant first
EFFECTS = (
    "colour", "camouflage", "survival", "upkeep", "vision", "movement", "resistance", "resists",
)  # fmt: skip


class _Effects(Settings, frozen=True):
    def entry_label(self, key: str, name: str) -> Message:
        if key == "resists":
            return message("label.resists", field=field_label(name))
        terrain = name.lower() if name.lower() in TRANSLATED_TERRAINS else name
        return message("label.camouflage", terrain=Terrain(symbol="?").title(terrain, alone=False))


class Allele(_Effects, frozen=True):
    name: AlleleName
    share: Annotated[float, ranged(0, 100)] = 50.0  # among founders: a weight against the others'
    colour: Colour | None = None
    camouflage: Camouflage = field(default_factory=dict)
    survival: Chance = 100.0
    upkeep: Upkeep = 0.0
    vision: Bonus = 0
    movement: Bonus = 0
    resistance: Chance = 0.0
    resists: Resistances = field(default_factory=dict)

    unlisted: ClassVar = ("name", "colour")

    def title(self, key: str, alone: bool) -> Message | str:
        return message("label.allele", name=self.name)


def genotype_label(pair: str) -> Message:
    """Returns a genotype such as ``C/c`` as people write it, which is ``(C//c)`` in French."""
    first, _, second = pair.partition("/")
    return message("genes.pair" if second else "genes.single", first=first, second=second)


class Genotype(_Effects, frozen=True):
    """The effects of one pair of alleles. What it leaves out comes from the more dominant of its
    alleles."""

    pair: PairName
    colour: Colour | None = None
    camouflage: Camouflage | None = None
    survival: Chance | None = None
    upkeep: Upkeep | None = None
    vision: Bonus | None = None
    movement: Bonus | None = None
    resistance: Chance | None = None
    resists: Resistances | None = None

    unlisted: ClassVar = ("pair", "colour")

    def title(self, key: str, alone: bool) -> Message | str:
        return message("label.genotype", name=genotype_label(self.pair))

    @classmethod
    def text_of(cls, key: str) -> str:
        return Allele.text_of(key) if key in EFFECTS else super().text_of(key)


class Gene(Settings, frozen=True):
    alleles: Annotated[list[Allele], Meta(max_length=MAX_ALLELES)]  # the most dominant first
    species: Annotated[list[SpeciesName], Meta(max_length=MAX_SPECIES)] | None = None  # None: all
    mutation: Annotated[float, ranged(0, 100, "percent", usual=5)] = 0.0  # per copy and birth
    genotypes: Annotated[list[Genotype], Meta(max_length=MAX_ALLELES**2)] = field(
        default_factory=list
    )

    unlisted: ClassVar = ("species",)

    def title(self, key: str, alone: bool) -> Message | str:
        return message("label.gene", name=key)

    @property
    def names(self) -> list[str]:
        return [allele.name for allele in self.alleles]

    @property
    def pairs(self) -> Iterator[Pair]:
        return combinations_with_replacement(range(len(self.alleles)), 2)

    def is_carried_by(self, species: str) -> bool:
        if self.species is None:
            return True
        return species.strip().casefold() in (name.strip().casefold() for name in self.species)

    def name_of(self, pair: Pair) -> str:
        return "/".join(self.alleles[rank].name for rank in sorted(pair))

    def genotypes_of(self, ploidies: Collection[int]) -> dict[str, Pair]:
        """Returns the genotypes of carriers with these numbers of copies, by name. A haploid's
        stands for the pair that holds its allele twice."""
        singles = {name: (rank, rank) for rank, name in enumerate(self.names) if 1 in ploidies}
        return singles | {self.name_of(pair): pair for pair in self.pairs if 2 in ploidies}

    def pair_named(self, text: str, place: str = "") -> Pair:
        """In either order, or as a haploid's one allele. Letter case counts."""
        names, given = self.names, [name.strip() for name in text.split("/")]
        for name in given:
            if name not in names:
                raise InputError(unknown("error.unknown_allele", name, names), place)
        ranks = sorted(map(names.index, given))
        return ranks[0], ranks[-1]


class Markers(Settings, frozen=True):
    count: Annotated[int, ranged(1, MAX_MARKERS)] = 40
    mutation: Annotated[float, ranged(0, 100, "percent", usual=5)] = 0.5
    max_distance: Chance = 100.0


def check_genes(
    genes: Mapping[str, Gene],
    terrains: Collection[str],
    species: Collection[str],
    poisons: Collection[str],
) -> None:
    check_unique(map(str.casefold, genes), "error.same_gene", "genes")
    for name, gene in genes.items():
        place = f"genes.{as_path_part(name)}"
        for carrier in gene.species or ():
            one_of(species, carrier, "error.unknown_species", f"{place}.species")
        check_unique(gene.names, "error.same_allele", f"{place}.alleles")
        if not any(allele.share for allele in gene.alleles):
            raise InputError(message("error.no_allele", name=name), f"{place}.alleles")
        pairs = (
            gene.name_of(gene.pair_named(genotype.pair, f"{place}.genotypes[{number}].pair"))
            for number, genotype in enumerate(gene.genotypes, 1)
        )
        check_unique(pairs, "error.same_genotype", f"{place}.genotypes")
        for key in ("alleles", "genotypes"):
            for number, effects in enumerate(getattr(gene, key), 1):
                at = f"{place}.{key}[{number}]"
                for terrain in effects.camouflage or ():
                    one_of(terrains, terrain, "error.unknown_terrain", f"{at}.camouflage")
                for poison in effects.resists or ():
                    one_of(poisons, poison, "error.unknown_poison", f"{at}.resists")


def check_genotypes(genes: Mapping[str, Gene], species: str, given: Genotypes, place: str) -> None:
    for name, pair in given.items():
        gene = genes[one_of(genes, name, "error.unknown_gene", place)]
        gene.pair_named(pair, f"{place}.{as_path_part(name)}")
        if not gene.is_carried_by(species):
            kind = species_label(species)
            raise InputError(message("error.gene_not_carried", name=name, species=kind), place)


def check_copies(given: Genotypes, ploidy: int, place: str) -> None:
    """A haploid may be given its allele twice, as a creature of a diploid species would have it."""
    for name, pair in given.items():
        copies, at = [each.strip() for each in pair.split("/")], f"{place}.{as_path_part(name)}"
        if ploidy == 2 and len(copies) == 1:
            raise expected("pair", pair, at)
        if ploidy == 1 and len(set(copies)) > 1:
            raise InputError(message("error.haploid_pair", pair=pair), at)


def fitting(genes: Mapping[str, Gene], species: str, ploidy: int, given: Genotypes) -> Genotypes:
    """Returns those genotypes of another world that mean something in this one."""
    kept = {}
    for name, pair in given.items():
        with suppress(InputError):
            check_genotypes(genes, species, {name: pair}, "")
            first, _, second = pair.partition("/")
            kept[name] = first if ploidy == 1 else f"{first}/{second or first}"
    return kept

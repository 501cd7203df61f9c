"""Colouring creatures by their coat, by a gene, or by their markers."""

from collections.abc import Iterator
from functools import cache
from hashlib import shake_128
from itertools import product

import numpy as np
from PySide6.QtGui import QColor

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.scenario.genes import Gene, Pair
from engine.neonoe.scenario.genome import byte_of, effects_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_MARKERS

RESISTANCES = "resistances"  # the colouring by how many genes resist a poison
_STEPS = np.array([3, 3, 1])  # on each side of grey: two axes of hue, then lightness
_STEP = np.array([0.5, 0.5, 1.0])  # a tenth of the markers, once fixed, moves about 0.6
_AXES = np.array([[40, -20, -20], [0, -35, 35], [35, 35, 35]])  # a step, in red, green and blue
KIN_COLOURS = [
    QColor(*(150 + np.array(steps) @ _AXES).clip(15, 255).tolist()).name()
    for steps in product(*(range(-side, side + 1) for side in _STEPS.tolist()))
]


def gives_coats(gene: Gene) -> bool:
    """Whether some allele or genotype of this gene sets the colour of the coat."""
    return any(each.colour for each in gene.alleles) or any(each.colour for each in gene.genotypes)


def possible_genotypes(settings: Scenario, gene: Gene) -> dict[str, Pair]:
    """Returns, by name, the genotypes that this world's carriers of a gene can have."""
    carriers = filter(gene.is_carried_by, species_in_use(settings))
    return gene.genotypes_of({settings.species[name].ploidy for name in carriers} or {2})


def coats_of(settings: Scenario) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """Yields, by gene, each coat with the genotypes that give it.

    The first gene with a coat wins, so a gene that is always covered by earlier ones is left out.
    """
    covered: set[str] = set()
    for name, gene in settings.genes.items():
        carriers = set(filter(gene.is_carried_by, settings.species))
        if gives_coats(gene) and not covered.issuperset(carriers):
            coats: dict[str, list[str]] = {}
            for genotype, pair in possible_genotypes(settings, gene).items():
                coats.setdefault((effects_of(gene, pair).colour or "").lower(), []).append(genotype)
            if not coats.pop("", None):
                covered.update(carriers)
            yield name, coats


def genotype_ranks(gene: Gene, copies: Array) -> Array:
    """Returns each creature's rank among the gene's pairs, or one past the last if it lacks it."""
    pairs = list(gene.pairs)
    ranks = np.full(256, len(pairs))
    for rank, pair in enumerate(pairs):
        ranks[[byte_of(*pair), byte_of(*pair[::-1])]] = rank
    return ranks.take(copies)


def resisting_genes(settings: Scenario) -> dict[int, Array]:
    """Returns the genes that can resist a poison, by number, each with whether its pairs do."""
    by_pair = (
        np.array([any(effects_of(gene, pair).resists.values()) for pair in gene.pairs] + [False])
        for gene in settings.genes.values()
    )
    return {number: resists for number, resists in enumerate(by_pair) if resists.any()}


def resistance_counts(settings: Scenario, alleles: Array) -> Array:
    """Returns how many of each creature's genes make it resist a poison."""
    genes, counts = [*settings.genes.values()], np.zeros(len(alleles))
    for number, resists in resisting_genes(settings).items():
        counts += resists[genotype_ranks(genes[number], alleles[:, number])]
    return counts


@cache
def _hue_shifts() -> Array:
    """Returns, by byte and value, the sum of the fixed shifts of colour that markers bring."""
    noise = np.frombuffer(shake_128(b"kinship").digest(3 * MAX_MARKERS), np.uint8) - 127.5
    directions = noise.reshape(-1, 3)
    directions *= np.sqrt(3) / np.linalg.norm(directions, axis=1, keepdims=True)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    shifts: Array = (bits @ directions.reshape(-1, 8, 3)).astype(np.float32)
    return shifts


def kin_ranks(markers: Array, count: int) -> Array:
    """Returns each creature's rank in KIN_COLOURS.

    Founders, whose markers are unchanged, are grey.
    """
    copies = np.ascontiguousarray(markers).view(np.uint8).reshape(-1, 2, MAX_MARKERS // 8)
    place = np.zeros((len(markers), 3), np.float32)
    for byte, copy in product(range((count + 7) // 8), range(2)):
        place += _hue_shifts()[byte].take(copies[:, copy, byte], axis=0)
    steps = np.rint(place / (np.sqrt(count) * _STEP)).astype(int).clip(-_STEPS, _STEPS)
    return np.asarray(np.ravel_multi_index(tuple((steps + _STEPS).T), tuple(2 * _STEPS + 1)))

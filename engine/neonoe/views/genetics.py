"""The measures of genes and markers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from engine.core.jit.kernels import Array, Record, kernel
from engine.core.simulation.labels import owned_by
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message
from engine.neonoe.formulas import marker_gap
from engine.neonoe.scenario.genes import genotype_label
from engine.neonoe.scenario.species import species_label
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import MAX_ALLELES

MARKER_MEASURES = ("within", "between", "compatible", "groups")
SAMPLE = 96  # creatures of each species, whose markers are all compared
_OF_PAIRS = ("genotype", "heterozygosity")
_LEAST_GROUP = 20  # a breeding group holds at least one in so many


def gene_measures(world: World) -> Iterator[tuple[Measure, Message] | None]:
    """None stands for a figure that means nothing for a haploid."""
    for species, row in world.settings.species.items():
        for name, gene in world.settings.genes.items():
            if gene.is_carried_by(species):
                owner = message(
                    "label.part", owner=species_label(species), part=gene.title(name, False)
                )
                subjects = {
                    "allele": gene.names,
                    "genotype": map(gene.name_of, gene.pairs),
                    "heterozygosity": [""],
                    "divergence": [""],
                }
                for group, names in subjects.items():
                    for each in names:
                        shown = genotype_label(each) if group == "genotype" else each
                        label = owned_by(owner, message(f"measure.{group}", name=shown))
                        is_idle = row.ploidy == 1 and group in _OF_PAIRS
                        yield None if is_idle else (Measure(group, species, name, each), label)


def marker_measures(world: World) -> Iterator[tuple[Measure, Message]]:
    if not world.settings.markers:
        return
    for species in world.settings.species:
        for name in MARKER_MEASURES:
            label = owned_by(species_label(species), message(f"measure.markers.{name}"))
            yield Measure("markers", species, name), label


@kernel
def _home(creature: Record, bounds: Array) -> int:
    """The first region that it is in. One more stands for the rest of the map."""
    for region in range(len(bounds)):
        across = bounds[region, 0] <= creature.x < bounds[region, 2]
        if across and bounds[region, 1] <= creature.y < bounds[region, 3]:
            return region
    return len(bounds)


@kernel
def _divergence(copies: Array) -> float:
    """Nei's G_ST, from the copies of each allele in each region."""
    total, peopled, alike_within, alike = 0.0, 0, 0.0, 0.0
    for region in range(len(copies)):
        size = squares = 0.0
        for count in copies[region]:
            size, squares = size + count, squares + float(count) * count
        if size:
            total, peopled, alike_within = total + size, peopled + 1, alike_within + squares / size
    if peopled < 2:
        return np.nan
    for allele in range(copies.shape[1]):
        size = 0.0
        for region in range(len(copies)):
            size += copies[region, allele]
        alike += size * size / total
    return max(0.0, (alike_within - alike) / (total - alike)) if alike < total else 0.0


@kernel
def _gene_figures(creatures: Array, species_count: int, genes: Array, bounds: Array) -> Array:
    pairs = np.zeros((species_count, len(genes), 16, 16), np.int64)
    copies = np.zeros((species_count, len(genes), len(bounds) + 1, 16), np.int64)
    for creature in creatures:
        home = _home(creature, bounds)
        for gene in range(len(genes)):
            one, two = divmod(np.int64(creature.alleles[gene]), 16)
            pairs[creature.species, gene, min(one, two), max(one, two)] += 1
            copies[creature.species, gene, home, one] += 1
            copies[creature.species, gene, home, two] += 1
    figures, at = np.empty(species_count * len(genes) * (MAX_ALLELES + 2) ** 2), 0
    for species in range(species_count):
        for gene in range(len(genes)):
            if genes[gene].carried[species]:
                at += _write_gene(figures[at:], genes[gene].alleles, pairs[species, gene])
                figures[at] = _divergence(copies[species, gene, : len(bounds)])
                at += 1
    return figures[:at]


@kernel
def _write_gene(figures: Array, alleles: int, pairs: Array) -> int:
    """Frequencies, numbers by genotype, then the share of heterozygotes. Returns their count."""
    at, living, mixed = alleles, 0.0, 0.0
    for one in range(alleles):
        figures[one] = 0
    for one in range(alleles):
        for two in range(one, alleles):
            figures[at] = count = pairs[one + 1, two + 1]
            figures[one] += count
            figures[two] += count
            at, living, mixed = at + 1, living + count, mixed + count * (one != two)
    for one in range(alleles):
        figures[one] /= 2 * living
    figures[at] = mixed / living
    return at + 1


@kernel
def _breeding_groups(leaders: Array) -> int:
    sizes, groups = np.zeros(len(leaders), np.int64), 0
    for member in range(len(leaders)):
        sizes[_leader(leaders, member)] += 1
    for size in sizes:
        groups += int(size * _LEAST_GROUP >= len(leaders))
    return groups


@kernel
def _leader(leaders: Array, member: int) -> int:
    while leaders[member] != member:
        member = int(leaders[member])
    return member


@kernel
def _compare(sample: Array, rules: Record, bounds: Array) -> tuple[float, float, float, float]:
    """In the order of MARKER_MEASURES."""
    leaders, homes = np.arange(len(sample)), np.empty(len(sample), np.int64)
    gaps, pairs, fertile = np.zeros(2), np.zeros(2), 0.0
    for one in range(len(sample)):
        homes[one] = _home(sample[one], bounds)
        for two in range(one):
            gap, apart = marker_gap(sample[one], sample[two]), int(homes[one] != homes[two])
            gaps[apart] += gap / (2 * rules.markers)
            pairs[apart] += 1
            if rules.marker_gap < 0 or gap <= rules.marker_gap:
                fertile += 1
                a, b = _leader(leaders, one), _leader(leaders, two)
                leaders[max(a, b)] = min(a, b)
    compatible = fertile / (pairs[0] + pairs[1])
    return gaps[0] / pairs[0], gaps[1] / pairs[1], compatible, float(_breeding_groups(leaders))


def region_bounds(world: World) -> Array:
    bounds = [region.bounds for region in world.settings.regions.values()]
    return np.array(bounds, np.int64).reshape(-1, 4)


def gene_figures(world: World) -> ArrayLike:
    genes, species = world.genome.rules, len(world.settings.species)
    return _gene_figures(world.creatures, species, genes, region_bounds(world))


def marker_figures(world: World) -> ArrayLike:
    found: list[float] = []
    if not world.settings.markers:
        return found
    for species in range(len(world.settings.species)):
        rows = np.flatnonzero(world.creatures["species"] == species)
        size = min(len(rows), SAMPLE)
        sample = world.creatures[rows[np.arange(size) * len(rows) // max(1, size)]]
        found += _compare(sample, world.rulebook.world[0], region_bounds(world))
    return found

"""What a child gets of its parents' genes and markers, and whether it is born."""

import numpy as np

from engine.core.chance import below, new_stream
from engine.core.jit.kernels import Array, Record, kernel
from engine.neonoe.records.energy import SPENT
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION


@kernel
def _copy_of(pair: int, side: int, gene: Record, stream: Array) -> int:
    allele = np.int64(pair) % 16 if side else np.int64(pair) // 16
    if gene.alleles > 1 and below(stream, FRACTION) < gene.mutation:
        return int((allele + below(stream, gene.alleles - 1)) % gene.alleles + 1)
    return int(allele)


@kernel
def _gamete(parent: Record, word: int, side: int, rules: Record, stream: Array) -> np.uint64:
    """One copy of each of 64 markers. A side of -1 is drawn for each."""
    either, both, found = parent.markers[word], parent.markers[2 + word], np.uint64(0)
    for marker in range(min(64, rules.markers - 64 * word)):
        bit = np.uint64(1) << np.uint64(marker)
        found |= bit & (either if (below(stream, 2) if side < 0 else side) else both)
        if below(stream, FRACTION) < rules.marker_mutation:
            found ^= bit
    return found


@kernel
def _inherit_genes(
    table: Array,
    first: int,
    parents: Array,
    genes: Array,
    pairs: Array,
    species: Array,
    world: Array,
    flows: Array,
    stream: Array,
) -> int:
    """The children begin at row ``first``. Those who are born close ranks, with their parents'
    rows. Returns their number."""
    born, first_id = 0, table[first].id
    for number in range(len(parents)):
        child, lives = table[first + number], True
        parent, other = table[parents[number, 0]], table[parents[number, 1]]
        alone, is_haploid = parent.id == other.id, species[parent.species].is_haploid != 0
        for gene in range(len(genes)):
            if parent.alleles[gene]:
                one, two = (0, 1) if alone else (below(stream, 2), below(stream, 2))
                copy = other_copy = _copy_of(parent.alleles[gene], one, genes[gene], stream)
                if not is_haploid:  # whose row holds its one copy twice
                    other_copy = _copy_of(other.alleles[gene], two, genes[gene], stream)
                child.alleles[gene] = pair = 16 * copy + other_copy
                lives &= below(stream, FRACTION) < pairs[gene, pair].survival
        for word in range(2):
            egg = _gamete(parent, word, 0 if alone else -1, world[0], stream)
            seed = egg if is_haploid else _gamete(other, word, 1 if alone else -1, world[0], stream)
            child.markers[word], child.markers[2 + word] = egg | seed, egg & seed
        if lives:
            child.id = first_id + born
            table[first + born] = child
            parents[born, 0], parents[born, 1] = parents[number, 0], parents[number, 1]
            born += 1
        else:
            flows[SPENT] += child.power + child.body
    return born


def inherit_genes(world: World, parents: Array, tick: int) -> Array:
    """Gives their genes to the children who stand after the living, and drops those that do not
    survive them. Returns the parents of those who are born."""
    settings, genome = world.settings, world.genome
    if not (len(parents) and (genome.genes or genome.markers)):
        return parents
    stream = new_stream(settings.seed, "genes", settings.link, tick)
    book = world.rulebook
    tables = genome.rules, genome.pairs, book.species, book.world, world.energy.flows
    return parents[: _inherit_genes(world.table, world.count, parents, *tables, stream)]

"""What an edit of the genes does to the living. Each returns the command that undoes it."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits.commands import RestoreGenes
from engine.neonoe.rules.genes.assigning import convert_genes, match_genes, with_new_names
from engine.neonoe.rules.genes.effects import apply_gene_effects
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import CREATURES

_KEPT = ("id", "alleles", "markers")


def _as_they_are(rows: Array) -> RestoreGenes:
    return RestoreGenes({name: rows[name].tobytes() for name in _KEPT})


def renaming(old: Genome, new: Genome) -> Callable[[CreatureGroup], CreatureGroup]:
    """Returns a function that gives a group's genotype the names of the new genome."""
    matches = match_genes(old, new, renaming=True)
    return lambda group: replace(group, genotype=with_new_names(group.genotype, matches))


def follow_genes(state: State, world: World, old: Genome) -> RestoreGenes | None:
    """Fits the living to the genome of the world's new settings."""
    inverse = None
    if old.shape != world.genome.shape:
        inverse = _as_they_are(world.creatures)
        origin = world.settings.seed, world.settings.link, state.tick
        convert_genes(old, world.genome, world.creatures, True, *origin)
        if state.tick == 0:
            state.change_origins(world, renaming(old, world.genome))
    apply_gene_effects(world)
    return inverse


def restore_genes(world: World, command: RestoreGenes) -> RestoreGenes:
    try:
        kept = CREATURES.load(command.rows)
    except (ValueError, LookupError):
        raise InputError(message("error.edit_does_not_fit")) from None
    creatures = world.creatures
    _, rows, known = np.intersect1d(creatures["id"], kept["id"], return_indices=True)
    inverse = _as_they_are(creatures[rows])
    for name in _KEPT:
        creatures[name][rows] = kept[name][known]
    apply_gene_effects(world)
    return inverse

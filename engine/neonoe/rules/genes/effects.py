"""What its genes do to a creature's body."""

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION
from engine.neonoe.tables.traits import (
    REACH_COUNT,
    REACHES,
    get_bonus,
    get_reach,
    set_bonus,
    set_trait,
)


@kernel
def _apply_effects(creatures: Array, pairs: Array, traits: Array, with_bonuses: bool) -> None:
    for creature in creatures:
        colour, upkeep, exposed = -1, 0, FRACTION
        for gene in range(len(pairs)):
            effects = pairs[gene, creature.alleles[gene]]
            colour = effects.colour if colour < 0 else colour
            upkeep += effects.upkeep
            exposed = exposed * (FRACTION - effects.resistance) // FRACTION
        creature.colour, creature.gene_upkeep = colour, upkeep
        creature.resistance = FRACTION - exposed
        for trait in range(REACH_COUNT):
            own = value = get_reach(trait, creature) - get_bonus(trait, creature)
            if with_bonuses:
                for gene in range(len(pairs)):
                    value += get_reach(trait, pairs[gene, creature.alleles[gene]])
            value = max(0, min(value, max(own, traits[trait].cap), traits[trait].highest))
            set_trait(trait, creature, value)
            set_bonus(trait, creature, value - own)


def apply_gene_effects(world: World, with_bonuses: bool = True) -> None:
    """Gives the living the effects of their genes. Doing it again changes nothing.

    IAs and mutations set a trait's own value, and so work on rows that are without bonuses.
    """
    if world.genome.genes:
        _apply_effects(world.creatures, world.genome.pairs, world.rulebook.traits, with_bonuses)


def remove_gene_effects(rows: Array) -> None:
    """Makes these rows as they would be with no gene."""
    for trait in REACHES:
        rows[trait.name] = (rows[trait.name] - rows[trait.bonus_column]).clip(0, trait.highest)
        rows[trait.bonus_column] = 0
    rows["colour"], rows["gene_upkeep"], rows["resistance"] = -1, 0, 0

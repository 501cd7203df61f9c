"""What its genes do to a creature's body."""

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.state.world import World
from engine.neonoe.tables import FRACTION, MAX_REACH


@kernel
def _with_bonus(own: int, bonus: int, cap: int) -> int:
    return max(0, min(own + bonus, max(own, cap), MAX_REACH))


@kernel
def _express(
    creatures: Array, pairs: Array, max_vision: int, max_movement: int, with_bonuses: bool
) -> None:
    for creature in creatures:
        colour, upkeep, vision, movement, exposed = -1, 0, 0, 0, FRACTION
        for gene in range(len(pairs)):
            effects = pairs[gene, creature.alleles[gene]]
            colour = effects.colour if colour < 0 else colour
            upkeep += effects.upkeep
            vision += effects.vision * with_bonuses
            movement += effects.movement * with_bonuses
            exposed = exposed * (FRACTION - effects.resistance) // FRACTION
        creature.colour, creature.gene_upkeep = colour, upkeep
        creature.resistance = FRACTION - exposed
        own = creature.vision - creature.vision_bonus
        creature.vision = _with_bonus(own, vision, max_vision)
        creature.vision_bonus = creature.vision - own
        own = creature.movement - creature.movement_bonus
        creature.movement = _with_bonus(own, movement, max_movement)
        creature.movement_bonus = creature.movement - own


def express(world: World, with_bonuses: bool = True) -> None:
    """Doing it again changes nothing. IAs and mutations set vision and movement without bonuses."""
    if world.genome.genes:
        rules = world.settings.rules
        caps = rules.max_vision, rules.max_movement
        _express(world.creatures, world.genome.pairs, *caps, with_bonuses)


def silence(rows: Array) -> None:
    """As they would be with no gene."""
    for trait in ("vision", "movement"):
        rows[trait] = (rows[trait] - rows[f"{trait}_bonus"]).clip(0, MAX_REACH)
        rows[f"{trait}_bonus"] = 0
    rows["colour"], rows["gene_upkeep"], rows["resistance"] = -1, 0, 0

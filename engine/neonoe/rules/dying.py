"""A creature dies, whichever rule kills it."""

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.tables.land import MAX_AMOUNT


@kernel_in_place
def die(creature: Record, cause: int, corpse: Array) -> None:
    """Marks a creature as dead of that cause, and leaves its power and its body as a corpse."""
    pile = corpse[creature.y, creature.x] + creature.power + creature.body
    corpse[creature.y, creature.x] = min(pile, MAX_AMOUNT)
    creature.power = 0
    creature.death = cause

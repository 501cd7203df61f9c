"""A poison that builds up goes from the land into a body, on to a hunter or a child, and back."""

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.rules.fields.flow import add_to_cell
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import ALIVE
from engine.port.fields import MAX_HELD


@kernel_in_place
def swallow(me: Record, bite: int, whole: int, fields: Array, rules: Array) -> None:
    """Takes in the part of its cell's poisons that a bite is of the whole food there."""
    for field in range(len(rules)):
        if rules[field].builds_up:
            taken = min(fields[field, me.y, me.x] * bite // whole, MAX_HELD - me.loads[field])
            fields[field, me.y, me.x] -= taken
            me.loads[field] += taken


@kernel_in_place
def take_load_of(prey: Record, me: Record, rules: Array) -> None:
    for field in range(len(rules)):
        taken = min(prey.loads[field], MAX_HELD - me.loads[field])
        prey.loads[field] -= taken
        me.loads[field] += taken


@kernel_in_place
def share_load(parent: Record, child: Record) -> None:
    """A child is born with the same concentration as its first parent is left with."""
    its_biomass = child.power + child.body
    for field in range(len(parent.loads)):
        child.loads[field] = 0
        if parent.loads[field]:
            passed = parent.loads[field] * its_biomass // (its_biomass + parent.power + parent.body)
            parent.loads[field] -= passed
            child.loads[field] = passed


@kernel_in_place
def _release(creatures: Array, fields: Array, rules: Array) -> None:
    for creature in creatures:
        if creature.death != ALIVE:
            for field in range(len(rules)):
                add_to_cell(fields, field, creature.x, creature.y, creature.loads[field])


def release_loads(world: World) -> None:
    """The dead leave on their cell what had built up in them."""
    if world.rulebook.has_loads:
        _release(world.creatures, world.land.fields, world.rulebook.fields)

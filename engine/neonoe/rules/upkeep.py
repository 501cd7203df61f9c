"""Creatures pay their upkeep and age, and the dead leave their corpses."""

import numpy as np

from engine.core.jit import Array, Record, kernel
from engine.neonoe.state import World
from engine.neonoe.tables import ALIVE, FRACTION, OLD_AGE, STARVED

_MAX_PILE = 2**31 - 1


@kernel
def die(creature: Record, cause: int, corpse: Array) -> None:
    pile = corpse[creature.y, creature.x] + creature.power + creature.body
    corpse[creature.y, creature.x] = min(pile, _MAX_PILE)
    creature.power = 0
    creature.death = cause


@kernel
def _pay_and_age(creatures: Array, corpse: Array, species: Array, world: Array) -> None:
    rules = world[0]
    for creature in creatures:
        if creature.death != ALIVE:
            continue
        kind = species[creature.species]
        creature.debt += kind.upkeep + creature.vision * rules.vision_upkeep
        creature.debt += creature.movement * rules.movement_upkeep
        creature.power = max(0, creature.power - creature.debt // FRACTION)
        creature.debt %= FRACTION
        creature.age += 1
        if creature.power == 0:
            die(creature, STARVED, corpse)
        elif 0 < kind.lifespan <= creature.age:
            die(creature, OLD_AGE, corpse)


@kernel
def _close_gaps(creatures: Array) -> Array:
    """Close the gaps in place. Returns the id, team and cause of each death."""
    deaths = np.empty((len(creatures), 3), np.int64)
    dead = 0
    for index in range(len(creatures)):
        creature = creatures[index]
        if creature.death != ALIVE:
            deaths[dead, 0] = creature.id
            deaths[dead, 1] = creature.team
            deaths[dead, 2] = creature.death
            dead += 1
        elif dead:
            creatures[index - dead] = creature
    return deaths[:dead]


def pay_upkeep_and_age(world: World) -> None:
    _pay_and_age(world.creatures, world.land.corpse, world.rulebook.species, world.rulebook.world)


def remove_dead(world: World) -> Array:
    """Returns the id and the team of each."""
    dead = _close_gaps(world.creatures)
    world.count -= len(dead)
    world.deaths = np.bincount(dead[:, 2], minlength=len(world.deaths))
    return dead[:, :2]

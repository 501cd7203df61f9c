"""What the world does by itself each tick, births apart."""

import numpy as np

from engine.jit import Array, Record, kernel
from engine.neonoe.kernels.records import ALIVE, FRACTION, OLD_AGE, STARVED

_MAX_PILE = 2**31 - 1


@kernel
def die(creature: Record, cause: int, corpse: Array) -> None:
    pile = corpse[creature.y, creature.x] + creature.power + creature.body
    corpse[creature.y, creature.x] = min(pile, _MAX_PILE)
    creature.power = 0
    creature.death = cause


@kernel
def pay_upkeep_and_age(creatures: Array, corpse: Array, species: Array, world: Array) -> None:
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
def remove_dead(creatures: Array) -> Array:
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


@kernel
def _due(rate: int, tick: int) -> int:
    """The whole units that a fractional rate yields during this tick."""
    phase = tick % FRACTION
    return (phase + 1) * rate // FRACTION - phase * rate // FRACTION


@kernel
def grow_and_decay(
    terrain: Array, vegetation: Array, corpse: Array, terrains: Array, world: Array, tick: int
) -> None:
    growth, caps = np.empty(len(terrains), np.int32), np.empty(len(terrains), np.int32)
    for kind in range(len(terrains)):
        growth[kind] = _due(terrains[kind].growth, tick)
        caps[kind] = terrains[kind].vegetation_cap
    decay = _due(world[0].decay, tick)
    for y in range(terrain.shape[0]):
        for x in range(terrain.shape[1]):
            kind, plants = terrain[y, x], vegetation[y, x]
            vegetation[y, x] = max(plants, min(plants + growth[kind], caps[kind]))
            corpse[y, x] = max(0, corpse[y, x] - decay)

"""Creatures pay their upkeep and age, and the dead leave their corpses."""

from typing import Any

import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.formulas import index_of
from engine.neonoe.records.energy import SPENT
from engine.neonoe.rules.dying import die
from engine.neonoe.rules.fields.climates import strain_on
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import ALIVE, DRAW, GRAVES, OLD_AGE, STARVED, WIN
from engine.neonoe.tables.limits import FRACTION
from engine.neonoe.tables.traits import REACH_COUNT, get_trait
from engine.port import layout
from engine.port.bodies import lifespan_of, upkeep_of

_GRAVE = GRAVES.dtype


@kernel_in_place
def _pay_and_age(
    creatures: Array, layers: Any, species: Array, traits: Array, fields: Array, rules: Array
) -> int:
    """Returns the power that they paid."""
    spent, corpse = 0, layers.corpse
    for creature in creatures:
        if creature.death != ALIVE:
            continue
        kind = species[creature.species]
        of_traits = creature.neurons * rules[0].neuron_upkeep
        for trait in range(REACH_COUNT):
            of_traits += get_trait(trait, creature) * traits[trait].upkeep
        of_body = upkeep_of(creature, kind, kind.upkeep + of_traits * kind.effort // 100)
        if rules[0].has_climate:
            of_body = int(of_body * strain_on(creature, kind, layers.fields, fields))
        due = creature.debt + max(0, of_body + creature.gene_upkeep)
        paid = min(creature.power, due // FRACTION)
        creature.power -= paid
        spent += paid
        creature.debt = due % FRACTION
        creature.age += 1
        if creature.power == 0:
            die(creature, STARVED, corpse)
        elif 0 < lifespan_of(creature, kind) <= creature.age:
            die(creature, OLD_AGE, corpse)
    return spent


@kernel
def _close_gaps(creatures: Array, tick: int) -> Array:
    """Close the gaps in place. Returns the graves."""
    dead = 0
    for creature in creatures:
        dead += creature.death != ALIVE
    graves, dead = np.empty(dead, _GRAVE), 0
    for index in range(len(creatures)):
        creature = creatures[index]
        if creature.death != ALIVE:
            grave = graves[dead]
            grave.id, grave.team, grave.death = creature.id, creature.team, creature.death
            grave.species, grave.manager = creature.species, creature.manager
            grave.x, grave.y, grave.age = creature.x, creature.y, creature.age
            grave.tick, grave.killer = tick, 0
            dead += 1
        elif dead:
            creatures[index - dead] = creature
    return graves


@kernel_in_place
def _name_killers(graves: Array, actions: Array, outcomes: Array) -> None:
    if len(graves) == 0:
        return
    for row in range(len(actions)):
        is_fight = actions[row, 0] == layout.ATTACK and outcomes[row, 0] == layout.ACCEPTED
        if is_fight and outcomes[row, 1] != DRAW:
            attacker, target = actions[row, 1], actions[row, 2]
            winner, loser = (attacker, target) if outcomes[row, 1] == WIN else (target, attacker)
            grave = graves[index_of(graves, loser)]
            grave.killer = winner if grave.id == loser else grave.killer


def pay_upkeep_and_age(world: World) -> None:
    book = world.rulebook
    world.energy.flows[SPENT] += _pay_and_age(
        world.creatures, world.land.amounts, book.species, book.traits, book.fields, book.world
    )


def remove_dead(world: World, tick: int = 0) -> Array:
    """Moves the dead to the graveyard. Returns the id and the team of each."""
    dead = _close_gaps(world.creatures, tick)
    world.count -= len(dead)
    world.deaths = np.bincount(dead["death"], minlength=len(world.deaths))
    if world.recent:
        _name_killers(dead, world.recent[-1].actions, world.recent[-1].outcomes)
    world.graveyard.add(dead)
    return dead[["id", "team"]]

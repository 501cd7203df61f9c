"""The infected expose their contacts, then die or become immune."""

import numpy as np

from engine.core.chance import below, new_stream, uniform
from engine.core.jit.kernels import Array, Record, kernel
from engine.neonoe.formulas import as_walked_by
from engine.neonoe.rules.dying import die
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import ALIVE, DISEASE, IMMUNE, INFECTED, SUSCEPTIBLE
from engine.neonoe.tables.limits import FRACTION
from engine.port.lines import TerrainMap, can_join


@kernel
def _exposures_by_touch(
    creatures: Array, living: Array, counts: Array, land: TerrainMap, species: Array
) -> Array:
    """``counts`` is a map of -1 to work in; it is left as it came."""
    exposures, (height, width) = np.zeros(len(creatures), np.int64), counts.shape
    for row in living:
        counts[creatures[row].y, creatures[row].x] += creatures[row].health == INFECTED
    for row in living:
        me = creatures[row]
        own_land = as_walked_by(land, species[me.species])
        for y in range(max(0, me.y - 1), min(height, me.y + 2)):
            for x in range(max(0, me.x - 1), min(width, me.x + 2)):
                if counts[y, x] >= 0 and can_join(own_land, me.x, me.y, x, y):
                    exposures[row] += counts[y, x] + 1
    for row in living:
        counts[creatures[row].y, creatures[row].x] = -1
    return exposures


@kernel
def _exposures_anywhere(creatures: Array, living: Array, stream: Array) -> Array:
    exposures = np.zeros(len(creatures), np.int64)
    for position in range(len(living)):
        if creatures[living[position]].health == INFECTED and len(living) > 1:
            other = below(stream, len(living) - 1)
            exposures[living[other + (other >= position)]] += 1
    return exposures


@kernel
def _escapes_all(chance: float, times: int) -> float:
    """By squaring: a system's ``pow`` may round differently from another's."""
    result = 1.0
    while times:
        result *= chance if times & 1 else 1.0
        chance, times = chance * chance, times >> 1
    return result


@kernel
def _run_course(me: Record, exposures: int, corpse: Array, rules: Record, stream: Array) -> None:
    if me.health == SUSCEPTIBLE:
        escape = 1 - rules.transmission / FRACTION * (1 - me.resistance / FRACTION)
        if exposures and uniform(stream) >= _escapes_all(escape, exposures):
            me.health = INFECTED
    elif me.health == INFECTED:
        me.health_ticks += 1
        if me.health_ticks >= rules.duration:
            me.health, me.health_ticks = IMMUNE, 0
            # A founder may be declared ill, whatever genes it then draws.
            if below(stream, FRACTION) < rules.lethality and me.resistance < FRACTION:
                die(me, DISEASE, corpse)
    elif rules.immunity:
        me.health_ticks += 1
        if me.health_ticks >= rules.immunity:
            me.health, me.health_ticks = SUSCEPTIBLE, 0


@kernel
def _spread(
    creatures: Array,
    corpse: Array,
    scratch: Array,
    land: TerrainMap,
    species: Array,
    world: Array,
    stream: Array,
) -> None:
    living, count = np.empty(len(creatures), np.int64), 0
    for row in range(len(creatures)):
        living[count] = row
        count += creatures[row].death == ALIVE
    if world[0].contact_anywhere:
        exposures = _exposures_anywhere(creatures, living[:count], stream)
    else:
        exposures = _exposures_by_touch(creatures, living[:count], scratch, land, species)
    for row in living[:count]:
        _run_course(creatures[row], exposures[row], corpse, world[0], stream)


def spread_disease(world: World, tick: int) -> None:
    if (settings := world.settings).disease:
        stream = new_stream(settings.seed, "disease", settings.link, tick)
        book, land = world.rulebook, world.terrain_map
        _spread(
            world.creatures,
            world.land.corpse,
            world.scratch,
            land,
            book.species,
            book.world,
            stream,
        )

"""Who goes unseen during a tick, by its genes, its shade or its dull colours."""

import numpy as np

from engine.core.chance import below, new_stream
from engine.core.jit.kernels import Array, Record, kernel
from engine.neonoe.senses.cell_index import HIDDEN_KIN, SEEN, UNSEEN
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION
from engine.port.bodies import UNSET, chance_to_hide
from engine.port.kinds import is_kin
from engine.port.sexes import chance_to_be_seen, display_of

ALL_SEEN = np.zeros(0, np.int8)


@kernel
def _sight(
    creatures: Array,
    seer: Record,
    species: Array,
    terrain: Array,
    camouflage: Array,
    shades: Array,
    stream: Array,
) -> Array:
    """The draws are the same for all seers."""
    sight = np.full(len(creatures), SEEN, np.int8)
    for row in range(len(creatures)):
        creature, seen = creatures[row], FRACTION
        ground = terrain[creature.y, creature.x]
        for gene in range(len(camouflage)):
            seen = seen * (FRACTION - camouflage[gene, creature.alleles[gene], ground]) // FRACTION
        own = species[creature.species]
        seen = int(seen * (1 - chance_to_hide(creature, own, shades[ground])))
        if display_of(creature, own) != UNSET:
            seen = int(FRACTION * chance_to_be_seen(creature, own, seen / FRACTION))
        if below(stream, FRACTION) >= seen:
            sight[row] = HIDDEN_KIN if is_kin(creature, seer, species[seer.species]) else UNSEEN
    return sight


def has_camouflage(world: World) -> bool:
    return world.genome.hides or world.rulebook.hides_by_traits or world.has_had_hiders


def sight_of(world: World, members: Array, tick: int) -> Array:
    """Tells by row how each creature shows to these kin. It is empty with no camouflage."""
    if not (has_camouflage(world) and len(members)):
        return ALL_SEEN
    settings, book, seer = world.settings, world.rulebook, world.creatures[members[0]]
    stream = new_stream(settings.seed, "camouflage", settings.link, tick)
    camouflage = world.genome.camouflage
    return _sight(
        world.creatures, seer, book.species, world.land.terrain, camouflage, book.shades, stream
    )


def by_sight(world: World, members: Array) -> list[Array]:
    """Splits rows into groups that see alike: camouflage hides from all but kin."""
    if not (has_camouflage(world) and len(members)):
        return [members]
    managers, species = (world.creatures[name][members] for name in ("manager", "species"))
    kin = managers.astype(np.int64) * len(world.settings.species) + species
    return [members[kin == code] for code in np.flatnonzero(np.bincount(kin))]

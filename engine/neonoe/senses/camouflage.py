"""Who goes unseen during a tick."""

import numpy as np

from engine.core.chance import below, new_stream
from engine.core.jit.kernels import Array, Record, kernel
from engine.neonoe.formulas import are_kin
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION

NOBODY = np.zeros(0, np.bool_)


@kernel
def _unseen(
    creatures: Array, seer: Record, terrain: Array, camouflage: Array, stream: Array
) -> Array:
    """The draws are the same for all seers."""
    unseen = np.empty(len(creatures), np.bool_)
    for row in range(len(creatures)):
        creature, seen = creatures[row], FRACTION
        for gene in range(len(camouflage)):
            hidden = camouflage[gene, creature.alleles[gene], terrain[creature.y, creature.x]]
            seen = seen * (FRACTION - hidden) // FRACTION
        unseen[row] = (below(stream, FRACTION) >= seen) & (not are_kin(creature, seer))
    return unseen


def unseen_by(world: World, members: Array, tick: int) -> Array:
    """Tells by row whom these kin do not see. It is empty in a world with no camouflage."""
    if not (world.genome.hides and len(members)):
        return NOBODY
    settings, seer = world.settings, world.creatures[members[0]]
    stream = new_stream(settings.seed, "camouflage", settings.link, tick)
    return _unseen(world.creatures, seer, world.land.terrain, world.genome.camouflage, stream)


def by_sight(world: World, members: Array) -> list[Array]:
    """Splits rows into groups that see alike: camouflage hides from all but kin."""
    if not (world.genome.hides and len(members)):
        return [members]
    managers, species = (world.creatures[name][members] for name in ("manager", "species"))
    kin = managers.astype(np.int64) * len(world.settings.species) + species
    return [members[kin == code] for code in np.unique(kin)]

"""A world as it stands before a tick, made ready to be looked at."""

from typing import Any, NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.senses.camouflage import ALL_SEEN, has_camouflage, sight_of
from engine.neonoe.senses.cell_index import CellIndex, build_index
from engine.neonoe.senses.food import largest_pile
from engine.neonoe.state.world import World
from engine.neonoe.tables.land import Land
from engine.port.lines import TerrainMap
from engine.port.messages import WorldInfo

_NO_MATES = np.zeros(0, np.int64)


class Scene(NamedTuple):
    """All that the kernels of the senses read of one world, during one tick."""

    creatures: Array
    by_cell: CellIndex
    land: TerrainMap
    layers: Any  # each as an attribute
    species: Array
    piles: tuple[int, int]  # the most plants, and the most meat, on one cell
    tick: int
    salt: int
    blur: int
    breeds: bool
    is_domain: bool
    marker_gap: int  # the most copies by which mates may differ; -1: any
    sight: Array  # by row, how each one shows; empty if all are seen
    # By row, the row of each one's mate, on a computer that does not know the others' markers.
    told_mates: Array = _NO_MATES


def build_scene(
    creatures: Array,
    land: Land,
    terrain_map: TerrainMap,
    species: Array,
    info: WorldInfo,
    tick: int,
    salt: int,
    sight: Array = ALL_SEEN,
    marker_gap: int = -1,
) -> Scene:
    breeds = info.reproduction != "none"
    return Scene(
        creatures=creatures,
        by_cell=CellIndex(*build_index(creatures, terrain_map, species, breeds, tick, salt, sight)),
        land=terrain_map,
        layers=land.amounts,
        species=species,
        piles=(largest_pile(land.vegetation), largest_pile(land.corpse)),
        tick=tick,
        salt=salt,
        blur=info.combat_blur,
        breeds=breeds,
        is_domain=info.domain is not None,
        marker_gap=marker_gap,
        sight=sight,
    )


def scene_for(world: World, members: Array, tick: int, salt: int | None = None) -> Scene:
    """Returns the world as these rows see it, which ``by_sight`` has grouped. Its lots come from
    ``salt``, or else the world's. During a tick, all that see alike get the same scene."""
    salt = world.salt if salt is None else salt
    seer = None
    if has_camouflage(world) and len(members):
        first = world.creatures[members[0]]
        seer = int(first["manager"]), int(first["species"])
    known = {} if world.scenes is None else world.scenes
    if (salt, seer) not in known:
        book = world.rulebook
        known[salt, seer] = build_scene(
            world.creatures, world.land, world.terrain_map, book.species, book.info, tick, salt,
            sight_of(world, members, tick), int(book.world["marker_gap"][0]),
        )  # fmt: skip
    scene: Scene = known[salt, seer]
    return scene

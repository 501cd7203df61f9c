"""Putting creatures down in a world, whether they jump, are restored, or see their map change."""

import numpy as np

from engine.core.arrays.records import joined
from engine.core.errors import InputError
from engine.core.jit.kernels import Array, kernel
from engine.neonoe.rules.genes.effects import apply_gene_effects, remove_gene_effects
from engine.neonoe.scenario.biology import can_enter
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.validation import no_room_for
from engine.neonoe.senses.ranking import LAST
from engine.neonoe.state.world import World
from engine.neonoe.tables.traits import REACH_NAMES
from engine.port.lots import MIRRORS, STEPPING_OFF, lot, remoteness


@kernel
def _distances(outside: Array) -> Array:
    """From each cell to the nearest that is not ``outside``, a diagonal counting as one."""
    height, width = outside.shape
    found = np.full((height + 2, width + 2), height + width, np.int32)
    for y in range(1, height + 1):
        for x in range(1, width + 1):
            above = min(found[y - 1, x - 1], found[y - 1, x], found[y - 1, x + 1], found[y, x - 1])
            found[y, x] = above + 1 if outside[y - 1, x - 1] else 0
    for y in range(height, 0, -1):
        for x in range(width, 0, -1):
            below = min(found[y + 1, x - 1], found[y + 1, x], found[y + 1, x + 1], found[y, x + 1])
            found[y, x] = min(found[y, x], below + 1)
    return found[1:-1, 1:-1]


def distances_to(cells: Array) -> Array:
    """Returns each cell's distance to the nearest of these; past the map's size if there is
    none."""
    return _distances(~cells)


@kernel
def _step_off(rows: Array, distances: Array, salt: int) -> None:
    """Of the nearest free cells, each draws one of those that are most straight ahead."""
    height, width = distances.shape
    for creature in rows:
        x, y = creature.x, creature.y
        reach, least = distances[y, x], LAST
        mirror = lot(salt, creature.id, y * width + x, STEPPING_OFF) % MIRRORS
        for turn in range(8 * reach + 8):
            if turn % 8 == 0 and least != LAST:
                break
            aside = (turn // 8) * (1 if turn & 4 else -1)
            ahead = reach if turn & 2 else -reach
            dx, dy = (aside, ahead) if turn & 1 else (ahead, aside)
            is_free = 0 <= x + dx < width and 0 <= y + dy < height and not distances[y + dy, x + dx]
            if is_free and remoteness(dx, dy, mirror) < least:
                creature.x, creature.y, least = x + dx, y + dy, remoteness(dx, dy, mirror)


def require_free_cell(world: World, settings: Scenario, terrain: Array) -> None:
    """Raises InputError if that map, under these settings, leaves no cell to a living species."""
    on_map = np.bincount(terrain.ravel(), minlength=len(settings.terrains)) > 0
    for code in np.flatnonzero(np.bincount(world.creatures["species"])).tolist():
        name = settings.species_name(world.settings.species_names[code])
        if not (on_map & can_enter(settings, settings.species[name])).any():
            raise InputError(no_room_for(settings, name))


def keep_off_walls(world: World, rows: Array) -> None:
    """Moves those on a cell that they cannot enter to the nearest that they can."""
    barriers = world.rulebook.species["barriers"][rows["species"]]
    is_stuck = barriers >> world.land.terrain[rows["y"], rows["x"]] & 1 != 0
    for species in np.unique(rows["species"][is_stuck]).tolist():
        stuck = np.flatnonzero(is_stuck & (rows["species"] == species))
        moved = rows[stuck]
        _step_off(moved, _distances(world.walls_for(species)), world.salt)
        rows[stuck] = moved


def keep_on_map(rows: Array, size: tuple[int, int], dx: int = 0, dy: int = 0) -> None:
    """Shifts the rows by (dx, dy). Those that would be off the map stop at its edge."""
    rows["x"] = np.clip(rows["x"] + np.int64(dx), 0, size[0] - 1)
    rows["y"] = np.clip(rows["y"] + np.int64(dy), 0, size[1] - 1)


def put_down(world: World, rows: Array) -> None:
    """Adds existing creatures to a world, on cells that they can enter. Raises InputError."""
    for species in np.unique(rows["species"]).tolist():
        if not world.has_cell_for(species):
            raise InputError(no_room_for(world.settings, world.settings.species_names[species]))
    keep_on_map(rows, world.size)
    keep_off_walls(world, rows)
    if not world.settings.disease:
        rows["health"] = rows["health_ticks"] = 0
    world.set_creatures(joined(world.creatures, rows))
    world.note_hiders()
    apply_gene_effects(world)


def arrive(world: World, rows: Array) -> None:
    """Puts down creatures from another domain, held to this one's caps."""
    remove_gene_effects(rows)
    rows["clade"] = 0  # each world has a tree of its own
    rows["loads"] = 0  # and fields of its own
    for trait in ("power", *REACH_NAMES):
        rows[trait] = np.minimum(rows[trait], getattr(world.settings.rules, f"max_{trait}"))
    put_down(world, rows)

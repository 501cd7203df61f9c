"""Making creatures ill by hand. Each edit returns the command that undoes it."""

import numpy as np

from engine.core.arrays.records import within
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Infect, RestoreHealth
from engine.neonoe.edits.map import require, unpack
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import IMMUNE, INFECTED
from engine.neonoe.tables.limits import FRACTION


def set_health(world: World, rows: Array, health: Array | int, ticks: Array | int) -> RestoreHealth:
    creatures = world.creatures
    before = np.column_stack([creatures[name][rows] for name in ("id", "health", "health_ticks")])
    creatures["health"][rows], creatures["health_ticks"][rows] = health, ticks
    return RestoreHealth(before.tobytes())


def infect(world: World, command: Infect) -> RestoreHealth:
    if not world.settings.disease:
        raise InputError(message("error.no_disease"))
    rows = world.rows_of(command.ids)
    chosen = world.creatures[rows]
    falls_ill = (chosen["health"] != INFECTED) & (chosen["resistance"] < FRACTION)
    return set_health(world, rows[falls_ill], INFECTED, 0)


def restore_health(world: World, command: RestoreHealth) -> RestoreHealth:
    ids, health, ticks = unpack(command.rows, (np.int64, 3)).T
    highest = IMMUNE if world.settings.disease else 0
    require(within(health, 0, highest) and within(ticks, 0, 2**30))
    _, rows, known = np.intersect1d(world.creatures["id"], ids, return_indices=True)
    return set_health(world, rows, health[known], ticks[known])

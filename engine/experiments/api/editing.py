"""The commands behind an Experiment's edits."""

from collections.abc import Iterable, Mapping

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.models import model_named
from engine.core.settings import schema
from engine.core.settings.assigning import assigned
from engine.core.settings.declaring import expected
from engine.core.simulation.protocol import Command, Simulation
from engine.core.texts.message import message
from engine.experiments.api.arguments import plain, table, text
from engine.neonoe.edits import commands
from engine.neonoe.edits.painting import pouring_by_hand
from engine.neonoe.scenario.field_checks import check_pouring
from engine.neonoe.scenario.fields import Pouring
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.universe import Universe


def set_setting(simulation: Simulation, world: int, path: str, value: object) -> Command:
    settings = simulation.frame(world).settings
    model = model_named(settings.model)
    fixed = set(model.fixed)
    if not simulation.tick:
        fixed -= set(model.start_only)
    changed, _ = assigned(settings, {text(path, "path"): plain(value)}, fixed)
    return replace(model.revision(settings, changed), world=world)


def add_creatures(
    universe: Universe, world: int, manager: str, founders: Mapping[str, object]
) -> Command:
    name = universe.worlds[world].settings.manager_name(text(manager, "manager"))
    group = schema.read(table(founders, "founders"), CreatureGroup)
    return commands.AddCreatures(name, [group], world=world)


def remove_creatures(universe: Universe, ids: object) -> list[Command]:
    """Returns a command for each world that has some of these creatures.

    The last world first: at tick 0 an edit gives new ids to those who come after.
    """
    wanted = _wholes(ids, "ids", "ids").ravel()
    if len(strangers := np.setdiff1d(wanted, np.concatenate(universe.state.living))):
        raise InputError(message("error.not_alive", id=str(strangers[0])), "ids")
    found = [np.intersect1d(wanted, living).tolist() for living in universe.state.living]
    by_world = reversed(list(enumerate(found)))
    return [commands.RemoveCreatures(own, world=world) for world, own in by_world if own]


def paint_terrain(universe: Universe, world: int, terrain: str, cells: object) -> list[Command]:
    settings, (width, height) = universe.worlds[world].settings, universe.worlds[world].size
    code, pairs = settings.terrain_code(text(terrain, "terrain")), _wholes(cells, "cells", "cells")
    if not pairs.size:
        return []
    if pairs.shape[1:] != (2,):
        raise expected("cells", cells, "cells")
    off_map = pairs[((pairs < 0) | (pairs >= (width, height))).any(axis=1)]
    if len(off_map):
        x, y = off_map[0].tolist()
        raise InputError(message("error.off_map", x=x, y=y, width=width, height=height), "cells")
    places = (pairs[:, 1] * width + pairs[:, 0]).astype(np.int32)
    return [commands.Paint(places.tobytes(), "terrain", code, world=world)]


def pour_field(universe: Universe, world: int, keys: Mapping[str, object]) -> Command:
    own, pouring = universe.worlds[world], schema.read(table(keys, "pour"), Pouring)
    check_pouring(own.settings, pouring, own.size, "pour")
    return replace(pouring_by_hand(own, pouring), world=world)


def _wholes(values: object, shape: str, place: str) -> Array:
    if isinstance(values, Iterable) and not isinstance(values, np.ndarray | str | bytes):
        values = list(values)
    try:
        found = np.array(values)
    except ValueError:  # rows of several lengths
        raise expected(shape, values, place) from None
    if found.size and found.dtype.kind not in "iu":
        raise expected(shape, values, place)
    return found.astype(np.int64)

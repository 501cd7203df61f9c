"""Catching, marking and releasing. Each edit returns the command that undoes it."""

import numpy as np
from msgspec.structs import replace

from engine.core.chance import new_stream, shuffled
from engine.core.edits.events import MAX_EVENTS
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Edit, MakeCatch, RestoreMarks, SetSettings
from engine.neonoe.edits.map import require, unpack
from engine.neonoe.formulas import is_inside
from engine.neonoe.records.catches import MAX_CATCHES, CatchRecord, Study
from engine.neonoe.scenario.settings import Catch, WorldEvent
from engine.neonoe.state.world import State, World


def make_catch(state: State, world: World, command: MakeCatch) -> Edit:
    """Plays a catch that the user asks for. At tick 0 it becomes an event, since the scenario is
    then all that a world keeps."""
    catch, settings = command.catch, world.settings
    if catch.count and not _within_reach(world, catch).any():
        raise InputError(message("error.nobody_to_catch"))
    if state.tick:
        undo = _restoring(world)
        play_catch(world, catch, state.tick)
        return undo
    if len(settings.events) == MAX_EVENTS:
        raise InputError(message("error.too_many_catches", limit=MAX_EVENTS))
    world.settings = replace(settings, events=[*settings.events, as_event(command, 0)])
    return SetSettings.between(world.settings, settings)


def as_event(command: MakeCatch, tick: int) -> WorldEvent:
    return WorldEvent(name=command.name, tick=tick, catch=command.catch)


def play_catch(world: World, catch: Catch, tick: int) -> None:
    """Catches creatures at random, and records it. If fewer are there than it asks for, it takes
    them all."""
    creatures, study = world.creatures, world.study
    reachable = np.flatnonzero(_within_reach(world, catch))
    if catch.clear:
        creatures["marked"] = 0
        world.study = study = replace(study, released=Study().released)
    if not catch.count:
        return
    stream = new_stream(world.settings.seed, "catch", world.settings.link, tick, study.made)
    rows = reachable[shuffled(stream, len(reachable))[: catch.count]]
    unmarked = rows[creatures["marked"][rows] == 0]
    recaptured = len(rows) - len(unmarked)
    species = catch.species and world.settings.species_name(catch.species)
    code = world.settings.species_code(species) if species else None
    marked = max(recaptured, study.marked(code))  # some may come from another domain
    living = int(_of_species(world, catch).sum())
    record = CatchRecord(tick, species, catch.mark, marked, len(rows), recaptured, living)
    released = np.array([study.marked(each) for each in range(len(world.settings.species))])
    if catch.mark:
        creatures["marked"][unmarked] = 1
        np.add.at(released, creatures["species"][unmarked], 1)
    catches = (*study.catches, record)[-MAX_CATCHES:]
    world.study = Study(catches, tuple(released.tolist()), study.made + 1)


def restore_marks(world: World, command: RestoreMarks) -> RestoreMarks:
    require(command.study.is_sound)
    undo, ids = _restoring(world), unpack(command.ids, np.int64)
    world.creatures["marked"], world.study = np.isin(world.creatures["id"], ids), command.study
    return undo


def _restoring(world: World) -> RestoreMarks:
    return RestoreMarks(world.creatures["id"][world.creatures["marked"] > 0].tobytes(), world.study)


def _of_species(world: World, catch: Catch) -> Array:
    if not catch.species:
        return np.ones(world.count, bool)
    is_of_it: Array = world.creatures["species"] == world.settings.species_code(catch.species)
    return is_of_it


def _within_reach(world: World, catch: Catch) -> Array:
    fits = _of_species(world, catch)
    if catch.region:
        fits &= is_inside(world.creatures, world.settings.region(catch.region))
    if catch.area:
        fits &= is_inside(world.creatures, catch.area)
    return fits

"""Adding, renaming and removing managers. Each returns the command that undoes it."""

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.settings import naming
from engine.core.settings.declaring import Colour, Name, check_shape
from engine.core.texts.message import message
from engine.neonoe.edits import commands
from engine.neonoe.edits.creatures import position_of, remove_creatures
from engine.neonoe.minds.teams import Teams
from engine.neonoe.scenario.settings import Manager
from engine.neonoe.state.world import State, World


def _require_no_player(teams: Teams, manager: str) -> None:
    if manager in teams.drivers:
        raise InputError(message("error.manager_is_playing", name=manager))


def set_manager(
    state: State, teams: Teams, world: World, command: commands.SetManager
) -> commands.Edit:
    name, managers = command.name, world.settings.managers
    check_shape(name, Name, "name")
    check_shape(command.colour, Colour | None, "colour")
    taken = [m.name for m in managers] if command.old is None else state.present_managers()
    if name != command.old and name in taken:
        raise InputError(message("error.same_manager", name=name))
    if command.old is None:
        if len(managers) >= (limit := world.settings.rules.max_managers):
            raise InputError(message("error.too_many_managers", limit=limit))
        state.manager_number(name)
        at = len(managers) if command.position is None else command.position
        added = Manager(
            name=name,
            colour=command.colour,
            seat=command.seat,
            creatures=command.founders,
            animal=command.animal,
        )
        world.settings = replace(world.settings, managers=[*managers[:at], added, *managers[at:]])
        return commands.RemoveManager(name)
    old = managers[position_of(world, command.old)]
    if name != old.name:
        _require_no_player(teams, old.name)
    number = state.manager_number(command.old)
    if name in state.managers:  # a removed manager had it: the two swap, so undo swaps back
        state.managers[state.managers.index(name)] = command.old
    state.managers[number] = name
    for each in state.worlds:
        renamed = [
            replace(m, name=name, colour=command.colour, seat=command.seat, animal=command.animal)
            if m.name == command.old
            else m
            for m in each.settings.managers
        ]
        events = [naming.renamed(e, {command.old: name}, ["manager"]) for e in each.settings.events]
        each.settings = replace(each.settings, managers=renamed, events=events)
    return commands.SetManager(command.old, old.colour, name, seat=old.seat, animal=old.animal)


def remove_manager(
    state: State, teams: Teams, world: World, command: commands.RemoveManager
) -> commands.Edit:
    creatures, managers = world.creatures, world.settings.managers
    position = position_of(world, command.name)
    _require_no_player(teams, command.name)
    owned = creatures["id"][creatures["manager"] == state.manager_number(command.name)]
    restore = remove_creatures(state, teams, world, commands.RemoveCreatures(owned.tolist()))
    others = [manager for manager in managers if manager.name != command.name]
    world.settings = replace(world.settings, managers=others)
    old = managers[position]
    again = commands.SetManager(
        old.name, old.colour, None, position, old.seat, old.creatures, old.animal
    )
    return commands.Several([again, restore])

"""Applying an edit: whole or not at all, and at tick 0 by rewriting the scenario."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from engine.errors import InputError
from engine.message import message
from engine.neonoe import (
    commands,
    creature_edits,
    manager_edits,
    map_edits,
    reloading,
    saving,
    validation,
)
from engine.neonoe.capture import capture
from engine.neonoe.commands import Edit
from engine.neonoe.map_edits import require
from engine.neonoe.world import World
from engine.sandbox.plugins import Plugin
from engine.simulation import Command, as_stored

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe

_MAP_EDITS: dict[type, Callable[[World, Any], Edit]] = {
    commands.Paint: map_edits.paint,
    commands.SetCells: map_edits.set_cells,
    commands.SetMap: map_edits.set_map,
    commands.Resize: map_edits.resize,
    commands.RestoreLand: map_edits.restore_land,
}
_CREATURE_EDITS: dict[type, Callable[[Any, World, Any], Edit]] = {
    commands.SetManager: manager_edits.set_manager,
    commands.RemoveManager: manager_edits.remove_manager,
    commands.AddCreatures: creature_edits.add_creatures,
    commands.RemoveCreatures: creature_edits.remove_creatures,
    commands.RestoreCreatures: creature_edits.restore_creatures,
    commands.Reconfigure: creature_edits.reconfigure,
    commands.ReloadIA: reloading.reload_ia,
}


def settle(universe: "Universe", command: Command) -> Edit:
    edit: Edit = as_stored(command, Edit)
    require(0 <= edit.world < len(universe.worlds))
    return _with_sources(universe, edit)


def _with_sources(universe: "Universe", edit: Edit) -> Edit:
    """A log must replay without the plugin folders."""
    if isinstance(edit, commands.Several):
        return replace(edit, edits=[_with_sources(universe, each) for each in edit.edits])
    if not isinstance(edit, commands.AddCreatures):
        return edit
    found = {name: _find(universe, name, edit.ias) for name in {g.ia: 0 for g in edit.groups}}
    groups = [replace(group, ia=found[group.ia].reference) for group in edit.groups]
    return replace(edit, groups=groups, ias=tuple(found.values()))


def _find(universe: "Universe", name: str, brought: tuple[Plugin, ...]) -> Plugin:
    try:
        return universe.library.find(name, brought)
    except InputError:  # it may have come with the scenario or the save
        return universe.library.find(name, [ia.plugin for ia in universe.teams.ias])


def apply(universe: "Universe", edit: Edit) -> Edit:
    if universe.tick or isinstance(edit, commands.DisableTeam):
        return replace(_edit(universe, edit, edit.world), world=edit.world)
    if _only_paints(edit):  # nothing else depends on the cells, so no new start is needed
        inverse = replace(_edit(universe, edit, edit.world), world=edit.world)
        universe.painted = True
        return inverse
    before = commands.Restart(universe.scenarios, dict(universe.pins))
    try:
        if not isinstance(edit, commands.Restart):
            _edit(universe, edit, edit.world)
            pins: dict[str, Plugin] = {}
            edit = commands.Restart([capture(universe, w, pins) for w in universe.worlds], pins)
        require(len(edit.scenarios) == len(before.scenarios))
        for scenario in edit.scenarios:
            validation.check_alone(scenario)
        if len(edit.scenarios) > 1:
            validation.check_linked(edit.scenarios)
        universe.begin(edit.scenarios, edit.plugins)
    except InputError:
        universe.begin(before.scenarios, before.plugins)
        raise
    return before


def is_of_the_land(edit: Command) -> bool:
    if isinstance(edit, commands.Several):
        return all(map(is_of_the_land, edit.edits))
    return type(edit) in _MAP_EDITS or isinstance(edit, commands.SetSettings)


def _only_paints(edit: Edit) -> bool:
    if isinstance(edit, commands.Several):
        return all(map(_only_paints, edit.edits))
    return isinstance(edit, commands.Paint | commands.SetCells)


def _edit(universe: "Universe", edit: Edit, index: int) -> Edit:
    world = universe.worlds[index]
    if type(edit) in _MAP_EDITS:
        inverse = _MAP_EDITS[type(edit)](world, edit)
        universe.map_edited = universe.tick > 0
        return inverse
    match edit:
        case commands.SetSettings():
            return map_edits.set_settings(world, edit, at_start=universe.tick == 0)
        case commands.DisableTeam():
            require(edit.team < len(universe.teams.all))
            team = universe.teams.all[edit.team]
            team.doom = edit.replies
            if not edit.replies:
                universe.teams.disable(team, message("fault.was_disabled"))
            return commands.Several([])
        case commands.Restart():
            raise InputError(message("error.edit_of_start"))
        case commands.Several():
            return _several(universe, edit, index)
    return _CREATURE_EDITS[type(edit)](universe, world, edit)


def _several(universe: "Universe", several: commands.Several, index: int) -> Edit:
    # An undo gives back no ids or random draws, so only a copy of the state leaves no trace.
    undoable, map_edited = _only_paints(several), universe.map_edited
    needs_copy = universe.tick and len(several.edits) > 1 and not undoable
    checkpoint = saving.save(universe, quietly=True) if needs_copy else None
    inverses: list[Edit] = []
    try:
        for edit in several.edits:
            inverses.insert(0, _edit(universe, edit, index))
    except InputError:
        if undoable:
            _edit(universe, commands.Several(inverses), index)
            universe.map_edited = map_edited
        elif checkpoint and inverses:
            journal = universe.journal
            saving.restore(universe, checkpoint)
            universe.journal = universe.teams.journal = journal
        raise
    return commands.Several(inverses)

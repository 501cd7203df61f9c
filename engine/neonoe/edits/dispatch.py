"""From a command to the function that applies it."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.core.edits.revisions import plain_parts, with_parts
from engine.core.errors import InputError
from engine.core.plugins.library import Plugin
from engine.core.simulation.protocol import Command, as_stored
from engine.core.texts.message import message
from engine.neonoe.edits import catching, commands, health, hunting, reloading, steering
from engine.neonoe.edits import creatures as creature_edits
from engine.neonoe.edits import managers as manager_edits
from engine.neonoe.edits import map as map_edits
from engine.neonoe.edits.commands import Edit
from engine.neonoe.edits.fields import restore_loads
from engine.neonoe.edits.genes import restore_genes
from engine.neonoe.edits.map import require
from engine.neonoe.edits.settings import rename_region, set_settings
from engine.neonoe.edits.species import left_without_species, restore_founders
from engine.neonoe.minds.teams import Teams
from engine.neonoe.state.world import State, World

_MAP_EDITS: dict[type, Callable[..., Edit]] = {
    commands.Paint: map_edits.paint,
    commands.Pour: map_edits.pour,
    commands.SetCells: map_edits.set_cells,
    commands.SetMap: map_edits.set_map,
    commands.Resize: map_edits.resize,
    commands.RestoreLand: map_edits.restore_land,
}
_CREATURE_EDITS: dict[type, Callable[..., Edit]] = {
    commands.SetManager: manager_edits.set_manager,
    commands.RemoveManager: manager_edits.remove_manager,
    commands.AddCreatures: creature_edits.add_creatures,
    commands.RemoveCreatures: creature_edits.remove_creatures,
    commands.RestoreCreatures: creature_edits.restore_creatures,
    commands.Reconfigure: creature_edits.reconfigure,
    commands.ReloadIA: reloading.reload_ia,
    commands.RenameRegion: rename_region,
    commands.PlayRound: hunting.play_round,
    commands.TakeBackRound: hunting.take_back_round,
}


def settle(state: State, teams: Teams, command: Command) -> Edit:
    """Returns a command as the log will hold it: checked, and carrying its IAs' source."""
    edit: Edit = as_stored(command, Edit)
    require(0 <= edit.world < len(state.worlds))
    return _with_sources(state, teams, edit)


def _with_sources(state: State, teams: Teams, edit: Edit) -> Edit:
    """A log must replay without the plugin folders."""
    if isinstance(edit, commands.Several):
        return replace(edit, edits=[_with_sources(state, teams, each) for each in edit.edits])
    if isinstance(edit, commands.SetSettings):
        return _with_events_sources(state, teams, edit)
    if not isinstance(edit, commands.AddCreatures):
        return edit
    found = {name: _find(teams, name, edit.ias) for name in {g.ia: 0 for g in edit.groups}}
    groups = [replace(group, ia=found[group.ia].reference) for group in edit.groups]
    return replace(edit, groups=groups, ias=tuple(found.values()))


def _with_events_sources(state: State, teams: Teams, edit: commands.SetSettings) -> Edit:
    """Only the IAs that the scenario does not name already."""
    if "events" not in (after := edit.revision.after):
        return edit
    known, events, found = state.scenarios[edit.world], [], dict[str, Plugin]()
    named = {group.ia for group in known.groups}
    for event in with_parts(known, {"events": after["events"]}).events:
        if event.add and event.add.ia not in named and not known.embeds(event.add.ia):
            plugin = state.pins.get(event.add.ia) or _find(teams, event.add.ia, edit.ias)
            found[plugin.reference] = plugin
            event = replace(event, add=replace(event.add, ia=plugin.reference))
        events.append(event)
    after = after | plain_parts(replace(known, events=events), ["events"])
    return replace(edit, revision=replace(edit.revision, after=after), ias=(*found.values(),))


def _find(teams: Teams, name: str, brought: tuple[Plugin, ...]) -> Plugin:
    try:
        return teams.library.find(name, brought)
    except InputError:  # it may have come with the scenario or the save
        return teams.library.find(name, [ia.plugin for ia in teams.ias])


def parts_of(edit: Command) -> list[Command]:
    """Returns the single commands that an edit is made of, in order."""
    if isinstance(edit, commands.Several):
        return [part for each in edit.edits for part in parts_of(each)]
    return [edit]


def is_of_the_land(edit: Command) -> bool:
    """Tells whether it only edits the map and the settings."""
    return all(type(part) in (*_MAP_EDITS, commands.SetSettings) for part in parts_of(edit))


def only_paints(edit: Command) -> bool:
    strokes = commands.Paint | commands.Pour | commands.SetCells
    return all(isinstance(part, strokes) for part in parts_of(edit))


def _set_settings(state: State, teams: Teams, world: World, edit: commands.SetSettings) -> Edit:
    """Undoing the arrival of a species also takes away the children that it has had since."""
    children = left_without_species(world, edit.revision) if edit.revision.is_undo else []
    if not (children and state.tick):
        return set_settings(state, world, edit)
    back = creature_edits.remove_creatures(state, teams, world, commands.RemoveCreatures(children))
    try:
        return commands.Several([set_settings(state, world, edit), back])
    except InputError:
        creature_edits.restore_creatures(state, teams, world, back)
        raise


def apply_part(state: State, teams: Teams, world: World, edit: Command) -> Edit:
    """Returns the command that undoes it. Raises InputError, having changed nothing."""
    if type(edit) in _MAP_EDITS:
        inverse = _MAP_EDITS[type(edit)](world, edit)
        state.map_edited = state.tick > 0
        return inverse
    match edit:
        case commands.SetSettings():
            inverse = _set_settings(state, teams, world, edit)
            state.pins |= {plugin.reference: plugin for plugin in edit.ias}
            return inverse
        case commands.Infect():
            return health.infect(world, edit)
        case commands.RestoreFounders():
            return restore_founders(world, edit)
        case commands.RestoreHealth():
            return health.restore_health(world, edit)
        case commands.RestoreGenes():
            return restore_genes(world, edit)
        case commands.RestoreLoads():
            return restore_loads(world, edit)
        case commands.MakeCatch():
            return catching.make_catch(state, world, edit)
        case commands.RestoreMarks():
            return catching.restore_marks(world, edit)
        case commands.Steer():
            return steering.steer(state, world, edit)
        case commands.DisableTeam():
            require(edit.team < len(teams.all))
            team = teams.all[edit.team]
            team.answers_left = edit.replies
            if not edit.replies:
                teams.disable(team, message("fault.was_disabled"))
            return commands.Several([])
        case commands.Restart():
            raise InputError(message("error.edit_of_start"))
    return _CREATURE_EDITS[type(edit)](state, teams, world, edit)

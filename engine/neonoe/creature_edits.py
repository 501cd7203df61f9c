"""Edits of managers, creatures and IAs. Each returns the command that undoes it."""

from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from engine.errors import InputError, unknown
from engine.jit import Array
from engine.message import message
from engine.neonoe import commands, nursery, validation
from engine.neonoe.kernels.records import CREATURE
from engine.neonoe.map_edits import require, unpack
from engine.neonoe.observation import snapshot
from engine.neonoe.scenario import CreatureGroup, Manager
from engine.neonoe.teams import Team
from engine.neonoe.world import World, to_be_born
from engine.port import messages
from engine.port.layout import SPECIES_NAMES
from engine.port.port import PortError
from engine.sandbox.plugins import Plugin
from engine.sandbox.process import ProcessPort
from engine.sandbox.viewer import Viewer, located
from engine.settings import Colour, Name, check_shape

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


def _position(world: World, manager: str) -> int:
    names = [each.name for each in world.settings.managers]
    if manager not in names:
        raise InputError(unknown("error.unknown_manager", manager, names))
    return names.index(manager)


def _require_no_player(universe: "Universe", manager: str) -> None:
    if manager in universe.drivers:
        raise InputError(message("error.manager_is_playing", name=manager))


def set_manager(universe: "Universe", world: World, command: commands.SetManager) -> commands.Edit:
    name, managers = command.name, world.settings.managers
    check_shape(name, Name, "name")
    check_shape(command.colour, Colour | None, "colour")
    taken = [m.name for m in managers] if command.old is None else universe.present_managers()
    if name != command.old and name in taken:
        raise InputError(message("error.same_manager", name=name))
    if command.old is None:
        if len(managers) >= (limit := world.settings.rules.max_managers):
            raise InputError(message("error.too_many_managers", limit=limit))
        universe.manager_number(name)
        at = len(managers) if command.position is None else command.position
        added = Manager(
            name=name, colour=command.colour, seat=command.seat, creatures=command.founders
        )
        world.settings = replace(world.settings, managers=[*managers[:at], added, *managers[at:]])
        return commands.RemoveManager(name)
    old = managers[_position(world, command.old)]
    if name != old.name:
        _require_no_player(universe, old.name)
    number = universe.manager_number(command.old)
    if name in universe.managers:  # a removed manager had it: the two swap, so undo swaps back
        universe.managers[universe.managers.index(name)] = command.old
    universe.managers[number] = name
    for each in universe.worlds:
        renamed = [
            replace(m, name=name, colour=command.colour, seat=command.seat)
            if m.name == command.old
            else m
            for m in each.settings.managers
        ]
        each.settings = replace(each.settings, managers=renamed)
    return commands.SetManager(command.old, old.colour, name, seat=old.seat)


def remove_manager(
    universe: "Universe", world: World, command: commands.RemoveManager
) -> commands.Edit:
    creatures, managers = world.creatures, world.settings.managers
    position = _position(world, command.name)
    _require_no_player(universe, command.name)
    owned = creatures["id"][creatures["manager"] == universe.manager_number(command.name)]
    restore = remove_creatures(universe, world, commands.RemoveCreatures(owned.tolist()))
    others = [manager for manager in managers if manager.name != command.name]
    world.settings = replace(world.settings, managers=others)
    old = managers[position]
    again = commands.SetManager(old.name, old.colour, None, position, old.seat, old.creatures)
    return commands.Several([again, restore])


def add_creatures(
    universe: "Universe", world: World, command: commands.AddCreatures
) -> commands.Edit:
    _position(world, command.manager)
    for group in command.groups:
        validation.check_group(world.settings, group, world.size)
    added = sum(group.count for group in command.groups)
    validation.check_room(world.settings, len(world.creatures) + added)
    manager = universe.manager_number(command.manager)
    validation.check_share(
        world.settings, command.manager, added + int((world.creatures["manager"] == manager).sum())
    )
    found = {g.ia: universe.library.find(g.ia, command.ias) for g in command.groups}
    groups = [(manager, group, found[group.ia]) for group in command.groups]
    return commands.RemoveCreatures(nursery.found(universe, world, groups))


def _teams_of(universe: "Universe", rows: Array) -> dict[Team, list[int]]:
    return {
        universe.teams.all[team]: rows["id"][rows["team"] == team].tolist()
        for team in np.unique(rows["team"])
    }


def _remember(universe: "Universe", rows: Array) -> commands.RestoreCreatures:
    return commands.RestoreCreatures(
        rows.tobytes(),
        {
            team.number: snapshot(universe, team, ids, shared=False)
            for team, ids in _teams_of(universe, rows).items()
        },
        {c: universe.mutations[c] for c in rows["id"].tolist() if c in universe.mutations},
    )


def remove_creatures(
    universe: "Universe", world: World, command: commands.RemoveCreatures
) -> commands.RestoreCreatures:
    doomed = np.isin(world.creatures["id"], command.ids)
    rows = world.creatures[doomed]
    inverse = _remember(universe, rows)
    world.set_creatures(world.creatures[~doomed])
    for creature, team in rows[["id", "team"]].tolist():
        universe.forget(creature, team)
    return inverse


def restore_creatures(
    universe: "Universe", world: World, command: commands.RestoreCreatures
) -> commands.Edit:
    rows = unpack(command.rows, CREATURE).copy()
    present = [universe.manager_number(manager.name) for manager in world.settings.managers]
    require(universe.tick and np.isin(rows["manager"], present).all())
    require(
        (rows["team"] < len(universe.teams.all)).all()
        and not to_be_born(universe.next_id, rows["id"])
    )
    require(not any(len(each.rows_of(rows["id"].tolist())) for each in universe.worlds))
    world.set_creatures(np.concatenate([world.creatures, rows], dtype=CREATURE))
    world.shift_creatures(0, 0)
    universe.mutations.update(command.mutations)
    for team, ids in _teams_of(universe, rows).items():
        team.deaths = sorted(set(team.deaths) - set(ids))
        if memory := command.memories[team.number]:
            universe.teams.exchange([(team, messages.Restore(memory))])
        else:  # its IA was disabled at the time
            nursery.awaken(universe, world, world.rows_of(ids), [messages.Birth(b"")] * len(ids))
    return commands.RemoveCreatures(rows["id"].tolist())


def reconfigure(universe: "Universe", world: World, command: commands.Reconfigure) -> commands.Edit:
    traits = {trait: getattr(command, trait) for trait in ("power", "vision", "movement")}
    wanted = CreatureGroup(config=command.config, **traits)
    validation.check_group(world.settings, wanted, world.size)
    creatures, rows = world.creatures, world.rows_of(command.ids)
    teams = universe.teams.enlist((m, command.ia) for m in creatures["manager"][rows].tolist())
    inverse = commands.Several(
        [commands.RemoveCreatures(command.ids), _remember(universe, creatures[rows])]
    )
    for creature, old_team in creatures[["id", "team"]][rows].tolist():
        universe.teams.all[old_team].deaths.append(creature)
        if universe.tick == 0:
            alone = CreatureGroup(count=0, config=command.config)  # 0: never a whole group
            universe.origins[creature] = nursery.Origin(alone)
    creatures["team"][rows] = [team.number for team in teams]
    for trait, value in traits.items():
        if value is not None:
            creatures[trait][rows] = value
    nursery.awaken(universe, world, rows, [messages.Birth(b"", config=command.config)] * len(rows))
    return inverse


def reload_ia(universe: "Universe", _: World, command: commands.ReloadIA) -> commands.Edit:
    """All its teams get the new code with their memory, or, if it fails for one, none does."""
    ia = next((ia for ia in universe.teams.ias if ia.plugin.reference == command.old), None)
    if ia is None:
        return commands.Several([])
    require(command.plugin.name == ia.plugin.name)
    ports = {
        team: ProcessPort() for team in universe.teams.all if team.ia is ia and not team.driver
    }
    try:
        replies = {t: _move_in(universe, t, port, command.plugin) for t, port in ports.items()}
    except InputError:
        for port in ports.values():
            port.close()
        raise
    inverse = commands.ReloadIA(command.plugin.reference, ia.plugin)
    ia.former_references.append(command.old)
    ia.viewer.close()
    ia.plugin, ia.viewer = command.plugin, Viewer(command.plugin)
    universe.journal.forget_faults(ia.label)
    for team, port in ports.items():
        was_running, team.port = team.port, port
        universe.teams.note(team, replies[team])
        if was_running:
            was_running.close()
        else:  # disabled: its creatures lost their memory
            nursery.awaken_anew(universe, team)
    return inverse


def _move_in(universe: "Universe", team: Team, port: ProcessPort, plugin: Plugin) -> messages.Reply:
    requests: list[messages.Request] = [universe.teams.load_request(team, plugin)]
    if memory := snapshot(universe, team, universe.members(team)):
        requests.append(messages.Restore(memory, reinitialise=True))
    for request in requests:
        try:
            port.send(request)
            reply = port.receive()
        except PortError as error:
            raise InputError(error.cause, plugin.name) from None
        if reply.halted:
            raise InputError(located(reply.faults[0]), plugin.name)
    return reply


def export_creatures(
    universe: "Universe", world: World, ids: list[int]
) -> tuple[list[CreatureGroup], list[Plugin]]:
    """Groups that found copies of these creatures in any world, and the IAs that they need."""
    groups, plugins = [], {}
    for row in world.creatures[world.rows_of(ids)]:
        team = universe.teams.all[row["team"]]
        if team.driver or not team.ia.plugin.sources:
            raise InputError(message("inspector.remote"))
        plugins[team.ia.plugin.reference] = team.ia.plugin
        groups.append(
            CreatureGroup(
                ia=team.ia.plugin.reference,
                species=SPECIES_NAMES[row["species"]],
                power=int(row["power"]),
                vision=int(row["vision"]),
                movement=int(row["movement"]),
                memory=snapshot(universe, team, [int(row["id"])], shared=False) or None,
            )
        )
    return groups, list(plugins.values())

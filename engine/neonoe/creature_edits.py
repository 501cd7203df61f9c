"""Edits of creatures. Each returns the command that undoes it."""

from typing import TYPE_CHECKING

import numpy as np

from engine.errors import InputError, unknown
from engine.jit import Array
from engine.neonoe import commands, nursery, validation
from engine.neonoe.kernels.records import CREATURE
from engine.neonoe.map_edits import require, unpack
from engine.neonoe.observation import snapshot
from engine.neonoe.scenario import MAX_SIDE, CreatureGroup
from engine.neonoe.teams import Team
from engine.neonoe.world import World, are_sound, to_be_born
from engine.port import messages

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


def position_of(world: World, manager: str) -> int:
    names = [each.name for each in world.settings.managers]
    if manager not in names:
        raise InputError(unknown("error.unknown_manager", manager, names))
    return names.index(manager)


def add_creatures(
    universe: "Universe", world: World, command: commands.AddCreatures
) -> commands.Edit:
    position_of(world, command.manager)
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
    require(are_sound(rows, (MAX_SIDE, MAX_SIDE), len(universe.teams.all), len(universe.managers)))
    require(not to_be_born(universe.next_id, rows["id"]))
    require(set(rows["team"].tolist()) <= command.memories.keys())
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

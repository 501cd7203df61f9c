"""Edits of creatures. Each returns the command that undoes it."""

import numpy as np

from engine.core.errors import InputError, unknown
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits import commands
from engine.neonoe.edits.map import require
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.rules.founders import add_founders
from engine.neonoe.rules.genes.effects import apply_gene_effects
from engine.neonoe.rules.init_minds import init_minds
from engine.neonoe.rules.placing import put_down
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.capacity import counts_of
from engine.neonoe.scenario.evolution import give_body
from engine.neonoe.scenario.geography import MAX_SIDE
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.state.world import Origin, State, World, has_future_id
from engine.neonoe.tables.creatures import CREATURES, are_sound, as_body
from engine.neonoe.tables.traits import BODY_TRAITS, REACH_NAMES
from engine.port import messages
from engine.port.bodies import body_of
from engine.port.sexes import SEX_NAMES


def position_of(world: World, manager: str) -> int:
    """Returns a manager's place in the world's list. Raises InputError if it is not there."""
    names = [each.name for each in world.settings.managers]
    if manager not in names:
        raise InputError(unknown("error.unknown_manager", manager, names))
    return names.index(manager)


def add_creatures(
    state: State, teams: Teams, world: World, command: commands.AddCreatures
) -> commands.Edit:
    position_of(world, command.manager)
    if state.tick and any(group.keep for group in command.groups):
        raise InputError(message("error.only_founders_keep"))
    for group in command.groups:
        validation.check_group(world.settings, group, world.size)
    validation.check_free_cells(
        world.settings, world.land.terrain, [("", group) for group in command.groups]
    )
    added = sum(counts_of(world.settings, world.land.terrain, command.groups))
    validation.check_room(world.settings, len(world.creatures) + added)
    manager = state.manager_number(command.manager)
    validation.check_share(
        world.settings, command.manager, added + int((world.creatures["manager"] == manager).sum())
    )
    plugins = {g.ia: teams.library.find(g.ia, command.ias) for g in command.groups}
    groups = [(manager, group, plugins[group.ia]) for group in command.groups]
    return commands.RemoveCreatures(add_founders(state, teams, world, groups))


def _teams_of(teams: Teams, rows: Array) -> dict[Team, list[int]]:
    return {
        teams.all[team]: rows["id"][rows["team"] == team].tolist()
        for team in np.unique(rows["team"])
    }


def _remember(state: State, teams: Teams, rows: Array) -> commands.RestoreCreatures:
    return commands.RestoreCreatures(
        CREATURES.store(rows),
        {
            team.number: teams.memory(team, ids, shared=False)
            for team, ids in _teams_of(teams, rows).items()
        },
        {c: state.mutations[c] for c in rows["id"].tolist() if c in state.mutations},
    )


def remove_creatures(
    state: State, teams: Teams, world: World, command: commands.RemoveCreatures
) -> commands.RestoreCreatures:
    removed = np.isin(world.creatures["id"], command.ids)
    rows = world.creatures[removed]
    inverse = _remember(state, teams, rows)
    world.set_creatures(world.creatures[~removed])
    teams.forget(rows[["id", "team"]].tolist())
    return inverse


def restore_creatures(
    state: State, teams: Teams, world: World, command: commands.RestoreCreatures
) -> commands.Edit:
    try:
        rows = CREATURES.load(command.rows)
    except (ValueError, LookupError):
        raise InputError(message("error.edit_does_not_fit")) from None
    present = [state.manager_number(manager.name) for manager in world.settings.managers]
    require(state.tick and np.isin(rows["manager"], present).all())
    counts = len(teams.all), len(state.managers), len(world.settings.species)
    require(are_sound(rows, (MAX_SIDE, MAX_SIDE), *counts))
    require(not has_future_id(state.next_id, rows["id"]))
    require(set(rows["team"].tolist()) <= command.memories.keys())
    require(not any(len(each.rows_of(rows["id"].tolist())) for each in state.worlds))
    put_down(world, rows)
    state.mutations.update(command.mutations)
    for team, ids in _teams_of(teams, rows).items():
        if memory := command.memories[team.number]:
            teams.recall({team: memory}, ids)
        else:  # its IA was disabled at the time
            init_minds(state, teams, world, world.rows_of(ids), [messages.Birth(b"")] * len(ids))
    return commands.RemoveCreatures(rows["id"].tolist())


def _overlaid(old: TraitValues, new: TraitValues) -> TraitValues:
    """Returns the body traits of ``new``, and those of ``old`` where it has none."""
    values = {
        trait.name: value
        for given in (old, new)
        for trait in BODY_TRAITS
        if (value := getattr(given, trait.name)) is not None
    }
    return TraitValues(**values)


def _reshape(world: World, rows: Array, traits: TraitValues) -> None:
    """Gives these rows the body traits that have a value. Their flesh follows a new size."""
    reshaped = world.creatures[rows]
    give_body(reshaped, traits)
    if traits.size is not None:
        for code in np.unique(reshaped["species"]).tolist():
            alike = np.flatnonzero(reshaped["species"] == code)
            model = as_body(reshaped[alike[0]])
            reshaped["body"][alike] = body_of(model, world.rulebook.biology[code])
    world.creatures[rows] = reshaped


def reconfigure(
    state: State, teams: Teams, world: World, command: commands.Reconfigure
) -> commands.Edit:
    numbers = {name: getattr(command, name) for name in ("power", *REACH_NAMES)}
    wanted = CreatureGroup(config=command.config, traits=command.traits, **numbers)
    validation.check_group(world.settings, wanted, world.size)
    creatures, rows = world.creatures, world.rows_of(command.ids)
    enlisted = teams.enlist((m, command.ia) for m in creatures["manager"][rows].tolist())
    inverse = commands.Several(
        [commands.RemoveCreatures(command.ids), _remember(state, teams, creatures[rows])]
    )
    for creature, old_team in creatures[["id", "team"]][rows].tolist():
        if mind := teams.all[old_team].mind:
            mind.forget(creature)
        if state.tick == 0:
            body = _overlaid(state.origins[creature].group.traits, command.traits)
            state.origins[creature] = Origin(CreatureGroup(config=command.config, traits=body))
    creatures["team"][rows] = [team.number for team in enlisted]
    apply_gene_effects(world, with_bonuses=False)
    numbers |= {name: wanted.trait(name) for name in REACH_NAMES}
    for name, value in numbers.items():
        if value is not None:
            creatures[name][rows] = value
    _reshape(world, rows, command.traits)
    world.note_hiders()
    if command.sex:
        has_sexes = world.rulebook.species["has_sexes"][creatures["species"][rows]] != 0
        creatures["sex"][rows[has_sexes]] = SEX_NAMES.index(command.sex)
    init_minds(state, teams, world, rows, [messages.Birth(b"", config=command.config)] * len(rows))
    return inverse

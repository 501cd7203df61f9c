"""Giving living creatures their IA's new code."""

from contextlib import closing

from engine.core.errors import InputError
from engine.core.plugins.faults import located
from engine.core.simulation.journal import Remarks
from engine.neonoe.edits import commands
from engine.neonoe.edits.map import require
from engine.neonoe.minds.local import local_mind
from engine.neonoe.minds.mind import Mind, Pending
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.minds.viewers import viewer_of
from engine.neonoe.rules.founders import awaited_plugins
from engine.neonoe.rules.init_minds import reset_minds
from engine.neonoe.state.world import State, World
from engine.port.port import PortError


def reload_ia(state: State, teams: Teams, _: World, command: commands.ReloadIA) -> commands.Edit:
    """All its teams get the new code with their memory, or, if it fails for one, none does."""
    ia = next((ia for ia in teams.ias if ia.plugin.reference == command.old), None)
    awaited = (each for each in awaited_plugins(state, teams) if each.reference == command.old)
    if not (old := ia.plugin if ia else next(awaited, None)):
        return commands.Several([])
    require(command.plugin.name == old.name)
    if not any(team.ia is ia for team in teams.all):  # no team will try it before its event
        with closing(viewer_of(command.plugin)) as viewer:
            viewer.form(None, "en")
    ia = ia or teams.ia_for(old)
    own = [team for team in teams.all if team.ia is ia and not team.driver]
    minds = {team: local_mind(teams.setup_for(team, command.plugin)) for team in own}
    try:
        remarks = {t: _move_in(state, teams, t, mind, ia.plugin.name) for t, mind in minds.items()}
    except InputError:
        for mind in minds.values():
            mind.close()
        raise
    inverse = commands.ReloadIA(command.plugin.reference, ia.plugin)
    ia.former_references.append(command.old)
    ia.viewer.close()
    ia.plugin, ia.viewer = command.plugin, viewer_of(command.plugin)
    state.journal.forget_faults(ia.label)
    for team, mind in minds.items():
        was_running, team.mind = team.mind, mind
        teams.note(team, remarks[team])
        if was_running:
            was_running.close()
        else:  # disabled: its creatures lost their memory
            reset_minds(state, teams, team)
    return inverse


def _move_in(state: State, teams: Teams, team: Team, mind: Mind, name: str) -> Remarks:
    remarks = _heard(mind.start(), name)
    if memory := teams.memory(team, state.members(team.number)):
        return _heard(mind.recall(memory, [], new_code=True), name)
    return remarks


def _heard(pending: Pending[bool], name: str) -> Remarks:
    try:
        response = pending()
    except PortError as error:
        raise InputError(error.cause, name) from None
    assert response  # only a player can be late
    if response.answer is None:
        raise InputError(located(response.remarks.faults[0]), name)
    return response.remarks

"""Giving living creatures their IA's new code."""

from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.neonoe import commands, nursery
from engine.neonoe.map_edits import require
from engine.neonoe.observation import snapshot
from engine.neonoe.teams import Team
from engine.neonoe.world import World
from engine.port import messages
from engine.port.port import PortError
from engine.sandbox.plugins import Plugin
from engine.sandbox.process import ProcessPort
from engine.sandbox.viewer import Viewer, located

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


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

"""IAs that no longer play. Their creatures only rest, so their world's figures mean nothing."""

from collections.abc import Container

import msgspec

from engine.core.errors import InputError
from engine.core.plugins.faults import located
from engine.core.simulation.protocol import Simulation
from engine.core.texts.message import Message, message
from engine.neonoe.universe import Universe


class StoppedIA(msgspec.Struct, frozen=True):
    """An IA that no longer plays for that manager, and why."""

    manager: str
    cause: Message
    lost_process: bool  # it hung or was killed, which may not happen again


def find_stopped_ias(simulation: Simulation) -> list[StoppedIA]:
    """Lists the teams whose IA could not load, or was stopped."""
    if not (isinstance(simulation, Universe) and simulation.journal.fault_count):
        return []
    state, found = simulation.state, []
    for team in simulation.teams.all:
        if team.mind:
            continue
        faults = [record.fault for record in state.journal.faults if record.ia == team.ia.label]
        for place, fault in enumerate(faults):
            if fault.cause.key != "fault.disabled":
                continue
            manager, why = state.managers[team.manager], fault.cause.values["cause"]
            if why == message("fault.cannot_run"):
                reason = located(faults[max(0, place - 1)])  # it is noted just before
                cause = message("lab.cannot_run", ia=team.ia.label, cause=reason)
                found.append(StoppedIA(manager, cause, lost_process=False))
            elif why != message("fault.was_disabled"):
                found.append(StoppedIA(manager, fault.cause, lost_process=True))
            elif len(state.members(team.number)):  # stopped before a save, and it still matters
                found.append(StoppedIA(manager, fault.cause, lost_process=False))
    return found


def require_playing(simulation: Simulation, known: Container[StoppedIA] = ()) -> None:
    """Raises InputError if an IA no longer plays, other than those that are ``known``."""
    for stopped in find_stopped_ias(simulation):
        if stopped not in known:
            raise InputError(stopped.cause)

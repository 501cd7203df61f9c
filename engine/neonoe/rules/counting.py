"""Keeping what IAs count, as measures of their own."""

from collections.abc import Mapping

from engine.core.plugins.faults import Fault
from engine.core.texts.message import message
from engine.neonoe.minds.teams import Team
from engine.neonoe.state.world import State, World
from engine.port.messages import MAX_COUNTED


def note_counts(state: State, world: World, team: Team, counts: Mapping[str, float]) -> None:
    for name, amount in counts.items():
        if not world.counts.add(team.manager, name, amount):
            cause = message("fault.too_many_counts", name=name, limit=MAX_COUNTED)
            state.journal.add_fault(state.tick, team.ia.label, Fault(cause))

"""What the explainer asks of a world. All of it runs on the world's thread."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.core.errors import InputError
from engine.core.simulation.protocol import Watchable
from engine.neonoe.universe import Universe
from engine.neonoe.views import turns
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import PastTurn, past_turns
from engine.sandbox.explanation import Outline, Tree
from engine.sandbox.replayer import Replayed, TeamCopy
from workbench.models.neonoe.access import universe_of
from workbench.shell.session.session import Session

_BEHIND, _AHEAD = 10, 20  # the steps whose variables come with those of the one wanted


class Turn(NamedTuple):
    """A creature's coming turn, played ahead on a copy of its IA."""

    creature: int
    frame: NeoNoeFrame
    seen: turns.Seen
    copy: TeamCopy
    replayed: Replayed
    previous: PastTurn | None


def coming_turn(creature: int, session: Session) -> Turn:
    """Plays this creature's next turn on a copy, which leaves the world as it is."""
    universe = universe_of(session)
    state, teams = universe.state, universe.teams
    copy = turns.copy_for(state, teams, creature)
    world = turns.world_of(state, creature)
    replayed = teams.replayers.replay(copy, creature, list(range(_AHEAD)))
    seen = turns.seen_by(state, teams, creature)
    previous = next(iter(past_turns(state.worlds[world], creature)), None)
    return Turn(creature, universe.frame(world), seen, copy, replayed, previous)


def variables_around(turn: Turn, number: int, session: Session) -> dict[int, Tree]:
    """Returns the variables of the steps near this one.

    The turn is played once more, since those of all its steps would not fit in memory.
    """
    wanted = _around(turn.replayed.outline, number)
    return universe_of(session).teams.replayers.replay(turn.copy, turn.creature, wanted).variables


def _around(outline: Outline, number: int) -> list[int]:
    near = range(max(0, number - _BEHIND), min(len(outline.steps), number + _AHEAD))
    return [*near, *(outline.steps[n].previous for n in near if outline.steps[n].previous >= 0)]


class MarkWatch(QObject):
    """Tells the window when a creature is about to run a marked line."""

    reached = Signal(int, object)  # the world and the creature
    failed = Signal(object)

    def pauses(self, marks: turns.Marks, simulation: Watchable) -> bool:
        """Returns whether the world should pause here, and signals why."""
        assert isinstance(simulation, Universe)
        try:
            creature = turns.first_to_reach(simulation.state, simulation.teams, marks)
        except InputError as error:
            self.failed.emit(error)
            return True
        if creature:
            self.reached.emit(turns.world_of(simulation.state, creature), creature)
        return bool(creature)

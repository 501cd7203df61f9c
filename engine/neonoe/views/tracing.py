"""``neonoe run --trace``: one creature's life, turn by turn."""

from engine.core.errors import InputError
from engine.core.plugins.faults import located, stack_lines
from engine.core.simulation.tracing import SayLine
from engine.core.texts.message import Message, message
from engine.neonoe.minds.teams import Teams
from engine.neonoe.state.world import State
from engine.neonoe.views import turns
from engine.neonoe.views.inspection import obituary_of, past_turns

_MAX_OTHERS = 10


class CreatureTrace:
    """NeoNoe's ``Tracer``: it tells what a creature saw, printed and did."""

    def __init__(self, state: State, teams: Teams, creature: int, say: SayLine) -> None:
        self._state, self._teams = state, teams
        self._creature = creature
        self._say = say
        self._found: turns.Whereabouts | None = None
        self._has_played = False
        self._warned: list[Message] = []

    def before_tick(self) -> None:
        state, teams = self._state, self._teams
        over = state.worlds[0].match.over
        self._found = None if over else turns.find(state, teams, self._creature)
        if not self._found:
            return
        self._has_played = True
        seen = turns.seen_by(state, teams, self._creature)
        self._say(message("trace.tick", tick=state.tick, id=str(self._creature), own=seen.own), 0)
        for line in seen.lines(_MAX_OTHERS):
            self._say(line, 1)
        if not turns.why_not(self._found.team):
            try:
                self._say_remarks()
            except InputError as error:
                self._warn(error.cause)

    def after_tick(self) -> None:
        if not self._found:
            return
        state = self._state
        for turn in past_turns(self._found.world, self._creature)[:1]:
            self._say(message("trace.did", action=turn.action, outcome=turn.outcome), 1)
        if obituary := obituary_of(state, self._creature):
            self._say(obituary.text, 0)

    def finish(self) -> None:
        if not self._has_played:
            self._say(message("trace.nobody", id=str(self._creature)), 0)

    def _say_remarks(self) -> None:
        """Tells its prints and faults from a replay, as the journal may have dropped them."""
        state, teams = self._state, self._teams
        copy = turns.copy_for(state, teams, self._creature)
        for fault in copy.left_out:
            self._warn(message("explain.inexact", cause=fault.cause))
        replayed = teams.replayers.replay(copy, self._creature)
        for text in replayed.printed:
            self._say(message("trace.printed", text=text), 1)
        for fault in replayed.faults:
            self._say(message("trace.fault", cause=located(fault)), 1)
            for line in stack_lines(fault):
                self._say(line, 2)

    def _warn(self, text: Message) -> None:
        if text not in self._warned:
            self._warned.append(text)
            self._say(text, 1)

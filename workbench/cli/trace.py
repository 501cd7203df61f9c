"""``neonoe run --trace``: one creature's life, turn by turn."""

from typing import TextIO

from engine.core.errors import InputError
from engine.core.plugins.faults import located, stack_lines
from engine.core.simulation.protocol import Simulation
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message
from engine.neonoe.universe import Universe
from engine.neonoe.views import turns
from engine.neonoe.views.inspection import obituary_of, past_turns
from workbench.cli.terminal import say

_MAX_OTHERS = 10


class CreatureTrace:
    def __init__(
        self, simulation: Simulation, creature: int, catalog: Catalog, stream: TextIO
    ) -> None:
        if not isinstance(simulation, Universe):
            raise InputError(message("error.trace_without_ias"), "--trace")
        self._universe, self._creature = simulation, creature
        self._catalog, self._stream = catalog, stream
        self._found: turns.Whereabouts | None = None
        self._has_played = False
        self._warned: list[Message] = []

    def before_tick(self) -> None:
        state, teams = self._universe.state, self._universe.teams
        over = state.worlds[0].match.over
        self._found = None if over else turns.find(state, teams, self._creature)
        if not self._found:
            return
        self._has_played, seen = True, turns.seen_by(state, teams, self._creature)
        self._say(message("trace.tick", tick=state.tick, id=str(self._creature), own=seen.own), 0)
        for line in seen.lines(_MAX_OTHERS):
            self._say(line)
        if not turns.why_not(self._found.team):
            try:
                self._say_remarks()
            except InputError as error:
                self._warn(error.cause)

    def after_tick(self) -> None:
        if not self._found:
            return
        state = self._universe.state
        for turn in past_turns(self._found.world, self._creature)[:1]:
            self._say(message("trace.did", action=turn.action, outcome=turn.outcome))
        if obituary := obituary_of(state, self._creature):
            self._say(obituary.text, 0)

    def finish(self) -> None:
        if not self._has_played:
            self._say(message("trace.nobody", id=str(self._creature)), 0)

    def _say_remarks(self) -> None:
        """From a replay: the journal may have dropped its lines among those of its team."""
        state, teams = self._universe.state, self._universe.teams
        copy = turns.copy_for(state, teams, self._creature)
        for fault in copy.left_out:
            self._warn(message("explain.inexact", cause=fault.cause))
        replayed = teams.replayers.replay(copy, self._creature)
        for text in replayed.printed:
            self._say(message("trace.printed", text=text))
        for fault in replayed.faults:
            self._say(message("trace.fault", cause=located(fault)))
            for line in stack_lines(fault):
                self._say(line, 2)

    def _warn(self, text: Message) -> None:
        if text not in self._warned:
            self._warned.append(text)
            self._say(text)

    def _say(self, text: Message, indent: int = 1) -> None:
        say("  " * indent + self._catalog.render(text), self._stream)

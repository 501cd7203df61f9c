"""The teams of a universe. A team is one manager's creatures that have one IA, and one mind."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import nan
from time import perf_counter

import numpy as np

from engine.core.chance import new_stream
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.jit.tick_threads import TickThreadPool
from engine.core.plugins.faults import Fault
from engine.core.plugins.library import Library, Plugin
from engine.core.simulation.journal import Remarks
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.mind import DataMind
from engine.neonoe.minds.local import local_mind
from engine.neonoe.minds.mind import Driver, Mind, MindSetup, Pending, Response, T
from engine.neonoe.minds.viewers import viewer_of
from engine.neonoe.state.world import State
from engine.neonoe.tables.limits import CHARTED_VARIABLES
from engine.port.messages import Variable
from engine.port.port import PortError
from engine.sandbox.replayer import Replayers
from engine.sandbox.viewer import Viewer

MAX_TEAMS = 64
_NOTICE_SECONDS = 1.0


@dataclass(eq=False)
class IA:
    """An IA's code as a run uses it, with the variables that its creatures have declared."""

    plugin: Plugin
    label: str  # its name, numbered if another IA has the same
    variables: dict[str, str] = field(default_factory=dict)  # charted: description by name
    former_references: list[str] = field(default_factory=list)  # before each reload
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)  # of the variables
    viewer: Viewer = field(init=False)
    mutation_subjects: dict[object, Message] = field(default_factory=dict)  # worded for the log

    def __post_init__(self) -> None:
        self.viewer = viewer_of(self.plugin)
        self._places: tuple[object, Array] = None, np.zeros(0, np.int64)

    def charted(self, variables: Sequence[Variable]) -> list[float]:
        """Returns the values in this IA's order of variables, which grows as new ones are
        declared."""
        values = {variable.name: variable.value for variable in variables}
        if not values.keys() <= self.bounds.keys():
            for variable in variables:
                if len(self.variables) < CHARTED_VARIABLES:
                    self.variables.setdefault(variable.name, variable.description)
                if variable.name in self.variables:
                    self.bounds[variable.name] = variable.low, variable.high
        padding = [nan] * (CHARTED_VARIABLES - len(self.variables))
        return [values.get(name, nan) for name in self.variables] + padding

    def places_of(self, declared: Sequence[Variable]) -> Array:
        """Returns the places of these variables among the charted ones; -1 if there is no room."""
        if self._places[0] != declared:  # each of its teams has a list of its own
            self.charted(declared)
            order = {name: place for place, name in enumerate(self.variables)}
            self._places = declared, np.array([order.get(v.name, -1) for v in declared], np.int64)
        return self._places[1]


@dataclass(eq=False)
class Team:
    number: int
    manager: int
    ia: IA
    mind: Mind | None = None  # None once it is disabled
    driver: Driver | None = None  # with one, ``ia`` is only its stand-in
    answers: int = 0  # since the lost teams were last taken
    answers_left: int | None = None  # in a replay, before the one that never came
    last_notice: float = float("-inf")

    @property
    def label(self) -> str:
        return self.driver.ia if self.driver and self.driver.ia else self.ia.label

    def stop(self) -> None:
        if self.mind:
            self.mind.close()
            self.mind = None


class Teams:
    """All the teams of a universe. It starts their minds, asks them, and disables those that
    fail."""

    def __init__(self, state: State, library: Library, drivers: Mapping[str, Driver]) -> None:
        """``drivers`` go by manager."""
        self._state, self.library, self.drivers = state, library, drivers
        self._threads = TickThreadPool()
        self.replayers = Replayers()
        self.all: list[Team] = []
        self.ias: list[IA] = []
        self._lost: list[Team] = []  # to the watchdog or a crash, and not logged yet

    @property
    def successors(self) -> dict[str, Plugin]:
        """The code that has replaced each former reference."""
        return {old: ia.plugin for ia in self.ias for old in ia.former_references}

    def ia_for(self, plugin: Plugin) -> IA:
        for ia in self.ias:
            if ia.plugin.reference == plugin.reference:
                return ia
        namesakes = sum(ia.plugin.name == plugin.name for ia in self.ias)
        self.ias.append(
            IA(plugin, f"{plugin.name} ({namesakes + 1})" if namesakes else plugin.name)
        )
        return self.ias[-1]

    def enlist(self, wanted: Iterable[tuple[int, Plugin]]) -> list[Team]:
        """Returns the team of each manager and IA. New ones start their processes together."""
        known = len(self.ias)
        pairs = [(manager, self.ia_for(plugin)) for manager, plugin in wanted]
        teams = {(team.manager, team.ia): team for team in self.all}
        missing = [pair for pair in dict.fromkeys(pairs) if pair not in teams]
        if len(self.all) + len(missing) > MAX_TEAMS:
            del self.ias[known:]
            raise InputError(message("error.too_many_teams", limit=MAX_TEAMS))
        for pair in missing:
            self.all.append(teams.setdefault(pair, Team(len(self.all), *pair)))
        self.start([teams[pair] for pair in missing])
        return [teams[pair] for pair in pairs]

    def start(self, teams: list[Team]) -> None:
        for team in teams:
            team.stop()  # or its process would outlive the world
            team.driver = self.drivers.get(self._state.managers[team.manager])
            setup = self.setup_for(team, team.ia.plugin)
            team.mind = team.driver.mind(setup) if team.driver else local_mind(setup)
        self.ask(teams, lambda _, mind: mind.start())

    def setup_for(self, team: Team, plugin: Plugin) -> MindSetup:
        # A hash, since it may go to another computer.
        seed = new_stream(self._state.worlds[0].settings.seed, "mind", team.number)[0]
        return MindSetup(team.number, plugin, str(seed), self._threads)

    def ask(
        self, teams: Iterable[Team], question: Callable[[Team, Mind], Pending[T]]
    ) -> dict[Team, T]:
        """Puts a question to all these teams, then waits for each answer. A team that is disabled,
        late or fails now has none."""
        teams, answers = list(teams), {}
        for team in teams:
            if team.answers_left == 0:
                self.disable(team, message("fault.was_disabled"))
        for team, (answer, remarks) in self._hear(teams, question):
            self.note(team, remarks)
            team.answers += 1
            if team.answers_left:
                team.answers_left -= 1
            if answer is None:
                self.disable(team, message("fault.cannot_run"))
            else:
                answers[team] = answer
        return answers

    def memories(self) -> dict[Team, Response[bytes]]:
        """Returns each team's memory of all its living."""
        members = self._state.members
        return dict(
            self._hear(self.all, lambda team, mind: mind.memory(members(team.number), True))
        )

    def memory(self, team: Team, creatures: list[int], shared: bool = True) -> bytes:
        """Returns what these creatures remember, or nothing if the team's IA cannot answer."""
        heard = self._hear([team], lambda _, mind: mind.memory(creatures, shared))
        return b"".join(response.answer or b"" for _, response in heard)

    def snapshot(self, team: Team, creatures: list[int]) -> Response[bytes] | None:
        """Returns these creatures' memory with the shared state, and remarks on what was left
        out."""
        return dict(self._hear([team], lambda _, mind: mind.memory(creatures, True))).get(team)

    def recall(self, memories: dict[Team, bytes], creatures: list[int]) -> None:
        """Gives each team a memory back. ``creatures`` are those that come back from the dead."""
        self.ask(memories, lambda team, mind: mind.recall(memories[team], creatures))

    def _hear(
        self, teams: list[Team], question: Callable[[Team, Mind], Pending[T]]
    ) -> Iterator[tuple[Team, Response[T]]]:
        for team, pending in [(team, question(team, team.mind)) for team in teams if team.mind]:
            try:
                if response := pending():
                    yield team, response
            except PortError as error:
                self._lost.append(team)
                self.disable(team, error.cause)

    def forget(self, creatures: Iterable[Sequence[int]]) -> None:
        """Tells the minds of creatures that are gone, each given as an id and a team."""
        for creature, team in creatures:
            self._state.mutations.pop(creature, None)
            if mind := self.all[team].mind:
                mind.forget(creature)

    def take_lost(self) -> list[tuple[int, int]]:
        """Returns each team lost since the last call, with the number of answers that it still
        gave."""
        lost, self._lost = [(team.number, team.answers) for team in self._lost], []
        for team in self.all:
            team.answers = 0
        return lost

    def note(self, team: Team, remarks: Remarks) -> None:
        """Writes a mind's remarks in the journal, with its notices at most once a second."""
        with_notices = (
            bool(remarks.notices) and perf_counter() - team.last_notice >= _NOTICE_SECONDS
        )
        if with_notices:
            team.last_notice = perf_counter()
        self._state.journal.add_reply(self._state.tick, team.ia.label, remarks, with_notices)

    def warm_up(self) -> None:
        for team in self.all:
            if isinstance(team.mind, DataMind):
                team.mind.warm_up(self._state.worlds[0])

    def disable(self, team: Team, cause: Message) -> None:
        team.answers_left = None
        if team.mind:
            team.stop()
            self.report_disabled(team, cause)

    def report_disabled(self, team: Team, cause: Message) -> None:
        fault = Fault(message("fault.disabled", ia=team.ia.label, cause=cause))
        self._state.journal.add_fault(self._state.tick, team.ia.label, fault)

    def interrupt(self) -> None:
        for team in list(self.all):
            if mind := team.mind:
                mind.interrupt()
        for ia in list(self.ias):
            ia.viewer.interrupt()
        self.replayers.interrupt()

    def close(self) -> None:
        for team in self.all:
            team.stop()
        for ia in self.ias:
            ia.viewer.close()
        self.replayers.close()
        self._threads.close()

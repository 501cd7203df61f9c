"""The host's side of the IAs. A team is one manager's creatures that have one IA, and one port."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import nan
from time import monotonic
from typing import Protocol

from engine.errors import InputError
from engine.journal import Journal
from engine.message import Message, message
from engine.neonoe.kernels.records import CHARTED_VARIABLES
from engine.port import messages
from engine.port.messages import Fault, Reply, Request, Variable
from engine.port.port import Port, PortError
from engine.sandbox.plugins import Plugin
from engine.sandbox.process import ProcessPort
from engine.sandbox.viewer import Viewer

MAX_TEAMS = 64
_NOTICE_SECONDS = 1.0


@dataclass(eq=False)
class IA:
    plugin: Plugin
    label: str  # its name, numbered if another IA has the same
    variables: dict[str, str] = field(default_factory=dict)  # charted: description by name
    former_references: list[str] = field(default_factory=list)  # before each reload
    viewer: Viewer = field(init=False)

    def __post_init__(self) -> None:
        self.viewer = Viewer(self.plugin)

    def charted(self, variables: list[Variable]) -> list[float]:
        """The values in this IA's order of variables, which grows as new ones are declared."""
        values = {variable.name: variable.value for variable in variables}
        if not values.keys() <= self.variables.keys():
            for variable in variables:
                if len(self.variables) < CHARTED_VARIABLES:
                    self.variables.setdefault(variable.name, variable.description)
        padding = [nan] * (CHARTED_VARIABLES - len(self.variables))
        return [values.get(name, nan) for name in self.variables] + padding


class Driver(Protocol):
    """A player on another computer."""

    @property
    def ia(self) -> str: ...

    def port(self, team: "Team") -> Port: ...


@dataclass(eq=False)
class Team:
    number: int
    manager: int
    ia: IA
    port: Port | None = None  # None once it is disabled
    driver: Driver | None = None  # with one, ``ia`` is only its stand-in
    deaths: list[int] = field(default_factory=list)  # not told yet
    replies: int = 0  # since accidents were last taken
    doom: int | None = None  # in a replay, the reply that never came
    last_notice: float = float("-inf")

    @property
    def label(self) -> str:
        return (self.driver and self.driver.ia) or self.ia.label

    def take_deaths(self) -> list[int]:
        deaths, self.deaths = self.deaths, []
        return deaths


class Teams:
    def __init__(
        self,
        seed: int,
        journal: Journal,
        clock: Callable[[], int],
        driver_of: Callable[[int], Driver | None] = lambda _: None,
    ) -> None:
        self._driver_of = driver_of
        self.seed = seed
        self.all: list[Team] = []
        self.ias: list[IA] = []
        self.killed: list[Team] = []  # lost to the watchdog or a crash, and not logged yet
        self.journal = journal
        self._clock = clock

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
        """The team of each manager and IA. New ones start their processes together."""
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
            team.driver = self._driver_of(team.manager)
            team.port = team.driver.port(team) if team.driver else ProcessPort()
        self.exchange((team, self.load_request(team, team.ia.plugin)) for team in teams)

    def load_request(self, team: Team, plugin: Plugin) -> messages.Load:
        seed = f"{self.seed}/{team.number}"
        return messages.Load(plugin.name, plugin.sources, plugin.texts_in("en"), seed)

    def exchange(self, requests: Iterable[tuple[Team, Request]]) -> dict[Team, Reply]:
        """Send all, then receive all. A team that is disabled, or fails now, has no reply."""
        asked = []
        for team, request in requests:
            if team.doom == 0 and not isinstance(request, messages.Snapshot):
                self.disable(team, message("fault.was_disabled"))
            if team.port:
                team.port.send(request)
                asked.append((team, team.port, request))
        replies = {}
        for team, port, request in asked:
            try:
                reply = port.receive()
            except PortError as error:
                self.kill(team, error.cause)
                continue
            if reply.missed:
                continue
            if isinstance(request, messages.Snapshot):  # looking changes nothing
                replies[team] = reply
                continue
            self.note(team, reply)
            team.replies += 1
            team.doom = team.doom and team.doom - 1
            if reply.halted:
                self.disable(team, message("fault.cannot_run"))
            else:
                replies[team] = reply
        return replies

    def note(self, team: Team, reply: Reply) -> None:
        with_notices = bool(reply.notices) and monotonic() - team.last_notice >= _NOTICE_SECONDS
        if with_notices:
            team.last_notice = monotonic()
        self.journal.add_reply(self._clock(), team.ia.label, reply, with_notices)

    def kill(self, team: Team, cause: Message) -> None:
        self.killed.append(team)
        self.disable(team, cause)

    def reject_reply(self, team: Team) -> None:
        team.replies -= 1
        self.kill(team, message("fault.bad_reply"))

    def disable(self, team: Team, cause: Message) -> None:
        team.doom = None
        if team.port:
            team.port.close()
            team.port = None
            self.report_disabled(team, cause)

    def report_disabled(self, team: Team, cause: Message) -> None:
        fault = Fault(message("fault.disabled", ia=team.ia.label, cause=cause))
        self.journal.add_fault(self._clock(), team.ia.label, fault)

    def interrupt(self) -> None:
        for team in list(self.all):
            if port := team.port:
                port.interrupt()
        for ia in list(self.ias):
            ia.viewer.interrupt()

    def close(self) -> None:
        for team in self.all:
            if team.port:
                team.port.close()
                team.port = None
        for ia in self.ias:
            ia.viewer.close()

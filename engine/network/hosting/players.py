"""A player as the world sees it: ports whose far side may be late, or gone."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Literal

from msgspec.structs import replace

from engine.neonoe.minds.mind import Briefing, Mind
from engine.neonoe.minds.port_mind import PortMind
from engine.neonoe.scenario.settings import Network
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import Answer, Ask
from engine.port.layout import ACTION, OWN
from engine.port.messages import Births, Decide, Reply, Request, Snapshot

AWAY_SECONDS = 3
_RETRY_SECONDS = 1
_FIRST_SECONDS = 3  # before the first tick, for its IA's process to start
_BACKLOG = 100  # births kept for one who is not connected
PlayerKind = Literal["seat", "newcomer", "visitor"]


class RemotePlayer:
    def __init__(
        self,
        socket: HostSocket,
        rules: Callable[[], tuple[Network, int]],
        manager: str,
        kind: PlayerKind,
        owner: bytes = b"",
    ) -> None:
        """``rules`` gives the world's settings and its tick."""
        self.socket, self.rules, self.manager, self.kind = socket, rules, manager, kind
        self.owner = owner or secrets.token_bytes(16)  # names it in every domain
        self.identity, self.ia = b"", ""
        self.ticket: Invitation | None = None
        self.caller: Caller | None = None
        self.heard = self.busy_at = perf_counter()  # the second: when it last had a creature
        self.confirmed: str | None = None  # its manager, once the world has found room for it
        self.leaving = False
        self.missed = 0  # turns
        self.waited = (0, 0.0)  # a tick, and the seconds that it was waited for in it
        self.ports: dict[int, RemotePort] = {}

    @property
    def away(self) -> bool:
        caller = self.caller
        return caller is None or caller.shut_out or perf_counter() - self.heard > AWAY_SECONDS

    @property
    def gone(self) -> bool:
        return self.leaving or perf_counter() - self.heard > AWAY_SECONDS + self.rules()[0].grace

    def mind(self, briefing: Briefing) -> Mind:
        self.ports[briefing.team] = RemotePort(self, briefing)
        return PortMind(self.ports[briefing.team], briefing)


class RemotePort:
    def __init__(self, player: RemotePlayer, briefing: Briefing) -> None:
        self._player, self._briefing, self._life = player, briefing, secrets.token_bytes(16)
        self._backlog: deque[Ask] = deque(maxlen=_BACKLOG)
        self._awaited: Ask | None = None
        self._news = threading.Condition()
        self._answer = Answer(briefing.team, self._life, 0)
        self._serial = self._overdue = 0
        self._sent_at = 0.0
        self._interrupted = False

    def send(self, request: Request) -> None:
        self._awaited, self._interrupted, player = None, False, self._player
        if not isinstance(request, Births | Decide | Snapshot) or (
            isinstance(request, Snapshot) and request.shared
        ):
            return
        if isinstance(request, Births):
            # A stand-in's configuration means nothing to another IA, and its memory stays here.
            alike = player.ia == self._briefing.plugin.name
            births = [
                b if b.whole else replace(b, config=b.config if alike else None, memory=None)
                for b in request.births
            ]
            request = replace(request, births=births)
        patient = player.rules()[0].lockstep and not player.gone
        behind = player.away or self._answer.serial < self._overdue
        if behind and not (
            patient
            or isinstance(request, Births)
            or perf_counter() > self._sent_at + _RETRY_SECONDS
        ):
            player.missed += isinstance(request, Decide)
            return
        self._serial += 1
        team, plugin, seed, _ = self._briefing  # the player has its own code: the name is enough
        ask = Ask(team, self._life, seed, plugin.name, self._serial, request)
        arrivals = isinstance(request, Births) and all(birth.whole for birth in request.births)
        self._awaited = ask if (patient or not behind) and not arrivals else None
        player.missed += isinstance(request, Decide) and self._awaited is None
        self._post(ask)

    def receive(self) -> Reply:
        ask, player = self._awaited, self._player
        if ask and self._wait_for(ask):
            return _reply(ask.request, self._answer)
        if ask:
            self._overdue = ask.serial
            player.missed += isinstance(ask.request, Decide)
        return Reply(missed=True)

    def deliver(self, answer: Answer) -> bool:
        """From the network's thread. False if nobody asked for it."""
        with self._news:
            if (
                asked := self._answer.serial < answer.serial <= self._serial
                and answer.life == self._life
            ):
                self._answer = answer
                self._news.notify()
            return asked

    def interrupt(self) -> None:
        self._interrupted = True

    def close(self) -> None:
        if self._player.ports.get(self._briefing.team) is self:
            del self._player.ports[self._briefing.team]

    def _post(self, ask: Ask) -> None:
        self._sent_at, caller = perf_counter(), self._player.caller
        if caller and not self._player.away:
            while self._backlog:
                self._player.socket.post(caller, self._backlog.popleft())
            self._player.socket.post(caller, ask)
        elif isinstance(ask.request, Births) and ask not in self._backlog:
            self._backlog.append(ask)

    def _wait_for(self, ask: Ask) -> bool:
        player, started = self._player, perf_counter()
        rules, tick = player.rules()
        spent = player.waited[1] * (player.waited[0] == tick)
        turn = rules.turn_time / 1000 if tick else _FIRST_SECONDS
        # However many requests it gets, a player holds a tick up for two turns at most.
        deadline = min(self._sent_at + turn, started + 2 * turn - spent)
        with self._news:
            while self._answer.serial < ask.serial and not (self._interrupted or player.gone):
                if not rules.lockstep and perf_counter() >= deadline:
                    break
                self._news.wait(0.05 if rules.lockstep else deadline - perf_counter())
                if (
                    self._answer.serial < ask.serial
                    and perf_counter() > self._sent_at + _RETRY_SECONDS
                ):
                    self._post(ask)
        player.waited = tick, spent + perf_counter() - started
        return self._answer.serial == ask.serial


def _reply(request: Request, answer: Answer) -> Reply:
    """An answer of the wrong size loses the turn."""
    if isinstance(request, Decide):
        count = sum(len(percepts.own) for percepts in request.percepts) // OWN.size
        return Reply(
            answer.actions, bytes(8 * count), missed=len(answer.actions) != count * ACTION.size
        )
    if isinstance(request, Births):
        return Reply(newborns=answer.newborns, missed=len(answer.newborns) != len(request.births))
    return Reply(memory=answer.memory)

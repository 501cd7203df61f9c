"""A player as the world sees it: ports whose far side may be late, or gone."""

import secrets
import threading
from collections.abc import Callable
from time import perf_counter

from msgspec.structs import replace

from engine.neonoe.minds.mind import Mind, MindSetup
from engine.neonoe.minds.port_mind import PortMind
from engine.neonoe.scenario.settings import Network
from engine.neonoe.state.claims import Claim
from engine.network.hosting.recalls import MemoryFetcher
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.protocol import MAX_TO_GUEST, Answer, Ask, NumberedBirths, ToGuest
from engine.port.layout import ACTION, OWN
from engine.port.messages import Births, Decide, Reply, Request, Snapshot

AWAY_SECONDS = 3
_RETRY_SECONDS = 1
_FIRST_SECONDS = 3  # before the first tick, for its IA's process to start
_BACKLOG = 100  # requests for births that are kept for one who does not answer; arrivals all are
_ARRIVALS = 32  # in one request
_MEMORY_PER_ASK = MAX_TO_GUEST // 4  # bytes


class RemotePlayer:
    """Somebody on another computer who drives one manager."""

    def __init__(
        self,
        socket: HostSocket,
        rules: Callable[[], tuple[Network, int]],
        manager: str,
        claim: Claim,
        owner: bytes,
        repeatable: bool,
    ) -> None:
        """``rules`` gives the world's settings and its tick. Unless the match is ``repeatable``,
        the player's luck is its own, and tells it nothing of the world's or of its rivals'."""
        self._repeatable = repeatable
        self.socket = socket
        self.rules = rules
        self.manager = manager
        self.claim = claim
        self.owner = owner  # names it in every domain
        self.kind, self.ia = claim.kind, claim.ia
        self.caller: Caller | None = None
        self.heard = self.busy_at = perf_counter()  # the second: when it last had a creature
        self.confirmed: str | None = None  # its manager, once the world has found room for it
        self.leaving = False
        self.excused = False  # not even lockstep waits for it, but its creatures stay
        self.awaited_since: float | None = None
        self.missed = 0  # turns
        self.waited = (0, 0.0)  # a tick, and the seconds that it was waited for in it
        self.ports: dict[int, RemotePort] = {}

    @property
    def away(self) -> bool:
        """Whether it has no connection, or has been silent for a few seconds."""
        caller = self.caller
        return caller is None or caller.shut_out or perf_counter() - self.heard > AWAY_SECONDS

    @property
    def gone(self) -> bool:
        """Whether it has left, or has been away for longer than the world's grace."""
        return self.leaving or perf_counter() - self.heard > AWAY_SECONDS + self.rules()[0].grace

    @property
    def is_expected(self) -> bool:
        """Whether a tick should wait for its answer."""
        return not (self.gone or self.excused)

    @property
    def holds_up(self) -> bool:
        """Whether a world in lockstep has been waiting for it for long enough to say so."""
        since = self.awaited_since
        return since is not None and perf_counter() - since > AWAY_SECONDS

    def post(self, sent: ToGuest) -> None:
        if (caller := self.caller) and not self.away:
            self.socket.post(caller, sent)

    def mind(self, setup: MindSetup) -> Mind:
        """Returns a mind for one of its teams, which asks this player what to do."""
        salt = None
        if not self._repeatable:
            setup, salt = setup._replace(seed=secrets.token_hex(16)), secrets.randbits(62)
        self.ports[setup.team] = RemotePort(self, setup)
        return PortMind(self.ports[setup.team], setup, salt)


class RemotePort:
    """Carries one team's requests to its player, and waits a bounded time for each answer."""

    def __init__(self, player: RemotePlayer, setup: MindSetup) -> None:
        self._player = player
        self._setup = setup
        self._life = secrets.token_bytes(16)
        self.recalls = MemoryFetcher(setup.team, self._life, player.post)
        self._unanswered: list[NumberedBirths] = []  # each request carries them, in case of a loss
        self._awaited: Ask | None = None
        self._news = threading.Condition()
        self._answer = Answer(setup.team, self._life, 0)
        self._serial = self._overdue = 0
        self._sent_at = 0.0
        self._interrupted = False

    def send(self, request: Request) -> None:
        self._awaited = None
        self._interrupted = False
        player = self._player
        self._unanswered = [each for each in self._unanswered if each.serial > self._answer.serial]
        if not isinstance(request, Births | Decide | Snapshot) or (
            isinstance(request, Snapshot) and request.shared
        ):
            return
        if isinstance(request, Births):
            # A stand-in's configuration means nothing to another IA, and its memory stays here.
            alike = player.ia == self._setup.plugin.name
            births = [
                b if b.whole else replace(b, config=b.config if alike else None, memory=None)
                for b in request.births
            ]
            request = replace(request, births=births)
            if all(birth.whole for birth in births):
                self._keep_arrivals(request)
                return
        self._serial += 1
        if isinstance(request, Births) and len(self._unanswered) < _BACKLOG:
            self._unanswered.append(NumberedBirths(self._serial, request))
        patient = player.rules()[0].lockstep and player.is_expected
        behind = player.away or self._answer.serial < self._overdue
        # Births that wait will go with a later request, so there is no hurry.
        is_due = not isinstance(request, Births) and perf_counter() > self._sent_at + _RETRY_SECONDS
        if behind and not (patient or is_due):
            if isinstance(request, Decide):
                player.missed += 1
            return
        team, plugin, seed, _ = self._setup  # the player has its own code: the name is enough
        leaving = list(self.recalls.wanted)
        ask = Ask(team, self._life, seed, plugin.name, self._serial, request, leaving=leaving)
        self._awaited = ask if patient or not behind else None
        if isinstance(request, Decide) and self._awaited is None:
            player.missed += 1
        self._post(ask)

    def receive(self) -> Reply:
        ask, player = self._awaited, self._player
        if ask and self._wait_for(ask):
            return _reply(ask.request, self._answer)
        if ask:
            self._overdue = ask.serial
            if isinstance(ask.request, Decide):
                player.missed += 1
        return Reply(missed=True)

    def deliver(self, answer: Answer) -> bool:
        """Keeps an answer, from the network's thread. Returns whether it was asked for."""
        with self._news:
            is_awaited = self._answer.serial < answer.serial <= self._serial
            asked = is_awaited and answer.life == self._life
            if asked:
                self._answer = answer
                self._news.notify()
            return asked

    def interrupt(self) -> None:
        self._interrupted = True

    def close(self) -> None:
        self.recalls.give_up()
        if self._player.ports.get(self._setup.team) is self:
            del self._player.ports[self._setup.team]

    def _keep_arrivals(self, request: Births) -> None:
        """Queues the births of creatures that came from another domain.

        They go with the next request, so that none is ever played without its memory.
        """
        for start in range(0, len(request.births), _ARRIVALS):
            self._serial += 1
            some = request.births[start : start + _ARRIVALS]
            deaths = [] if start else request.deaths
            part = replace(request, births=some, deaths=deaths)
            self._unanswered.append(NumberedBirths(self._serial, part))

    def _post(self, ask: Ask) -> None:
        """Sends it with the births before it. If they are too large, only the first ones go."""
        earlier = list[NumberedBirths]()
        size = 0
        for each in self._unanswered:
            if self._answer.serial < each.serial < ask.serial:
                size += sum(len(birth.memory or b"") for birth in each.births.births)
                if size > _MEMORY_PER_ASK:
                    ask = replace(ask, serial=each.serial, request=each.births)
                    break
                earlier.append(each)
        self._sent_at = perf_counter()
        self._player.post(replace(ask, earlier=earlier))

    def _wait_for(self, ask: Ask) -> bool:
        player = self._player
        started = perf_counter()
        rules, tick = player.rules()
        waited_tick, waited_seconds = player.waited
        spent = waited_seconds if waited_tick == tick else 0.0
        turn = rules.turn_time / 1000 if tick else _FIRST_SECONDS
        # However many requests it gets, a player holds a tick up for two turns at most.
        deadline = min(self._sent_at + turn, started + 2 * turn - spent)
        player.awaited_since = started if rules.lockstep else None
        with self._news:
            while self._answer.serial < ask.serial and player.is_expected and not self._interrupted:
                if not rules.lockstep and perf_counter() >= deadline:
                    break
                self._news.wait(0.05 if rules.lockstep else deadline - perf_counter())
                if (
                    self._answer.serial < ask.serial
                    and perf_counter() > self._sent_at + _RETRY_SECONDS
                ):
                    self._post(ask)
        player.awaited_since = None
        player.waited = tick, spent + perf_counter() - started
        return self._answer.serial == ask.serial


def _reply(request: Request, answer: Answer) -> Reply:
    """Turns a player's answer into a port's reply. An answer of the wrong size loses the turn."""
    if isinstance(request, Decide):
        count = sum(len(percepts.own) for percepts in request.percepts) // OWN.size
        fits = len(answer.actions) == count * ACTION.size
        fits &= len(answer.counts) in (0, len(request.percepts))
        return Reply(answer.actions, bytes(8 * count), missed=not fits, counts=answer.counts)
    if isinstance(request, Births):
        return Reply(newborns=answer.newborns, missed=len(answer.newborns) != len(request.births))
    return Reply(memory=answer.memory)

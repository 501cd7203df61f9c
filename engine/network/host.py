"""Hosting a world. A thread of its own answers the network, whatever the world is doing."""

import secrets
import threading
from collections.abc import Callable
from queue import SimpleQueue
from time import monotonic
from typing import Any, NamedTuple

import zmq
from msgspec.structs import replace

from engine.errors import InputError
from engine.journal import Event
from engine.message import message
from engine.neonoe.jumps import domain_views
from engine.neonoe.universe import Universe
from engine.neonoe.world import ID_BLOCK, LOCAL_HOST
from engine.network import protocol, views
from engine.network.customs import Customs
from engine.network.federation import Federation
from engine.network.gate import Caller, Gate
from engine.network.invitations import ROLES, Invitation, checked_host, derive, kept_secret
from engine.network.pilot import FIRST_ANSWER_SECONDS, Pilot
from engine.network.players import Player
from engine.network.protocol import Hello, View
from engine.network.roster import Roster
from engine.run import Run

_STATUS_SECONDS = 0.05
_VIEW_SHARE = 0.1  # of the world's time
_NOTICED = ("joined", "left", "lost", "linked", "unlinked", "unanswered")


class PlayerView(NamedTuple):
    manager: str
    ia: str
    away: bool
    missed: int


class Host:
    """Call ``attend`` often, between ticks, from the thread that steps the run."""

    def __init__(
        self,
        run: Run,
        host: str = LOCAL_HOST,
        port: int | None = None,
        renew: bool = False,
        report: Callable[[dict[str, Any]], object] = lambda _: None,
    ) -> None:
        """Port 0 takes any free one. Invitations last until ``renew``."""
        universe = run.simulation
        if not isinstance(universe, Universe) or len(universe.worlds) > 1:
            raise InputError(message("error.cannot_host"))
        self._universe, self._report, settings = universe, report, universe.worlds[0].settings
        port = settings.port if port is None else port
        secret = (
            kept_secret(f"host-{checked_host(host)}-{port}", renew)
            if port
            else secrets.token_bytes(32)
        )
        self._gate = gate = Gate(checked_host(host), port, derive(secret, "host"))
        self._is_domain = settings.type == "domain"
        roles = ROLES if self._is_domain else ROLES[:2]
        self.invitations = {role: gate.invite(role, derive(secret, role)[:16]) for role in roles}
        self._federation = Federation(gate, self.invitations[roles[-1]])
        self.roster = Roster(run, universe, gate, self._tell)
        self._customs = Customs(
            universe,
            self._federation,
            self.roster,
            lambda ticket: self._pilot.enter(ticket),
            self._tell,
        )
        self._pilot = Pilot(self._customs.plugins.get)
        self._hellos: SimpleQueue[tuple[Caller, Hello]] = SimpleQueue()
        self._view: View | None = None
        self._next_status = self._next_view = self._watched_until = 0.0
        self._closing = False
        self._linked: dict[str, str] = {}  # names, by address
        self._awaited: dict[str, float] = {}
        self._move_in(run)
        self._status = views.status_of(universe)
        self._thread = threading.Thread(target=self._listen, name="host", daemon=True)
        self._thread.start()

    @property
    def players(self) -> list[PlayerView]:
        return [PlayerView(p.manager, p.ia, p.away, p.missed) for p in self.roster.players]

    def link(self, invitation: Invitation) -> None:
        if not self._is_domain or invitation.role != "link":
            raise InputError(
                message("error.link_invitation" if self._is_domain else "error.only_domains")
            )
        if invitation.address.startswith("127.") != self._gate.address.startswith("127."):
            raise InputError(message("error.link_address"))
        self._federation.to_link.put(invitation)
        self._awaited[invitation.address] = monotonic() + FIRST_ANSWER_SECONDS

    def dismiss(self, manager: str) -> None:
        """From any thread, since a tick in lockstep may be waiting for that very player."""
        for player in self.roster.players:
            player.leaving |= player.manager == manager

    def stop_waiting(self) -> None:
        """From any thread, before closing: even lockstep then goes on without its players."""
        for player in self.roster.players:
            player.leaving = True

    def attend(self) -> None:
        self.roster.review()
        for _ in range(self._hellos.qsize()):
            self.roster.admit(*self._hellos.get())
        self._customs.attend()
        universe, now = self._universe, monotonic()
        self._pilot.copy_notes_to(universe.journal, universe.tick)
        if self._next_view <= now < self._watched_until:
            self._view = views.view_of(universe)
            self._next_view = now + max(_STATUS_SECONDS, (monotonic() - now) / _VIEW_SHARE)
        if now >= self._next_status:
            self._status, self._next_status = views.status_of(universe), now + _STATUS_SECONDS
            self._federation.own = next(iter(domain_views(universe)), None)
            self._tell_of_links(now)

    def close(self, keep_playing: bool = False) -> None:
        """``keep_playing`` leaves the world fit to go on alone."""
        self._closing = True
        self._thread.join()
        self._federation.close()
        self._customs.attend()
        for player in self.roster.players if keep_playing else ():
            self.roster.dismiss(player, "closed")
        self._pilot.close()
        self._gate.close()
        self._universe.hosted_at = ""
        self._universe.abroad = None
        self._universe.first_id = lambda: 1

    def _move_in(self, run: Run) -> None:
        universe, world = self._universe, self._universe.worlds[0]
        run.forget_future()
        run.keeps_checkpoints = False  # what players do is not in the log, so there is no way back
        universe.hosted_at = world.address = self._gate.address
        world.configure(world.settings, world.land)
        if self._is_domain:
            universe.abroad = self._customs
            universe.first_id = lambda: (1 + secrets.randbelow(2**53 // ID_BLOCK - 2)) * ID_BLOCK
            universe.next_id = universe.first_id()
        if universe.tick == 0:
            run.reset()

    def _tell_of_links(self, now: float) -> None:
        old = self._linked
        self._linked = {view.address: view.name for view in self._federation.domains}
        for event, these, those in (("linked", self._linked, old), ("unlinked", old, self._linked)):
            for address in these.keys() - those.keys():
                self._tell(event, address=address, name=these[address])
        for address in [a for a, due in self._awaited.items() if a in self._linked or now > due]:
            del self._awaited[address]
            if address not in self._linked:
                self._tell("unanswered", address=address)

    def _tell(self, event: str, **details: Any) -> None:
        self._report({"event": event, "tick": self._universe.tick, **details})
        if event in _NOTICED:
            text = message(
                f"event.{event}", **{name: str(value) for name, value in details.items()}
            )
            self._universe.journal.add(
                Event(self._universe.tick, "notice", self._gate.address, text)
            )

    def _listen(self) -> None:
        poller = zmq.Poller()
        for socket in self._gate.sockets:
            poller.register(socket, zmq.POLLIN)
        while not self._closing:
            poller.poll(20)
            for caller, received in self._gate.receive():
                self._answer(caller, received)
            self._federation.work()

    def _answer(self, caller: Caller, received: protocol.ToHost) -> None:
        player = next((player for player in self.roster.players if player.caller is caller), None)
        if player:
            player.heard = caller.heard
        match received:
            case protocol.Answer() if player:
                port = player.ports.get(received.team)
                caller.credit += bool(port and port.deliver(received))
            case protocol.Look():
                self._show(caller, player, received.view)
            case protocol.Bye() if player:
                player.leaving = True
            case protocol.Bye() | protocol.Answer() if caller.role not in ROLES[1:]:
                pass  # it has just been dismissed
            case protocol.Hello() if caller.role not in ROLES[1:]:
                if not player:
                    self._greet(caller, received)
            case protocol.Gossip() if caller.role == "link":
                self._federation.hear(received)
            case protocol.Transfer() if caller.role == "link":
                self._federation.consider(caller, received)
            case _:
                self._gate.refuse(caller, "forbidden")

    def _greet(self, caller: Caller, hello: Hello) -> None:
        for player in self.roster.players:
            if player.owner.hex() == caller.role or self._is_back(player, hello):
                player.caller, player.heard = caller, caller.heard
                player.ia = player.ia and hello.ia
                return
        if caller.role != "play":
            self._gate.refuse(caller, "dismissed")
        elif self._hellos.qsize() < 100:
            self._hellos.put((caller, hello))

    def _is_back(self, player: Player, hello: Hello) -> bool:
        """One user may play several managers, so only one whose connection is dead will do."""
        named = hello.name is None or hello.name.casefold() == player.manager.casefold()
        if not (
            named and player.caller and secrets.compare_digest(player.identity, hello.identity)
        ):
            return False
        return player.away or not self._gate.send(
            player.caller, replace(self._status, yours=player.confirmed)
        )

    def _show(self, caller: Caller, player: Player | None, wants_view: bool) -> None:
        status, view = self._status, None
        if wants_view and (caller.role == "watch" or status.settings.network.open_view):
            self._watched_until = monotonic() + 2
            if caller.view_sent is not self._view:
                caller.view_sent = view = self._view
        self._gate.send(
            caller,
            replace(status, yours=player.confirmed if player else None, view=view),
        )

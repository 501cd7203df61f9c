"""Hosting a world. A thread of its own answers the network, whatever the world is doing."""

import secrets
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from time import perf_counter
from typing import NamedTuple

import zmq
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.journal import Event
from engine.core.message import message
from engine.core.run import Run
from engine.core.threads import large_stacks
from engine.neonoe.standings import Verdict
from engine.neonoe.state import LOCAL_HOST
from engine.neonoe.universe import Universe
from engine.network.domains.links import DomainLinks
from engine.network.hosting.players import RemotePlayer
from engine.network.hosting.roster import Roster
from engine.network.hosting.transfers import TransferLedger
from engine.network.joining.client import FIRST_ANSWER_SECONDS, Client
from engine.network.transport import protocol, views
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.invitations import (
    ROLES,
    Invitation,
    checked_host,
    derive,
    kept_secret,
)
from engine.network.transport.protocol import Hello, View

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
        report: Callable[[dict[str, object]], object] = lambda _: None,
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
        self._socket = socket = HostSocket(checked_host(host), port, derive(secret, "host"))
        self._is_domain = settings.type == "domain"
        roles = ROLES if self._is_domain else ROLES[:2]
        self.invitations = {role: socket.invite(role, derive(secret, role)[:16]) for role in roles}
        self._links = DomainLinks(socket, self.invitations[roles[-1]])
        self.roster = Roster(run, universe, socket, self._tell)
        self._transfers = TransferLedger(
            universe,
            self._links,
            self.roster,
            lambda ticket: self._client.enter(ticket),
            self._tell,
        )
        self._client = Client(self._transfers.plugins.get)
        self._hellos: SimpleQueue[tuple[Caller, Hello]] = SimpleQueue()
        self._view: View | None = None
        self._next_status = self._next_view = self._watched_until = 0.0
        self._closing = False
        self._linked: dict[str, str] = {}  # names, by address
        self._awaited: dict[str, float] = {}
        self._move_in(run)
        self._status = views.status_of(universe)
        self._thread = threading.Thread(target=self._listen, name="host", daemon=True)
        with large_stacks():
            self._thread.start()

    @property
    def players(self) -> list[PlayerView]:
        return [PlayerView(p.manager, p.ia, p.away, p.missed) for p in self.roster.players]

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """Those so far, in the tick that ends a match."""
        standings = self._universe.standings() if self._universe.worlds[0].match.over else None
        return standings.verdicts if standings else ()

    def link(self, invitation: Invitation) -> None:
        if not self._is_domain or invitation.role != "link":
            raise InputError(
                message("error.link_invitation" if self._is_domain else "error.only_domains")
            )
        if invitation.address.startswith("127.") != self._socket.address.startswith("127."):
            raise InputError(message("error.link_address"))
        self._links.to_link.put(invitation)
        self._awaited[invitation.address] = perf_counter() + FIRST_ANSWER_SECONDS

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
        self._transfers.attend()
        universe, now = self._universe, perf_counter()
        self._client.copy_notes_to(universe.journal, universe.tick)
        if self._next_view <= now < self._watched_until:
            self._view = views.view_of(universe)
            self._next_view = now + max(_STATUS_SECONDS, (perf_counter() - now) / _VIEW_SHARE)
        if now >= self._next_status:
            self._status, self._next_status = views.status_of(universe), now + _STATUS_SECONDS
            self._links.own = next(iter(universe.domains()), None)
            self._tell_of_links(now)

    def close(self, keep_playing: bool = False) -> None:
        """``keep_playing`` leaves the world fit to go on alone."""
        self._closing = True
        self._thread.join()
        self._links.close()
        self._transfers.attend()
        for player in self.roster.players if keep_playing else ():
            self.roster.dismiss(player, "closed")
        self._client.close()
        self._socket.close()
        self._universe.stand_alone()

    def _move_in(self, run: Run) -> None:
        run.forget_future()
        run.keeps_checkpoints = False  # what players do is not in the log, so there is no way back
        self._universe.open_at(self._socket.address, self._transfers if self._is_domain else None)
        if self._universe.tick == 0:
            run.reset()

    def _tell_of_links(self, now: float) -> None:
        old = self._linked
        self._linked = {view.address: view.name for view in self._links.domains}
        for event, these, those in (("linked", self._linked, old), ("unlinked", old, self._linked)):
            for address in these.keys() - those.keys():
                self._tell(event, address=address, name=these[address])
        for address in [a for a, due in self._awaited.items() if a in self._linked or now > due]:
            del self._awaited[address]
            if address not in self._linked:
                self._tell("unanswered", address=address)

    def _tell(self, event: str, **details: object) -> None:
        self._report({"event": event, "tick": self._universe.tick, **details})
        if event in _NOTICED:
            text = message(
                f"event.{event}", **{name: str(value) for name, value in details.items()}
            )
            self._universe.journal.add(
                Event(self._universe.tick, "notice", self._socket.address, text)
            )

    def _listen(self) -> None:
        poller = zmq.Poller()
        for socket in self._socket.sockets:
            poller.register(socket, zmq.POLLIN)
        while not self._closing:
            poller.poll(20)
            for caller, received in self._socket.receive():
                self._answer(caller, received)
            self._links.work()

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
                self._links.hear(received)
            case protocol.Transfer() if caller.role == "link":
                self._links.consider(caller, received)
            case _:
                self._socket.refuse(caller, "forbidden")

    def _greet(self, caller: Caller, hello: Hello) -> None:
        for player in self.roster.players:
            if player.owner.hex() == caller.role or self._is_back(player, hello):
                player.caller, player.heard = caller, caller.heard
                player.ia = player.ia and hello.ia
                return
        if caller.role != "play":
            self._socket.refuse(caller, "dismissed")
        elif self._hellos.qsize() < 100:
            self._hellos.put((caller, hello))

    def _is_back(self, player: RemotePlayer, hello: Hello) -> bool:
        """One user may play several managers, so only one whose connection is dead will do."""
        named = hello.name is None or hello.name.casefold() == player.manager.casefold()
        if not (
            named and player.caller and secrets.compare_digest(player.identity, hello.identity)
        ):
            return False
        return player.away or not self._socket.send(
            player.caller, replace(self._status, yours=player.confirmed)
        )

    def _show(self, caller: Caller, player: RemotePlayer | None, wants_view: bool) -> None:
        status, view = self._status, None
        if wants_view and (caller.role == "watch" or status.settings.network.open_view):
            self._watched_until = perf_counter() + 2
            if caller.view_sent is not self._view:
                caller.view_sent = view = self._view
        self._socket.send(
            caller,
            replace(status, yours=player.confirmed if player else None, view=view),
        )

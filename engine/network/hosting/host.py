"""Hosting a world. A thread of its own answers the network, whatever the world is doing."""

import secrets
import threading
from collections.abc import Sequence
from queue import SimpleQueue
from time import perf_counter, sleep
from typing import NamedTuple

import zmq
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.threads import large_stacks
from engine.core.run.run import Run
from engine.core.texts.message import message
from engine.neonoe.records.standings import Verdict
from engine.neonoe.state.world import LOCAL_HOST
from engine.neonoe.universe import Universe
from engine.network.domains.links import PATIENCE_SECONDS, DomainLinks
from engine.network.hosting.announcer import Announcer, EventListener
from engine.network.hosting.players import RemotePlayer
from engine.network.hosting.roster import Roster, account_of
from engine.network.hosting.transfers import TransferLedger
from engine.network.joining.client import Client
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
from engine.network.transport.versions import Version

_STATUS_SECONDS = 0.05
_VIEW_SHARE = 0.1  # of the world's time


class PlayerView(NamedTuple):
    """What the host's user is shown of a player."""

    manager: str
    ia: str
    away: bool
    missed: int
    name: str  # that it gave, if any


class Host:
    """Opens a run to other computers.

    Call ``attend`` often, between ticks, from the thread that steps the run.
    """

    def __init__(
        self,
        run: Run,
        host: str = LOCAL_HOST,
        port: int | None = None,
        renew: bool = False,
        report: EventListener = lambda _: None,
        keep_seed: bool = False,
    ) -> None:
        """Port 0 takes any free one. Invitations last until ``renew``. ``report`` is given the
        ``waiting`` event from the network's thread, and the others from ``attend``. With
        ``keep_seed``, the match can be repeated, and a player who finds the seed can foresee it."""
        universe = run.simulation
        if not isinstance(universe, Universe) or len(universe.worlds) > 1:
            raise InputError(message("error.cannot_host"))
        self._run = run
        self._universe = universe
        settings = universe.worlds[0].settings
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
        self._announcer = announcer = Announcer(universe, socket.address, report)
        self._links = DomainLinks(socket, self.invitations[roles[-1]])
        self.roster = Roster(run, universe, socket, secret, announcer.tell)
        self._transfers = TransferLedger(universe, self._links, self.roster, secret, announcer.tell)
        self._client = Client(self._transfers.plugins.get)
        self._hellos: SimpleQueue[tuple[Caller, Hello]] = SimpleQueue()
        self._mismatches: SimpleQueue[Version] = SimpleQueue()  # of guests that were refused
        self._view: View | None = None
        self._next_status = self._next_view = self._watched_until = 0.0
        self._withdrawn = self._closing = False
        self._held_up_by: list[str] = []
        self._take_over(run, keep_seed)
        self._status = views.status_of(universe)
        self._thread = threading.Thread(target=self._listen, name="host", daemon=True)
        with large_stacks():
            self._thread.start()

    @property
    def players(self) -> list[PlayerView]:
        return [
            PlayerView(p.manager, p.ia, p.away, p.missed, p.claim.name) for p in self.roster.players
        ]

    @property
    def verdicts(self) -> Sequence[Verdict]:
        """The verdicts so far, in the tick that ends a match; none in any other."""
        standings = self._universe.standings() if self._universe.worlds[0].match.over else None
        return standings.verdicts if standings else ()

    def link(self, invitation: Invitation) -> None:
        """Joins the universe of the domain that gave this invitation."""
        if not self._is_domain or invitation.role != "link":
            raise InputError(
                message("error.link_invitation" if self._is_domain else "error.only_domains")
            )
        if invitation.is_local != self.invitations["link"].is_local:
            raise InputError(message("error.link_address"))
        self._links.to_link.put(invitation)
        self._announcer.expect_link(invitation.address)

    def dismiss(self, manager: str) -> None:
        """Has the player of that manager sent away.

        From any thread, since a tick in lockstep may be waiting for that very player.
        """
        for player in self.roster.players:
            if player.manager == manager:
                player.leaving = True

    def stop_waiting(self) -> None:
        """Lets even lockstep go on without its players. Any thread may call it, before closing."""
        for player in self.roster.players:
            player.excused = True

    def attend(self) -> None:
        """Lets players in and out, settles transfers, and renews what guests are shown."""
        if not self._withdrawn:
            self.roster.review(self._links.resting)
            for _ in range(self._hellos.qsize()):
                self.roster.admit(*self._hellos.get())
        self._transfers.attend()
        universe = self._universe
        now = perf_counter()
        self._client.copy_notes_to(universe.journal, universe.tick)
        if self._next_view <= now < self._watched_until:
            self._view = views.view_of(universe)
            self._next_view = now + max(_STATUS_SECONDS, (perf_counter() - now) / _VIEW_SHARE)
        if now >= self._next_status:
            self._status = views.status_of(universe)
            self._next_status = now + _STATUS_SECONDS
            self._links.own = next(iter(universe.domains()), None)
            self._tell_news()

    def withdraw(self) -> None:
        """Settles every transfer, so that each creature is in one domain. From then on nobody
        comes or goes, and the world is fit to be saved."""
        if self._withdrawn:
            return
        self._withdrawn = True
        deadline = perf_counter() + PATIENCE_SECONDS
        self._transfers.call_back()
        self._transfers.attend()
        self._links.leave(self._transfers.owners)
        while perf_counter() < deadline and not (self._links.parted and self._transfers.is_settled):
            sleep(0.01)
            self._transfers.attend()
        self._transfers.attend()

    def close(self, keep_playing: bool = False) -> None:
        """Stops hosting. ``keep_playing`` leaves the world fit to go on alone."""
        self.withdraw()
        self._closing = True
        self._thread.join()
        self._links.close()
        self._transfers.attend()
        if keep_playing:
            for player in self.roster.players:
                self.roster.dismiss(player, "closed")
        self._client.close()
        self._socket.close()
        self._universe.stand_alone()
        if keep_playing and self._universe.tick == 0:
            self._run.reset()  # from its own seed again

    def _take_over(self, run: Run, keep_seed: bool) -> None:
        run.give_up_control("hosted")
        abroad = self._transfers if self._is_domain else None
        self._universe.open_at(
            self._socket.address, abroad, None if keep_seed else secrets.randbits(63)
        )
        if self._universe.tick == 0:
            run.reset()

    def _tell_news(self) -> None:
        for _ in range(self._mismatches.qsize()):
            self._announcer.tell_of_mismatch(self._mismatches.get())
        for _ in range(self._links.mismatches.qsize()):
            address, version = self._links.mismatches.get()
            self._announcer.tell_of_mismatch(version, address)
        self._announcer.tell_of_links(self._links.domains)

    def _listen(self) -> None:
        poller = zmq.Poller()
        for socket in self._socket.sockets:
            poller.register(socket, zmq.POLLIN)
        while not self._closing:
            poller.poll(20)
            for caller, received in self._socket.receive():
                self._answer(caller, received)
            self._links.work(self.roster.tickets)
            own = () if self._withdrawn else self._transfers.owners
            self._client.own_tickets = self._links.tickets_of(own)
            self._watch_players()

    def _watch_players(self) -> None:
        """Does what cannot be left to ``attend``, since a tick in lockstep may be waiting."""
        for player in self.roster.players:
            if player.kind == "visitor" and player.owner in self._links.resting:
                player.excused = True
        late = [player.manager for player in self.roster.players if player.holds_up]
        if late != self._held_up_by:
            self._held_up_by = late
            self._announcer.tell("waiting", managers=late)

    def _answer(self, caller: Caller, received: protocol.ToHost | Version) -> None:
        player = next((player for player in self.roster.players if player.caller is caller), None)
        if player:
            player.heard = caller.heard
        match received:
            case Version():
                self._mismatches.put(received)
            case protocol.Answer() if player:
                port = player.ports.get(received.team)
                if port and port.deliver(received):
                    caller.credit += 1  # an answer that was asked for is free
            case protocol.Memories() if player:
                port = player.ports.get(received.team)
                if port and port.recalls.deliver(received):
                    caller.credit += 1
            case protocol.Look():
                self._show(caller, player, received.view)
            case protocol.Bye() if player:
                player.leaving = True
            case protocol.Bye() | protocol.Answer() | protocol.Memories() if (
                caller.role not in ROLES[1:]
            ):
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
                if player.ia:  # a visitor has none
                    player.ia = hello.ia
                return
        if caller.role not in ("play", *(owner.hex() for owner in self.roster.tickets)):
            self._socket.refuse(caller, "dismissed")
        elif self._hellos.qsize() < 100:
            self._hellos.put((caller, hello))

    def _is_back(self, player: RemotePlayer, hello: Hello) -> bool:
        """Tells whether a greeting comes from that player, on a new connection.

        One user may play several managers, so only one whose connection is dead will do.
        """
        names = player.manager.casefold(), player.claim.name.casefold()
        named = hello.name is None or hello.name.casefold() in names
        if not (named and player.caller and player.claim.account == account_of(hello)):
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
        status = replace(status, view=view, awaited=self._held_up_by)
        if player:
            tickets = self._links.tickets_of([player.owner])
            status = replace(status, yours=player.confirmed, tickets=tickets)
        self._socket.send(caller, status)

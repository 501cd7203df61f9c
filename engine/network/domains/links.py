"""A domain's links to the others of its universe: who is there, and transfers under way.

Everything here runs on the network's thread, but for the queues and ``domains``.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from queue import SimpleQueue
from time import perf_counter

from engine.core.errors import InputError
from engine.neonoe.standings import DomainView
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import (
    MAX_DOMAINS,
    Gossip,
    Member,
    Receipt,
    Transfer,
    Traveller,
)

SILENCE_SECONDS = 2  # after which a domain is left out of the rings
PATIENCE_SECONDS = 10  # after which a transfer with no answer is lost
_CALL_SECONDS = 0.25
_FORGET_SECONDS = 600
_PER_ROUND = 20  # transfers on one link, which keeps it under the rate limit
_MAX_UNDECIDED = 5000
_MAX_RECEIPTS = 1 << 20  # bytes from one domain that wait to be read


@dataclass(eq=False)
class PendingTransfer:
    id: bytes
    address: str
    traveller: Traveller
    start: bytes = b""  # of the destination, once it has been sent there
    sent: float = float("-inf")
    heard: float = field(default_factory=perf_counter)


@dataclass(eq=False)
class _Link:
    line: GuestSocket
    news: Gossip | None = None
    heard: float = field(default_factory=perf_counter)

    @property
    def alive(self) -> bool:
        return bool(
            self.news and not self.news.leaving and perf_counter() - self.heard < SILENCE_SECONDS
        )


class DomainLinks:
    def __init__(self, socket: HostSocket, invitation: Invitation) -> None:
        self._socket, self._invitation, self._start = socket, invitation, secrets.token_bytes(16)
        self.own: DomainView | None = None
        self.domains: list[DomainView] = []
        self.to_link: SimpleQueue[Invitation] = SimpleQueue()
        self.to_send: SimpleQueue[PendingTransfer] = SimpleQueue()
        self.settled: SimpleQueue[tuple[PendingTransfer, Receipt | None]] = SimpleQueue()
        self.to_decide: SimpleQueue[Transfer] = SimpleQueue()
        self.decided: SimpleQueue[Receipt] = SimpleQueue()
        self._links: dict[str, _Link] = {}
        self._pending: dict[bytes, PendingTransfer] = {}
        self._receipts: dict[bytes, tuple[float, Caller, Receipt]] = {}
        self._next_call = self._next_round = 0.0

    def hear(self, gossip: Gossip) -> None:
        with suppress(InputError):
            if link := self._link(Invitation.parse(gossip.sender.invitation), first_hand=True):
                link.news, link.heard = gossip, perf_counter()
            for other in gossip.others:
                self._link(Invitation.parse(other), first_hand=False)

    def consider(self, caller: Caller, transfer: Transfer) -> None:
        # Before a restart it may have been let in, and have gone on elsewhere: no answer is safe.
        if transfer.start != self._start:
            return
        if known := self._receipts.get(transfer.id):
            self._socket.send(caller, known[2])
            self._receipts[transfer.id] = perf_counter(), caller, known[2]
        elif self.to_decide.qsize() < _MAX_UNDECIDED:
            self._receipts[transfer.id] = perf_counter(), caller, Receipt(transfer.id, "pending")
            self.to_decide.put(transfer)

    def work(self) -> None:
        if (now := perf_counter()) < self._next_round:
            return
        self._next_round = now + 0.02
        while not self.to_link.empty():
            self._link(self.to_link.get(), first_hand=True)
        self._send_receipts(now)
        for address, link in self._links.items():
            for answer in link.line.receive():
                if (
                    isinstance(answer, Receipt)
                    and (pending := self._pending.get(answer.id))
                    and pending.address == address
                ):
                    pending.heard = now
                    if answer.decision != "pending":
                        self._settle(pending, answer)
        self._carry(now)
        if now >= self._next_call:
            self._next_call = now + _CALL_SECONDS
            self._call(leaving=False)
            self._forget(now)

    def close(self) -> None:
        self._call(leaving=True)
        while not self.to_decide.empty():
            self.decided.put(Receipt(self.to_decide.get().id, "unreachable"))
        self._send_receipts(perf_counter())
        while not self.to_send.empty():
            self.settled.put((pending := self.to_send.get(), Receipt(pending.id, "unreachable")))
        for pending in list(self._pending.values()):
            self._settle(pending, None if pending.start else Receipt(pending.id, "unreachable"))
        for link in self._links.values():
            link.line.close()

    def _link(self, invitation: Invitation, first_hand: bool) -> _Link | None:
        address, link = invitation.address, self._links.get(invitation.address)
        local, also_local = (
            ip_address(a.split(":")[0]).is_loopback for a in (address, self._socket.address)
        )
        if address == self._socket.address or local != also_local:  # no way to call back
            return None
        if link and first_hand and link.line.invitation != invitation:
            self._links.pop(address).line.close()
        if address not in self._links and len(self._links) < MAX_DOMAINS - 1:
            self._links[address] = _Link(GuestSocket(invitation, _MAX_RECEIPTS))
        return self._links.get(address)

    def _send_receipts(self, now: float) -> None:
        while not self.decided.empty():
            receipt = self.decided.get()
            caller = self._receipts[receipt.id][1]
            self._receipts[receipt.id] = now, caller, receipt
            self._socket.send(caller, receipt)

    def _carry(self, now: float) -> None:
        while not self.to_send.empty():
            pending = self.to_send.get()
            self._pending[pending.id] = pending
        sent: dict[str, int] = {}
        for pending in list(self._pending.values()):
            link, late = self._links.get(pending.address), now - pending.heard > PATIENCE_SECONDS
            if not pending.start and (late or not (link and link.alive)):
                self._settle(pending, Receipt(pending.id, "unreachable"))
            elif late:
                self._settle(pending, None)
            elif (
                link
                and link.news
                and now - pending.sent > 0.5
                and sent.get(pending.address, 0) < _PER_ROUND
            ):
                start = pending.start or link.news.sender.start
                if link.line.send(Transfer(pending.id, start, pending.traveller)):
                    pending.start, pending.sent = start, now
                    sent[pending.address] = sent.get(pending.address, 0) + 1

    def _settle(self, pending: PendingTransfer, receipt: Receipt | None) -> None:
        del self._pending[pending.id]
        self.settled.put((pending, receipt))

    def _call(self, leaving: bool) -> None:
        alive = {
            address: link.news for address, link in self._links.items() if link.news and link.alive
        }
        self.domains = [
            DomainView(address, news.sender.name, news.sender.population, None, [], news.departures)
            for address, news in alive.items()
        ]
        if own := self.own:
            me = Member(str(self._invitation), self._start, own.name, own.population)
            departures = {to: n for to, n in own.departures.items() if to in self._links}
            gossip = Gossip(
                me, [news.sender.invitation for news in alive.values()], departures, leaving
            )
            for link in self._links.values():
                link.line.send(gossip)

    def _forget(self, now: float) -> None:
        for address in [a for a, link in self._links.items() if now - link.heard > _FORGET_SECONDS]:
            self._links.pop(address).line.close()
        self._receipts = {
            key: known
            for key, known in self._receipts.items()
            if known[2].decision == "pending" or now - known[0] < 6 * PATIENCE_SECONDS
        }

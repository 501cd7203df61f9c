"""A domain's links to the others of its universe: who is there, and transfers under way.

Everything here runs on the network's thread, but for the queues, ``take_transfers``, ``leave``, and
the attributes that are replaced whole.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from queue import SimpleQueue
from time import perf_counter

from engine.core.errors import InputError
from engine.neonoe.records.standings import DomainView
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import (
    MAX_DOMAINS,
    MAX_RESTING,
    Gossip,
    Member,
    Receipt,
    Transfer,
    Traveller,
)
from engine.network.transport.versions import Version

SILENCE_SECONDS = 2  # after which a domain is left out of the rings
PATIENCE_SECONDS = 10  # after which a transfer with no answer is lost
_GOSSIP_SECONDS = 0.25
_FORGET_SECONDS = 600
_PER_ROUND = 20  # transfers on one link, which keeps it under the rate limit
_MAX_UNDECIDED = 5000
_MAX_RECEIPTS = 1 << 20  # bytes from one domain that wait to be read


@dataclass(eq=False)
class PendingTransfer:
    """A creature on its way out, for which no final receipt has come."""

    id: bytes
    address: str
    traveller: Traveller
    start: bytes = b""  # of the destination, once it has been sent there
    sent: float = float("-inf")
    heard: float = field(default_factory=perf_counter)


@dataclass(eq=False)
class _Link:
    socket: GuestSocket
    news: Gossip | None = None
    heard: float = field(default_factory=perf_counter)

    @property
    def alive(self) -> bool:
        return bool(
            self.news and not self.news.leaving and perf_counter() - self.heard < SILENCE_SECONDS
        )


class DomainLinks:
    """Exchanges news and creatures with the other domains, over one link to each."""

    def __init__(self, socket: HostSocket, invitation: Invitation) -> None:
        self._socket = socket
        self._invitation = invitation
        self._start = secrets.token_bytes(16)
        self.own: DomainView | None = None
        self.domains: list[DomainView] = []
        self.resting: frozenset[bytes] = frozenset()  # the owners that closed hosts were driving
        self.parted = False  # it is leaving, and no transfer from or to it is unsettled
        self.to_link: SimpleQueue[Invitation] = SimpleQueue()
        self.to_send: SimpleQueue[PendingTransfer] = SimpleQueue()
        self.settled: SimpleQueue[tuple[PendingTransfer, Receipt | None]] = SimpleQueue()
        self.decided: SimpleQueue[Receipt] = SimpleQueue()
        self.mismatches: SimpleQueue[tuple[str, Version]] = SimpleQueue()  # with each address
        self._links: dict[str, _Link] = {}
        self._pending: dict[bytes, PendingTransfer] = {}
        self._undecided: dict[bytes, Transfer] = {}  # the thread that pops one decides it
        self._leaving = False
        self._own_owners: list[bytes] = []
        self._tickets: dict[bytes, Invitation] = {}
        self._receipts: dict[bytes, tuple[float, Caller, Receipt]] = {}
        self._next_gossip = self._next_round = 0.0

    def hear(self, gossip: Gossip) -> None:
        """Takes another domain's news, and links to the domains that it knows."""
        with suppress(InputError):
            if link := self._link(Invitation.parse(gossip.sender.invitation), first_hand=True):
                link.news = gossip
                link.heard = perf_counter()
                heard = [each.news for each in self._links.values() if each.news]
                self.resting = frozenset(owner for news in heard for owner in news.resting)
            for other in gossip.others:
                self._link(Invitation.parse(other), first_hand=False)

    def consider(self, caller: Caller, transfer: Transfer) -> None:
        """Answers a transfer that comes in, and queues it for a decision if it is new."""
        # Before a restart it may have been let in, and have gone on elsewhere: no answer is safe.
        if transfer.start != self._start:
            return
        known = self._receipts.get(transfer.id)
        unwanted = self._leaving or transfer.withdrawn
        taken_back = self._undecided.pop(transfer.id, None) if unwanted else None
        if taken_back or (unwanted and not known):
            receipt = Receipt(transfer.id, "unreachable")
        elif known:
            receipt = known[2]
        elif len(self._undecided) < _MAX_UNDECIDED:
            receipt = Receipt(transfer.id, "pending")
            self._undecided[transfer.id] = transfer
        else:
            return
        self._receipts[transfer.id] = perf_counter(), caller, receipt
        self._socket.send(caller, receipt)

    def take_transfers(self) -> Iterator[Transfer]:
        """Yields those that wait for a decision, which the caller then puts in ``decided``."""
        for key in list(self._undecided):
            if transfer := self._undecided.pop(key, None):
                yield transfer

    def tickets_of(self, owners: Iterable[bytes]) -> list[str]:
        """Returns what lets these owners drive their creatures in the other domains."""
        heard = [link.news.tickets for link in self._links.values() if link.news and link.alive]
        return [tickets[owner] for owner in owners for tickets in heard if owner in tickets]

    def leave(self, owners: Iterable[bytes]) -> None:
        """Starts to part from the others, who will keep these owners' creatures."""
        self._own_owners = list(owners)[-MAX_RESTING:]
        self._leaving, self._next_gossip = True, 0.0

    def work(self, tickets: dict[bytes, Invitation]) -> None:
        """Sends what is due. ``tickets`` are those of this domain's visitors, by owner."""
        if (now := perf_counter()) < self._next_round:
            return
        self._next_round = now + 0.02
        while not self.to_link.empty():
            self._link(self.to_link.get(), first_hand=True)
        self._send_receipts(now)
        for address, link in self._links.items():
            for answer in link.socket.receive():
                if isinstance(answer, Version):
                    self.mismatches.put((address, answer))
                elif (
                    isinstance(answer, Receipt)
                    and (pending := self._pending.get(answer.id))
                    and pending.address == address
                ):
                    pending.heard = now
                    if answer.decision != "pending":
                        self._settle(pending, answer)
        leaving = self._leaving
        self._send_transfers(now, leaving)
        if now >= self._next_gossip or tickets != self._tickets:
            self._next_gossip = now + _GOSSIP_SECONDS
            self._tickets = tickets
            self._send_gossip(leaving)
            self._forget(now)
        owing = [
            link
            for link in self._links.values()
            if link.news
            and link.news.done_with != self._start
            and now - link.heard < SILENCE_SECONDS
        ]
        self.parted = leaving and not (self._pending or owing)

    def close(self) -> None:
        for transfer in self.take_transfers():
            self.decided.put(Receipt(transfer.id, "unreachable"))
        self._send_receipts(perf_counter())
        while not self.to_send.empty():
            self.settled.put((pending := self.to_send.get(), Receipt(pending.id, "unreachable")))
        for pending in list(self._pending.values()):
            self._settle(pending, None if pending.start else Receipt(pending.id, "unreachable"))
        self._send_gossip(leaving=True)
        for link in self._links.values():
            link.socket.close()

    def _link(self, invitation: Invitation, first_hand: bool) -> _Link | None:
        address = invitation.address
        link = self._links.get(invitation.address)
        local, also_local = (
            ip_address(a.split(":")[0]).is_loopback for a in (address, self._socket.address)
        )
        if address == self._socket.address or local != also_local:  # no way to call back
            return None
        if link and first_hand and link.socket.invitation != invitation:
            self._links.pop(address).socket.close()
        if address not in self._links and len(self._links) < MAX_DOMAINS - 1:
            self._links[address] = _Link(GuestSocket(invitation, _MAX_RECEIPTS))
        return self._links.get(address)

    def _send_receipts(self, now: float) -> None:
        while not self.decided.empty():
            receipt = self.decided.get()
            caller = self._receipts[receipt.id][1]
            self._receipts[receipt.id] = now, caller, receipt
            self._socket.send(caller, receipt)

    def _send_transfers(self, now: float, leaving: bool) -> None:
        while not self.to_send.empty():
            pending = self.to_send.get()
            self._pending[pending.id] = pending
        sent: dict[str, int] = {}
        for pending in list(self._pending.values()):
            link = self._links.get(pending.address)
            late = now - pending.heard > PATIENCE_SECONDS
            if not pending.start and (late or leaving or not (link and link.alive)):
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
                if link.socket.send(Transfer(pending.id, start, pending.traveller, leaving)):
                    pending.start, pending.sent = start, now
                    sent[pending.address] = sent.get(pending.address, 0) + 1

    def _settle(self, pending: PendingTransfer, receipt: Receipt | None) -> None:
        del self._pending[pending.id]
        self.settled.put((pending, receipt))

    def _send_gossip(self, leaving: bool) -> None:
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
            others = [news.sender.invitation for news in alive.values()]
            tickets = {owner: str(ticket) for owner, ticket in self._tickets.items()}
            resting = self._own_owners if leaving else []
            unsettled = {pending.address for pending in self._pending.values()}
            for address, link in self._links.items():
                done_with = b""
                if link.news and (leaving or link.news.leaving) and address not in unsettled:
                    done_with = link.news.sender.start
                link.socket.send(
                    Gossip(me, others, departures, leaving, tickets, resting, done_with)
                )

    def _forget(self, now: float) -> None:
        for address in [a for a, link in self._links.items() if now - link.heard > _FORGET_SECONDS]:
            self._links.pop(address).socket.close()
        self._receipts = {
            key: known
            for key, known in self._receipts.items()
            if known[2].decision == "pending" or now - known[0] < 6 * PATIENCE_SECONDS
        }

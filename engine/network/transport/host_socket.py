"""A host's listening socket: who may connect, and how much each may send."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter, sleep

import zmq

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.network.transport import protocol
from engine.network.transport.invitations import Invitation, public_key
from engine.network.transport.protocol import Complaint, Refused, ToGuest, ToHost
from engine.network.transport.relay import LOOPBACK, LimitingRelay, reason_of
from engine.network.transport.versions import Version

MAX_CALLERS = 256
RATE, LINK_RATE = 100, 2000  # messages a second, and twice as many at once; answers are free
_FORGET_SECONDS = 10
_FAREWELL_SECONDS = 0.4
_BATCH = 200


@dataclass(eq=False)
class Caller:
    """One guest's connection, with the messages that it may still send at once."""

    route: bytes
    role: str  # a Role, or else the owner that a ticket names
    credit: float = 2 * RATE
    heard: float = field(default_factory=perf_counter)
    shut_out: bool = False
    view_sent: object = None


class HostSocket:
    """The socket on which a host listens.

    ``post``, ``invite`` and ``revoke`` are for any thread. The rest is for the host's own.
    """

    def __init__(self, host: str, port: int, secret_key: bytes) -> None:
        self._context, self.key = zmq.Context(), public_key(secret_key)
        self._context.linger = 0
        # libzmq asks this socket about each key, before the connection can carry anything.
        self._authenticator = self._context.socket(zmq.REP)
        self._authenticator.bind("inproc://zeromq.zap.01")
        self._inbox, self._outbox = self._context.socket(zmq.PULL), self._context.socket(zmq.PUSH)
        self._inbox.bind("inproc://posted")
        self._outbox.connect("inproc://posted")
        self._posting = threading.Lock()
        self._socket = socket = self._context.socket(zmq.ROUTER)
        socket.curve_server, socket.curve_secretkey = True, secret_key
        socket.maxmsgsize, socket.rcvhwm, socket.sndhwm = protocol.MAX_TO_HOST, 32, 256
        socket.router_mandatory = socket.router_handover = True
        socket.linger = 200
        socket.bind(f"tcp://{LOOPBACK}:*")
        inner = LOOPBACK, int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        try:
            self._relay = LimitingRelay((host, port), inner, protocol.MAX_TO_HOST, inbound=True)
        except OSError as error:
            self._context.destroy(0)
            cause = message(
                "error.cannot_listen", address=f"{host}:{port}", reason=reason_of(error)
            )
            raise InputError(cause) from None
        self.address = f"{host}:{self._relay.port}"
        self.sockets = self._authenticator, self._inbox, socket
        self._roles: dict[bytes, str] = {}  # by public key
        self._callers: dict[bytes, Caller] = {}

    def invite(self, role: str, secret: bytes = b"", holder: str = "") -> Invitation:
        """Returns an invitation for that role, and lets in whoever holds it from now on."""
        invitation = Invitation(role, self.address, self.key, secret or secrets.token_bytes(16))
        self._roles[public_key(invitation.guest_key)] = holder or role
        return invitation

    def revoke(self, invitation: Invitation) -> None:
        self._roles.pop(public_key(invitation.guest_key), None)

    def post(self, caller: Caller, sent: ToGuest) -> None:
        """Queues a message, which the host's thread sends."""
        parts = [caller.route, *protocol.pack(sent)]
        with self._posting, suppress(zmq.Again):
            self._outbox.send_multipart(parts, zmq.NOBLOCK)

    def send(self, caller: Caller, sent: ToGuest) -> bool:
        """Sends a message at once. Returns False if the caller has hung up."""
        return self._deliver([caller.route, *protocol.pack(sent)])

    def refuse(self, caller: Caller, complaint: Complaint) -> None:
        """Tells a caller why it is turned away. Nothing more that it sends is read."""
        caller.shut_out = True
        self.send(caller, Refused(complaint))

    def receive(self) -> Iterator[tuple[Caller, ToHost | Version]]:
        """Yields what has come. A caller with another version is refused, and yielded once."""
        while self._authenticator.poll(0):
            version, request, *_, key = self._authenticator.recv_multipart()
            role = self._roles.get(key, "").encode()
            self._authenticator.send_multipart(
                [version, request, b"200" if role else b"400", b"", role, b""]
            )
        while self._inbox.poll(0):
            self._deliver(self._inbox.recv_multipart())
        for _ in range(_BATCH):
            if not self._socket.poll(0):
                break
            route, *parts = self._relay.receive(self._socket)
            if caller := self._charge(route.bytes, str(parts[0].get("User-Id"))):
                found = protocol.unpack([part.bytes for part in parts], at_host=True)
                if isinstance(found, Version):
                    self.refuse(caller, "version")  # it reads ours in the refusal's first part
                if isinstance(found, Refused):
                    self.refuse(caller, found.complaint)
                else:
                    yield caller, found  # type: ignore[misc]

    def close(self) -> None:
        while self._inbox.poll(0):
            self._deliver(self._inbox.recv_multipart())
        if [caller for caller in self._callers.values() if self.send(caller, Refused("closed"))]:
            sleep(_FAREWELL_SECONDS)  # a guest loses what it has not read when the connection ends
        self._context.destroy()
        self._relay.close()

    def _charge(self, route: bytes, role: str) -> Caller | None:
        """Counts a message against its sender's rate. Returns the caller, or None to drop it."""
        now = perf_counter()
        rate = LINK_RATE if role == "link" else RATE
        if route not in self._callers and len(self._callers) >= MAX_CALLERS:
            self._callers = {
                r: c for r, c in self._callers.items() if now - c.heard < _FORGET_SECONDS
            }
            if len(self._callers) >= MAX_CALLERS:
                return None
        caller = self._callers.get(route) or self._callers.setdefault(
            route, Caller(route, role, 2 * rate, now)
        )
        caller.credit = min(2 * rate, caller.credit + (now - caller.heard) * rate) - 1
        caller.heard = now
        if caller.credit < 0 and not caller.shut_out:
            self.refuse(caller, "flood")
        return None if caller.shut_out or caller.role != role else caller

    def _deliver(self, parts: list[bytes]) -> bool:
        try:
            self._socket.send_multipart(parts, zmq.NOBLOCK)
        except zmq.ZMQError as error:  # one that does not read loses what is sent
            return error.errno != zmq.EHOSTUNREACH
        return True

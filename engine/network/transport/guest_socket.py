"""A guest's connection to a host. It reconnects by itself, and belongs to one thread."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter

import zmq

from engine.network.transport import protocol
from engine.network.transport.invitations import Invitation, public_key
from engine.network.transport.protocol import ToGuest, ToHost
from engine.network.transport.relay import LOOPBACK, LimitingRelay
from engine.network.transport.versions import Version

_BATCH = 64


class GuestSocket:
    def __init__(self, invitation: Invitation, limit: int = protocol.MAX_TO_GUEST) -> None:
        self.invitation = invitation
        self.heard = perf_counter()
        socket: zmq.SyncSocket = zmq.Context.instance().socket(zmq.DEALER)
        self.socket = socket
        socket.routing_id = b"g" + secrets.token_bytes(16)  # whoever knows it can take this place
        socket.curve_serverkey = invitation.host_key
        socket.curve_secretkey = invitation.guest_key
        socket.curve_publickey = public_key(invitation.guest_key)
        socket.maxmsgsize, socket.rcvhwm, socket.sndhwm = limit, _BATCH, 256
        socket.immediate = True  # nothing piles up for a host that is down
        # Closing the relay ends the wait long before. libzmq aborts the process if its own timer
        # runs out in the middle of a message just as the connection is cut.
        socket.linger = 30_000
        host, _, port = invitation.address.partition(":")
        self._relay = LimitingRelay((LOOPBACK, 0), (host, int(port)), limit, inbound=False)
        socket.connect(f"tcp://{LOOPBACK}:{self._relay.port}")

    def send(self, sent: ToHost) -> bool:
        """Sends without waiting. Returns False if the host is down or not reading."""
        with suppress(zmq.Again):
            self.socket.send_multipart(protocol.pack(sent), zmq.NOBLOCK)
            return True
        return False

    def receive(self) -> Iterator[ToGuest | Version]:
        """Yields what has come, without waiting."""
        for _ in range(_BATCH):
            if not self.socket.poll(0):
                return
            self.heard = perf_counter()
            parts = [part.bytes for part in self._relay.receive(self.socket)]
            yield protocol.unpack(parts, at_host=False)  # type: ignore[misc]

    def close(self) -> None:
        self.socket.close()
        self._relay.close()

"""Bounding what a peer can make this computer hold.

libzmq limits each part of a message but not their number, and keeps them all until the last one
comes. So every connection passes through this relay, which forwards the bytes as they are,
encrypted, and stops when too many of them have not come out as messages.
"""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, suppress

import zmq

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 400
_SHARED_LIMITS = 8  # all connections together may hold as much as this many
_STALL_SECONDS = 10
_DRAIN_SECONDS = 0.3  # for a farewell to get through
_CHUNK = 1 << 18
_ENVELOPE = 42  # the most bytes that CURVE and its framing add to a part
_KEPT_PARTS = 3  # one more than a message has

Address = tuple[str, int]
Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class _Connection:
    def __init__(self, *writers: asyncio.StreamWriter) -> None:
        self.writers = writers
        self.forwarded = self.read = 0  # each is written by one thread only

    @property
    def held(self) -> int:
        return self.forwarded - self.read

    def cut(self) -> None:
        for writer in self.writers:
            writer.transport.abort()


class LimitingRelay:
    """Accepts connections at one address and carries them to another. With ``inbound``, peers call
    and a local socket listens at the target; otherwise the local socket is the one that calls."""

    def __init__(self, address: Address, target: Address, limit: int, inbound: bool) -> None:
        """Raises OSError."""
        self._listener = socket.create_server(address)
        self.port: int = self._listener.getsockname()[1]
        self._target = target
        self._limit = limit + _CHUNK
        self._inbound = inbound
        self._connections: dict[int, _Connection] = {}  # by the port that the local socket sees
        self._relays: set[asyncio.Task[object]] = set()
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="relay", daemon=True)
        self._thread.start()

    def receive(self, local: zmq.Socket[bytes]) -> list[zmq.Frame]:
        """The first parts of the local socket's next message. This makes room for more."""
        parts = list[zmq.Frame]()
        size = 0
        for part in _parts(local):
            size += len(part) + _ENVELOPE
            if len(parts) <= _KEPT_PARTS:
                parts.append(part)
        with suppress(OSError, KeyError):  # it has ended meanwhile
            connection = self._connections[_peer_port(part) if self._inbound else self.port]
            connection.read = min(connection.forwarded, connection.read + size)
        return parts

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def _run(self) -> None:
        with closing(self._loop):
            self._loop.run_until_complete(self._serve())

    async def _serve(self) -> None:
        with closing(await asyncio.start_server(self._accept, sock=self._listener)):
            await self._closing.wait()
        if self._connections:
            await asyncio.wait(self._relays, timeout=_DRAIN_SECONDS)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._relays) >= MAX_CONNECTIONS:
            writer.close()
            return
        relay = self._loop.create_task(self._relay((reader, writer)))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)
        relay.add_done_callback(lambda _: writer.close())

    async def _relay(self, accepted: Stream) -> None:
        with suppress(OSError):
            opened = await asyncio.open_connection(*self._target)
            peer, local = (accepted, opened) if self._inbound else (opened, accepted)
            port = local[1].get_extra_info("sockname")[1]
            connection = _Connection(peer[1], local[1])
            self._connections[port] = connection
            try:
                await asyncio.gather(
                    self._pump(peer[0], local[1], connection), self._pump(local[0], peer[1], None)
                )
            finally:
                connection.cut()
                if self._connections.get(port) is connection:
                    del self._connections[port]

    async def _pump(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, counted: _Connection | None
    ) -> None:
        with closing(sink), suppress(OSError):
            while chunk := await source.read(_CHUNK):
                if counted:
                    await self._make_room(counted)
                    counted.forwarded += len(chunk)
                sink.write(chunk)
                await sink.drain()

    async def _make_room(self, connection: _Connection) -> None:
        everyone = self._connections.values()
        deadline = self._loop.time() + _STALL_SECONDS
        if sum(each.held for each in everyone) > _SHARED_LIMITS * self._limit:
            greediest = max(everyone, key=lambda each: each.held)
            greediest.cut()
            greediest.forwarded = greediest.read
        while connection.held > self._limit:
            if self._loop.time() > deadline:
                connection.cut()
                raise ConnectionAbortedError
            await asyncio.sleep(0.005)


def reason_of(error: OSError) -> str:
    """Returns an error's cause without the address, which ``create_server`` adds in English."""
    return os.strerror(error.errno) if error.errno and os.name == "posix" else str(error.strerror)


def _parts(local: zmq.Socket[bytes]) -> Iterator[zmq.Frame]:
    yield (part := local.recv(copy=False))
    while part.more:
        yield (part := local.recv(copy=False))


def _peer_port(part: zmq.Frame) -> int:
    borrowed = socket.socket(fileno=int(part.get(zmq.SRCFD)))
    try:
        if borrowed.family != socket.AF_INET:  # it was closed, and its number reused
            raise ConnectionResetError
        return int(borrowed.getpeername()[1])
    finally:
        borrowed.detach()

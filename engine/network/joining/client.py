"""Driving one's creatures on other computers, in a thread of its own."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from time import perf_counter

import zmq

from engine.core.errors import InputError
from engine.core.jit.threads import large_stacks
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.simulation.journal import Journal
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.port import DataPort
from engine.network.joining.team_process import TeamProcess
from engine.network.transport import protocol
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import Hello, Status, View
from engine.network.transport.versions import Version
from engine.port.messages import Decide, Percepts, Reply
from engine.port.port import Port
from engine.sandbox.process import ProcessPort

FIRST_ANSWER_SECONDS = 5
MAX_PROCESSES = 32
_LOOK_SECONDS = 0.05
_LEAST_PATIENCE = 10  # seconds
_TICKET_SECONDS = 1  # before a ticket is tried again


@dataclass(eq=False)
class Connection:
    """One's place in one hosted world. Other threads may read it."""

    invitation: Invitation
    hello: Hello | None
    wants_view: bool = False
    says_goodbye: bool = True  # which removes its creatures
    status: Status | None = None
    view: View | None = None
    seen: Percepts | None = None
    manager: str | None = None
    ended: Message | None = None
    came_late: bool = False  # the match was over already
    processes: dict[int, TeamProcess] = field(default_factory=dict)
    next_look: float = 0
    next_hello: float = 0


class Client:
    """Keeps the connections to hosts, and answers their requests from local IAs."""

    def __init__(
        self, plugin_named: Callable[[str], Plugin | None], config: Config | None = None
    ) -> None:
        self._plugin_named, self._config = plugin_named, config
        self.lock = threading.Lock()  # held while a process is in use
        self.sockets: dict[Connection, GuestSocket] = {}
        self._wanted: SimpleQueue[Connection] = SimpleQueue()
        self.own_tickets: list[str] = []  # for a host, to its emigrants; replaced whole
        self._tried: dict[str, float] = {}  # when, by ticket
        self._notes: deque[tuple[str, Reply]] = deque(maxlen=100)
        self._spare: ProcessPort | None = None  # started ahead, so that the first turn is not late
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name="client", daemon=True)
        with large_stacks():
            self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self.sockets) or not self._wanted.empty()

    def attend(self, connection: Connection) -> None:
        """Has its thread open this connection."""
        self._wanted.put(connection)

    def copy_notes_to(self, journal: Journal, tick: int) -> None:
        """Moves the IAs' faults and printed lines into a journal."""
        while self._notes:
            journal.add_reply(tick, *self._notes.popleft(), with_notices=False)

    def close(self) -> None:
        self._closing = True
        self._thread.join(0.5)
        while self._thread.is_alive():
            for connection in list(self.sockets):
                for process in list(connection.processes.values()):
                    process.interrupt()
            self._thread.join(0.1)

    def _serve(self) -> None:
        try:
            while not self._closing:
                with suppress(Empty):
                    self._connect(self._wanted.get(timeout=0 if self.sockets else 0.05))
                for ticket in self._untried(self.own_tickets):
                    hello = Hello(secrets.token_bytes(16), "visitor")
                    self._connect(Connection(ticket, hello, says_goodbye=False))
                zmq.select(
                    [each.socket for each in self.sockets.values()],
                    [],
                    [],
                    0.02 if self.sockets else 0,
                )
                for connection, socket in list(self.sockets.items()):
                    for received in socket.receive():
                        self._hear(connection, socket, received)
                    self._keep_in_touch(connection, socket)
                    if connection.ended:
                        self._drop(connection)
        finally:
            for connection in list(self.sockets):
                connection.ended = connection.ended or message("refused.closed")
                self._drop(connection)
            if self._spare:
                self._spare.close()

    def _untried(self, tickets: list[str]) -> list[Invitation]:
        """Returns those that are due for a try. Hosts repeat them for as long as they are valid."""
        now = perf_counter()
        due = []
        self._tried = {text: at for text, at in self._tried.items() if now - at < _TICKET_SECONDS}
        for text in tickets:
            if text not in self._tried:
                self._tried[text] = now
                with suppress(InputError):
                    due.append(Invitation.parse(text))
        return due

    def _connect(self, connection: Connection) -> None:
        if len(self.sockets) < protocol.MAX_DOMAINS and all(
            p.invitation != connection.invitation for p in self.sockets
        ):
            self.sockets[connection] = GuestSocket(connection.invitation)
            if connection.hello and not self._spare:
                self._spare = ProcessPort()

    def _drop(self, connection: Connection) -> None:
        socket = self.sockets.pop(connection)
        if connection.manager and connection.says_goodbye and self._closing:
            socket.send(protocol.Bye())
        socket.close()
        with self.lock:
            while connection.processes:
                connection.processes.popitem()[1].close()

    def _keep_in_touch(self, connection: Connection, socket: GuestSocket) -> None:
        now = perf_counter()
        status = connection.status
        if (
            connection.hello
            and not connection.manager
            and now >= connection.next_hello
            and socket.send(connection.hello)
        ):
            connection.next_hello = now + 0.5
        if now >= connection.next_look and socket.send(protocol.Look(connection.wants_view)):
            connection.next_look = now + _LOOK_SECONDS * (1 if connection.wants_view else 4)
        patience = (
            max(_LEAST_PATIENCE, status.settings.network.grace) if status else FIRST_ANSWER_SECONDS
        )
        if now - socket.heard > patience:
            key = "refused.silent" if status else "refused.no_answer"
            connection.ended = message(key, address=connection.invitation.address)

    def _hear(
        self, connection: Connection, socket: GuestSocket, received: protocol.ToGuest | Version
    ) -> None:
        match received:
            case protocol.Ask() if connection.hello:
                with self.lock:
                    if process := self._process_for(connection, received):
                        socket.send(process.answer(received))
                        self._take_notes(process)
                socket.heard = perf_counter()
                if isinstance(received.request, Decide) and received.request.percepts:
                    connection.seen = received.request.percepts[0]
            case protocol.Recall() if connection.hello:
                with self.lock:
                    socket.send(self._memories(connection, received))
                socket.heard = perf_counter()
            case protocol.Status():
                if connection.manager and not received.yours:
                    connection.ended = message("refused.dismissed")
                connection.manager = received.yours
                connection.view = received.view or connection.view
                connection.came_late |= received.finished and connection.status is None
                connection.status = received
                if connection.hello:
                    self._follow(connection, received.tickets)
            case Version():
                connection.ended = message(f"refused.{received.age}")
            case protocol.Refused():
                connection.ended = message(f"refused.{received.complaint}")

    def _follow(self, origin: Connection, tickets: list[str]) -> None:
        for ticket in self._untried(tickets):
            # A distant host has no business sending anyone to this computer's own ports.
            if ticket.is_local == origin.invitation.is_local:
                self._connect(Connection(ticket, origin.hello, says_goodbye=origin.says_goodbye))

    def _memories(self, connection: Connection, recall: protocol.Recall) -> protocol.Memories:
        found = dict.fromkeys(recall.creatures, b"")
        if (process := connection.processes.get(recall.team)) and process.life == recall.life:
            found = {creature: process.travelling_memory(creature) for creature in found}
            self._take_notes(process)
        return protocol.Memories(recall.team, recall.life, found)

    def _take_notes(self, process: TeamProcess) -> None:
        self._notes.extend((process.plugin.name, note) for note in process.notes)
        process.notes.clear()

    def _process_for(self, connection: Connection, ask: protocol.Ask) -> TeamProcess | None:
        if (old := connection.processes.get(ask.team)) and old.life != ask.life:
            connection.processes.pop(ask.team).close()
        running = sum(len(each.processes) for each in self.sockets)
        if (
            ask.team not in connection.processes
            and running < MAX_PROCESSES
            and (plugin := self._plugin_named(ask.ia))
        ):
            port: Port = DataPort(plugin)
            if not plugin.is_data:
                port = self._spare or ProcessPort()
                self._spare = None
            connection.processes[ask.team] = TeamProcess(port, plugin, ask, self._config)
        return connection.processes.get(ask.team)

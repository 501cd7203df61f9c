"""Driving one's creatures on other computers, in a thread of its own."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from time import monotonic

import zmq

from engine.errors import InputError
from engine.journal import Journal
from engine.message import Message, message
from engine.network import protocol
from engine.network.cockpit import Cockpit
from engine.network.invitations import Invitation
from engine.network.line import Line
from engine.network.protocol import Hello, Status, View
from engine.port.messages import Decide, Percepts, Reply
from engine.sandbox.plugins import Plugin
from engine.sandbox.process import ProcessPort

FIRST_ANSWER_SECONDS = 5
MAX_PROCESSES = 32
_LOOK_SECONDS = 0.05
_LEAST_PATIENCE = 10  # seconds


@dataclass(eq=False)
class Presence:
    """One's place in one hosted world. Other threads may read it."""

    invitation: Invitation
    hello: Hello | None
    wants_view: bool = False
    status: Status | None = None
    view: View | None = None
    seen: Percepts | None = None
    manager: str | None = None
    ended: Message | None = None
    came_late: bool = False  # the match was over already
    cockpits: dict[int, Cockpit] = field(default_factory=dict)
    next_look: float = 0
    next_hello: float = 0


class Pilot:
    def __init__(self, plugin_named: Callable[[str], Plugin | None]) -> None:
        self._plugin_named = plugin_named
        self.lock = threading.Lock()  # held while a cockpit is in use
        self.lines: dict[Presence, Line] = {}
        self._wanted: SimpleQueue[Presence] = SimpleQueue()
        self._notes: deque[tuple[str, Reply]] = deque(maxlen=100)
        self._spare: ProcessPort | None = None  # started ahead, so that the first turn is not late
        self._closing = False
        self._thread = threading.Thread(target=self._fly, name="pilot", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self.lines) or not self._wanted.empty()

    def enter(self, ticket: Invitation) -> None:
        self.attend(Presence(ticket, Hello(secrets.token_bytes(16), "visitor")))

    def attend(self, presence: Presence) -> None:
        self._wanted.put(presence)

    def copy_notes_to(self, journal: Journal, tick: int) -> None:
        while self._notes:
            journal.add_reply(tick, *self._notes.popleft(), with_notices=False)

    def close(self) -> None:
        self._closing = True
        self._thread.join(0.5)
        while self._thread.is_alive():
            for presence in list(self.lines):
                for cockpit in list(presence.cockpits.values()):
                    cockpit.interrupt()
            self._thread.join(0.1)

    def _fly(self) -> None:
        try:
            while not self._closing:
                with suppress(Empty):
                    self._connect(self._wanted.get(timeout=0 if self.lines else 0.05))
                zmq.select(
                    [line.socket for line in self.lines.values()], [], [], 0.02 * bool(self.lines)
                )
                for presence, line in list(self.lines.items()):
                    for received in line.receive():
                        self._hear(presence, line, received)
                    self._keep_in_touch(presence, line)
                    if presence.ended:
                        self._drop(presence)
        finally:
            for presence in list(self.lines):
                presence.ended = presence.ended or message("refused.closed")
                self._drop(presence)
            if self._spare:
                self._spare.close()

    def _connect(self, presence: Presence) -> None:
        if len(self.lines) < protocol.MAX_DOMAINS and all(
            p.invitation != presence.invitation for p in self.lines
        ):
            self.lines[presence] = Line(presence.invitation)
            self._spare = self._spare or (ProcessPort() if presence.hello else None)

    def _drop(self, presence: Presence) -> None:
        line = self.lines.pop(presence)
        if presence.manager and self._closing:
            line.send(protocol.Bye())
        line.close()
        with self.lock:
            while presence.cockpits:
                presence.cockpits.popitem()[1].close()

    def _keep_in_touch(self, presence: Presence, line: Line) -> None:
        now, status = monotonic(), presence.status
        if (
            presence.hello
            and not presence.manager
            and now >= presence.next_hello
            and line.send(presence.hello)
        ):
            presence.next_hello = now + 0.5
        if now >= presence.next_look and line.send(protocol.Look(presence.wants_view)):
            presence.next_look = now + _LOOK_SECONDS * (1 if presence.wants_view else 4)
        patience = (
            max(_LEAST_PATIENCE, status.settings.network.grace) if status else FIRST_ANSWER_SECONDS
        )
        if now - line.heard > patience:
            key = "refused.silent" if status else "refused.no_answer"
            presence.ended = message(key, address=presence.invitation.address)

    def _hear(self, presence: Presence, line: Line, received: protocol.ToGuest) -> None:
        match received:
            case protocol.Ask() if presence.hello:
                with self.lock:
                    if cockpit := self._cockpit(presence, received):
                        line.send(cockpit.answer(received))
                        self._notes.extend((cockpit.plugin.name, note) for note in cockpit.notes)
                        cockpit.notes.clear()
                line.heard = monotonic()
                if isinstance(received.request, Decide) and received.request.percepts:
                    presence.seen = received.request.percepts[0]
            case protocol.Status():
                if presence.manager and not received.yours:
                    presence.ended = message("refused.dismissed")
                presence.manager, presence.view = received.yours, received.view or presence.view
                presence.came_late |= received.finished and presence.status is None
                presence.status = received
            case protocol.Ticket() if presence.hello:
                with suppress(InputError):
                    ticket = Invitation.parse(received.invitation)
                    # A distant host has no business sending anyone to this computer's own ports.
                    if presence.invitation.address.startswith("127.") == ticket.address.startswith(
                        "127."
                    ):
                        self._connect(Presence(ticket, presence.hello))
            case protocol.Refused():
                presence.ended = message(f"refused.{received.complaint}")

    def _cockpit(self, presence: Presence, ask: protocol.Ask) -> Cockpit | None:
        if (old := presence.cockpits.get(ask.team)) and old.life != ask.life:
            presence.cockpits.pop(ask.team).close()
        running = sum(len(each.cockpits) for each in self.lines)
        if (
            ask.team not in presence.cockpits
            and running < MAX_PROCESSES
            and (plugin := self._plugin_named(ask.ia))
        ):
            port, self._spare = self._spare or ProcessPort(), None
            presence.cockpits[ask.team] = Cockpit(port, plugin, ask)
        return presence.cockpits.get(ask.team)

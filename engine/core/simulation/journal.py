"""What happened in a run that people may want to read. It is bounded, and no part of the state."""

from collections import defaultdict, deque
from functools import partial
from itertools import islice
from typing import Literal, Protocol

import msgspec

from engine.core.plugins.faults import Fault, Printed, stack_lines
from engine.core.texts.message import Message, message

Kind = Literal["refusal", "mutation", "print", "notice"]
KINDS: tuple[Kind, ...] = ("refusal", "mutation", "print", "notice")
MAX_EVENTS = 500  # of each kind, and for printed lines of each IA
MAX_FAULTS_PER_IA = 100


class Event(msgspec.Struct, frozen=True, gc=False):
    """One line of the journal."""

    tick: int
    kind: Kind
    ia: str
    text: Message | str
    creature: int | None = None


class FaultRecord(msgspec.Struct, frozen=True):
    """The first fault of its kind at its line, and how often it came."""

    ia: str
    fault: Fault
    first_tick: int
    last_tick: int
    count: int

    @property
    def details(self) -> list[Message]:
        """Who met it first, and the calls that led there."""
        creature = self.fault.creature
        first = [] if creature is None else [whose(creature, self.first_tick)]
        return first + stack_lines(self.fault)


def whose(creature: int, tick: int) -> Message:
    """Returns the line that names a creature and a tick."""
    return message("log.whose", id=str(creature), tick=str(tick))


class Remarks(Protocol):
    """What an IA had to say beside its answer."""

    faults: list[Fault]
    printed: list[Printed]
    notices: list[str]


class Journal:
    """A run's latest events, and the faults of its IAs."""

    def __init__(self) -> None:
        self.serial = 0  # grows with each event
        self.fault_count = 0
        self._events: dict[tuple[Kind, str], deque[tuple[int, Event]]] = defaultdict(
            partial(deque, maxlen=MAX_EVENTS)
        )
        self._faults: dict[str, dict[tuple[object, ...], FaultRecord]] = {}

    def add(self, event: Event) -> None:
        key = event.kind, event.ia if event.kind == "print" else ""
        self.serial += 1
        self._events[key].append((self.serial, event))

    def since(self, serial: int, kinds: tuple[Kind, ...] = KINDS) -> list[Event]:
        """Returns the events of these kinds that came after ``serial`` had that value."""
        newer = [
            entry
            for (kind, _), events in self._events.items()
            if kind in kinds
            for entry in islice(reversed(events), max(0, self.serial - serial))
            if entry[0] > serial
        ]
        return [event for _, event in sorted(newer, key=lambda entry: entry[0])]

    def add_fault(self, tick: int, ia: str, fault: Fault) -> None:
        tick = tick if fault.tick is None else fault.tick
        known = self._faults.setdefault(ia, {})
        values = fault.cause.values
        detail = str(values.get("error")), str(values.get("attribute"))
        key = fault.cause.key, *detail, fault.file, fault.line
        if record := known.get(key):
            known[key] = FaultRecord(
                ia, record.fault, record.first_tick, tick, record.count + fault.count
            )
        elif len(known) < MAX_FAULTS_PER_IA or not fault.file:  # never drop "it was stopped"
            known[key] = FaultRecord(ia, fault, tick, tick, fault.count)
        self.fault_count += 1

    def add_reply(self, tick: int, ia: str, reply: Remarks, with_notices: bool) -> None:
        """Adds an IA's faults and printed lines, and if asked its first notice."""
        for fault in reply.faults:
            self.add_fault(tick, ia, fault)
        for line in reply.printed:
            when = tick if line.tick is None else line.tick
            self.add(Event(when, "print", ia, line.text, line.creature))
        if with_notices and reply.notices:
            self.add(Event(tick, "notice", ia, reply.notices[0]))

    def forget_faults(self, ia: str) -> None:
        self._faults.pop(ia, None)

    @property
    def faults(self) -> list[FaultRecord]:
        return [record for known in self._faults.values() for record in known.values()]

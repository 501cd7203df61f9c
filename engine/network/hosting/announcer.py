"""Telling a host's user what happens on the network."""

from collections.abc import Callable
from time import perf_counter

from engine.core.simulation.journal import Event
from engine.core.texts.message import Message, message
from engine.neonoe.records.standings import DomainView
from engine.neonoe.universe import Universe
from engine.network.joining.client import FIRST_ANSWER_SECONDS
from engine.network.transport.versions import Version

EventListener = Callable[[dict[str, object]], object]
_REPEAT_SECONDS = 60  # before a mismatch is told again: a list of known worlds keeps knocking
_NOTICED = ("joined", "left", "lost", "linked", "unlinked", "unanswered")


class Announcer:
    """Reports each event, and writes in the world's journal those that a person should read."""

    def __init__(self, universe: Universe, address: str, report: EventListener) -> None:
        self._universe = universe
        self._address = address
        self._report = report
        self._linked: dict[str, str] = {}  # names, by address
        self._answer_due: dict[str, float] = {}  # by address
        self._mismatch_told: dict[tuple[str | None, str], float] = {}  # when, by address and age

    def tell(self, event: str, **details: object) -> None:
        self._report({"event": event, "tick": self._universe.tick, **details})
        if event in _NOTICED:
            values = {name: str(value) for name, value in details.items()}
            self._note(message(f"event.{event}", **values))

    def expect_link(self, address: str) -> None:
        """Starts to wait for that domain's first answer."""
        self._answer_due[address] = perf_counter() + FIRST_ANSWER_SECONDS

    def tell_of_links(self, domains: list[DomainView]) -> None:
        """Tells which domains have come or gone since the last call, and which never answered."""
        old = self._linked
        self._linked = {view.address: view.name for view in domains}
        for event, these, those in (("linked", self._linked, old), ("unlinked", old, self._linked)):
            for address in these.keys() - those.keys():
                self.tell(event, address=address, name=these[address])
        for address, due in list(self._answer_due.items()):
            if address in self._linked:
                del self._answer_due[address]
            elif perf_counter() > due:
                del self._answer_due[address]
                self.tell("unanswered", address=address)

    def tell_of_mismatch(self, version: Version, address: str | None = None) -> None:
        """Tells of the domain at that address, or else of a guest that was turned away."""
        self._answer_due.pop(address or "", None)
        now = perf_counter()
        subject = (address, version.age)
        if now - self._mismatch_told.get(subject, float("-inf")) > _REPEAT_SECONDS:
            self._mismatch_told[subject] = now
            self.tell("mismatch", address=address, **version._asdict())
            who = "domain" if address else "guest"
            self._note(message(f"event.{version.age}_{who}", address=address or ""))

    def _note(self, text: Message) -> None:
        self._universe.journal.add(Event(self._universe.tick, "notice", self._address, text))

"""What lies around a hosted universe. It outlasts a reset, and is no part of a save."""

from dataclasses import dataclass, field
from typing import Protocol

from engine.core.jit import Array
from engine.neonoe.minds.mind import Driver
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.standings import DomainView


class Abroad(Protocol):
    """The domains of other computers."""

    def domains(self) -> list[DomainView]:
        """Those that answer."""

    def first_id(self) -> int:
        """Of a block that none of them draws from."""

    def send(self, creature: Array, direction: int, cost: int, address: str) -> None:
        """``creature`` is a table of one row, which has left its world."""


@dataclass
class Surroundings:
    address: str = ""  # empty unless it is hosted
    abroad: Abroad | None = None
    drivers: dict[str, Driver] = field(default_factory=dict)  # by manager

    def domains(self) -> list[DomainView]:
        return self.abroad.domains() if self.abroad else []

    def first_id(self) -> int:
        return self.abroad.first_id() if self.abroad else 1

    def vacant_seats(self, settings: Scenario) -> list[str]:
        managers = settings.managers if self.address else []
        return [m.name for m in managers if m.seat and m.name not in self.drivers]

"""What lies around a hosted universe. It outlasts a reset, and is no part of a save."""

from dataclasses import dataclass, field
from typing import Protocol

from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.neonoe.minds.mind import Driver
from engine.neonoe.records.standings import DomainView
from engine.neonoe.scenario.settings import Scenario


class Abroad(Protocol):
    """The domains of other computers."""

    def domains(self) -> list[DomainView]:
        """Returns those that answer."""

    def first_id(self) -> int:
        """Returns the first id of a block that none of them draws from."""

    def send(self, creature: Array, direction: int, cost: int, address: str) -> None:
        """Hands a creature to the domain that it jumps to. ``creature`` is a table of one row,
        which has left its world."""


@dataclass
class Surroundings:
    """A universe's address, its links to other computers, and who drives its managers."""

    address: str = ""  # empty unless it is hosted
    abroad: Abroad | None = None
    drivers: dict[str, Driver] = field(default_factory=dict)  # by manager
    # What a hosted world draws from. Its scenario's seed is small, and often known: with it, a
    # player could work out every draw.
    secret_seed: int | None = None

    def with_secret_seed(self, scenario: Scenario) -> Scenario:
        """Returns the settings that a world plays by. The map stays that of the scenario's seed."""
        if self.secret_seed is None:
            return scenario
        land = scenario.map
        if land.seed is None and not land.rows:
            land = replace(land, seed=scenario.seed)
        return replace(scenario, seed=self.secret_seed, map=land)

    def without_secret_seed(self, scenario: Scenario, own: Scenario) -> Scenario:
        """Returns a scenario written from a hosted world, with the seeds of the user's ``own``."""
        if scenario.seed != self.secret_seed:
            return scenario
        land = scenario.map
        if land.seed == own.seed and own.map.seed is None:
            land = replace(land, seed=None)
        return replace(scenario, seed=own.seed, map=land)

    def domains(self) -> list[DomainView]:
        return self.abroad.domains() if self.abroad else []

    def first_id(self) -> int:
        return self.abroad.first_id() if self.abroad else 1

    def vacant_seats(self, settings: Scenario) -> list[str]:
        managers = settings.managers if self.address else []
        return [m.name for m in managers if m.seat and m.name not in self.drivers]

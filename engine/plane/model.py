"""Presenting a PlaneSimulation as a model."""

from collections.abc import Sequence

from engine.core.edits.events import ScheduledEvent
from engine.core.edits.revisions import Revision
from engine.core.models import Model
from engine.core.plugins.library import Library
from engine.core.simulation.protocol import Command, Simulation
from engine.plane.scenario import Own, Revise
from engine.plane.simulation import PlaneSimulation


class PlaneModel(Model[Own]):
    def __init__(
        self, simulation: type[PlaneSimulation[Own]], scenario: type[Own], edition: int = 1
    ) -> None:
        self.edition = edition
        self._simulation = simulation
        self.scenario = scenario
        self.start_only = simulation.start_only
        self.commands = Revise

    def check(self, scenario: Own, library: Library) -> None:
        self._simulation.check_whole(scenario)

    def start(self, scenarios: Sequence[Own], library: Library) -> Simulation:
        return self._simulation.start(scenarios)

    def restore(self, state: bytes, library: Library) -> Simulation:
        return self._simulation.restore(state)

    def revision(self, seen: Own, wanted: Own) -> Command:
        return Revise(Revision.between(seen, wanted))

    def revisions_in(self, command: Command) -> list[Revision]:
        return [command.revision] if isinstance(command, Revise) else []

    def as_events(self, command: Command) -> Sequence[ScheduledEvent]:
        return command.as_events if isinstance(command, Revise) else ()

"""A run: a simulation, the log of what was done to it, and its measures over time."""

from typing import Any

from engine.history import History
from engine.simulation import Command, Simulation


class Run:
    def __init__(
        self,
        simulation: Simulation,
        log: list[tuple[int, Command]] | None = None,
        histories: list[History] | None = None,
    ) -> None:
        self.simulation = simulation
        self.log = log or []
        self.histories = histories or [History() for _ in simulation.scenarios]
        self._record()

    def step(self) -> None:
        self.simulation.step()
        self._record()

    def edit(self, command: Command) -> Command:
        """Apply a command and return the one that undoes it. At tick 0 it changes the scenario;
        later it goes in the log."""
        inverse = self.simulation.apply(command)
        if self.simulation.tick:
            self.log.append((self.simulation.tick, command))
        else:
            self.histories = [History() for _ in self.histories]
        self._record()
        return inverse

    def reset(self, keep_map: bool = False) -> None:
        self.simulation.reset(keep_map)
        self.log = []
        self.histories = [History() for _ in self.histories]
        self._record()

    def _record(self) -> None:
        simulation = self.simulation
        self.log += ((simulation.tick, accident) for accident in simulation.take_accidents())
        for world, history in enumerate(self.histories):
            history.record(simulation.tick, simulation.measures(world))

    def close(self) -> None:
        self.simulation.close()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

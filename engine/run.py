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
        self.log_accidents()
        self._record()

    def step(self) -> None:
        if self.simulation.finished or self.simulation.waiting:
            return
        self.log_accidents()
        tick = self.simulation.tick
        self.simulation.step()
        self.log_accidents(tick)
        if self.simulation.tick < tick:  # a world on another computer was reset
            self._start_anew()
        self._record()

    def edit(self, command: Command) -> Command:
        """Apply a command and return the one that undoes it. At tick 0 it changes the scenario;
        later it goes in the log."""
        self.log_accidents()
        command = self.simulation.settle(command)
        inverse = self.simulation.apply(command)
        if self.simulation.tick:
            self.log_accidents()
            self.log.append((self.simulation.tick, command))
            self._record()
        else:
            self._start_anew()
        return inverse

    def reset(self, keep_map: bool = False) -> None:
        self.simulation.reset(keep_map)
        self._start_anew()

    def _start_anew(self) -> None:
        self.log = []
        self.histories = [History() for _ in self.histories]
        self.log_accidents()
        self._record()

    def log_accidents(self, tick: int | None = None) -> None:
        """They go before the tick or edit in which they came, so that a replay meets them there."""
        tick = self.simulation.tick if tick is None else tick
        self.log += ((tick, accident) for accident in self.simulation.take_accidents())

    def _record(self) -> None:
        for world, history in enumerate(self.histories):
            history.record(self.simulation.tick, self.simulation.measures(world))

    def close(self) -> None:
        self.simulation.close()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

"""A run: a simulation, the log of what was done to it, and its measures over time."""

from collections import deque
from functools import partial
from time import monotonic
from typing import Any

from engine.checkpoints import Checkpoints
from engine.history import History, Series
from engine.simulation import Command, Simulation

Log = list[tuple[int, Command]]


class Run:
    def __init__(
        self, simulation: Simulation, log: Log | None = None, histories: list[History] | None = None
    ) -> None:
        self.simulation = simulation
        self.log = log or []
        self.histories = histories or [History() for _ in simulation.scenarios]
        self.keeps_checkpoints = False  # they only make a rewind quicker
        self.checkpoints = Checkpoints()
        # After a rewind: the commands still to come, and the histories up to where it had got.
        self._future: deque[tuple[int, Command]] = deque()
        self._whole: list[Series] = []
        self.log_accidents()
        self._record()

    @property
    def horizon(self) -> int:
        """The furthest tick reached."""
        return int(self._whole[0].ticks[-1]) if self._whole else self.simulation.tick

    def whole_series(self, world: int) -> Series:
        return self._whole[world] if self._whole else self.histories[world].series()

    def step(self) -> None:
        simulation = self.simulation
        if simulation.finished or simulation.waiting:
            return
        self.log_accidents()
        tick, started = simulation.tick, monotonic()
        simulation.step()
        self.log_accidents(tick)
        if simulation.tick < tick:  # a world on another computer was reset
            self._start_anew()
        if self.keeps_checkpoints:
            self.checkpoints.note(
                monotonic() - started,
                simulation.tick,
                len(self.log),
                partial(simulation.save, True),
            )
        self._catch_up()

    def edit(self, command: Command) -> Command:
        """Apply a command and return the one that undoes it. At tick 0 it changes the scenario;
        later it goes in the log, in the place of whatever came after."""
        self.log_accidents()
        command = self.simulation.settle(command)
        inverse = self.simulation.apply(command)
        if self.simulation.tick:
            self.forget_future()
            self.log_accidents()
            self.log.append((self.simulation.tick, command))
            self._record()
        else:
            self._start_anew()
        return inverse

    def reset(self, keep_map: bool = False) -> None:
        self.simulation.reset(keep_map)
        self._start_anew()

    def seek(self, tick: int, seconds: float = float("inf")) -> bool:
        """Go to any tick, or to the end. False if that takes longer, and another call."""
        simulation = self.simulation
        tick = max(0, tick)
        deadline = monotonic() + seconds
        if tick < simulation.tick and not self._whole:
            self._whole = [history.series() for history in self.histories]
            self.checkpoints.take(simulation.tick, len(self.log), partial(simulation.save, True))
        start = self.checkpoints.before(tick)
        if tick < simulation.tick or (start and start.tick > simulation.tick):
            commands, logged = [*self.log, *self._future], start.logged if start else 0
            simulation.go_back(start.state if start else None)
            self.log, self._future = commands[:logged], deque(commands[logged:])
            self.histories = [History(series.until(simulation.tick)) for series in self._whole]
            self._catch_up()
        while simulation.tick < tick and not (simulation.finished or simulation.waiting):
            if monotonic() > deadline:
                return False
            self.step()
        return True

    def branch(self) -> "Run":
        """A copy that goes its own way from here."""
        return Run(
            self.simulation.copy(),
            list(self.log),
            [History(history.series()) for history in self.histories],
        )

    def forget_future(self) -> None:
        self._future, self._whole = deque(), []
        self.checkpoints.drop_after(self.simulation.tick, len(self.log))

    def _catch_up(self) -> None:
        while self._future and self._future[0][0] <= self.simulation.tick:
            self.simulation.apply(self._future[0][1])
            self.log.append(self._future.popleft())
        if self._whole and self.simulation.tick >= self.horizon:
            self._whole = []
        self._record()

    def _start_anew(self) -> None:
        self.log, self._future, self._whole, self.checkpoints = [], deque(), [], Checkpoints()
        self.histories = [History() for _ in self.histories]
        self.log_accidents()
        self._record()

    def log_accidents(self, tick: int | None = None) -> None:
        """They go before the tick or edit in which they came, so that a replay meets them there."""
        if accidents := self.simulation.take_accidents():
            tick = self.simulation.tick if tick is None else tick
            if self._whole:  # what followed was another run's
                self.checkpoints.drop_after(tick, len(self.log))
                self._future, self._whole = deque(), []
            self.log += ((tick, accident) for accident in accidents)

    def _record(self) -> None:
        for world, history in enumerate(self.histories):
            history.record(self.simulation.tick, self.simulation.measures(world))

    def close(self) -> None:
        self.simulation.close()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

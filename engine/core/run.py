"""A run: a simulation, the log of what was done to it, and its measures over time."""

import hashlib
from collections import deque
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import NamedTuple

from engine.core.checkpoints import Checkpoint, Checkpoints
from engine.core.errors import InputError
from engine.core.history import History, Series
from engine.core.models import model_named
from engine.core.recording import Recording
from engine.core.simulation import Command, Simulation

Entry = tuple[int, Command]
Log = list[Entry]


class _Future(NamedTuple):
    commands: tuple[Entry, ...]
    whole: list[Series]
    end: Checkpoint


class UndoPoint(NamedTuple):
    """A moment just before an edit, which undoing it may bring back."""

    tick: int
    logged: int
    last: Entry | None  # tells whether the log up to there is still the same
    state: bytes | Entry  # a hash; or else the edit's own entry, if its undo leaves no trace
    future: _Future | None = None  # what the edit cut off, after a rewind


class Undo(NamedTuple):
    command: Command
    mark: UndoPoint | None = None


class Run(Recording[Simulation]):
    def __init__(
        self, simulation: Simulation, log: Log | None = None, histories: list[History] | None = None
    ) -> None:
        super().__init__(simulation, histories)
        self.log = log or []
        self.keeps_checkpoints = False  # they only make a rewind quicker
        self.checkpoints = Checkpoints()
        # After a rewind: the commands still to come, and the histories and state at its end.
        self._future: deque[tuple[int, Command]] = deque()
        self._whole: list[Series] = []
        self._end: Checkpoint | None = None
        self.log_unplanned_edits()

    @property
    def horizon(self) -> int:
        """The furthest tick reached."""
        return int(self._whole[0].ticks[-1]) if self._whole else self.simulation.tick

    @property
    def whole_log(self) -> Log:
        return [*self.log, *self._future]

    @property
    def end_state(self) -> bytes | None:
        """At the horizon, while the run stands before it."""
        return self._end.state if self._end else None

    @property
    def has_future(self) -> bool:
        return self._end is not None

    def whole_series(self, world: int) -> Series:
        return self._whole[world] if self._whole else super().whole_series(world)

    def step(self) -> None:
        simulation = self.simulation
        if simulation.finished or simulation.waiting:
            return
        self.log_unplanned_edits()
        tick, started = simulation.tick, perf_counter()
        simulation.step()
        self.log_unplanned_edits(tick)
        if self.keeps_checkpoints:
            self.checkpoints.note(
                perf_counter() - started,
                simulation.tick,
                len(self.log),
                partial(simulation.save, True),
            )
        self._catch_up()

    def edit(self, command: Command) -> Command:
        """Apply a command and return the one that undoes it. At tick 0 it changes the scenario;
        later it goes in the log, in the place of whatever came after."""
        self.log_unplanned_edits()
        command = self.simulation.settle(command)
        inverse = self.simulation.apply(command)
        if self.simulation.tick:
            self.forget_future()
            self.log_unplanned_edits()
            self.log.append((self.simulation.tick, command))
            self._record()
        else:
            self._start_anew()
        return inverse

    def edit_undoably(self, command: Command, continued: Undo | None = None) -> Undo:
        """With ``continued``, the edit goes on from that one's, and they are undone together."""
        self.log_unplanned_edits()
        simulation, logged = self.simulation, len(self.log)
        if continued or not simulation.tick:
            inverse = self.edit(command)
            return continued or Undo(inverse)
        last = self.log[-1] if logged else None
        state = None if simulation.undoes_exactly(command) else self._hash()
        future = self._end and _Future(tuple(self._future), self._whole, self._end)
        inverse = self.edit(command)
        return Undo(
            inverse, UndoPoint(simulation.tick, logged, last, state or self.log[-1], future)
        )

    def undo(self, undo: Undo) -> Undo:
        """Returns what redoes it. If the world is again as it was, the log forgets both edits."""
        redo, mark = self.edit_undoably(undo.command), undo.mark
        if mark and self._is_back_at(mark):
            del self.log[mark.logged :]
            self.forget_future()
            if future := mark.future:
                self._future, self._whole, self._end = deque(future.commands), *future[1:]
            return Undo(redo.command)
        return redo

    def _is_back_at(self, mark: UndoPoint) -> bool:
        before, since = self.log[: mark.logged][-1:], self.log[mark.logged :]
        if mark.tick != self.simulation.tick or (before[0] if before else None) is not mark.last:
            return False
        if isinstance(mark.state, bytes):
            return mark.state == self._hash()
        return len(since) == 2 and since[0] is mark.state

    def _hash(self) -> bytes:
        return hashlib.sha256(self.simulation.save(True)).digest()

    def reset(self, keep_map: bool = False) -> None:
        """After a rewind, the events that stay are those of the timeline's end."""
        if self.has_future and not keep_map:
            self.seek(self.horizon)
        model = model_named(self.simulation.scenarios[0].model)
        for _, command in self._future:
            if settings := model.settings_in(command):
                now = self.simulation.frame(command.world).settings
                if any(getattr(now, key) != getattr(settings, key) for key in model.kept_by_reset):
                    with suppress(InputError):
                        self.simulation.apply(command)
        self.simulation.reset(keep_map)
        self._start_anew()

    def seek(self, tick: int, seconds: float = float("inf")) -> bool:
        """Go to any tick, or to the end. False if that takes longer, and another call."""
        simulation = self.simulation
        tick = max(0, tick)
        deadline = perf_counter() + seconds
        if tick < simulation.tick:
            self._keep_end()
        start = self._end if self._end and tick >= self.horizon else self.checkpoints.before(tick)
        if tick < simulation.tick or (start and start.tick > simulation.tick):
            self._go_to(start.state if start else None, start.logged if start else 0)
        while simulation.tick < tick and not (simulation.finished or simulation.waiting):
            if perf_counter() > deadline:
                return False
            self.step()
        return True

    def rewind_to(self, state: bytes, logged: int) -> None:
        """To one of its earlier states, which had been through that many commands."""
        self._keep_end()
        self._go_to(state, logged)

    def _keep_end(self) -> None:
        """A replay may not find it again, as when players on other computers took part."""
        if not self._end:
            self._whole = [history.series() for history in self.histories]
            state = self.simulation.save(True)
            self._end = Checkpoint.of(self.simulation.tick, len(self.log), state)

    def _go_to(self, state: bytes | None, logged: int) -> None:
        commands = self.whole_log
        self.simulation.go_back(state)
        self.log, self._future = commands[:logged], deque(commands[logged:])
        self.histories = [History(series.until(self.simulation.tick)) for series in self._whole]
        self._catch_up()

    def branch(self) -> "Run":
        """A copy that goes its own way from here."""
        return Run(
            self.simulation.copy(),
            list(self.log),
            [History(history.series()) for history in self.histories],
        )

    def forget_future(self) -> None:
        self._future, self._whole, self._end = deque(), [], None
        self.checkpoints.drop_after(self.simulation.tick, len(self.log))

    def _catch_up(self) -> None:
        while self._future and self._future[0][0] <= self.simulation.tick:
            self.simulation.apply(self._future[0][1])
            self.log.append(self._future.popleft())
        if self._whole and self.simulation.tick >= self.horizon:
            self._whole, self._end = [], None
        self._record()

    def _start_anew(self) -> None:
        self.log, self.checkpoints = [], Checkpoints()
        self.forget_future()
        self.histories = [History() for _ in self.histories]
        self.log_unplanned_edits()
        self._record()

    def log_unplanned_edits(self, tick: int | None = None) -> None:
        """They go before the tick or edit in which they came, so that a replay meets them there."""
        if unplanned := self.simulation.take_unplanned_edits():
            tick = self.simulation.tick if tick is None else tick
            if self._whole:  # what followed was another run's
                self.checkpoints.drop_after(tick, len(self.log))
                self._future, self._whole, self._end = deque(), [], None
            self.log += ((tick, edit) for edit in unplanned)

"""A run: a simulation, the log of what was done to it, and its measures over time."""

import hashlib
import zlib
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import partial
from time import perf_counter
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.checkpoints import Checkpoint, Checkpoints
from engine.core.run.history import History, Series
from engine.core.run.recording import Recording
from engine.core.run.timelines import Entry, ReplacedFuture, Seal, SealReason, Timeline
from engine.core.simulation.protocol import Command, Simulation
from engine.core.texts.message import message

Log = list[Entry]
MAX_REPLACED = 8  # futures; past that, the shortest goes


class UndoPoint(NamedTuple):
    """A moment just before an edit, which undoing it may bring back."""

    tick: int
    logged: int
    last: Entry | None  # tells whether the log up to there is still the same
    state: bytes | Entry  # a hash; or else the edit's own entry, if its undo leaves no trace
    whole: Timeline | None = None  # what the edit cut off, after a rewind


class Undo(NamedTuple):
    command: Command
    mark: UndoPoint | None = None


class Run(Recording[Simulation]):
    def __init__(
        self,
        simulation: Simulation,
        log: Iterable[Entry] = (),
        histories: list[History] | None = None,
    ) -> None:
        super().__init__(simulation, histories)
        self.log = list(log)
        self.keeps_checkpoints = False  # for a quick rewind, and for a save to show its past
        self.checkpoints = Checkpoints()
        self.seal: Seal | None = None
        self.steered_by: SealReason | None = None  # while what happens is not in the log
        self.replaced: list[ReplacedFuture] = []  # the newest last
        # After a rewind: the run up to its end, and its commands that are still to come.
        self._whole: Timeline | None = None
        self._future: deque[Entry] = deque()
        self.log_unplanned_edits()

    @classmethod
    def at_end_of(cls, timeline: Timeline, simulation: Simulation) -> "Run":
        """``simulation`` is in the timeline's last state."""
        run = cls(simulation, timeline.log, list(map(History, timeline.series)))
        run.checkpoints, run.seal = Checkpoints(timeline.checkpoints), timeline.seal
        return run

    @property
    def horizon(self) -> int:
        """The furthest tick reached."""
        return self._whole.end.tick if self._whole else self.simulation.tick

    @property
    def whole_log(self) -> Log:
        return [*self.log, *self._future]

    @property
    def has_future(self) -> bool:
        return self._whole is not None

    def is_sealed(self, tick: int) -> bool:
        return self.seal is not None and tick < self.seal.tick

    def whole_series(self, world: int) -> Series:
        return self._whole.series[world] if self._whole else super().whole_series(world)

    def timeline(self, present: bytes | None = None) -> Timeline:
        """Up to the horizon. A caller that only reads it once gives the simulation's state."""
        if self._whole:
            return self._whole._replace(checkpoints=tuple(self.checkpoints.all))
        state = present or self.simulation.save(True)
        self.log_unplanned_edits()
        is_kept = not present or self.steered_by is not None
        end = Checkpoint.of(self.simulation.tick, len(self.log), state, is_kept)
        checkpoints, seal = tuple(self.checkpoints.all), self.seal
        if self.steered_by and end.tick:
            earlier = (*(seal.states if seal else ()), *checkpoints)
            checkpoints, seal = (), Seal.of(self.steered_by, earlier, end)
        series = [history.series() for history in self.histories]
        return Timeline(tuple(self.log), series, end, checkpoints, seal)

    def give_up_control(self, to: SealReason) -> None:
        """From now on others steer it, and what they do is in no log."""
        self.forget_future()
        self.steered_by = to

    def take_back_control(self) -> None:
        """All that was played so far is sealed."""
        timeline = self.timeline()
        self.steered_by, self.seal = None, timeline.seal
        self.checkpoints = Checkpoints(timeline.checkpoints)

    def step(self) -> None:
        simulation = self.simulation
        if simulation.finished or simulation.waiting:
            return
        if self.is_sealed(simulation.tick):  # what came next is not what will
            self.forget_future()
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
        self.forget_future()
        if self.simulation.tick:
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
        whole = self._whole and self.timeline()
        inverse = self.edit(command)
        return Undo(inverse, UndoPoint(simulation.tick, logged, last, state or self.log[-1], whole))

    def undo(self, undo: Undo) -> Undo:
        """Returns what redoes it. If the world is again as it was, the log forgets both edits."""
        redo, mark = self.edit_undoably(undo.command), undo.mark
        if mark and self._is_back_at(mark):
            del self.log[mark.logged :]
            self.forget_future()
            if whole := mark.whole:
                self._whole, self._future = whole, deque(whole.log[mark.logged :])
                self.checkpoints, self.seal = Checkpoints(whole.checkpoints), whole.seal
                self.replaced = [r for r in self.replaced if r.timeline.end is not whole.end]
            return Undo(redo.command)
        return redo

    def _is_back_at(self, mark: UndoPoint) -> bool:
        before, since = self.log[: mark.logged][-1:], self.log[mark.logged :]
        if mark.tick != self.simulation.tick or (before[0] if before else None) is not mark.last:
            return False
        if self.seal and self.seal.states[-1].logged > mark.logged:  # that state has the edit
            return False
        if isinstance(mark.state, bytes):
            return mark.state == self._hash()
        return len(since) == 2 and since[0] is mark.state

    def _hash(self) -> bytes:
        return hashlib.sha256(self.simulation.save(True)).digest()

    def reset(self, keep_map: bool = False) -> None:
        """After a rewind, the events that stay are those of the timeline's end. A run with a
        sealed past is kept among ``replaced``, since nothing could play it again."""
        sealed = self.timeline() if self.seal else None
        if self.has_future and not keep_map:
            self.seek(self.horizon)
        model = model_named(self.simulation.scenarios[0].model)
        for _, command in self._future:
            revised = {key for revision in model.revisions_in(command) for key in revision.after}
            if not revised.isdisjoint(model.kept_by_reset):
                with suppress(InputError):
                    self.simulation.apply(command)
        self.simulation.reset(keep_map)
        if sealed:
            self._set_aside(ReplacedFuture(0, sealed))
        self._start_anew()

    def seek(self, tick: int, seconds: float = float("inf")) -> bool:
        """Go to any tick, or to the end. False if that takes longer, and another call. Raises
        InputError for a tick of the sealed past whose state was not kept."""
        simulation = self.simulation
        tick = max(0, tick)
        deadline = perf_counter() + seconds
        if self.steered_by and tick < simulation.tick:
            raise InputError(message("sealed.steered"))
        if self.seal and self.is_sealed(tick) and tick not in self.seal.ticks:
            raise InputError(self.seal.explanation)
        start = self._last_state_until(tick)
        if tick < simulation.tick or (start and start.tick > simulation.tick):
            self.rewind_to(start)
        while simulation.tick < tick and not (simulation.finished or simulation.waiting):
            if perf_counter() > deadline:
                return False
            self.step()
        return True

    def _last_state_until(self, tick: int) -> Checkpoint | None:
        if self._whole and tick >= self.horizon:
            return self._whole.end
        sealed = reversed(self.seal.states if self.seal else ())
        return self.checkpoints.before(tick) or next((s for s in sealed if s.tick <= tick), None)

    def rewind_to(self, state: Checkpoint | None) -> None:
        """To one of its own states, or else to its start. The end is kept as it is, rather than
        left to a replay. Raises InputError on a damaged state, and then stands at the end."""
        whole = self._whole = self.timeline()
        try:
            self._go_to(whole, state)
        except (ValueError, LookupError, TypeError, OverflowError, zlib.error, InputError) as error:
            self.checkpoints.all = [each for each in self.checkpoints.all if each is not state]
            self._go_to(whole, whole.end)
            is_told = isinstance(error, InputError)
            raise error if is_told else InputError(message("error.damaged_save")) from None

    def _go_to(self, whole: Timeline, state: Checkpoint | None) -> None:
        simulation, (tick, logged, _) = self.simulation, state or (0, 0, b"")
        simulation.go_back(state.state if state else None)
        if simulation.tick != tick or len(simulation.scenarios) != len(whole.series):
            raise ValueError("not a state of this run")
        self.log, self._future = list(whole.log[:logged]), deque(whole.log[logged:])
        self.histories = [History(series.until(tick)) for series in whole.series]
        if self.is_sealed(tick):
            self._record()
        else:
            self._catch_up()

    def branch(self) -> "Run":
        """A copy that goes its own way from here."""
        copy = self.copy()
        copy.forget_future()
        copy.replaced.clear()
        return copy

    def copy(self) -> "Run":
        """Unlike a branch, it also has what comes after a rewind, edits included."""
        state = self.simulation.save()
        timeline = self.timeline(state)
        histories = [History(history.series()) for history in self.histories]
        copy = Run(self.simulation.copy(state), self.log, histories)
        copy.checkpoints, copy.seal = Checkpoints(timeline.checkpoints), timeline.seal
        copy._whole, copy._future = self._whole, deque(self._future)
        return copy

    def revive_replaced(self) -> "Run":
        """The future that was replaced last, as a run of its own that stands at its end."""
        timeline = self.replaced[-1].timeline
        with ExitStack() as unless_whole:
            simulation = self.simulation.copy(timeline.end.state)
            unless_whole.callback(simulation.close)
            run = Run.at_end_of(timeline, simulation)
            unless_whole.pop_all()
        self.replaced.pop()
        return run

    def forget_future(self, tick: int | None = None) -> None:
        """From this tick on, it is another run. What came after is kept among ``replaced``."""
        tick = self.simulation.tick if tick is None else tick
        if self._whole:
            self._set_aside(ReplacedFuture(tick, self.timeline()))
        self._whole, self._future = None, deque()
        self.seal = self.seal and self.seal.until(tick)
        self.checkpoints.drop_after(tick, len(self.log))

    def _set_aside(self, future: ReplacedFuture) -> None:
        if len(self.replaced) == MAX_REPLACED:
            del self.replaced[min(range(MAX_REPLACED), key=lambda n: self.replaced[n].length)]
        self.replaced.append(future)

    def _catch_up(self) -> None:
        while self._future and self._future[0][0] <= self.simulation.tick:
            self.simulation.apply(self._future[0][1])
            self.log.append(self._future.popleft())
        if self.simulation.tick >= self.horizon:
            self._whole = None
        self._record()

    def _start_anew(self) -> None:
        self.log, self.checkpoints, self.seal = [], Checkpoints(), None
        self._whole, self._future = None, deque()
        self.histories = [History() for _ in self.histories]
        self.log_unplanned_edits()
        self._record()

    def log_unplanned_edits(self, tick: int | None = None) -> None:
        """They go before the tick or edit in which they came, so that a replay meets them there."""
        if unplanned := self.simulation.take_unplanned_edits():
            tick = self.simulation.tick if tick is None else tick
            if self._whole:  # what followed was another run's
                self.forget_future(tick)
            self.log += ((tick, edit) for edit in unplanned)

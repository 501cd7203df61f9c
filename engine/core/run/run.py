"""A run: playing a simulation, editing it, and taking it to any of its ticks.

Its edits are in an ``EditLog``, its saved states in a ``Past``, and the courses that it has left
in ``ReplacedFutures``. ``Run`` keeps the three in step with the simulation.
"""

import zlib
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import partial
from time import perf_counter

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.checkpoints import Checkpoint, Checkpoints
from engine.core.run.edit_log import EditLog
from engine.core.run.history import History, Series
from engine.core.run.past import Past
from engine.core.run.recording import Recording
from engine.core.run.timelines import (
    Entry,
    ReplacedFuture,
    ReplacedFutures,
    Seal,
    SealReason,
    Timeline,
)
from engine.core.simulation.protocol import Command, Simulation
from engine.core.texts.message import message


class Run(Recording[Simulation]):
    """A simulation of one's own, which can be edited, rewound and branched."""

    def __init__(
        self,
        simulation: Simulation,
        log: Iterable[Entry] = (),
        histories: list[History] | None = None,
    ) -> None:
        super().__init__(simulation, histories)
        self.keeps_checkpoints = False  # for a quick rewind, and for a save to show its past
        self.replaced = ReplacedFutures()
        self._edits = EditLog(log)
        self._past = Past()
        self._rewound_from: Timeline | None = None  # the run up to its end, until it is back there
        self.log_unplanned_edits()

    @classmethod
    def at_end_of(cls, timeline: Timeline, simulation: Simulation) -> "Run":
        """Returns the run of a timeline, given a simulation that is in its last state."""
        run = cls(simulation, timeline.log, list(map(History, timeline.series)))
        run._past.take_states_of(timeline)
        return run

    # Reading

    @property
    def log(self) -> list[Entry]:
        """The edits that the simulation has been through since tick 0."""
        return self._edits.applied

    @property
    def whole_log(self) -> list[Entry]:
        """The log, with the edits that are still ahead after a rewind."""
        return [*self._edits.applied, *self._edits.ahead]

    @property
    def horizon(self) -> int:
        """The furthest tick reached."""
        return self._rewound_from.end.tick if self._rewound_from else self.simulation.tick

    @property
    def has_future(self) -> bool:
        """Whether it has been rewound, and is short of its horizon."""
        return self._rewound_from is not None

    @property
    def checkpoints(self) -> Checkpoints:
        return self._past.checkpoints

    @property
    def seal(self) -> Seal | None:
        return self._past.seal

    @property
    def steered_by(self) -> SealReason | None:
        return self._past.steered_by

    def is_sealed(self, tick: int) -> bool:
        return self._past.is_sealed(tick)

    def whole_series(self, world: int) -> Series:
        if self._rewound_from:
            return self._rewound_from.series[world]
        return super().whole_series(world)

    def timeline(self, present: bytes | None = None) -> Timeline:
        """Returns the whole run as data, up to its horizon.

        A caller that only reads it once gives the simulation's state, which is then not compressed.
        """
        if self._rewound_from:
            return self._rewound_from._replace(checkpoints=tuple(self.checkpoints.all))
        state = present or self.simulation.save(True)
        self.log_unplanned_edits()
        is_kept = not present or self.steered_by is not None
        end = Checkpoint.of(self.simulation.tick, len(self.log), state, is_kept)
        series = [history.series() for history in self.histories]
        return Timeline(tuple(self.log), series, end, *self._past.states_up_to(end))

    # Playing and editing

    def step(self) -> None:
        """Plays one tick, then any edits that the log holds for it."""
        simulation = self.simulation
        if simulation.finished or simulation.waiting:
            return
        if self.is_sealed(simulation.tick):  # what came next is not what will
            self._forget_future()
        self.log_unplanned_edits()
        tick = simulation.tick
        started = perf_counter()
        simulation.step()
        self.log_unplanned_edits(tick)
        if self.keeps_checkpoints:
            seconds = perf_counter() - started
            save = partial(simulation.save, True)
            self.checkpoints.note(seconds, simulation.tick, len(self.log), save)
        self._catch_up()

    def edit(self, command: Command) -> Command:
        """Applies a command, and returns the one that undoes it.

        At tick 0 it changes the scenario. Later it goes in the log, in the place of whatever came
        after.
        """
        self.log_unplanned_edits()
        command = self.simulation.settle(command)
        inverse = self.simulation.apply(command)
        self._forget_future()
        if self.simulation.tick:
            self.log_unplanned_edits()
            self.log.append((self.simulation.tick, command))
            self._record()
        else:
            self._start_anew()
        return inverse

    def erase_edits(self, logged: int, cut_off: Timeline | None) -> None:
        """Drops the edits past the first ``logged``, which must have cancelled each other.

        ``cut_off`` is the course that they had replaced, which the run takes up again.
        """
        del self.log[logged:]
        self._forget_future()
        if cut_off:
            self._rewound_from = cut_off
            self._edits.ahead.extend(cut_off.log[logged:])
            self._past.take_states_of(cut_off)
            self.replaced.discard(cut_off)

    def log_unplanned_edits(self, tick: int | None = None) -> None:
        """Logs what happened that the seed does not explain, such as an IA that was stopped.

        It goes before the tick or edit in which it came, so that a replay meets it there.
        """
        if unplanned := self.simulation.take_unplanned_edits():
            tick = self.simulation.tick if tick is None else tick
            if self.has_future:  # what followed was another run's
                self._forget_future(tick)
            self.log.extend((tick, edit) for edit in unplanned)

    def reset(self, keep_map: bool = False) -> None:
        """Starts again from tick 0, with an empty log.

        After a rewind, the events that stay are those of the timeline's end. A run with a sealed
        past is kept among ``replaced``, since nothing could play it again.
        """
        sealed = self.timeline() if self.seal else None
        if self.has_future and not keep_map:
            self.seek(self.horizon)
        model = model_named(self.simulation.scenarios[0].model)
        for _, command in self._edits.ahead:
            revised = {key for revision in model.revisions_in(command) for key in revision.after}
            if not revised.isdisjoint(model.kept_by_reset):
                with suppress(InputError):
                    self.simulation.apply(command)
        self.simulation.reset(keep_map)
        if sealed:
            self.replaced.add(ReplacedFuture(0, sealed))
        self._start_anew()

    def give_up_control(self, to: SealReason) -> None:
        """Lets others steer it from now on. What they do is in no log."""
        self._forget_future()
        self._past.steered_by = to

    def take_back_control(self) -> None:
        """Ends the steering by others, and seals all that was played so far."""
        self._past.take_states_of(self.timeline())
        self._past.steered_by = None

    def _start_anew(self) -> None:
        self._edits = EditLog()
        self._past.drop_all()
        self._rewound_from = None
        self.histories = [History() for _ in self.histories]
        self.log_unplanned_edits()
        self._record()

    # Rewinding

    def seek(self, tick: int, seconds: float = float("inf")) -> bool:
        """Goes to any tick, or to the end. Returns False if time ran out, and another call is due.

        Raises InputError for a tick of the sealed past whose state was not kept.
        """
        simulation = self.simulation
        tick = max(0, tick)
        deadline = perf_counter() + seconds
        self._past.check_reachable(tick, simulation.tick)
        start = self._past.last_state_until(tick)
        if self._rewound_from and tick >= self.horizon:
            start = self._rewound_from.end
        if tick < simulation.tick or (start and start.tick > simulation.tick):
            self.rewind_to(start)
        while simulation.tick < tick and not (simulation.finished or simulation.waiting):
            if perf_counter() > deadline:
                return False
            self.step()
        return True

    def rewind_to(self, state: Checkpoint | None) -> None:
        """Goes to one of its own states, or with None to its start.

        The end is kept as it is, rather than left to a replay. Raises InputError on a damaged
        state, and then stands at the end.
        """
        timeline = self._rewound_from = self.timeline()
        try:
            self._go_to(timeline, state)
        except (ValueError, LookupError, TypeError, OverflowError, zlib.error, InputError) as error:
            self.checkpoints.discard(state)
            self._go_to(timeline, timeline.end)
            if isinstance(error, InputError):
                raise
            raise InputError(message("error.damaged_save")) from None

    def _go_to(self, timeline: Timeline, state: Checkpoint | None) -> None:
        simulation = self.simulation
        simulation.go_back(state.state if state else None)
        tick, logged = (state.tick, state.logged) if state else (0, 0)
        if simulation.tick != tick or len(simulation.scenarios) != len(timeline.series):
            raise ValueError("not a state of this run")
        self._edits = EditLog.split(timeline.log, logged)
        self.histories = [History(series.until(tick)) for series in timeline.series]
        if self.is_sealed(tick):
            self._record()
        else:
            self._catch_up()

    def _catch_up(self) -> None:
        """Replays the edits that are due, and records the tick's measures."""
        self._edits.replay_due(self.simulation)
        if self.simulation.tick >= self.horizon:
            self._rewound_from = None
        self._record()

    # Branching

    def branch(self) -> "Run":
        """Returns a copy that goes its own way from here."""
        copy = self.copy()
        copy._forget_future()
        copy.replaced.clear()
        return copy

    def copy(self) -> "Run":
        """Returns a copy that, unlike a branch, also has what lies ahead after a rewind."""
        state = self.simulation.save()
        timeline = self.timeline(state)
        histories = [History(history.series()) for history in self.histories]
        copy = Run(self.simulation.copy(state), self.log, histories)
        copy._past.take_states_of(timeline)
        copy._rewound_from = self._rewound_from
        copy._edits.ahead.extend(self._edits.ahead)
        return copy

    def revive_replaced(self) -> "Run":
        """Takes out the future that was replaced last, as a run that stands at its end."""
        timeline = self.replaced[-1].timeline
        with ExitStack() as on_failure:
            simulation = self.simulation.copy(timeline.end.state)
            on_failure.callback(simulation.close)
            run = Run.at_end_of(timeline, simulation)
            on_failure.pop_all()
        self.replaced.pop()
        return run

    def _forget_future(self, tick: int | None = None) -> None:
        """Takes another course from this tick on. What came after is kept among ``replaced``."""
        tick = self.simulation.tick if tick is None else tick
        if self.has_future:
            self.replaced.add(ReplacedFuture(tick, self.timeline()))
        self._rewound_from = None
        self._edits.ahead.clear()
        self._past.drop_after(tick, len(self.log))

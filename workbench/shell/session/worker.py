"""The thread that runs a world. Jobs go in, immutable updates come out."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QThread, QTimer, Signal

from engine.core.jit.threads import STACK_BYTES
from engine.core.run.history import Series
from engine.core.run.marks import Chronicle
from engine.core.run.pacing import next_beat
from engine.core.run.run import Run
from engine.core.run.timelines import ReplacedFuture, Seal
from engine.core.simulation.journal import Event, FaultRecord, Journal
from engine.core.simulation.protocol import Frame, Inspection, Measure, Watchable
from engine.core.texts.message import Message
from workbench.shell.session.options import PlaybackOptions
from workbench.shell.session.session import Session

_FRAME_SECONDS = 1 / 45
_IDLE_SECONDS, _HOSTED_FRAME_SECONDS = 0.02, 0.25
_SEEK_SECONDS = 0.15  # between two looks at what the window wants
_INSPECTION_SHARE = 0.1  # of the thread's time, while playing
Calls = list[Callable[[], object]]


class Update(NamedTuple):
    """All that the window shows of a world, at one moment."""

    frame: Frame
    labels: Mapping[Measure, Message]
    series: Series
    whole_series: Series  # with what comes after a rewind
    horizon: int | None  # None if it cannot be rewound
    target: int | None  # of the rewind under way
    seal: Seal | None
    replaced: ReplacedFuture | None  # the last one
    worlds: tuple[str, ...]
    world: int
    hosted: bool
    events: list[Event]  # since the last update
    restarted: bool  # earlier events are of another run
    faults: list[FaultRecord]
    inspection: Inspection | None
    playing: bool
    finished: bool
    rate: float  # ticks per second
    undo: str | None
    redo: str | None
    modified: bool
    run_edited: bool
    chronicle: Chronicle


class Worker(QThread):
    """Opens a session, and then runs jobs, plays ticks and sends updates until it must leave."""

    updated = Signal(object)
    answered = Signal(object)  # calls to make on the window's thread
    crashed = Signal(object)

    def __init__(self, opener: Callable[[], Session]) -> None:
        super().__init__()
        self.setStackSize(STACK_BYTES)
        self.session: Session | None = None
        self.options = PlaybackOptions()
        self.unclaimed: list[Run] = []  # copies on their way to the window
        self._opener = opener
        self._jobs: SimpleQueue[Callable[[Session], object]] = SimpleQueue()
        self._answers: list[Calls] = []
        self._world_names: tuple[str, ...] = ()
        self._leaving = False
        self._uninterruptible = False
        self._window_is_ready = True
        self._stale = True  # the window's update is out of date
        self._journal: Journal | None = None
        self._serial = 0
        self._moment_asked: object = None  # the last one that ``pause_if`` was asked about
        self._inspection: Inspection | None = None
        self._next_tick = self._next_frame = self._next_inspection = 0.0
        self._rate = 0.0
        self._restart_count(0.0)

    def post(self, job: Callable[[Session], object]) -> None:
        self._jobs.put(partial(self._run_job, job))

    def acknowledge(self) -> None:
        """Allows the next update. None is sent until then, so the window only draws the newest."""

        def allow(_: Session) -> None:
            self._window_is_ready = True

        self._jobs.put(allow)

    def answer(self, calls: Calls) -> None:
        """Has the window make calls, once it has the update that shows the job's effect."""
        self._answers.append(calls)

    def interrupt(self) -> None:
        if (session := self.session) and not self._uninterruptible:
            session.recording.simulation.interrupt()

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Keeps the IAs from being killed, which would put a hole in a save of their memory."""
        self._uninterruptible = True
        try:
            yield
        finally:
            self._uninterruptible = False

    def leave(self) -> None:
        """Ends the thread, by killing whatever it waits for until it has ended."""
        self._leaving = True
        if self.session and (service := self.session.service):
            service.stop_waiting()
        self.acknowledge()
        if self.wait(20):
            _departing.discard(self)
        else:
            _departing.add(self)
            self.interrupt()
            QTimer.singleShot(100, self.leave)

    def run(self) -> None:
        try:
            self.session = session = self._opener()
        except Exception as error:
            self.crashed.emit(error)
            return
        with closing(session):
            self._world_names = tuple(
                world.name for world in session.recording.simulation.scenarios
            )
            session.recording.simulation.warm_up()
            while not self._leaving:
                try:
                    self._turn(session)
                except Exception as error:  # the run stays open, so that it can still be saved
                    self._pause()
                    self.crashed.emit(error)
            for copy in self.unclaimed:  # a closed document takes no more answers
                copy.close()

    def _run_job(self, job: Callable[[Session], object], session: Session) -> None:
        self._refresh_all()
        self._next_frame = 0.0
        job(session)

    def _turn(self, session: Session) -> None:
        """Sends an update if one is due, runs at most one job, and then rewinds or plays a bit."""
        if session.service:
            session.service.attend()
            self._stale |= perf_counter() > self._next_frame + _HOSTED_FRAME_SECONDS
        if self._stale and self._window_is_ready and perf_counter() >= self._next_frame:
            self._publish(session)
        with suppress(Empty):
            self._jobs.get(timeout=self._idle_seconds(session))(session)
        if not self._jobs.empty():
            return
        if self.options.target is not None:
            self._seek(session, self.options.target)
        elif self.options.playing and perf_counter() >= self._next_tick:
            self._play(session)

    def _idle_seconds(self, session: Session) -> float | None:
        """Returns how long the thread may wait for a job; None if nothing else is due."""
        if self.options.target is not None:
            return 0
        due = []
        if self.options.playing:
            due.append(self._next_tick)
        if self._stale and self._window_is_ready:
            due.append(self._next_frame)
        if session.service:
            due.append(perf_counter() + _IDLE_SECONDS)
        return max(0, min(due) - perf_counter()) if due else None

    def _seek(self, session: Session, target: int) -> None:
        self.options = replace(self.options, target=None)  # and so it stays if the replay fails
        self._refresh_all()
        if not session.seek(target, _SEEK_SECONDS):
            self.options = replace(self.options, target=target)

    def _refresh_all(self) -> None:
        """Makes an update due, with a new inspection in it."""
        self._stale = True
        self._next_inspection = 0.0

    def _pause(self) -> None:
        self.options = replace(self.options, playing=False)

    def _play(self, session: Session) -> None:
        simulation, options = session.recording.simulation, self.options
        now = perf_counter()
        if simulation.waiting:
            self._next_tick = now + _IDLE_SECONDS
            self._rate = 0.0
            return
        moment = options.pause_if, simulation.journal, simulation.tick
        if options.pause_if and moment != self._moment_asked:
            self._moment_asked = moment
            with self.uninterrupted():  # a slow answer is no reason to kill the run's IAs
                if options.pause_if(simulation):
                    self._pause()
                    self._refresh_all()
            return
        period = 1 / options.speed if options.speed else 0
        self._next_tick = next_beat(self._next_tick, now, period)
        faults = simulation.journal.fault_count
        session.recording.step()
        self._stale = True
        arrived = options.until is not None and simulation.tick >= options.until
        faulted = options.pause_on_fault and simulation.journal.fault_count > faults
        if arrived or faulted or simulation.finished:
            self._pause()
            self._refresh_all()
        self._ticks_since += 1
        if (elapsed := now - self._rate_since) >= 1:
            self._rate = self._ticks_since / elapsed
            self._restart_count(now)

    def _restart_count(self, now: float) -> None:
        self._rate_since = now
        self._ticks_since = 0

    def _frame(self, simulation: Watchable) -> Frame:
        """Returns the frame to show, from the world of the creature that is followed if any."""
        options, count = self.options, len(self._world_names)
        if options.following and options.inspected and count > 1:
            for world in dict.fromkeys([options.world, *range(count)]):
                if options.inspected in (frame := simulation.frame(world)).creatures["id"]:
                    self.options = replace(options, world=world)
                    return frame
        return simulation.frame(options.world)

    def _publish(self, session: Session) -> None:
        recording, simulation = session.recording, session.recording.simulation
        self._stale = False
        if not self.options.playing:
            self._rate = 0.0
            self._restart_count(perf_counter())
        if (started := perf_counter()) >= self._next_inspection:
            creature, language = self.options.inspected, self.options.language
            self._inspection = simulation.inspect(creature, language) if creature else None
            pause = (perf_counter() - started) / _INSPECTION_SHARE
            self._next_inspection = started + min(pause, 2)
        journal = simulation.journal
        restarted = journal is not self._journal
        frame = self._frame(simulation)
        options = self.options
        update = Update(
            frame=options.enrich(simulation, frame) if options.enrich else frame,
            labels=recording.labels(options.world),
            series=recording.histories[options.world].series(),
            whole_series=recording.whole_series(options.world),
            horizon=session.horizon,
            target=options.target,
            seal=session.run.seal if session.own else None,
            replaced=next(reversed(session.run.replaced), None) if session.own else None,
            worlds=self._world_names,
            world=options.world,
            hosted=session.service is not None,
            events=journal.since(0 if restarted else self._serial),
            restarted=restarted,
            faults=journal.faults,
            inspection=self._inspection,
            playing=options.playing,
            finished=simulation.finished,
            rate=self._rate,
            undo=session.undo_label,
            redo=session.redo_label,
            modified=session.modified,
            run_edited=session.run_edited,
            chronicle=session.chronicle(options.world, frame),
        )
        self._journal, self._serial = journal, journal.serial
        self._window_is_ready = False
        self._next_frame = next_beat(self._next_frame, perf_counter(), _FRAME_SECONDS)
        self.updated.emit(update)
        answers = self._answers
        self._answers = []
        for call in answers:
            self.answered.emit(call)


_departing: set[Worker] = set()


def wait_for_workers() -> None:
    """Waits for the threads of closed worlds, since a QThread must not outlive the application."""
    while _departing:
        worker = _departing.pop()
        while not worker.wait(50):
            worker.interrupt()

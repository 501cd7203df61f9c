"""The thread that runs a world. Jobs go in, immutable updates come out."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import NamedTuple, TypedDict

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
from workbench.shell.session.session import Session

_FRAME_SECONDS = 1 / 45
_IDLE_SECONDS, _HOSTED_FRAME_SECONDS = 0.02, 0.25
_SEEK_SECONDS = 0.15  # between two looks at what the window wants
_INSPECTION_SHARE = 0.1  # of the thread's time, while playing
Calls = list[Callable[[], object]]


Enrich = Callable[[Watchable, Frame], Frame]  # adds what is too costly for every frame
PauseIf = Callable[[Watchable], bool]  # asked once before each tick that is played


class Wishes(TypedDict, total=False):
    playing: bool
    speed: float  # ticks per second; 0 is as fast as it goes
    pause_on_fault: bool
    pause_if: PauseIf | None
    world: int
    target: int | None  # the tick to rewind to
    until: int | None  # the tick at which playing stops
    selected: int | None
    following: bool  # the selected creature, into other worlds
    enrich: Enrich | None
    language: str


class Update(NamedTuple):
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
    """The Wishes are public attributes: jobs set them, so that they stay in order."""

    updated = Signal(object)
    answered = Signal(object)  # calls to make on the window's thread
    crashed = Signal(object)

    def __init__(self, opener: Callable[[], Session]) -> None:
        super().__init__()
        self.setStackSize(STACK_BYTES)
        self.session: Session | None = None
        self.playing = False
        self.speed = 0.0
        self.pause_on_fault = False
        self.pause_if: PauseIf | None = None
        self.world = 0
        self.target: int | None = None
        self.until: int | None = None
        self.selected: int | None = None
        self.following = False
        self.enrich: Enrich | None = None
        self.language = "en"
        self.unclaimed: list[Run] = []  # copies on their way to the window
        self._opener = opener
        self._jobs: SimpleQueue[Callable[[Session], object]] = SimpleQueue()
        self._answers: list[Calls] = []
        self._world_names: tuple[str, ...] = ()
        self._leaving = self._sheltered = False
        self._window_is_ready = True
        self._stale = True
        self._journal: Journal | None = None
        self._serial = 0
        self._asked: object = None
        self._inspection: Inspection | None = None
        self._next_tick = self._next_frame = self._next_inspection = 0.0
        self._rate, self._rate_since, self._ticks_since = 0.0, 0.0, 0

    def post(self, job: Callable[[Session], object]) -> None:
        self._jobs.put(partial(self._changing, job))

    def acknowledge(self) -> None:
        """Until this is called no other update is sent, so the window only draws the newest."""
        self._jobs.put(lambda _: setattr(self, "_window_is_ready", True))

    def answer(self, calls: Calls) -> None:
        """Have the window make calls, once it has the update that shows the job's effect."""
        self._answers.append(calls)

    def interrupt(self) -> None:
        if (session := self.session) and not self._sheltered:
            session.recording.simulation.interrupt()

    @contextmanager
    def sheltered(self) -> Iterator[None]:
        """For a job that writes the IAs' memory: killing one then would put a hole in the file."""
        self._sheltered = True
        try:
            yield
        finally:
            self._sheltered = False

    def leave(self) -> None:
        """Keeps killing whatever the thread waits for, until it has ended."""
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
                    self.playing = False
                    self.crashed.emit(error)
            for copy in self.unclaimed:  # a closed document takes no more answers
                copy.close()

    def _changing(self, job: Callable[[Session], object], session: Session) -> None:
        self._stale, self._next_inspection, self._next_frame = True, 0.0, 0.0
        job(session)

    def _turn(self, session: Session) -> None:
        if session.service:
            session.service.attend()
            self._stale |= perf_counter() > self._next_frame + _HOSTED_FRAME_SECONDS
        if self._stale and self._window_is_ready and perf_counter() >= self._next_frame:
            self._publish(session)
        due = [self._next_tick] if self.playing else []
        due += [self._next_frame] if self._stale and self._window_is_ready else []
        due += [perf_counter() + _IDLE_SECONDS] if session.service else []
        due += [0.0] if self.target is not None else []
        with suppress(Empty):
            self._jobs.get(timeout=max(0, min(due) - perf_counter()) if due else None)(session)
        if (target := self.target) is not None and self._jobs.empty():
            self.target = None  # and so it stays if the replay fails
            self._stale, self._next_inspection = True, 0.0
            self.target = None if session.seek(target, _SEEK_SECONDS) else target
        elif self.playing and self._jobs.empty() and perf_counter() >= self._next_tick:
            self._play(session)

    def _play(self, session: Session) -> None:
        simulation, now = session.recording.simulation, perf_counter()
        if simulation.waiting:
            self._next_tick, self._rate = now + _IDLE_SECONDS, 0.0
            return
        if self.pause_if and self._asked != (
            moment := (self.pause_if, simulation.journal, simulation.tick)
        ):
            self._asked = moment
            with self.sheltered():  # a slow answer is no reason to kill the run's IAs
                if self.pause_if(simulation):
                    self.playing, self._stale, self._next_inspection = False, True, 0.0
            return
        period = 1 / self.speed if self.speed else 0
        self._next_tick = next_beat(self._next_tick, now, period)
        faults = simulation.journal.fault_count
        session.recording.step()
        self._stale = True
        arrived = self.until is not None and simulation.tick >= self.until
        if (
            arrived
            or simulation.finished
            or (self.pause_on_fault and simulation.journal.fault_count > faults)
        ):
            self.playing, self._next_inspection = False, 0.0
        self._ticks_since += 1
        if (elapsed := now - self._rate_since) >= 1:
            self._rate = self._ticks_since / elapsed
            self._rate_since, self._ticks_since = now, 0

    def _frame(self, simulation: Watchable) -> Frame:
        if self.following and self.selected and len(self._world_names) > 1:
            for world in dict.fromkeys([self.world, *range(len(self._world_names))]):
                if self.selected in (frame := simulation.frame(world)).creatures["id"]:
                    self.world = world
                    return frame
        return simulation.frame(self.world)

    def _publish(self, session: Session) -> None:
        recording, simulation = session.recording, session.recording.simulation
        self._stale = False
        if not self.playing:
            self._rate, self._rate_since, self._ticks_since = 0.0, perf_counter(), 0
        if (started := perf_counter()) >= self._next_inspection:
            self._inspection = (
                simulation.inspect(self.selected, self.language) if self.selected else None
            )
            pause = (perf_counter() - started) / _INSPECTION_SHARE
            self._next_inspection = started + min(pause, 2)
        journal = simulation.journal
        restarted = journal is not self._journal
        frame = self._frame(simulation)
        update = Update(
            self.enrich(simulation, frame) if self.enrich else frame,
            recording.labels(self.world),
            recording.histories[self.world].series(),
            recording.whole_series(self.world),
            session.horizon,
            self.target,
            session.run.seal if session.own else None,
            next(reversed(session.run.replaced), None) if session.own else None,
            self._world_names,
            self.world,
            session.service is not None,
            journal.since(0 if restarted else self._serial),
            restarted,
            journal.faults,
            self._inspection,
            self.playing,
            simulation.finished,
            self._rate,
            session.undo_label,
            session.redo_label,
            session.modified,
            session.run_edited,
            session.chronicle(self.world, frame),
        )
        self._journal, self._serial = journal, journal.serial
        self._window_is_ready = False
        self._next_frame = next_beat(self._next_frame, perf_counter(), _FRAME_SECONDS)
        self.updated.emit(update)
        answers, self._answers = self._answers, []
        for call in answers:
            self.answered.emit(call)


_departing: set[Worker] = set()


def wait_for_workers() -> None:
    """Before the application ends: a QThread must not outlive it."""
    while _departing:
        worker = _departing.pop()
        while not worker.wait(50):
            worker.interrupt()

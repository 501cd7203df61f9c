"""An open world, as the window knows it: the newest update, and ways to ask for changes."""

import sys
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, Unpack

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal, Slot
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.journal import MAX_EVENTS, Event
from engine.core.simulation.protocol import Command, Frame, Inspection
from engine.core.texts.message import Message, message
from engine.labs.notebook import LabTab, Work
from engine.storage.saves import SUFFIX
from workbench.shell.session.session import Service, Session
from workbench.shell.session.worker import Calls, Update, Wishes, Worker
from workbench.shell.ui.background import Done, Failed
from workbench.shell.ui.language import follow, language, render, tr
from workbench.shell.ui.prompts import Answers, ask

DEFAULT_SPEED = 10
_GRACE_MILLISECONDS = 2000  # for the tick under way, before a stop kills what it is waiting for


Answer = TypeVar("Answer")
Kind = TypeVar("Kind")
Own = TypeVar("Own", bound=WorldSettings)


class Document(QObject):
    updated = Signal()
    selection_changed = Signal()
    status_changed = Signal()  # playing or modified, between two updates
    failed = Signal(object)  # an InputError that nobody else handles
    told = Signal(object)  # a Message that needs no answer
    sought_sealed = Signal()  # a rewind can only go to the nearest state that was kept
    could_not_open = Signal(object)
    saved = Signal()
    closing = Signal()

    def __init__(self, opener: Callable[[], Session], library: Library, path: Path | None) -> None:
        super().__init__()
        self.library = library
        self.path = path  # None until it has a file that may be overwritten
        self.origin = path  # the file to reopen: a shipped example counts
        self.update: Update | None = None
        self.trunk: Update | None = None  # of the world that this one branched off
        self._is_former_course = False  # of a run in another tab
        self.lab: LabTab | None = None
        self.selected: list[int] = []  # the first is the one inspected
        self.speed = DEFAULT_SPEED
        self.world = 0
        self.events: defaultdict[tuple[str, str], deque[Event]] = defaultdict(
            partial(deque, maxlen=MAX_EVENTS)
        )
        self.pending = 0  # jobs not answered yet
        self.revision = 0  # the changes asked for so far
        self.closed = False
        self.throwaway = False  # not worth saving, until it is changed
        self._changing = self._writing = 0  # among the pending jobs
        self._starting = False  # a first tick that hangs must be stoppable too
        self._worker = Worker(opener)
        self._worker.updated.connect(self._receive)
        self._worker.answered.connect(self._answer)
        self._worker.crashed.connect(self._report)
        self._insisting = QTimer(self, interval=_GRACE_MILLISECONDS)
        self._insisting.timeout.connect(self._interrupt)
        self.wish(speed=self.speed)
        follow(self, lambda: self.wish(language=language().code))
        self._worker.start()

    @property
    def frame(self) -> Frame:
        assert self.update  # nothing looks into a document before its first update
        return self.update.frame

    def frame_as(self, kind: type[Kind]) -> Kind:
        """For a model's own parts, which only see its worlds."""
        frame = self.frame
        assert isinstance(frame, kind)
        return frame

    @property
    def model(self) -> str:
        return self.frame.settings.model

    @property
    def own(self) -> bool:
        """Or else it is somebody else's world, which can only be watched."""
        return bool((session := self._worker.session) and session.own)

    @property
    def service(self) -> Service | None:
        """Only for what may be asked from any thread."""
        return session.service if (session := self._worker.session) else None

    @property
    def kinds(self) -> frozenset[str]:
        """What decides the panels and actions that suit it."""
        assert self.update
        whose = [self.model, "own"] if self.own else ["visit"]
        return self.frame.settings.kinds.union(
            whose, ["hosted"] * self.update.hosted, ["lab"] * bool(self.lab)
        )

    @property
    def inspection(self) -> Inspection | None:
        """None until the worker has sent that of the first selected."""
        found = self.update.inspection if self.update else None
        return found if found and [found.creature] == self.selected[:1] else None

    def inspection_as(self, kind: type[Kind]) -> Kind | None:
        return found if isinstance(found := self.inspection, kind) else None

    @property
    def finished(self) -> bool:
        return bool(self.update and self.update.finished)

    @property
    def name(self) -> str:
        if self.update:
            name = self.frame.settings.name
            if (session := self._worker.session) and (role := session.role()):
                return f"{name} – {render(role)}"
            if self._is_former_course:
                return tr("timeline.former", name=name)
            if self.lab and self.lab.title:
                return self.lab.title
            return tr("timeline.branch", name=name) if self.trunk else name
        return self.origin.stem if self.origin else tr("status.preparing")

    @property
    def modified(self) -> bool:
        return self.world_modified or bool(self.lab and self.lab.notebook.modified)

    @property
    def world_modified(self) -> bool:
        return not self.throwaway and bool(self._changing or (self.update and self.update.modified))

    @property
    def changing(self) -> bool:
        return self._changing > 0

    @property
    def writing(self) -> bool:
        return self._writing > 0

    @property
    def playing(self) -> bool:
        return self._starting or bool(self.update and self.update.playing)

    @property
    def is_save(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == SUFFIX

    def call(
        self,
        job: Callable[[Session], Answer],
        done: Done[Answer] | None = None,
        failed: Failed | None = None,
        before: Callable[[], object] | None = None,
    ) -> None:
        """Run a job between two ticks. ``done`` or ``failed`` is then called on this thread, after
        ``before``, which is called whatever happened."""
        worker, complain = self._worker, failed or self.failed.emit

        def answering(session: Session) -> None:
            answer: Callable[[], object] | None = None
            try:
                result = job(session)
                answer = partial(done, result) if done else None
            except InputError as error:
                answer = partial(complain, error)
            finally:
                worker.answer([call for call in (before, answer) if call])

        self.pending += 1
        worker.post(answering)

    def copy_run(
        self, copy: Callable[[Session], Run], take: Done[Run], failed: Failed | None = None
    ) -> None:
        """``take`` must close the copy. If this world closes first, the copy closes with it."""
        unclaimed = self._worker.unclaimed

        def make(session: Session) -> Run:
            unclaimed.append(run := copy(session))
            return run

        def claim(run: Run) -> None:
            unclaimed.remove(run)
            take(run)

        self.call(make, claim, failed)

    def change(
        self,
        job: Callable[[Session], Answer],
        done: Done[Answer] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """A job that edits the world, which counts as modified from this very moment."""
        self.revision, self.throwaway = self.revision + 1, False
        self._changing += 1
        self.call(job, done, failed, before=self._note_change)

    def _note_change(self) -> None:
        self._changing -= 1
        self.status_changed.emit()

    def write(
        self,
        job: Callable[[Session], Answer],
        done: Done[Answer] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """A job that writes a file. Nothing interrupts it."""
        worker = self._worker

        def sheltered(session: Session) -> Answer:
            with worker.sheltered():
                return job(session)

        self._writing += 1
        self.call(sheltered, done, failed, before=self._note_writing)

    def _note_writing(self) -> None:
        self._writing -= 1

    def afterwards(self, then: Callable[[], object]) -> None:
        """Once the jobs asked for so far are done, and the update shows it."""
        self.call(lambda _: None, lambda _: then())

    def when_up_to_date(self, then: Callable[[], object]) -> None:
        """At once, unless the update does not show all the edits and saves asked for."""
        if self._changing or self._writing:
            self.afterwards(partial(self.when_up_to_date, then))
        else:
            then()

    def ask(self, parent: QWidget, question: Message, answers: Answers) -> None:
        """The question goes away if the world is closed meanwhile."""
        self.closing.connect(ask(parent, question, answers).reject)

    def wish(self, **wishes: Unpack[Wishes]) -> None:
        worker = self._worker
        self.call(lambda _: vars(worker).update(wishes))

    def edit(
        self,
        label: str,
        command: Command,
        done: Done[None] | None = None,
        failed: Failed | None = None,
    ) -> None:
        command = replace(command, world=self.world)
        self.change(lambda session: session.edit(label, command), done, failed)

    def revise(
        self,
        label: str,
        change: Callable[[Own], Own],
        done: Done[None] | None = None,
        failed: Failed | None = None,
        gesture: object = None,
    ) -> None:
        """Change the settings, as they are once the earlier jobs are done."""

        world = self.world

        def job(session: Session) -> None:
            settings: Any = session.run.simulation.frame(world).settings
            command = model_named(settings.model).revision(settings, change(settings))
            session.edit(label, replace(command, world=world), gesture)

        self.change(job, done, failed)

    def play(self, until: int | None = None) -> None:
        self._starting = True
        self.wish(playing=True, target=None, until=until)
        self.afterwards(self._note_start)
        self.status_changed.emit()

    def _note_start(self) -> None:
        self._starting = False
        self.status_changed.emit()

    def seek(self, tick: int) -> None:
        self.wish(playing=False, target=tick)
        if self.update and self.update.seal and tick < self.update.seal.tick:
            self.sought_sealed.emit()

    def branch_off(self, trunk: "Document") -> None:
        """From now on, the charts show that one's history beside this one's."""
        self.trunk = trunk.update
        trunk.updated.connect(self._follow_trunk)
        self._join_lab_of(trunk)

    def stand_for_former_course(self, of: "Document") -> None:
        self._is_former_course = True
        self._join_lab_of(of)

    def _join_lab_of(self, other: "Document") -> None:
        self.lab = other.lab and LabTab(other.lab.notebook, done=dict(other.lab.done))

    @Slot()
    def _follow_trunk(self) -> None:
        if isinstance(trunk := self.sender(), Document):
            self.trunk = trunk.update

    def step(self) -> None:
        self.wish(playing=False)
        self.call(lambda session: session.recording.step())

    def stop(self, then: Callable[[], object] = lambda: None) -> None:
        """Pause, even if that takes killing the IA that holds up the tick."""

        def stopped(_: None) -> None:
            self._insisting.stop()
            then()

        if self.closed:
            return
        self._insisting.start()
        self.wish(playing=False, target=None)
        self.call(lambda _: None, stopped)

    def reset(self, keep_map: bool = False, then: Callable[[], object] = lambda: None) -> None:
        if self.is_save and self.frame.tick:
            self.path = None  # Save must not put tick 0 in the place of a long run
        self.select([])
        drops_edits = self.update and self.update.run_edited
        reset = self.change if keep_map or drops_edits else self.call
        self.stop(lambda: reset(lambda session: session.reset(keep_map), lambda _: then()))

    def set_speed(self, ticks_per_second: int) -> None:
        self.speed = ticks_per_second
        self.wish(speed=ticks_per_second)

    def show_world(self, world: int) -> None:
        self.select([])
        self.wish(world=world)

    def select(self, creatures: Sequence[int]) -> None:
        if list(creatures) != self.selected:
            self.selected = list(creatures)
            self.wish(selected=creatures[0] if creatures else None)
            self.selection_changed.emit()

    def save(
        self,
        path: Path,
        as_run: bool,
        then: Callable[[], object] | None = None,
        hesitate: Callable[[Message], object] | None = None,
    ) -> None:
        """With ``hesitate``, a file is left alone if that would destroy something in it."""
        world, lab = self.world, self.lab if as_run else None
        work = lab.notebook.work if lab else Work()

        def job(session: Session) -> Message | None:
            if hesitate and (loss := session.origin.loss(path, session.run)):
                return loss
            session.save(path, as_run, world, lab.packed(work) if lab else None)
            return None

        def done(loss: Message | None) -> None:
            if loss and hesitate:
                hesitate(loss)
                return
            if lab:
                lab.notebook.saved = work
            if as_run or (self.update and len(self.update.worlds) == 1):
                self.path = self.origin = path
            if not as_run and self.frame.tick:
                self.told.emit(message("saved.start", file=path.name))
            self.saved.emit()
            if then:
                then()

        self.write(job, done)

    def close(self) -> None:
        """Ends the thread and every process. One that is still opening ends when it can."""
        self.closing.emit()
        self.closed = True
        self._insisting.stop()
        self._worker.leave()

    @Slot()
    def _interrupt(self) -> None:
        self._worker.interrupt()

    @Slot(object)
    def _receive(self, update: Update) -> None:
        if self.closed:
            return
        if not (self.update or self.lab) and (session := self._worker.session):
            self.lab = session.origin.lab
        if update.restarted:
            self.events.clear()
        for event in update.events:
            self.events[event.kind, event.ia if event.kind == "print" else ""].append(event)
        self.update, self.world = update, update.world
        self._worker.acknowledge()
        self.updated.emit()

    @Slot(object)
    def _answer(self, calls: Calls) -> None:
        self.pending -= 1
        for call in calls:
            if not self.closed:
                call()

    @Slot(object)
    def _report(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            sys.excepthook(type(error), error, error.__traceback__)
        if self._worker.session is None and not self.closed:
            self.could_not_open.emit(error if isinstance(error, InputError) else None)
        elif isinstance(error, InputError) and not self.closed:  # as when a save's past is damaged
            self.failed.emit(error)

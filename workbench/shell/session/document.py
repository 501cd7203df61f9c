"""An open world, as the window knows it: the newest update, and ways to ask for changes."""

import dataclasses
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.journal import MAX_EVENTS, Event
from engine.core.simulation.protocol import Command, Frame, Inspection
from engine.core.texts.message import Message, message
from engine.labs.notebook import LabTab
from engine.storage.saves import SUFFIX
from workbench.shell.lab_kinds import kinds_of
from workbench.shell.session.jobs import Answer, Job, JobQueue
from workbench.shell.session.options import Enrich
from workbench.shell.session.playback import Playback
from workbench.shell.session.selection import Selection
from workbench.shell.session.session import Service, Session
from workbench.shell.session.worker import Update, Worker
from workbench.shell.ui.background import Done, Failed
from workbench.shell.ui.language import follow, language, render, tr
from workbench.shell.ui.prompts import Answers, ask

Kind = TypeVar("Kind")
Own = TypeVar("Own", bound=WorldSettings)


class Document(QObject):
    """The window's handle on a world that lives on another thread.

    It holds the newest ``update`` and takes edits. ``jobs``, ``playback`` and ``selection`` each
    do one more thing with that thread, and ``save_document`` writes the world to a file.
    """

    updated = Signal()
    status_changed = Signal()  # playing or modified, between two updates
    failed = Signal(object)  # an InputError that nobody else handles
    told = Signal(object)  # a Message that needs no answer
    could_not_open = Signal(object)
    saved = Signal()
    closing = Signal()

    def __init__(self, opener: Callable[[], Session], library: Library, path: Path | None) -> None:
        super().__init__()
        self.library = library
        self.path = path  # None until it has a file that may be overwritten
        self.origin = path  # the file to reopen: a shipped example counts
        self.throwaway = False  # not worth saving, until it is changed
        self.trunk: Update | None = None  # of the world that this one branched off
        self.is_former_course = False  # of a run in another tab
        self.lab: LabTab | None = None
        self.update: Update | None = None
        self.world = 0
        self.events: defaultdict[tuple[str, str], deque[Event]] = defaultdict(
            partial(deque, maxlen=MAX_EVENTS)
        )
        self._worker = Worker(opener)
        self._worker.updated.connect(self._receive)
        self._worker.crashed.connect(self._report)
        self.jobs = JobQueue(self, self._worker)
        self.jobs.failed.connect(self.failed)
        self.jobs.change_ended.connect(self.status_changed)
        self.playback = Playback(self, self.jobs, lambda: self.update)
        self.playback.changed.connect(self.status_changed)
        self.selection = Selection(self, self.jobs)
        follow(self, self._send_language)
        self._worker.start()

    @property
    def frame(self) -> Frame:
        assert self.update  # nothing looks into a document before its first update
        return self.update.frame

    def frame_as(self, kind: type[Kind]) -> Kind:
        """Returns the frame under its model's type, for code that only sees that model's worlds."""
        frame = self.frame
        assert isinstance(frame, kind)
        return frame

    @property
    def model(self) -> str:
        return self.frame.settings.model

    @property
    def own(self) -> bool:
        """Whether the world runs on this computer. Somebody else's can only be watched."""
        return bool((session := self._worker.session) and session.own)

    @property
    def service(self) -> Service | None:
        """What hosts the world, if anything does. Ask it only what any thread may ask."""
        return session.service if (session := self._worker.session) else None

    @property
    def kinds(self) -> frozenset[str]:
        """The tags that decide which panels and actions suit it."""
        assert self.update
        kinds = {self.model, "own"} if self.own else {"visit"}
        if self.update.hosted:
            kinds.add("hosted")
        if self.lab:
            kinds |= kinds_of(self.lab.notebook)
        declared = self.frame.settings.kinds
        if self.update.hosted or not self.own:  # players may come, each with creatures
            declared -= {"ecosystem"}
        return declared | kinds

    @property
    def inspection(self) -> Inspection | None:
        """The details of the first selected creature, once the worker has sent them."""
        found = self.update.inspection if self.update else None
        return found if found and [found.creature] == self.selection.ids[:1] else None

    def inspection_as(self, kind: type[Kind]) -> Kind | None:
        return found if isinstance(found := self.inspection, kind) else None

    @property
    def finished(self) -> bool:
        return bool(self.update and self.update.finished)

    @property
    def closed(self) -> bool:
        return self.jobs.closed

    @property
    def name(self) -> str:
        if not self.update:
            return self.origin.stem if self.origin else tr("status.preparing")
        name = self.frame.settings.name
        if (session := self._worker.session) and (role := session.role()):
            return f"{name} – {render(role)}"
        if self.is_former_course:
            return tr("timeline.former", name=name)
        if self.lab and self.lab.title:
            name = self.lab.title
        elif self.trunk:
            name = tr("timeline.branch", name=name)
        is_preview = self.lab and self.lab.notebook.purpose == "preview"
        return tr("lab_editor.previewed", name=name) if is_preview else name

    @property
    def modified(self) -> bool:
        """Whether the world, or the answers of its lab, hold something that is not saved."""
        return self.world_modified or bool(self.lab and self.lab.notebook.modified)

    @property
    def world_modified(self) -> bool:
        if self.throwaway or (self.lab and self.lab.notebook.purpose != "work"):
            return False
        return self.jobs.changing or bool(self.update and self.update.modified)

    @property
    def is_save(self) -> bool:
        """Whether its file holds a run, and not a scenario."""
        return self.path is not None and self.path.suffix.lower() == SUFFIX

    def call(
        self, job: Job[Answer], done: Done[Answer] | None = None, failed: Failed | None = None
    ) -> None:
        """Runs a job that leaves nothing to save. Its answer comes on the window's thread."""
        self.jobs.call(job, done, failed)

    def change(
        self, job: Job[Answer], done: Done[Answer] | None = None, failed: Failed | None = None
    ) -> None:
        """Runs a job that edits the world, which counts as modified from this very moment."""
        self.throwaway = False
        self.jobs.change(job, done, failed)

    def tell_of_export(self, path: Path) -> None:
        self.told.emit(message("saved.export", file=path.name))

    def edit(
        self,
        label: str,
        command: Command,
        done: Done[None] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Applies a command to the world on show. ``label`` is the key of its name after Undo."""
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
        """Changes the settings, as they are once the earlier jobs are done."""
        world = self.world

        def job(session: Session) -> None:
            settings: Any = session.run.simulation.frame(world).settings
            command = model_named(settings.model).revision(settings, change(settings))
            session.edit(label, replace(command, world=world), gesture)

        self.change(job, done, failed)

    def reset(self, keep_map: bool = False, then: Callable[[], object] = lambda: None) -> None:
        """Goes back to tick 0, and drops the edits of the run."""
        if self.is_save and self.frame.tick:
            self.path = None  # Save must not put tick 0 in the place of a long run
        self.selection.clear()
        drops_edits = self.update and self.update.run_edited
        run = self.change if keep_map or drops_edits else self.call
        self.playback.stop(lambda: run(lambda session: session.reset(keep_map), lambda _: then()))

    def show_world(self, world: int) -> None:
        """Asks for the frames of another world of the universe."""
        self.selection.clear()
        self.jobs.configure(lambda old: dataclasses.replace(old, world=world))

    def enrich_frames(self, enrich: Enrich | None) -> None:
        self.jobs.configure(lambda old: dataclasses.replace(old, enrich=enrich))

    def branch_off(self, trunk: "Document") -> None:
        """Makes the charts show that world's history beside this one's, from now on."""
        self.trunk = trunk.update
        trunk.updated.connect(self._follow_trunk)

    def ask(self, parent: QWidget, question: Message, answers: Answers) -> None:
        """Asks a question, which goes away if the world is closed meanwhile."""
        self.closing.connect(ask(parent, question, answers).reject)

    def close(self) -> None:
        """Ends the thread and every process. One that is still opening ends when it can."""
        self.closing.emit()
        self.playback.close()
        self.jobs.close()

    def _send_language(self) -> None:
        code = language().code
        self.jobs.configure(lambda old: dataclasses.replace(old, language=code))

    @Slot()
    def _follow_trunk(self) -> None:
        if isinstance(trunk := self.sender(), Document):
            self.trunk = trunk.update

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
        self.update = update
        self.world = update.world
        self._worker.acknowledge()
        self.updated.emit()

    @Slot(object)
    def _report(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            sys.excepthook(type(error), error, error.__traceback__)
        if self._worker.session is None and not self.closed:
            self.could_not_open.emit(error if isinstance(error, InputError) else None)
        elif isinstance(error, InputError) and not self.closed:  # as when a save's past is damaged
            self.failed.emit(error)

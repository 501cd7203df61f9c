"""Copies of unsaved worlds and code, which only a crash leaves behind."""

import shutil
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, files_in, move, replacing
from engine.core.folders import user_folder
from engine.core.plugins.library import Library
from engine.core.texts.message import message
from engine.labs.notebook import LabTab
from engine.storage.opening import open_run
from engine.storage.saves import SUFFIX, write_save
from workbench.shell.panel import DraftPanel
from workbench.shell.session.document import Document
from workbench.shell.session.origin import Origin
from workbench.shell.session.session import Session
from workbench.shell.ui.prompts import ask
from workbench.shell.workspace import Workspace
from workbench.shell.world.page import WorldPage
from workbench.window.files import Files

SECONDS = 60


def _lock(folder: Path) -> QLockFile | None:
    """Locks a folder. Returns None if a living workbench holds it."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # only its owner's death frees it
    return lock if lock.tryLock(0) else None


class Autosave(QObject):
    """Copies unsaved work every minute, and offers what a crashed workbench left behind."""

    def __init__(
        self, workspace: Workspace, files: Files, panels: Mapping[str, DraftPanel], library: Library
    ) -> None:
        super().__init__(workspace)
        self._panels = {f"{name}.json": panel for name, panel in panels.items()}
        self._workspace, self._files, self._library = workspace, files, library
        self._folder = user_folder() / "autosave" / uuid.uuid4().hex
        self._own_lock: QLockFile | None = None
        self._copies: dict[Document, Path] = {}
        self._written: dict[Document, tuple[object, object]] = {}  # the frame, and the lab's work
        self._timer = QTimer(self, interval=SECONDS * 1000)
        self._timer.timeout.connect(self.save_all)
        self._timer.start()
        workspace.page_ready.connect(self._follow_saves)

    def save_all(self) -> None:
        for name, panel in self._panels.items():
            with suppress(InputError, OSError):
                if draft := panel.draft():
                    with replacing(self._new_path().with_name(name)) as file:
                        file.write(draft)
                else:
                    (self._folder / name).unlink(missing_ok=True)
        for document in self._workspace.documents:
            self._update_copy(document)

    def offer_recovery(self, parent: QWidget) -> None:
        folders = sorted(self._folder.parent.glob("*/"))
        locks = {folder: lock for folder in folders if (lock := _lock(folder))}
        copies = [path for folder in locks for path in files_in(folder, SUFFIX)]
        drafts = [recovery for folder in locks for recovery in self._drafts_in(folder)]

        def clear() -> None:
            for folder, lock in locks.items():
                lock.unlock()
                shutil.rmtree(folder, ignore_errors=True)

        def recover() -> None:
            for copy in copies:
                path = move(copy, self._new_path())  # it stays safe until the next autosave
                self._watch(self._files.add(partial(_reopen, path, self._library)), path)
            for resume in drafts:
                resume()
            self.save_all()
            clear()

        if copies or drafts:
            answers = {"button.recover": recover, "button.discard": clear}
            ask(
                parent,
                message("ask.recover", count=len(copies) + len(drafts)),
                answers,
                cancel="button.later",
            )
        else:
            clear()

    def end(self) -> None:
        self._timer.stop()
        if self._own_lock:
            self._own_lock.unlock()
            shutil.rmtree(self._folder, ignore_errors=True)

    def _update_copy(self, document: Document) -> None:
        work = document.lab.notebook.work if document.lab else None
        if document.modified:
            frame, written = self._written.get(document, (None, None))
            if frame is document.frame and written is work:
                return
        elif document not in self._copies:
            return
        try:
            path = self._copies.get(document) or self._watch(document, self._new_path())
        except InputError as error:
            _warn(document, error)
        else:
            job = partial(_write_or_remove, path, document.lab)
            document.jobs.write(job, partial(self._done, document, work), partial(_warn, document))

    def _follow_saves(self, page: WorldPage) -> None:
        if page.document.lab:
            page.document.saved.connect(partial(self._update_lab, page.document))

    def _update_lab(self, saved: Document) -> None:
        """Copies a lab's other tabs again, whose copies may hold older answers than those saved."""
        assert saved.lab
        for other in self._workspace.documents:
            if other is not saved and other.lab and other.lab.notebook is saved.lab.notebook:
                self._update_copy(other)

    def _drafts_in(self, folder: Path) -> Iterator[Callable[[], object]]:
        for name, panel in self._panels.items():
            with suppress(OSError):
                if recovery := panel.recovery((folder / name).read_bytes()):
                    yield recovery

    def _new_path(self) -> Path:
        with explaining_os_errors("error.cannot_write", self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._own_lock = self._own_lock or _lock(self._folder)
        return self._folder / f"{uuid.uuid4().hex}{SUFFIX}"

    def _watch(self, document: Document, path: Path) -> Path:
        self._copies[document] = path
        for signal in (document.saved, document.closing):
            signal.connect(partial(self._drop, document))
        return path

    def _done(self, document: Document, work: object, is_written: bool) -> None:
        self._written[document] = (document.frame, work) if is_written else (None, None)

    def _drop(self, document: Document) -> None:
        self._written.pop(document, None)
        if path := self._copies.pop(document, None):
            with suppress(InputError, OSError):
                if document.update:
                    path.unlink()
                else:  # it was refused or could not be read: the next start offers it again
                    (folder := self._folder.with_name(uuid.uuid4().hex)).mkdir()
                    move(path, folder / path.name)


def _write_or_remove(path: Path, lab: LabTab | None, session: Session) -> bool:
    """Writes a copy if anything is unsaved, or else removes the old one.

    Returns whether it wrote.
    """
    if session.modified or (lab and lab.notebook.modified):
        write_save(path, session.run, lab.packed(lab.notebook.work) if lab else None)
        return True
    with explaining_os_errors("error.cannot_write", path):
        path.unlink(missing_ok=True)
    return False


def _reopen(path: Path, library: Library) -> Session:
    if lab := LabTab.from_save(path):
        lab.notebook.saved = None
    return Session(open_run(path, library), Origin(lab=lab), unsaved=True)


def _warn(document: Document, error: InputError) -> None:
    document.told.emit(message("autosave.failed", cause=error.message))

"""The sheet being edited: its history, and its file, which follows every edit."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from engine.authoring.sheet_text import rewritten
from engine.core.errors import InputError
from engine.core.library import Library, Plugin
from engine.core.message import Message, message
from engine.neonoe.data_ias.definitions import Sheet, read_definition
from workbench.models.neonoe.authoring import drafts
from workbench.models.neonoe.sheets.changes import Change

_QUIET_MILLISECONDS = 600  # so that the keys of one number make one edit of the world
_MOST_STEPS = 500


class Version(NamedTuple):
    text: str
    sheet: Sheet


def version_of(text: str, name: str) -> Version:
    if not isinstance(sheet := read_definition(text), Sheet):
        raise InputError(message("error.not_a_sheet", name=name))
    return Version(text, sheet)


class OpenSheet(QObject):
    changed = Signal()
    written = Signal(object)  # the path
    clashed = Signal()  # another editor changed the file while an edit waited here

    def __init__(self, owner: QObject, library: Library, path: Path) -> None:
        """Raises InputError if the file is no sheet."""
        self.stored = drafts.read_source(path)  # as last seen on disk
        self.now = version_of(self.stored, path.stem)
        super().__init__(owner)
        self._library, self.path = library, path
        self.past: list[Version] = []
        self.future: list[Version] = []
        self.modified = False
        self.problem: Message | None = None
        self._gesture: object = None
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self.write)
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self._follow_disk)
        self._watch.start()

    @property
    def sheet(self) -> Sheet:
        return self.now.sheet

    def plugin(self) -> Plugin:
        return self._library.read(self.path)

    def edit(self, change: Change, gesture: object = None) -> None:
        """The edits of one gesture make one step, and each starts from before the first."""
        goes_on = gesture is not None and gesture == self._gesture
        text, old = self.past[-1] if goes_on else self.now
        try:
            if (new := change(old)) != self.sheet:
                self.take(version_of(rewritten(text, old, new), self.path.stem), goes_on)
                self._gesture = gesture
        except InputError as error:
            self._complain(error.cause)

    def end_gesture(self) -> None:
        self._gesture = None

    def take(self, version: Version, same_step: bool = False) -> None:
        if not same_step:
            self.past = [*self.past[1 - _MOST_STEPS :], self.now]
        self.future = []
        self._show(version)

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def write(self, overrule: bool = False, asking: bool = True) -> bool:
        """Whether the file now holds every edit."""
        self._quiet.stop()
        if not self.modified:
            return True
        if not overrule and self._theirs() is not None:
            self._complain(message("rule.unsaved"))
            if asking:
                self.clashed.emit()
            return False
        try:
            if drafts.is_shipped(self.path):
                self.path = drafts.adopt(self._library, self.path)
            drafts.write_source(self.path, self.now.text)
        except InputError as error:
            self._complain(error.message)
            return False
        self.stored, self.modified, self.problem = self.now.text, False, None
        self.written.emit(self.path)
        self.changed.emit()
        return True

    def give_way(self) -> None:
        """To the file. Undo brings back what was here."""
        self.modified = False
        self._follow_disk()

    def close(self) -> None:
        self._quiet.stop()
        self._watch.stop()
        self.deleteLater()

    def _travel(self, source: list[Version], target: list[Version]) -> None:
        if source:
            target.append(self.now)
            self._show(source.pop())

    def _show(self, version: Version) -> None:
        self.now, self._gesture, self.problem = version, None, None
        self.modified = version.text != self.stored
        self._quiet.start()
        self.changed.emit()

    def _complain(self, problem: Message) -> None:
        self.problem = problem
        self.changed.emit()

    def _theirs(self) -> str | None:
        with suppress(InputError):
            if (text := drafts.read_source(self.path)) != self.stored:
                return text
        return None

    def _follow_disk(self) -> None:
        if self.modified:
            return
        if (text := self._theirs()) is None:
            if self.problem and self.problem.key == "rule.broken":
                self._show(self.now)
            return
        try:
            version = version_of(text, self.path.stem)
        except InputError as error:  # it stays theirs, so an edit here asks before replacing it
            self._complain(message("rule.broken", cause=error.message))
        else:
            self.stored = text
            self.take(version)

"""The sheet or the brain being edited: its history, and its file, which follows every edit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from engine.authoring.sheet_text import rewritten
from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import Library, Plugin
from engine.core.plugins.naming import installed_name
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import Brain, Sheet, read_definition
from workbench.models.neonoe.authoring import drafts

_QUIET_MILLISECONDS = 600  # so that the keys of one number make one edit of the world
_MOST_STEPS = 500


Kind = TypeVar("Kind", Sheet, Brain)


class Version(NamedTuple, Generic[Kind]):
    """One state of the file: its text, and what that defines."""

    text: str
    definition: Kind


class OpenFile(QObject, Generic[Kind]):
    """A sheet or a brain with undo and redo, kept in step with its file in both directions."""

    changed = Signal()
    written = Signal(object)  # the path
    clashed = Signal()  # another editor changed the file while an edit waited here

    def __init__(self, owner: QObject, library: Library, path: Path, kind: type[Kind]) -> None:
        """Raises InputError if the file is not of that kind."""
        self.stored = drafts.read_source(path)  # as last seen on disk
        super().__init__()
        self._kind: type[Kind] = kind
        self._library, self.path = library, path
        self.now: Version[Kind] = self.version_of(self.stored)
        self.setParent(owner)
        self.past: list[Version[Kind]] = []
        self.future: list[Version[Kind]] = []
        self.modified = False
        self.problem: Message | None = None
        self._gesture: object = None
        self._write_timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._write_timer.timeout.connect(self.write)
        self._disk_timer = QTimer(self, interval=1000)
        self._disk_timer.timeout.connect(self._follow_disk)
        self._disk_timer.start()

    @property
    def definition(self) -> Kind:
        return self.now.definition

    @property
    def name(self) -> Message | str:
        """What the window calls this IA."""
        return installed_name(self.path, self._library)

    def version_of(self, text: str) -> Version[Kind]:
        """Parses a text. Raises InputError if it is not of this file's kind."""
        if not isinstance(found := read_definition(text), self._kind):
            key = "error.not_a_brain" if issubclass(self._kind, Brain) else "error.not_a_sheet"
            raise InputError(message(key, name=self.path.stem))
        return Version(text, found)

    def plugin(self) -> Plugin:
        return self._library.read(self.path)

    def edit(self, change: Callable[[Kind], Kind], gesture: object = None) -> None:
        """Applies a change as a step that can be undone.

        The edits of one gesture make one step, and each starts from before the first.
        """
        goes_on = gesture is not None and gesture == self._gesture
        text, old = self.past[-1] if goes_on else self.now
        try:
            if (new := change(old)) != self.definition:
                self.take(self.version_of(rewritten(text, new)), goes_on)
                self._gesture = gesture
        except InputError as error:
            self._complain(error.cause)

    def end_gesture(self) -> None:
        self._gesture = None

    def take(self, version: Version[Kind], same_step: bool = False) -> None:
        """Makes this the present version, as a new step unless ``same_step``."""
        if not same_step:
            self.past.append(self.now)
            del self.past[:-_MOST_STEPS]
        self.future = []
        self._show(version)

    def take_text(self, text: str) -> None:
        """Makes this text the present version. Raises InputError if it is not valid."""
        self.take(self.version_of(text))

    def undo(self) -> None:
        self._move_in_history(self.past, self.future)

    def redo(self) -> None:
        self._move_in_history(self.future, self.past)

    def write(self, overrule: bool = False, asking: bool = True) -> bool:
        """Writes the file, and returns whether it now holds every edit.

        Another editor's changes are only replaced with ``overrule``.
        """
        self._write_timer.stop()
        if not self.modified:
            return True
        if not overrule and self._theirs() is not None:
            self._complain(message("rule.unsaved"))
            if asking:
                self.clashed.emit()
            return False
        try:
            if is_shipped(self.path):
                self.path = drafts.adopt(self._library, self.path, [self.path])
            drafts.write_source(self.path, self.now.text)
        except InputError as error:
            self._complain(error.message)
            return False
        self.stored = self.now.text
        self.modified = False
        self.problem = None
        self.written.emit(self.path)
        self.changed.emit()
        return True

    def give_way(self) -> None:
        """Drops the unsaved edits for what the file holds. Undo brings them back."""
        self.modified = False
        self._follow_disk()

    def close(self) -> None:
        self._write_timer.stop()
        self._disk_timer.stop()
        self.deleteLater()

    def _move_in_history(self, source: list[Version[Kind]], target: list[Version[Kind]]) -> None:
        if source:
            target.append(self.now)
            self._show(source.pop())

    def _show(self, version: Version[Kind]) -> None:
        self.now = version
        self._gesture = None
        self.problem = None
        self.modified = version.text != self.stored
        self._write_timer.start()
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
            version = self.version_of(text)
        except InputError as error:  # it stays theirs, so an edit here asks before replacing it
            self._complain(message("rule.broken", cause=error.message))
        else:
            self.stored = text
            self.take(version)

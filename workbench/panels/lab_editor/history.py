"""The draft on the editor's desk, with its undo history."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.labs.drafts import Draft
from engine.labs.plan import LabStep, StepTexts

MAX_UNDO = 500
ABOUT = -1  # in the place of a step's index: the texts of the whole lab


class _State(NamedTuple):
    draft: Draft
    step: int  # the index of the one on show


class DraftHistory(QObject):
    changed = Signal()
    moved = Signal()  # another step is on show, or its form no longer shows the draft

    def __init__(self, parent: QObject, draft: Draft, folder: Path | None, is_saved: bool) -> None:
        super().__init__(parent)
        self.draft, self.index, self.folder = draft, 0, folder
        self.saved = draft if is_saved else None
        self._done: list[_State] = []
        self._undone: list[_State] = []
        self._gesture: object = None

    @property
    def step(self) -> LabStep:
        return self.draft.plan.steps[self.index]

    @property
    def texts(self) -> StepTexts:
        return self.draft.texts.steps[self.step.id]

    @property
    def modified(self) -> bool:
        return self.draft != self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def change(self, draft: Draft, gesture: object = None, index: int | None = None) -> None:
        """Takes a new draft. Changes of one gesture, such as typing in one box, undo as one."""
        if draft == self.draft:
            return
        if gesture is None or gesture != self._gesture:
            self._done = [*self._done[1 - MAX_UNDO :], _State(self.draft, self.index)]
        self._undone, self._gesture = [], gesture
        self.draft, self.index = draft, self.index if index is None else index
        self.changed.emit()
        if index is not None:
            self.moved.emit()

    def change_step(self, gesture: object = None, **changes: object) -> None:
        self.change(self.draft.with_step(self.index, **changes), gesture)

    def show(self, index: int) -> None:
        if index != self.index:
            self.index, self._gesture = index, None
            self.changed.emit()
            self.moved.emit()

    def undo(self) -> None:
        self._move(self._done, self._undone)

    def redo(self) -> None:
        self._move(self._undone, self._done)

    def _move(self, source: list[_State], target: list[_State]) -> None:
        if source:
            target.append(_State(self.draft, self.index))
            (self.draft, self.index), self._gesture = source.pop(), None
            self.changed.emit()
            self.moved.emit()

"""The creatures that are selected in an open world."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from workbench.shell.session.jobs import JobQueue


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, jobs: JobQueue) -> None:
        super().__init__(parent)
        self.ids: list[int] = []  # the first is the one inspected
        self._jobs = jobs

    def set(self, ids: Sequence[int]) -> None:
        if list(ids) != self.ids:
            self.ids = list(ids)
            first = ids[0] if ids else None
            self._jobs.configure(lambda old: replace(old, inspected=first))
            self.changed.emit()

    def clear(self) -> None:
        self.set([])

    def follow(self, following: bool) -> None:
        """Says whether to show another world once the inspected creature migrates there."""
        self._jobs.configure(lambda old: replace(old, following=following))

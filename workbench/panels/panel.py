from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.session.document import Document
from workbench.window.workspace import Workspace


class Panel(QWidget):
    """The content of a dock. It costs nothing while hidden, and little while the world plays."""

    milliseconds = 200
    needs_world = True
    kinds: tuple[str, ...] = ("own", "visit")  # of the documents that it has a use for

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.on_top = True
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.refresh)
        workspace.updated.connect(self._schedule)
        self._presented: Document | None = None

    @property
    def document(self) -> Document | None:
        document = self.workspace.document
        return document if document and document.kinds.intersection(self.kinds) else None

    def present(self, document: Document | None) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self._timer.stop()
        if self.isVisible() and self.on_top:
            self._presented = self.document
            self.present(self._presented)

    def set_on_top(self, on_top: bool) -> None:
        """A dock behind another's tab still counts as visible."""
        self.on_top = on_top
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _schedule(self) -> None:
        document = self.workspace.document
        # Another world's controls must not stay on show, even for a moment.
        if not (document and document.playing and self.document is self._presented):
            self.refresh()
        elif not self._timer.isActive():
            self._timer.start(self.milliseconds)

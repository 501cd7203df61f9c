"""The base classes of what goes in a dock."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QImage, QShowEvent
from PySide6.QtWidgets import QDockWidget, QTabWidget, QWidget

from workbench.shell.session.document import Document
from workbench.shell.ui.widgets import add_tab
from workbench.shell.workspace import Workspace


class Panel(QWidget):
    """The content of a dock. It costs nothing while hidden, and little while the world plays."""

    surfaced = Signal(bool)  # it came on top, or went under
    milliseconds = 200
    needs_world = True
    at_first = True  # or it stays closed until it is asked for, or has news
    shows_selection = False  # then a click on a creature does not bring the inspector over it
    share = 0.0  # of the window's width, which it claims when it is revealed
    kinds: tuple[str, ...] = ("own", "visit")  # of the documents that it has a use for
    unless = ""  # a kind that it has none for, whatever the others
    titles: ClassVar[Mapping[str, str]] = {}  # by kind: the key of another title than its own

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
        return document if document and self.suits(document.kinds) else None

    @property
    def dock(self) -> QDockWidget | None:
        holder = self.parentWidget()
        while holder is not None and not isinstance(holder, QDockWidget):
            holder = holder.parentWidget()
        return holder

    def suits(self, kinds: frozenset[str]) -> bool:
        """Whether it has a use for a document of these kinds."""
        return not kinds.isdisjoint(self.kinds) and self.unless not in kinds

    def is_empty(self) -> bool:
        """Whether it has nothing to show for now, and may leave its room to a lab."""
        return False

    def has_news(self, document: Document) -> bool:
        """Whether a panel that starts closed should now open by itself."""
        return False

    def present(self, document: Document | None) -> None:
        """Shows the document in front; None if there is none that the panel has a use for."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._timer.stop()
        if self.isVisible() and self.on_top:
            self._presented = self.document
            self.present(self._presented)

    def set_on_top(self, on_top: bool) -> None:
        """Notes whether its tab is in front, as a dock behind another still counts as visible."""
        self.on_top = on_top
        self.refresh()
        self.surfaced.emit(on_top)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _schedule(self) -> None:
        document = self.workspace.document
        # Another world's controls must not stay on show, even for a moment.
        if not (document and document.playback.playing and self.document is self._presented):
            self.refresh()
        elif not self._timer.isActive():
            self._timer.start(self.milliseconds)


class TabbedPanel(Panel):
    """A panel whose tabs a lab can name, as ``PANEL.TAB``. A title is ``dock.PANEL.TAB``."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace)
        self.name = name
        self.pages: dict[str, QWidget] = {}
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.currentChanged.connect(lambda _: self.refresh())

    @property
    def tab(self) -> str:
        """The name of the one in front."""
        return list(self.pages)[self.tabs.currentIndex()]

    def add_page(self, name: str, page: QWidget) -> None:
        self.pages[name] = page
        add_tab(self.tabs, page, f"dock.{self.name}.{name}")

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentWidget(self.pages[name])

    def picture(self, document: Document) -> QImage | None:
        """Draws what it shows, for a lab to keep instead of a chart. None if it cannot."""
        return None


class DraftPanel(Panel):
    """A panel that holds work of its own, which closing asks about and autosave keeps."""

    @property
    def modified(self) -> bool:
        raise NotImplementedError

    def ask_to_save(self, then: Callable[[], object]) -> None:
        """Calls ``then`` once the work is saved, or given up."""
        raise NotImplementedError

    def draft(self) -> bytes | None:
        """What is not saved, as JSON."""
        raise NotImplementedError

    def recovery(self, draft: bytes) -> Callable[[], object] | None:
        """What would bring that work back. None if the draft is damaged."""
        raise NotImplementedError

"""The open worlds, in tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QTabWidget

from engine.core.simulation.protocol import Frame
from engine.core.texts.message import excerpt, message
from workbench.shell.drawing.scenery import AnyScenery
from workbench.shell.session.document import Document
from workbench.shell.ui.language import follow
from workbench.shell.ui.widgets import (
    STRETCH,
    as_caption,
    as_tooltip,
    button,
    column,
    hint,
    holding,
    row,
)
from workbench.shell.world.page import WorldPage


class Workspace(QStackedWidget):
    """The centre of the window: a tab for each open world, or buttons to open one."""

    changed = Signal()  # another world is in front, or none
    updated = Signal()  # the one in front has news, or changed
    page_ready = Signal(object)
    close_requested = Signal(object)

    def __init__(self, scenery_of: Callable[[Frame], AnyScenery]) -> None:
        super().__init__()
        self._scenery_of = scenery_of
        self._visited: list[WorldPage] = []  # the one that was last in front comes last
        self.tabs = QTabWidget(documentMode=True, tabsClosable=True, movable=True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        nothing = hint(message("workspace.empty"))
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._starters = row(STRETCH, STRETCH)
        self.addWidget(holding(column(STRETCH, nothing, self._starters, STRETCH)))
        self.addWidget(self.tabs)
        self.tabs.currentChanged.connect(self._switch)
        self.tabs.tabCloseRequested.connect(
            lambda index: self.close_requested.emit(self.pages[index])
        )
        follow(self, self.updated.emit, now=False)

    @property
    def pages(self) -> list[WorldPage]:
        widgets = (self.tabs.widget(index) for index in range(self.tabs.count()))
        return [widget for widget in widgets if isinstance(widget, WorldPage)]

    @property
    def documents(self) -> list[Document]:
        """The documents that have finished opening."""
        return [page.document for page in self.pages if page.scenery]

    @property
    def page(self) -> WorldPage | None:
        """The page in front, once it has finished opening."""
        page = self.tabs.currentWidget()
        return page if isinstance(page, WorldPage) and page.scenery else None

    @property
    def document(self) -> Document | None:
        return page.document if (page := self.page) else None

    def offer(self, *actions: QAction) -> None:
        """Shows buttons for these actions while no world is open."""
        for place, action in enumerate(actions, 1):
            starter = button(f"workspace.{action.objectName()}", action.trigger)
            self._starters.insertWidget(place, starter)

    def add(self, document: Document) -> WorldPage:
        page = WorldPage(document, self._scenery_of)
        page.ready.connect(partial(self._on_page_ready, page))
        for signal in (
            document.updated,
            document.selection.changed,
            document.status_changed,
            document.saved,
        ):
            signal.connect(partial(self._relay, page))
        self.tabs.setCurrentIndex(self.tabs.addTab(page, as_caption(document.name)))
        page.setFocus()  # or Space, while it opens, presses whichever button Qt gave the focus to
        return page

    def remove(self, page: WorldPage) -> None:
        if page.document.closed:
            return
        page.document.close()
        self._visited = [other for other in self._visited if other is not page]
        if self._visited and not page.scenery:  # it never opened: back to where the user was
            self.tabs.setCurrentWidget(self._visited[-1])
        self.tabs.removeTab(self.tabs.indexOf(page))
        page.deleteLater()

    def _on_page_ready(self, page: WorldPage) -> None:
        self.page_ready.emit(page)
        if page is self.page:
            self._switch()

    def _switch(self) -> None:
        if isinstance(front := self.tabs.currentWidget(), WorldPage):
            self._visited = [*(page for page in self._visited if page is not front), front]
        self.setCurrentIndex(int(self.tabs.count() > 0))
        self.changed.emit()
        self.updated.emit()

    def _relay(self, page: WorldPage) -> None:
        document, index = page.document, self.tabs.indexOf(page)
        title = as_caption(excerpt(document.name, 28))
        if document.modified:
            title += " *"
        if self.tabs.tabText(index) != title:
            self.tabs.setTabText(index, title)
        self.tabs.setTabToolTip(index, as_tooltip(str(document.path or "")))
        if page is self.page:
            self.updated.emit()

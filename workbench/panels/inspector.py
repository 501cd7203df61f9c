"""The Inspector panel, which shows the selected creature in detail."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QStackedLayout, QStackedWidget

from engine.core.simulation.protocol import Obituary
from engine.core.texts.message import message
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.model_ui import all_uis
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.compiling import compiling
from workbench.shell.ui.widgets import Label, column, hint, holding, row, tool_button
from workbench.shell.workspace import Workspace

_Role = QPalette.ColorRole


class InspectorPanel(Panel):
    milliseconds = 100

    def __init__(self, workspace: Workspace, follow: QAction) -> None:
        super().__init__(workspace)
        self.title, self._empty = Label(wrap=True).bold(), hint()
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setMargin(12)
        compiling().changed.connect(self.refresh)
        self.details = {model: ui.details() for model, ui in all_uis().items()}
        self._pages = QStackedWidget()
        for details in self.details.values():
            self._pages.addWidget(details)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._empty)
        heading = row(self.title, tool_button(follow), grow=self.title)
        self._stack.addWidget(holding(column(heading, self._pages, grow=self._pages), margin=4))

    def is_empty(self) -> bool:
        return not (self.document and self.document.selection.ids)

    def present(self, document: Document | None) -> None:
        selected = document.selection.ids[:1] if document else []
        rows = list(rows_of(document.frame, selected)) if document and selected else []
        self._stack.setCurrentIndex(1 if rows else 0)
        if document and selected:
            key = "inspector.gone" if document.own else "inspector.unseen"
            self._empty.say(message(key, id=str(selected[0])))
        else:
            self._empty.say(message("inspector.empty"))
        obituary = document.inspection_as(Obituary) if document else None
        self._empty.setForegroundRole(_Role.WindowText if obituary else _Role.PlaceholderText)
        if obituary:
            self._empty.say(obituary.text)
        if document and len(rows) and not document.inspection and compiling().active:
            self._stack.setCurrentIndex(0)
            self._empty.say(message("status.preparing"))
        elif document and len(rows):
            details = self.details[document.model]
            self._pages.setCurrentWidget(details)
            self.title.say(details.present(document, rows[0]))

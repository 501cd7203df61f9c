"""What the panels about clades share: their tabs, their exports and their enlarging."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMargins
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu, QToolButton

from engine.core.texts.message import message
from workbench.shell.panel import TabbedPanel
from workbench.shell.session.document import Document
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import bind, tr
from workbench.shell.ui.prompts import choose_file
from workbench.shell.ui.spreadsheets import Rows, export_table
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import column, hint, holding, menu_button, row
from workbench.shell.workspace import Workspace

_AROUND_ENLARGED = QMargins(24, 70, 24, 24)  # the tool bar stays in reach


class CladePanel(TabbedPanel):
    milliseconds = 400
    at_first = False
    share = 0.36
    kinds = ("clades",)

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self.for_guests = hint(message("tree.guest"))
        self.for_guests.setMargin(12)
        self.exports = QMenu(self)
        self.enlarge = QToolButton(autoRaise=True)
        bind(self.enlarge, self.enlarge.setToolTip, "tree.enlarge")
        bind_icon(self.enlarge, "arrow-expand")
        self.enlarge.clicked.connect(self._toggle_size)
        self.export = menu_button(self.exports, "export-variant", "reading.export")
        self._corner = holding(corner := row(self.enlarge, self.export))
        corner.setSpacing(0)
        self.tabs.setCornerWidget(self._corner)
        self.setLayout(layout := column(self.tabs, self.for_guests))
        layout.setContentsMargins(2, 0, 2, 0)

    def is_empty(self) -> bool:
        """A lab opens it at the step that needs it, since it could give an answer away."""
        return True

    def present(self, document: Document | None) -> None:
        self.tabs.setVisible(bool(document and document.own))
        self.for_guests.setVisible(bool(document and not document.own))
        if document and document.own:
            self.present_own(document)

    def present_own(self, document: Document) -> None:
        """Shows a world that runs on this computer: a guest is sent no tree."""
        raise NotImplementedError

    def add_export(self, key: str, export: Callable[[Document], object]) -> None:
        def run() -> None:
            if document := self.document:
                self.present(document)
                export(document)

        action = self.exports.addAction("", run)
        bind(action, action.setText, key)

    def title(self, document: Document, dash: str = " – ") -> str:
        return f"{document.name}{dash}{tr(f'dock.{self.name}')}"

    def write_file(
        self, document: Document, kind: str, suffix: str, write: Callable[[Path], object]
    ) -> None:
        def write_and_tell(path: Path) -> None:
            write(path)
            document.tell_of_export(path)

        name = self.title(document, " - ")
        choose_file(self.window(), "reading.export", kind, (suffix,), write_and_tell, name)

    def picture(self, document: Document) -> QImage:
        raise NotImplementedError

    def export_picture(self, document: Document) -> None:
        picture = self.picture(document)
        self.write_file(document, "kind.png", ".png", lambda path: write_png(picture, path))

    def write_table(self, document: Document, tab: str, rows: Rows) -> None:
        name = f"{document.name} - {tr(f'dock.{self.name}.{tab}')}"
        export_table(self.window(), name, lambda: rows, document.tell_of_export)

    def _toggle_size(self) -> None:
        if not (dock := self.dock):
            return
        dock.setFloating(not dock.isFloating())
        if dock.isFloating():
            dock.setGeometry(self.workspace.window().geometry() - _AROUND_ENLARGED)
        dock.raise_()

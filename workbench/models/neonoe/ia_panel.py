"""The dock of IAs: the rule editor for a sheet, a form for a brain, and text for all else."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QStackedLayout

from engine.core.errors import InputError
from engine.core.plugins.library import DATA_SUFFIX, Plugin
from engine.core.simulation.journal import FaultRecord
from workbench.models.neonoe.authoring.code_page import CodePage
from workbench.models.neonoe.authoring.dialogs import NewIADialog, OpenIADialog
from workbench.models.neonoe.authoring.drafts import Draft, own_folder
from workbench.models.neonoe.authoring.page import IAPage, WelcomePage
from workbench.models.neonoe.authoring.reloader import Reloader
from workbench.models.neonoe.brains.page import BrainPage
from workbench.models.neonoe.sheets.page import SheetPage
from workbench.shell.model_ui import WindowParts
from workbench.shell.panel import DraftPanel
from workbench.shell.session.document import Document
from workbench.shell.ui.prompts import tell


class IAPanel(DraftPanel):
    """Holds the page of the IA being edited, and the commands that open and save one."""

    ia_opened = Signal()
    needs_world = False
    at_first = False
    kinds = ("neonoe",)

    def __init__(self, window: WindowParts, reloader: Reloader) -> None:
        actions = window.actions
        super().__init__(actions.workspace)
        self._parts = window
        self._library = window.library
        self._reloader = reloader
        new = actions.add("new_ia", self._ask_for_new_ia, "file-code-outline")
        edit = actions.add("edit_ia", self._ask_which_ia, "code-braces", ["Ctrl+E"])
        self._saving_actions = [
            actions.add("save_ia", lambda: self.page.save(), "content-save-edit-outline"),
            actions.add("check_ia", lambda: self.page.check(), "check-decagram-outline", ["F7"]),
        ]
        actions.add("ia_folder", self._show_folder)
        self._toolbar_actions = [*self._saving_actions, edit, new]
        self._stack = QStackedLayout(self)
        self.page: IAPage = WelcomePage(new, edit)
        self._attach_page()

    def edit(self, main: Path, then: Callable[[], object] = lambda: None) -> None:
        """Opens the IA of this file once the present one is saved or given up, then goes on."""

        def proceed() -> None:
            try:
                self._open(main)
            except InputError as error:
                tell(self.window(), error)
            then()

        self.page.before_opening(main, proceed)

    def show_fault(self, record: FaultRecord) -> None:
        """Opens the IA that failed, at the faulty line."""
        with suppress(InputError):  # an IA that came inside a file has no source here
            main = self._library.locate(record.ia.split(" ")[0])
            self.edit(main, lambda: self.page.go_to(record.fault.file, record.fault.line or 1))

    def plugin(self) -> Plugin | None:
        """Returns the IA on show, as it was last saved."""
        with suppress(InputError):
            if path := self.page.path:
                return self._library.read(path)
        return None

    @property
    def modified(self) -> bool:
        return self.page.modified

    def ask_to_save(self, then: Callable[[], object]) -> None:
        self.page.ask_to_save(then)

    def draft(self) -> bytes | None:
        draft = self.page.draft()
        return msgspec.json.encode(draft) if draft else None

    def recovery(self, draft: bytes) -> Callable[[], object] | None:
        with suppress(msgspec.DecodeError):
            found = msgspec.json.decode(draft, type=Draft)
            return partial(self.edit, Path(found.main), partial(self._restore, found))
        return None

    def present(self, document: Document | None) -> None:
        self.page.present(document)

    def _restore(self, draft: Draft) -> None:
        try:
            self.page.restore(draft)
        except InputError:  # a sheet or a brain was being mended as text
            self._replace_page(self._code_page(Path(draft.main)))
            self.page.restore(draft)

    def _open(self, main: Path) -> None:
        if self.page.holds(main):
            self.ia_opened.emit()
        else:
            self._replace_page(self._page_for(main))

    def _page_for(self, main: Path) -> IAPage:
        """Python opens as text, and so does a sheet or a brain that has to be mended."""
        if main.suffix.lower() == DATA_SUFFIX:
            with suppress(InputError):
                return SheetPage(self._parts, main, self.edit)
            with suppress(InputError):
                return BrainPage(self._parts, main)
        return self._code_page(main)

    def _code_page(self, main: Path) -> IAPage:
        return CodePage(self._library, main, self._toolbar_actions)

    def _replace_page(self, page: IAPage) -> None:
        self.page.release()
        self._stack.removeWidget(self.page)
        self.page.deleteLater()
        self.page = page
        self._attach_page()
        self.ia_opened.emit()
        page.take_focus()
        self.refresh()

    def _attach_page(self) -> None:
        page = self.page
        self._stack.addWidget(page)
        self.share = page.share
        self.milliseconds = page.milliseconds
        page.changed.connect(self.refresh)
        page.autosaved.connect(self._reloader.expect)
        for action in self._saving_actions:
            action.setEnabled(page.is_saved_by_hand)

    def _ask_for_new_ia(self) -> None:
        NewIADialog(self._parts.actions.window, self._library, self.edit).show()

    def _ask_which_ia(self) -> None:
        window = self._parts.actions.window
        OpenIADialog(window, self._library, self.edit, self.workspace.document).show()

    def _show_folder(self) -> None:
        folder = own_folder(self._library)
        with suppress(OSError):
            (folder / "ia_plugins").mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

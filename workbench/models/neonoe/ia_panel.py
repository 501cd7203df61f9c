"""The dock of IAs: the rule editor for a sheet, a form for a brain, and text for all else."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QTimer

from engine.core.errors import InputError
from engine.core.plugins.library import DATA_SUFFIX, Plugin
from engine.core.texts.message import message
from workbench.models.neonoe.authoring import drafts
from workbench.models.neonoe.authoring.code_page import CodePanel
from workbench.models.neonoe.authoring.reloader import Reloader
from workbench.models.neonoe.brains.page import BrainPage
from workbench.models.neonoe.sheets.page import SheetPage
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.ui.prompts import ask

_SHEET_SHARE, _SHEET_MILLISECONDS = 0.33, 100
_ON_ITS_WAY_MILLISECONDS = 3000


class IAPanel(CodePanel):
    def __init__(self, window: WindowParts, reloader: Reloader) -> None:
        self.page: SheetPage | BrainPage | None = None
        super().__init__(window.actions, window.library)
        self._parts, self._reloader = window, reloader
        self._on_its_way = QTimer(self, singleShot=True, interval=_ON_ITS_WAY_MILLISECONDS)
        self._on_its_way.timeout.connect(self.refresh)

    def plugin(self) -> Plugin | None:
        """The IA on show, as it was last saved."""
        with suppress(InputError):
            if path := self.page.opened.path if self.page else self.main:
                return self._library.read(path)
        return None

    @property
    def modified(self) -> bool:
        return self.page.opened.modified if self.page else super().modified

    def ask_to_save(self, then: Callable[[], object]) -> None:
        if not self.page:
            super().ask_to_save(then)
        elif (opened := self.page.opened).write(asking=False):
            then()
        else:
            answers = {
                "button.save": lambda: opened.write(overrule=True) and then(),
                "button.discard": then,
            }
            question = message("rule.ask_unsaved", name=opened.path.stem, why=opened.problem or "")
            ask(self.window(), question, answers)

    def draft(self) -> bytes | None:
        if self.page and (opened := self.page.opened).modified:
            texts = {f"ia_plugins/{opened.path.name}": opened.now.text}
            return msgspec.json.encode(drafts.Draft(str(opened.path), texts))
        return super().draft()

    def present(self, document: Document | None) -> None:
        if self.page:
            self.page.present(document, not self._on_its_way.isActive())
        else:
            super().present(document)

    def _retype(self, draft: drafts.Draft) -> None:
        if not (self.page and self.page.opened.path == (main := Path(draft.main))):
            super()._retype(draft)
            return
        text = draft.texts.get(f"ia_plugins/{main.name}", self.page.opened.now.text)
        try:
            self.page.opened.take_text(text)
        except InputError:  # it was being typed as text
            self._open_as_text(main)
            super()._retype(draft)

    def _open(self, main: Path) -> None:
        if self.page and self.page.opened.path == main and not self.page.opened.problem:
            self.opened.emit()
            return
        if not (page := self._page_for(main)):
            self._open_as_text(main)
            return
        self._close_files()
        self._put(page)
        page.opened.changed.connect(self._note_edit)
        page.opened.written.connect(self._reloader.expect)
        self.opened.emit()
        page.setFocus()
        self.refresh()

    def _page_for(self, main: Path) -> SheetPage | BrainPage | None:
        """None for Python, and for a file that must be mended as text."""
        if main.suffix.lower() == DATA_SUFFIX:
            with suppress(InputError):
                return SheetPage(self._parts, main, self.edit)
            with suppress(InputError):
                return BrainPage(self._parts, main)
        return None

    def _open_as_text(self, main: Path) -> None:
        self._put(None)
        super()._open(main)

    def _put(self, page: SheetPage | BrainPage | None) -> None:
        old, self.page = self.page, page
        if old:
            old.opened.close()
            self._stack.removeWidget(old)
            old.deleteLater()
        self.share = _SHEET_SHARE if page else CodePanel.share
        self.milliseconds = _SHEET_MILLISECONDS if page else CodePanel.milliseconds
        if page:
            self._stack.setCurrentIndex(self._stack.addWidget(page))
        else:
            self._enable(bool(self.main))

    def _note_edit(self) -> None:
        self._on_its_way.start()
        self.refresh()

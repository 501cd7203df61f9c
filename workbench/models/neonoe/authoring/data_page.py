"""What the pages of a sheet and of a brain share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QTimer

from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import Plugin, as_identifier
from engine.core.texts.message import message
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.authoring.drafts import Draft
from workbench.models.neonoe.authoring.open_file import Kind, OpenFile
from workbench.models.neonoe.authoring.page import IAPage
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.ui.prompts import Answers, ask, tell
from workbench.shell.ui.widgets import Label, button, hint

_RELOAD_MILLISECONDS = 3000  # the longest that an edit should take to reach the world


class DataPage(IAPage, Generic[Kind]):
    """Edits an IA that is made of data. Its file is written after every edit."""

    share = 0.33
    milliseconds = 100

    def __init__(self, window: WindowParts, opened: OpenFile[Kind]) -> None:
        super().__init__()
        self._parts = window
        self.opened: OpenFile[Kind] = opened
        self._document: Document | None = None
        self.status = Label(wrap=True)
        self._shipped_note = hint(message("rule.shipped"))
        self.populate = button("rule.populate", partial(self._with_plugin, self._populate))
        self._reload_timer = QTimer(self, singleShot=True, interval=_RELOAD_MILLISECONDS)
        self._reload_timer.timeout.connect(self.changed)
        opened.changed.connect(self._note_edit)
        opened.written.connect(self.autosaved)
        opened.clashed.connect(self._ask_whose)

    @property
    def path(self) -> Path:
        return self.opened.path

    @property
    def modified(self) -> bool:
        return self.opened.modified

    def holds(self, main: Path) -> bool:
        return main == self.path and not self.opened.problem

    def save(self) -> bool:
        return self.opened.write()

    def ask_to_save(self, then: Callable[[], object]) -> None:
        def overwrite_first() -> None:
            if self.opened.write(overrule=True):
                then()

        if self.opened.write(asking=False):
            then()
        else:
            answers = {"button.save": overwrite_first, "button.discard": then}
            why = self.opened.problem or ""
            ask(self.window(), message("rule.ask_unsaved", name=self.path.stem, why=why), answers)

    def draft(self) -> Draft | None:
        if not self.modified:
            return None
        return Draft(str(self.path), {self._name_in_draft: self.opened.now.text})

    def restore(self, draft: Draft) -> None:
        if Path(draft.main) == self.path:
            self.opened.take_text(draft.texts.get(self._name_in_draft, self.opened.now.text))

    def release(self) -> None:
        self._reload_timer.stop()
        self.opened.close()

    @property
    def _name_in_draft(self) -> str:
        return f"ia_plugins/{self.path.name}"

    @property
    def _edit_is_on_its_way(self) -> bool:
        """Whether the last edit is so recent that the world may not have it yet."""
        return self._reload_timer.isActive()

    def _note_edit(self) -> None:
        self._reload_timer.start()
        self.changed.emit()

    def _look_at(self, document: Document | None) -> dict[int, Plugin]:
        """Follows that world, and returns its namesakes. With none, the status says so."""
        self._document = document = document if document and document.update else None
        self._shipped_note.setVisible(is_shipped(self.path))
        self.populate.setEnabled(bool(document))
        namesakes = self._namesakes(neonoe_frame(document)) if document else {}
        if not namesakes:
            workspace = self._parts.actions.workspace
            is_opening = workspace.pages and not workspace.page
            self.status.say(message("status.preparing" if is_opening else "rule.nobody"))
        return namesakes

    def _namesakes(self, frame: NeoNoeFrame) -> dict[int, Plugin]:
        """Returns, by team, the world's IAs made of data that have this one's name."""
        name = as_identifier(self.opened.path.stem)
        plugins = (ia.plugin for ia in frame.ias)
        return {team: p for team, p in enumerate(plugins) if p.name == name and p.is_data}

    def _with_plugin(self, use: Callable[[Plugin], object]) -> None:
        try:
            if self.save():
                use(self.opened.plugin())
        except InputError as error:
            tell(self.window(), error)

    def _populate(self, plugin: Plugin) -> None:
        if self._document:
            AddCreaturesDialog(self._parts.actions.window, self._document, None, plugin).show()

    def _ask_whose(self) -> None:
        answers: Answers = {
            "button.keep_mine": partial(self.opened.write, overrule=True),
            "button.take_theirs": self.opened.give_way,
        }
        question = message("ask.changed_outside", name=self.opened.path.name)
        self.opened.destroyed.connect(ask(self.window(), question, answers).reject)

"""What the pages of a sheet and of a brain share."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import Plugin, as_identifier
from engine.core.texts.message import message
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.authoring.open_file import Kind, OpenFile
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.ui.prompts import Answers, ask, tell
from workbench.shell.ui.widgets import Label, button, hint


class DataPage(QWidget, Generic[Kind]):
    def __init__(self, window: WindowParts, opened: OpenFile[Kind]) -> None:
        super().__init__()
        self._parts = window
        self.opened: OpenFile[Kind] = opened
        self._document: Document | None = None
        self.status, self._shipped = Label(wrap=True), hint(message("rule.shipped"))
        self.populate = button("rule.populate", partial(self._with_plugin, self._populate))
        opened.clashed.connect(self._ask_whose)

    def present(self, document: Document | None, is_settled: bool) -> None:
        """Until ``is_settled``, the last edit may still be on its way to the world."""
        raise NotImplementedError

    def _look_at(self, document: Document | None) -> dict[int, Plugin]:
        """Returns that world's namesakes. With none, the status says so."""
        self._document = document = document if document and document.update else None
        self._shipped.setVisible(is_shipped(self.opened.path))
        self.populate.setEnabled(bool(document))
        if not (namesakes := self._namesakes(neonoe_frame(document)) if document else {}):
            workspace = self._parts.actions.workspace
            is_opening = workspace.pages and not workspace.page
            self.status.say(message("status.preparing" if is_opening else "rule.nobody"))
        return namesakes

    def _namesakes(self, frame: NeoNoeFrame) -> dict[int, Plugin]:
        """By team."""
        name, plugins = as_identifier(self.opened.path.stem), (ia.plugin for ia in frame.ias)
        return {team: p for team, p in enumerate(plugins) if p.name == name and p.is_data}

    def _with_plugin(self, use: Callable[[Plugin], object]) -> None:
        try:
            if self.opened.write():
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

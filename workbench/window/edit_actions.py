"""The edits that every model has: undo, redo, Esc and the settings."""

from collections.abc import Callable

from engine.core.texts.message import message
from workbench.shell.actions import Actions, describe
from workbench.shell.model_ui import all_uis
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import tr


class EditActions:
    def __init__(self, actions: Actions) -> None:
        self._actions, self._workspace = actions, actions.workspace
        add = actions.add_for_world
        add(
            "undo",
            lambda d: self._undo_or_redo(d, Session.undo),
            "undo",
            ["Ctrl+Z"],
            lambda d: d.update and d.update.undo,
        )
        add(
            "redo",
            lambda d: self._undo_or_redo(d, Session.redo),
            "redo",
            ["Ctrl+Shift+Z", "Ctrl+Y"],
            lambda d: d.update and d.update.redo,
        )
        add("deselect", self._escape, keys=["Esc"])
        with actions.only_for("own"):
            add(
                "settings",
                lambda d: all_uis()[d.model].dialog(actions.window, d, None).show(),
                "cog-outline",
                ["Ctrl+,"],
            )
        self._workspace.updated.connect(self._name_undo_and_redo)

    def _name_undo_and_redo(self) -> None:
        document = self._workspace.document
        update = document.update if document else None
        undo, redo = (update.undo, update.redo) if update else (None, None)
        for name, step in (("undo", undo), ("redo", redo)):
            text = tr(f"action.{name}_step", step=message(step)) if step else tr(f"action.{name}")
            if text != self._actions[name].text():
                describe(self._actions[name], text)

    def _cancel_stroke(self) -> bool:
        page = self._workspace.page
        return bool(page and page.view.tool and page.view.tool.cancel())

    def _undo_or_redo(self, document: Document, step: Callable[[Session], None]) -> None:
        if not self._cancel_stroke():  # in mid-drag, the stroke is what goes
            document.change(step)

    def _escape(self, document: Document) -> None:
        if not self._cancel_stroke():
            if (page := self._workspace.page) and page.view.tool:
                page.view.tool.put_away()
            document.selection.clear()

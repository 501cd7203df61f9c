"""The inspector's tab for all that a creature's IA remembers."""

from time import perf_counter

from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.texts.message import Message, message
from engine.neonoe.views.turns import memory_of
from engine.sandbox.explanation import Tree
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.models.neonoe.explaining.value_tree import ValueTree
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.widgets import column, hint

_SECONDS_WHILE_PLAYING = 1.0  # between two copies, which hold up the world


def moment_of(document: Document) -> object:
    """Returns a value that changes whenever the selected creature may come to think otherwise."""
    frame = neonoe_frame(document)
    code = [ia.plugin.reference for ia in frame.ias]
    return id(document), document.selection.ids[:1], frame.tick, document.jobs.revision, code


class MemoryTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tree = ValueTree(("self",))
        self.note = hint()
        self._whose: object = None
        self._moment: object = None
        self._due = 0.0
        layout = column(self.note, self.tree, grow=self.tree)
        self.setLayout(layout)
        layout.setContentsMargins(2, 2, 2, 2)
        self.note.hide()

    def present(self, document: Document) -> None:
        creature = document.selection.ids[0]
        moment = moment_of(document)
        if (whose := (id(document), creature)) != self._whose:
            self._whose = whose
            self._moment = None
            self._due = 0.0
            self._show(None, None if document.own else message("explain.visit"))
        too_soon = document.playback.playing and perf_counter() < self._due
        if moment == self._moment or too_soon or not document.own:
            return
        self._moment = moment
        self._due = float("inf")

        def read(session: Session) -> tuple[Tree | None, Message | None]:
            universe = universe_of(session)
            try:
                return memory_of(universe.state, universe.teams, creature)
            except InputError as error:
                return None, error.cause

        def show(found: tuple[Tree | None, Message | None]) -> None:
            if moment == self._moment:
                self._due = perf_counter() + _SECONDS_WHILE_PLAYING
                self._show(*found)

        document.call(read, show)

    def _show(self, tree: Tree | None, note: Message | None) -> None:
        self.tree.present(tree)
        self.note.say(note or "")
        self.note.setVisible(note is not None)

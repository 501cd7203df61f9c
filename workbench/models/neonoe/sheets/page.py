"""A sheet beside the world: what its creatures play, and the ways to put some there."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QFrame, QWidget

from engine.authoring.hunt import COVER, DEFAULT_IA, HERD, hunt_for
from engine.core.errors import InputError
from engine.core.library import Plugin, as_identifier
from engine.core.message import excerpt, message
from engine.neonoe.edits.commands import ReloadIA
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.authoring import drafts
from workbench.models.neonoe.dialogs.creatures import AddCreaturesDialog
from workbench.models.neonoe.sheets.editor import SheetEditor
from workbench.models.neonoe.sheets.open_sheet import OpenSheet
from workbench.models.neonoe.sheets.python_dialog import PythonDialog
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.ui.language import tr
from workbench.shell.ui.prompts import Answers, ask, tell
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import Label, button, column, hint, row
from workbench.shell.world.scenery import rows_of

_HUNT = "hunt"  # a property of a trial's document: the name of the IA on trial
_DECIDED = "decided"  # another: it has paused on its outcome


class SheetPage(QWidget):
    def __init__(self, window: WindowParts, path: Path, edit: Callable[[Path], object]) -> None:
        """Raises InputError if the file is no sheet."""
        opened = OpenSheet(window.actions.window, window.library, path)
        super().__init__()
        self._parts, self._edit, self.opened = window, edit, opened
        self._document: Document | None = None
        self.editor, self.status = SheetEditor(opened), Label(wrap=True)
        self._shipped = hint(message("rule.shipped"))
        self.trial = button("rule.trial", partial(self._with_plugin, self._try))
        self.populate = button("rule.populate", partial(self._with_plugin, self._populate))
        self.impose = button("rule.impose", partial(self._with_plugin, self._impose))
        self.python = button("rule.python", partial(self._with_plugin, self._show_python))
        bind_icon(self.trial, "play")
        (font := self.trial.font()).setBold(True)
        self.trial.setFont(font)
        line = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        parts = self._shipped, self.editor, line, self.status, self.impose, self.trial
        self.setLayout(layout := column(*parts, row(self.populate, self.python), grow=self.editor))
        layout.setContentsMargins(4, 3, 4, 3)
        layout.setSpacing(4)
        opened.clashed.connect(self._ask_whose)

    def present(self, document: Document | None, is_settled: bool) -> None:
        """Until ``is_settled``, the last edit may still be on its way to the world."""
        self._document = document = document if document and document.update else None
        self._shipped.setVisible(drafts.is_shipped(self.opened.path))
        self.populate.setEnabled(bool(document))
        frame = neonoe_frame(document) if document else None
        namesakes = self._namesakes(frame) if frame else {}
        text = self.opened.now.text
        teams = [n for n, plugin in namesakes.items() if plugin.sources[plugin.data_file] == text]
        is_other = bool(namesakes) and not teams and is_settled
        self.impose.setVisible(is_other)
        if not (document and frame and namesakes):
            self.editor.rules.show_play((), -1)
            self.status.say(message("rule.nobody"))
            return
        self.editor.offer_terrains([n for n, t in frame.settings.terrains.items() if not t.blocks])
        tallies = [frame.ias[team].tally for team in teams if frame.ias[team].tally]
        turns = np.sum(tallies, axis=0) if tallies else np.zeros(1)
        shares = (turns[1:] / turns.sum()).tolist() if turns.any() else []
        # Until a turn is played, a creature's last rule has its number in the former sheet.
        self.editor.rules.show_play(shares, _played(document, teams) if shares else -1)
        living = int(np.isin(frame.creatures["team"], list(namesakes)).sum())
        if is_other:
            self.status.say(message("rule.other_version"))
        elif document.property(_HUNT) == self.opened.path.stem:
            self._keep_score(document, living)
        else:
            self.status.say(message("rule.living", count=living))

    def _keep_score(self, document: Document, own: int) -> None:
        frame, name = neonoe_frame(document), self.opened.path.stem
        teams = [team for team, ia in enumerate(frame.ias) if ia.plugin.name == DEFAULT_IA]
        rivals = int(np.isin(frame.creatures["team"], teams).sum())
        outcome = "both" if own and rivals else "won" if own else "lost" if rivals else "none"
        key = f"rule.score.{outcome}"
        self.status.say(message(key, ia=name, own=own, rival=DEFAULT_IA, rivals=rivals))
        if outcome != "both" and not document.property(_DECIDED):
            document.stop()
            document.told.emit(message(key, ia=name, own=own, rival=DEFAULT_IA))
        document.setProperty(_DECIDED, outcome != "both")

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

    def _try(self, plugin: Plugin) -> None:
        name = excerpt(plugin.name, 30)
        managers = name, tr("rule.trial.rival", ia=DEFAULT_IA), tr("rule.trial.hunters")
        world = hunt_for(plugin, secrets.randbelow(10**6), tr("rule.trial.name", ia=name), managers)
        document = self._parts.worlds.create(world, unsaved=False)
        document.setProperty(_HUNT, self.opened.path.stem)
        document.play()
        help_text = message("rule.trial.help", count=HERD, cover=COVER)
        document.afterwards(lambda: document.told.emit(help_text))

    def _populate(self, plugin: Plugin) -> None:
        if self._document:
            AddCreaturesDialog(self._parts.actions.window, self._document, None, plugin).show()

    def _impose(self, plugin: Plugin) -> None:
        if document := self._document:
            for old in {p.reference for p in self._namesakes(neonoe_frame(document)).values()}:
                document.edit("edit.reload", ReloadIA(old, plugin))

    def _show_python(self, plugin: Plugin) -> None:
        folder = drafts.own_folder(self._parts.library)
        PythonDialog(self._parts.actions.window, plugin, folder, self._edit).show()

    def _ask_whose(self) -> None:
        answers: Answers = {
            "button.keep_mine": partial(self.opened.write, overrule=True),
            "button.take_theirs": self.opened.give_way,
        }
        question = message("ask.changed_outside", name=self.opened.path.name)
        self.opened.destroyed.connect(ask(self.window(), question, answers).reject)


def _played(document: Document, teams: list[int]) -> int:
    inspection = document.inspection_as(NeoNoeInspection)
    if not (inspection and isinstance(inspection.thought, int)):
        return -1
    rows = rows_of(neonoe_frame(document), [inspection.creature])
    return inspection.thought if len(rows) and rows[0]["team"] in teams else -1

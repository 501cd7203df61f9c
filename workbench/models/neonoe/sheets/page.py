"""A sheet beside the world: what its creatures play, and the ways to put some there."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QFrame

from engine.authoring.hunt import COVER, DEFAULT_IA, HERD, hunt_for
from engine.core.plugins.library import Plugin
from engine.core.plugins.naming import ia_name
from engine.core.texts.message import excerpt, message
from engine.neonoe.minds.data.definitions import Sheet
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.port.senses import SENSES
from engine.port.sexes import SEX_NAMES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.authoring import drafts
from workbench.models.neonoe.authoring.data_page import DataPage
from workbench.models.neonoe.authoring.open_file import OpenFile
from workbench.models.neonoe.authoring.reloader import reload_ia
from workbench.models.neonoe.creatures.ecosystem import open_terrains, species_offered
from workbench.models.neonoe.sheets.editor import SheetEditor
from workbench.models.neonoe.sheets.python_dialog import PythonDialog
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.ui.language import tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import button, column, row

_ON_TRIAL = "hunt"  # a property of a trial's document: the name of the IA on trial
_DECIDED = "decided"  # another: it has paused on its outcome


class SheetPage(DataPage[Sheet]):
    def __init__(self, window: WindowParts, path: Path, edit: Callable[[Path], object]) -> None:
        """Raises InputError if the file is no sheet."""
        super().__init__(window, OpenFile(window.actions.window, window.library, path, Sheet))
        self._edit = edit
        self.editor = SheetEditor(self.opened)
        self.setFocusProxy(self.editor.rules)
        self.trial = button("rule.trial", partial(self._with_plugin, self._try))
        self.impose = button("rule.impose", partial(self._with_plugin, self._impose))
        self.python = button("rule.python", partial(self._with_plugin, self._show_python))
        bind_icon(self.trial, "play")
        font = self.trial.font()
        font.setBold(True)
        self.trial.setFont(font)
        line = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        parts = self._shipped_note, self.editor, line, self.status, self.impose, self.trial
        layout = column(*parts, row(self.populate, self.python), grow=self.editor)
        self.setLayout(layout)
        layout.setContentsMargins(4, 3, 4, 3)
        layout.setSpacing(4)

    def present(self, document: Document | None) -> None:
        namesakes = self._look_at(document)
        text = self.opened.now.text
        teams = [n for n, plugin in namesakes.items() if plugin.sources[plugin.data_file] == text]
        is_other = bool(namesakes) and not teams and not self._edit_is_on_its_way
        self.impose.setVisible(is_other)
        if self._document:
            self._offer_names(neonoe_frame(self._document))
        if not (document and namesakes):
            self.editor.rules.show_play((), -1)
            return
        frame = neonoe_frame(document)
        tallies = [frame.ias[team].tally for team in teams if frame.ias[team].tally]
        turns = np.sum(tallies, axis=0) if tallies else np.zeros(1)
        shares = (turns[1:] / turns.sum()).tolist() if turns.any() else []
        # Until a turn is played, a creature's last rule has its number in the former sheet.
        self.editor.rules.show_play(shares, _rule_last_played(document, teams) if shares else -1)
        living = int(np.isin(frame.creatures["team"], list(namesakes)).sum())
        if is_other:
            self.status.say(message("rule.other_version"))
        elif document.property(_ON_TRIAL) == self.opened.path.stem:
            self._keep_score(document, living)
        else:
            self.status.say(message("rule.living", count=living))

    def _offer_names(self, frame: NeoNoeFrame) -> None:
        """Gives the editor the names of this world, but for any that nobody can meet."""
        if not (info := frame.info):
            return
        sexes = SEX_NAMES if any(species.has_sexes for species in info.species) else ()
        of_use = {"species": species_offered(frame), "terrain": open_terrains(frame), "sex": sexes}
        for key, sense in SENSES.items():
            if sense.names:
                names = sense.names(info)
                self.editor.offer_names(key, [n for n in names if n in of_use.get(key, names)])
        self.editor.offer_names("field", [each.name for each in info.fields])
        self.editor.offer_names("scent", [f.name for f in info.fields if f.kind == "scent"])

    def _keep_score(self, document: Document, own: int) -> None:
        frame = neonoe_frame(document)
        name = self.opened.path.stem
        teams = [team for team, ia in enumerate(frame.ias) if ia.plugin.name == DEFAULT_IA]
        rivals = int(np.isin(frame.creatures["team"], teams).sum())
        if own and rivals:
            outcome = "both"
        elif own:
            outcome = "won"
        else:
            outcome = "lost" if rivals else "none"
        key = f"rule.score.{outcome}"
        self.status.say(message(key, ia=name, own=own, rival=ia_name(DEFAULT_IA), rivals=rivals))
        if outcome != "both" and not document.property(_DECIDED):
            document.playback.stop()
            document.told.emit(message(key, ia=name, own=own, rival=ia_name(DEFAULT_IA)))
        document.setProperty(_DECIDED, outcome != "both")

    def _try(self, plugin: Plugin) -> None:
        name = excerpt(plugin.name, 30)
        managers = name, tr("rule.trial.rival", ia=ia_name(DEFAULT_IA)), tr("rule.trial.hunters")
        world = hunt_for(plugin, secrets.randbelow(10**6), tr("rule.trial.name", ia=name), managers)
        document = self._parts.worlds.create(world, unsaved=False)
        self._replace_last_trial()
        document.setProperty(_ON_TRIAL, self.opened.path.stem)
        document.throwaway = True
        document.saved.connect(partial(setattr, document, "throwaway", False))
        document.playback.play()
        document.jobs.afterwards(partial(_introduce, self._parts, document))

    def _replace_last_trial(self) -> None:
        """Closes the last trial, whose place the tab in front takes.

        One that was edited by hand, saved or hosted stays.
        """
        workspace = self._parts.actions.workspace
        for page in workspace.pages:
            old, tabs = page.document, workspace.tabs
            if (
                old.property(_ON_TRIAL) == self.opened.path.stem
                and old.throwaway
                and not old.service
            ):
                tabs.tabBar().moveTab(tabs.currentIndex(), tabs.indexOf(page))
                workspace.remove(page)

    def _impose(self, plugin: Plugin) -> None:
        if document := self._document:
            for old in {p.reference for p in self._namesakes(neonoe_frame(document)).values()}:
                reload_ia(document, old, plugin)

    def _show_python(self, plugin: Plugin) -> None:
        folder = drafts.own_folder(self._parts.library)
        PythonDialog(self._parts.actions.window, plugin, folder, self._edit).show()


def _rule_last_played(document: Document, teams: list[int]) -> int:
    """Returns the number of the rule that the inspected creature last played, or -1."""
    inspection = document.inspection_as(NeoNoeInspection)
    if not (inspection and isinstance(inspection.thought, int)):
        return -1
    rows = rows_of(neonoe_frame(document), [inspection.creature])
    return inspection.thought if len(rows) and rows[0]["team"] in teams else -1


def _introduce(window: WindowParts, trial: Document) -> None:
    trial.told.emit(message("rule.trial.help", count=HERD, cover=COVER))
    if trial is window.actions.workspace.document:
        window.panels.reveal("charts")
        window.choose_chart("managers")  # by species, the two herds would be one curve

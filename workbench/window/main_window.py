"""The window: it puts the parts together, and starts and ends with them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from engine.core.errors import InputError
from engine.core.folders import examples
from engine.core.plugins.library import Library
from engine.core.texts.message import message
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.classroom.dialog import add_class_action
from workbench.panels.controls import ControlsPanel
from workbench.panels.events.panel import EventsPanel
from workbench.panels.experiments.actions import LaboratoryActions
from workbench.panels.experiments.dialog import ExperimentDialog
from workbench.panels.film.dialog import ExportViewDialog, add_export_view
from workbench.panels.help.actions import add_help_actions
from workbench.panels.inspector import InspectorPanel
from workbench.panels.lab_editor.panel import LabEditorPanel
from workbench.panels.labs.panel import LabPanel
from workbench.panels.world_summary import add_world_summary
from workbench.shell.actions import Actions
from workbench.shell.lab_kinds import without_lab
from workbench.shell.model_ui import WindowParts, all_uis, first_ui, scenery_of
from workbench.shell.panel import DraftPanel
from workbench.shell.ui.control_names import keep_controls_named
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.prompts import ask, tell
from workbench.shell.ui.widgets import holding, row
from workbench.shell.workspace import Workspace
from workbench.window.autosave import Autosave
from workbench.window.consent_prompt import ConsentPrompt
from workbench.window.docks import Docks
from workbench.window.edit_actions import EditActions
from workbench.window.files import Files
from workbench.window.keyboard import KeyGuard, PanelCycle
from workbench.window.launcher.offer import offer_launcher
from workbench.window.menus import ReadyParts, build_menus
from workbench.window.playback_controls import PlaybackControls
from workbench.window.presentation import Presentation
from workbench.window.status import StatusBar
from workbench.window.welcome import Welcome

_LAB_PANELS = ("lab", "lab_editor")


class MainWindow(QMainWindow):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._library = library
        self._may_close = False
        self._kinds, self._resting = frozenset[str](), frozenset[str]()
        self._consent_prompt = ConsentPrompt(self, library)
        self.workspace = workspace = Workspace(scenery_of)
        # Before the models listen, so that a panel is in place by the time that they reveal it.
        workspace.page_ready.connect(self._adapt_to_document)
        workspace.updated.connect(self._adapt_to_document)
        workspace.updated.connect(self._retitle)
        self.commands = actions = Actions(self, workspace)
        self.files, self.playback_controls = Files(actions, library), PlaybackControls(actions)
        self.welcome = Welcome(actions, self.files)
        self.welcome.changed.connect(self._adapt_to_welcome)
        self._edits, self._laboratory = EditActions(actions), LaboratoryActions(actions, self.files)
        self.docks = docks = Docks(self)
        self.charts = ChartsPanel(actions)
        self.inspector = InspectorPanel(workspace, actions["follow"])
        self.controls = ControlsPanel(actions)
        docks.add("charts", self.charts, "upper")
        docks.add("inspector", self.inspector, "lower")
        parts_lent = WindowParts(
            actions, library, self.files, docks, self.charts.exports, self.charts.dataset.choose
        )
        for ui in all_uis().values():
            ui.install(parts_lent)
        docks.add("controls", self.controls, "left")
        docks.add("events", EventsPanel(actions), "left")
        actions.add_for_world(
            "events", lambda _: docks.reveal("events"), "calendar-clock", when=lambda d: d.own
        )
        self.lab = LabPanel(parts_lent, self.charts, self.playback_controls.speed)
        docks.add("lab", self.lab, "left")
        self.lab_editor = LabEditorPanel(parts_lent, self.charts, self.lab.highlighter)
        docks.add("lab_editor", self.lab_editor, "left")
        for lab_panel in _LAB_PANELS:
            docks.heighten("charts", 0.65, beside=lab_panel)
            docks.widen("charts", 0.34, beside=lab_panel)
        self._drafts = {n: p for n, p in docks.panels.items() if isinstance(p, DraftPanel)}
        self.autosave = Autosave(workspace, self.files, self._drafts, library)
        actions.add("reset_layout", self._reset_layout)
        self._keyboard = KeyGuard(self, self._is_lab_in_use), PanelCycle(self, actions)
        add_world_summary(actions)
        add_export_view(actions, self.charts)
        self.presentation = Presentation(actions, self.charts)
        add_help_actions(actions)
        add_class_action(actions)
        actions.add("launcher", partial(offer_launcher, self))
        actions.add("quit", self.close, keys=["Ctrl+Q"])
        parts = ReadyParts(
            new=self.files.new,
            recent=self.files.recent,
            examples=self.files.examples,
            export_chart=self.charts.exports,
            panels=self.docks.menu,
            speed=self.playback_controls.controls,
        )
        self._tool_bar = build_menus(self, actions, parts, self._reload_languages)
        (centre := row(self.welcome, workspace, grow=workspace)).setSpacing(0)
        self.setCentralWidget(holding(centre))
        self.status = StatusBar(workspace)
        self.setStatusBar(self.status)
        workspace.page_ready.connect(lambda page: page.view.clicked.connect(self._reveal_selection))
        self._retitle()
        self.docks.restore()
        self._adapt_to_document()
        keep_controls_named(self)

    def start(self, paths: Sequence[Path]) -> None:
        """Opens these files, or else the last worlds or the welcome, and offers any autosave."""
        last = (
            [Path(file) for file in recall("last_worlds", list[str]())]
            if recall("reopen", False)
            else []
        )
        if paths or last:
            self.files.open_all(paths or last)
        elif backdrop := self.files.open(examples()[first_ui().examples[0]]):
            self.welcome.begin(backdrop)
        self.autosave.offer_recovery(self)

    def _adapt_to_document(self) -> None:
        """Shows the actions and panels for the world in front. While one opens, nothing changes."""
        document, usual = self.workspace.document, frozenset({"own", "ecosystem", first_ui().model})
        before = self._kinds if self.workspace.pages else without_lab(self._kinds)
        kinds = document.kinds if document else before or usual
        if (kinds, resting := self._panels_at_rest(kinds)) != (self._kinds, self._resting):
            self._kinds, self._resting = kinds, resting
            self.commands.adapt_to(kinds)
            self.docks.adapt_to(kinds, resting)
            self.commands.enable()

    def _panels_at_rest(self, kinds: frozenset[str]) -> frozenset[str]:
        """The welcome needs no panel, and a lab takes the room of the empty ones."""
        panels = self.docks.panels
        if self.welcome.is_on:
            return frozenset(panels)
        is_lab = kinds != without_lab(kinds)
        return frozenset(name for name, panel in panels.items() if is_lab and panel.is_empty())

    def _adapt_to_welcome(self) -> None:
        self._tool_bar.setVisible(not self.welcome.is_on)
        self._adapt_to_document()

    def _reset_layout(self) -> None:
        self.welcome.end()
        self.docks.reset()

    def _is_lab_in_use(self) -> bool:
        panels = (self.docks.panels.get(name) for name in _LAB_PANELS)
        return any(panel and panel.isVisible() and panel.on_top for panel in panels)

    def _reveal_selection(self) -> None:
        panels = self.docks.panels.values()
        shown = any(p.shows_selection and p.isVisible() and p.on_top for p in panels)
        if (document := self.workspace.document) and document.selection.ids and not shown:
            self.docks.reveal("inspector")

    def _reload_languages(self) -> None:
        try:
            language().load(self._library.added)
        except InputError as error:
            tell(self, error)

    def _retitle(self) -> None:
        document = self.workspace.document
        star = " *" if document and document.modified else ""
        name = f"{document.name}{star} – " if document else ""
        self.setWindowTitle(name.replace("[*]", "[*][*]") + tr("application.name"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.files.open_all([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.presentation.leave()
        filming = any(dialog.running for dialog in self.findChildren(ExportViewDialog))
        running = any(dialog.running for dialog in self.findChildren(ExperimentDialog))
        unsaved = any(panel.modified for panel in self._drafts.values()) or any(
            d.modified or d.jobs.writing for d in self.workspace.documents
        )
        if self._may_close or not (running or filming or unsaved):
            self.shut_down()
            return
        event.ignore()
        if running or filming:
            question = message("ask.quit_experiment" if running else "ask.quit_film")
            ask(self, question, {"button.stop_and_quit": self._ask_to_save})
        else:
            self._ask_to_save()

    def _ask_to_save(self) -> None:
        then = partial(
            self.files.ask_to_save, lambda: self.workspace.pages, self._close_without_asking
        )
        for panel in self._drafts.values():
            then = partial(panel.ask_to_save, then)
        then()

    def _close_without_asking(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def shut_down(self) -> None:
        """Ends every thread and process, asking nothing."""
        self._consent_prompt.end()
        self.presentation.leave()
        self.welcome.end()
        self.docks.adapt_to(without_lab(self._kinds))  # a lab's layout is not the user's
        for lab_panel in _LAB_PANELS:
            self.docks.dismiss(lab_panel, "left")
        self.docks.store()
        remember("last_worlds", [str(d.origin) for d in self.workspace.documents if d.origin])
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        for page in self.workspace.pages:
            self.workspace.remove(page)
        self.autosave.end()

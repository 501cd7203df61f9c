"""The window: it puts the parts together, and starts and ends with them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from engine.errors import InputError
from engine.folders import examples
from engine.message import message
from engine.sandbox.plugins import Library
from workbench.authoring.panel import CodePanel
from workbench.authoring.reloader import Reloader
from workbench.boids.settings import FlockSection
from workbench.boids.tools import BoidsTools
from workbench.charts.panel import ChartsPanel
from workbench.editor.actions import EditorActions
from workbench.editor.panel import EditorPanel
from workbench.editor.toolbox import Toolbox
from workbench.experiments.actions import LaboratoryActions
from workbench.experiments.dialog import ExperimentDialog
from workbench.help.actions import add_help_actions
from workbench.network.hosting import HostDialog, HostPanel
from workbench.network.joining import JoinDialog
from workbench.panels.console import ConsolePanel
from workbench.panels.controls import ControlsPanel
from workbench.panels.family import FamilyPanel
from workbench.panels.inspector import InspectorPanel
from workbench.panels.log import LogPanel
from workbench.panels.managers import ManagersPanel
from workbench.panels.scoreboard import ResultDialog, ScoreboardPanel
from workbench.panels.universe import UniversePanel
from workbench.session.session import Session
from workbench.ui.language import language, tr
from workbench.ui.preferences import recall, remember
from workbench.ui.prompts import ask, tell
from workbench.ui.widgets import menu_button
from workbench.window.actions import Actions
from workbench.window.autosave import Autosave
from workbench.window.creature_actions import CreatureActions
from workbench.window.docks import DOCKS, Docks
from workbench.window.edits import EditActions
from workbench.window.files import Files
from workbench.window.menus import build_menus
from workbench.window.status import StatusBar
from workbench.window.transport import Transport
from workbench.window.workspace import Workspace
from workbench.world.page import WorldPage

FIRST_EXAMPLE = "savanna"
_USUAL_KINDS = frozenset({"own", "neonoe", "arena"})


class MainWindow(QMainWindow):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._library, self._settled, self._kinds = library, False, frozenset[str]()
        self.workspace = workspace = Workspace()
        self.commands = actions = Actions(self, workspace)
        self.toolbox = Toolbox(self)
        self.files, self.transport = Files(actions, library), Transport(actions)
        self.managers, self.log = ManagersPanel(workspace), LogPanel(workspace)
        with actions.only_for("neonoe"):
            self._menu_owners = (
                EditorActions(actions, self.toolbox),
                CreatureActions(actions, self.managers),
            )
        self._edits, self.controls = EditActions(actions), ControlsPanel(actions)
        (flocks,) = self.controls.findChildren(FlockSection)
        with actions.only_for("boids"):
            self.controls.put_on_top("boids", BoidsTools(actions, flocks.flock.currentIndex))
        self.editor = EditorPanel(actions, self.toolbox, library)
        self.code = CodePanel(actions, library)
        self.autosave = Autosave(workspace, self.files, self.code, library)
        self.charts, self.console = ChartsPanel(actions), ConsolePanel(workspace)
        self.inspector = InspectorPanel(workspace, actions["follow"])
        self.scores, self.universe = ScoreboardPanel(workspace), UniversePanel(workspace)
        self.network, self.family = HostPanel(workspace), FamilyPanel(workspace)
        self._laboratory = LaboratoryActions(actions, self.files)
        self._add_network_actions()
        self.docks = Docks(self, {name: getattr(self, name) for name in DOCKS})
        actions.add("reset_layout", self.docks.reset)
        add_help_actions(actions)
        actions.add("quit", self.close, keys=["Ctrl+Q"])
        parts = {
            "new": self.files.new,
            "new_button": menu_button(self.files.new, "file-plus-outline", "menu.new"),
            "export_chart": self.charts.exports,
            "recent": self.files.recent,
            "examples": self.files.examples,
            "panels": self.docks.menu,
            "speed": self.transport.controls,
        }
        build_menus(self, actions, parts, self._reload_languages)
        self.setCentralWidget(workspace)
        self.status = StatusBar(workspace)
        self.setStatusBar(self.status)
        self.reloader = Reloader(workspace, library)
        self._connect()
        self._retitle()
        self.docks.restore()
        self._suit()

    def start(self, paths: Sequence[Path]) -> None:
        last = (
            [Path(file) for file in recall("last_worlds", list[str]())]
            if recall("reopen", False)
            else []
        )
        self.files.open_all(paths or last or [examples()[FIRST_EXAMPLE]])
        self.autosave.offer_recovery(self)

    def _add_network_actions(self) -> None:
        actions = self.commands
        actions.add("join", lambda: JoinDialog(self, self._library, self.files.add).show(), "login")
        with actions.only_for("neonoe"):
            actions.add_for_world(
                "host",
                lambda d: HostDialog(self, d).show(),
                "access-point",
                when=lambda d: "hosted" not in d.kinds and d.update and len(d.update.worlds) == 1,
            )
            actions.add_for_world(
                "stop_hosting",
                lambda d: d.stop(lambda: d.call(Session.stop_hosting)),
                when=lambda d: "hosted" in d.kinds,
            )

    def _suit(self) -> None:
        """While a world opens, the window stays as it was."""
        document = self.workspace.document
        if (kinds := document.kinds if document else self._kinds or _USUAL_KINDS) != self._kinds:
            self._kinds = kinds
            self.commands.suit(kinds)
            self.docks.suit(kinds)
            self.commands.enable()
            if "hosted" in kinds:
                self.docks.reveal("network")

    def _welcome(self, page: WorldPage) -> None:
        page.view.clicked.connect(self._reveal_selection)
        page.judged.connect(lambda verdict: ResultDialog(self, page.document, verdict).show())
        if page is self.workspace.page:
            self._suit()
            if "arena" in self._kinds and page.document.frame.settings.arena.ends:
                self.docks.reveal("scores")
            elif len(getattr(page.document.frame, "domains", ())) > 1:
                self.docks.reveal("universe")

    def _connect(self) -> None:
        self.workspace.updated.connect(self._suit)
        self.workspace.updated.connect(self._retitle)
        self.workspace.page_ready.connect(self._welcome)
        self.toolbox.changed.connect(self._reveal_tools)
        self.docks["editor"].visibilityChanged.connect(self._put_tools_away)
        self.code.opened.connect(lambda: self.docks.reveal("code"))
        self.log.fault_chosen.connect(self.code.show_fault)

    def _reveal_tools(self) -> None:
        if self.toolbox.tool != "select":
            self.docks.reveal("editor")

    def _put_tools_away(self, editor_shows: bool) -> None:
        if not editor_shows:  # painting by accident is worse than picking the brush again
            self.toolbox.set(tool="select")

    def _reveal_selection(self) -> None:
        if (
            (document := self.workspace.document)
            and document.selected
            and not (self.family.isVisible() and self.family.on_top)
        ):
            self.docks.reveal("inspector")

    def _reload_languages(self) -> None:
        try:
            language().load(self._library.added)
        except InputError as error:
            tell(self, error)

    def _retitle(self) -> None:
        document = self.workspace.document
        name = f"{document.name}{' *' * document.modified} – " if document else ""
        self.setWindowTitle(name.replace("[*]", "[*][*]") + tr("application.name"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.files.open_all([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        running = any(dialog.running for dialog in self.findChildren(ExperimentDialog))
        unsaved = self.code.modified or any(
            d.modified or d.writing for d in self.workspace.documents
        )
        if self._settled or not (running or unsaved):
            self.shut_down()
            return
        event.ignore()
        if running:
            ask(self, message("ask.quit_experiment"), {"button.stop_and_quit": self._settle})
        else:
            self._settle()

    def _settle(self) -> None:
        self.code.settle(
            lambda: self.files.settle(lambda: self.workspace.pages, self._close_settled)
        )

    def _close_settled(self) -> None:
        self._settled = True
        QTimer.singleShot(0, self, self.close)

    def shut_down(self) -> None:
        """End every thread and process, asking nothing."""
        self.docks.store()
        remember("last_worlds", [str(d.origin) for d in self.workspace.documents if d.origin])
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        for page in self.workspace.pages:
            self.workspace.remove(page)
        self.autosave.end()

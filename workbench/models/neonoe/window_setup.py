"""Adding NeoNoe's panels and commands to the window, and connecting them to each other."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from engine.core.errors import InputError
from engine.core.plugins.library import Plugin
from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from engine.storage.toml_files import read_scenario
from workbench.models.neonoe.access import universe_of
from workbench.models.neonoe.authoring.reloader import Reloader
from workbench.models.neonoe.contests.announcer import MatchAnnouncer
from workbench.models.neonoe.contests.match_table import watch_in
from workbench.models.neonoe.contests.scoreboard import ScoreboardPanel
from workbench.models.neonoe.contests.tournament import TournamentDialog
from workbench.models.neonoe.creatures.actions import CreatureActions
from workbench.models.neonoe.creatures.managers_panel import ManagersPanel
from workbench.models.neonoe.domains.panel import UniversePanel
from workbench.models.neonoe.editor.actions import EditorActions
from workbench.models.neonoe.editor.panel import EditorPanel
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.models.neonoe.explaining.console_panel import ConsolePanel
from workbench.models.neonoe.explaining.dialog import explain, explain_fault
from workbench.models.neonoe.food_web.reading.panel import FoodWebPanel
from workbench.models.neonoe.ia_panel import IAPanel
from workbench.models.neonoe.inspector.family_panel import FamilyPanel
from workbench.models.neonoe.network.actions import NetworkActions
from workbench.models.neonoe.tree.panel import TreePanel
from workbench.models.neonoe.tree.puzzle.panel import PuzzlePanel
from workbench.models.neonoe.world_settings.map_actions import MapActions
from workbench.models.neonoe.world_settings.web_actions import add_food_web_commands
from workbench.panels.experiments.dialog import bring_forward
from workbench.panels.help.actions import open_manual
from workbench.panels.log import LogPanel
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.prompts import choose_file
from workbench.shell.world.page import WorldPage


class WindowSetup(QObject):
    """Builds NeoNoe's panels and commands. It lasts as long as the window, to connect them."""

    def __init__(self, window: WindowParts) -> None:
        actions, workspace, library = window.actions, window.actions.workspace, window.library
        super().__init__(actions.window)
        self._window = window
        self._workspace = workspace
        self._panels = window.panels
        self.toolbox = Toolbox(actions.window)
        managers = ManagersPanel(workspace)
        self.reloader = Reloader(workspace, library)
        self._code = code = IAPanel(window, self.reloader)
        self._ia_opened_in: Document | None = None
        self._log = log = LogPanel(workspace, ("neonoe", "visit"))
        with actions.only_for("neonoe"):
            self._commands = (
                EditorActions(actions, self.toolbox),
                MapActions(actions),
                CreatureActions(actions, managers, self._ia_at_hand),
            )
            add_food_web_commands(actions)
            actions.add_for_world("link_domain", self._link, when=lambda d: "domain" in d.kinds)
            with actions.only_for("neonoe", unless="ecosystem"):
                actions.add_for_world(
                    "tournament", self._tournament, "tournament", when=lambda d: "arena" in d.kinds
                )
            actions.add_for_world("explain_turn", self._explain, "bug-outline", ["F8"])
            self._pause_on_fault = actions.add_option("pause_on_fault")
        with actions.only_for("clades"):
            actions.add_for_world("rebuild_tree", lambda _: window.panels.reveal("puzzle"))
        read = partial(open_manual, actions.window)
        actions.add("ia_without_code", partial(read, "no-code"))
        actions.add("ia_tutorial", partial(read, "tutorial"))
        actions.add("ia_reference", partial(read, "ia-api"), "book-open-variant", ["Shift+F1"])
        editor = EditorPanel(actions, self.toolbox, library)
        add = window.panels.add
        add("managers", managers, "left")
        add("editor", editor, "left")
        add("code", code, "left")
        add("scores", ScoreboardPanel(workspace), "upper")
        add("universe", UniversePanel(workspace), "upper")
        add("tree", TreePanel(workspace), "upper")
        add("puzzle", PuzzlePanel(workspace), "upper")
        add("family", FamilyPanel(workspace), "lower")
        add("food_web", FoodWebPanel(workspace), "lower")
        add("log", log, "lower")
        add("console", ConsolePanel(workspace), "lower")
        for name in ("tree", "puzzle"):
            window.panels.heighten("charts", 0.62, beside=name)
        NetworkActions(window)
        self._pause_on_fault.toggled.connect(self._ask_for_pauses)
        workspace.page_ready.connect(self._set_up_page)
        self.toolbox.changed.connect(self._reveal_tools)
        editor.surfaced.connect(self._put_tools_away)
        code.ia_opened.connect(self._show_ia)
        log.fault_chosen.connect(code.show_fault)
        log.fault_questioned.connect(partial(explain_fault, actions.window))

    def _set_up_page(self, page: WorldPage) -> None:
        if not isinstance(frame := page.document.frame, NeoNoeFrame):
            return
        MatchAnnouncer(page)
        self._ask_for_pauses()
        if page is self._workspace.page:
            if frame.settings.type == "arena" and frame.settings.arena.ends:
                self._panels.reveal("scores")
            elif len(frame.domains) > 1:
                self._panels.reveal("universe")

    def _show_ia(self) -> None:
        self._ia_opened_in = self._workspace.document
        self._panels.reveal("code")

    def _ia_at_hand(self) -> Plugin | None:
        """The IA being edited, for the world that was in front when it was opened."""
        return self._code.plugin() if self._workspace.document is self._ia_opened_in else None

    def _explain(self, document: Document) -> None:
        if self._log.explain.isVisible() and not document.selection.ids:
            self._log.explain.click()
        else:
            explain(self._window.actions.window, document)

    def _ask_for_pauses(self) -> None:
        for document in self._workspace.documents:
            if "neonoe" in document.kinds:
                document.playback.pause_on_fault(self._pause_on_fault.isChecked())

    def _reveal_tools(self) -> None:
        if self.toolbox.tool != "select":
            self._panels.reveal("editor")

    def _put_tools_away(self, editor_shows: bool) -> None:
        if not editor_shows:  # painting by accident is worse than picking the brush again
            self.toolbox.set(tool="select")

    def _link(self, document: Document) -> None:
        def gather(path: Path, session: Session) -> list[Scenario]:
            scenarios = universe_of(session).scenarios
            new = read_scenario(path, document.library)
            if not (isinstance(new, Scenario) and new.type == "domain"):
                raise InputError(message("error.only_domains"), "", str(path))
            taken = {scenario.port for scenario in scenarios}
            port = next(port for port in (new.port, *range(7001, 7100)) if port not in taken)
            return [*scenarios, new.linked_at(port)]

        def link(path: Path) -> None:
            document.call(partial(gather, path), lambda found: self._window.worlds.create(*found))

        choose_file(
            self._window.actions.window, "action.link_domain", "kind.toml", (".toml",), link
        )

    def _tournament(self, document: Document) -> None:
        window, world = self._window.actions.window, document.world
        watch = partial(watch_in, self._window)

        def show(arena: Scenario) -> None:
            dialog = TournamentDialog.open_for(window, arena)
            bring_forward(dialog or TournamentDialog(window, arena, document.library, watch))

        document.call(lambda session: universe_of(session).scenarios[world], show)

"""The entry point: what the window asks of NeoNoe, such as its menus, scenery and dialog."""

from collections.abc import Mapping
from typing import ClassVar

from PySide6.QtWidgets import QDialog, QWidget

from engine.core.errors import InputError
from engine.labs.hunting import Hunting
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.charts.datasets import DATASETS, VISITED_DATASETS
from workbench.models.neonoe.contests.ancestors import add_ancestors_command
from workbench.models.neonoe.contests.challenges import add_challenges_command
from workbench.models.neonoe.contests.champion import add_champion_command
from workbench.models.neonoe.creatures.actions import add_inspection
from workbench.models.neonoe.drawing.scenery import NeoNoeScenery
from workbench.models.neonoe.editor.outlines import RegionOutlines
from workbench.models.neonoe.editor.region_marks import paint_regions
from workbench.models.neonoe.events.ui import EventsUI
from workbench.models.neonoe.field_study.panel import FieldStudyPanel
from workbench.models.neonoe.games.actions import add_games
from workbench.models.neonoe.games.game_window import why_no_game
from workbench.models.neonoe.games.predator import PredatorWindow
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.models.neonoe.menus import MENUS
from workbench.models.neonoe.window_setup import WindowSetup
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.details import Details
from workbench.shell.dialogs.tabbed import Create
from workbench.shell.menu_entries import MenuEntries
from workbench.shell.model_ui import WindowParts
from workbench.shell.plot import Dataset
from workbench.shell.session.document import Document


class NeoNoeUI(EventsUI):
    rank = 0
    scenery = NeoNoeScenery
    examples = (
        "savanna",
        "forest",
        "eden",
        "islands",
        "seasons",
        "selection",
        "ants",
        "altruism",
        "brains",
        "arms-race",
        "foragers",
        "patchy",
        "crowd",
        "duel",
        "archipelago",
    )
    kept = "map"
    annotations: ClassVar = {"show_regions": paint_regions}
    menus: ClassVar[MenuEntries] = MENUS

    def datasets(self, own: bool) -> Mapping[str, Dataset[NeoNoeFrame]]:
        return DATASETS if own else VISITED_DATASETS

    def details(self) -> Details:
        return NeoNoeDetails()

    def dialog(self, parent: QWidget, document: Document | None, create: Create | None) -> QDialog:
        return WorldDialog(parent, document, create)

    def hunting_window(self, parent: QWidget, document: Document, hunting: Hunting) -> QDialog:
        if reason := why_no_game(document):
            raise InputError(reason)
        return PredatorWindow(parent, document, hunting)

    def install(self, window: WindowParts) -> None:
        RegionOutlines(window.actions)
        add_inspection(window)
        add_champion_command(window)
        add_ancestors_command(window)
        add_challenges_command(window)
        WindowSetup(window)
        FieldStudyPanel(window)
        add_games(window.actions)


UI = NeoNoeUI("neonoe")

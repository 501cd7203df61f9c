"""Minos in the window."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from engine.core.texts.message import message
from engine.minos.simulation import MinosFrame
from workbench.models.minos import settings
from workbench.models.minos.datasets import DATASETS
from workbench.models.minos.details import describe_mino
from workbench.models.minos.lives import lives_table
from workbench.models.minos.scenery import MinosScenery
from workbench.shell.actions import Actions
from workbench.shell.details import Details, ListedDetails
from workbench.shell.dialogs.tabbed import Create, SectionsDialog
from workbench.shell.forms.sections import Section
from workbench.shell.model_ui import ModelUI, WindowParts
from workbench.shell.plot import Dataset
from workbench.shell.session.document import Document
from workbench.shell.session.worker import Update
from workbench.shell.ui.spreadsheets import export_table
from workbench.shell.world.page import WorldPage


class MinosUI(ModelUI[MinosFrame]):
    rank = 1
    scenery = MinosScenery
    examples = ("minos", "minos-zone", "minos-evolution")
    manual_page = "minos"

    def datasets(self, own: bool) -> Mapping[str, Dataset[MinosFrame]]:
        return DATASETS

    def details(self) -> Details:
        return ListedDetails(describe_mino)

    def dialog(self, parent: QWidget, document: Document | None, create: Create | None) -> QDialog:
        return SectionsDialog(settings.USUAL, settings.pages(), parent, document, create)

    def controls(self, actions: Actions) -> tuple[QWidget | None, list[Section]]:
        return None, settings.controls()

    def install(self, window: WindowParts) -> None:
        actions = window.actions
        with actions.only_for(self.model):
            export = partial(_export_lives, actions.window)
            window.chart_exports.addAction(actions.add_for_world("lives_csv", export))
        actions.workspace.page_ready.connect(_watch_for_the_end)


def _export_lives(window: QWidget, document: Document) -> None:
    export_table(window, document.name, lambda: lives_table(document.frame_as(MinosFrame)))


def _watch_for_the_end(page: WorldPage) -> None:
    ended = False

    def tell_of_it(update: Update) -> None:
        nonlocal ended
        if update.restarted:
            ended = False
        if update.finished != ended:
            page.banner.say(message("ended.minos") if update.finished else "")
        ended = update.finished

    if isinstance(page.scenery, MinosScenery):
        page.presenting.connect(tell_of_it)


UI = MinosUI("minos")

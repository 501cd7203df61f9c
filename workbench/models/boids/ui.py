"""Boids in the window."""

from collections.abc import Mapping
from typing import ClassVar

from PySide6.QtWidgets import QDialog, QWidget

from engine.boids.simulation import BoidsFrame
from workbench.models.boids import settings
from workbench.models.boids.datasets import DATASETS
from workbench.models.boids.details import describe_boid
from workbench.models.boids.scenery import BoidsScenery
from workbench.models.boids.tools import TOOLS, BoidsTools
from workbench.shell.actions import Actions
from workbench.shell.details import Details, ListedDetails
from workbench.shell.dialogs.tabbed import Create, SectionsDialog
from workbench.shell.forms.sections import Section
from workbench.shell.menu_entries import SEPARATOR, MenuEntries, MenuSlot
from workbench.shell.model_ui import ModelUI
from workbench.shell.plot import Dataset
from workbench.shell.session.document import Document


class BoidsUI(ModelUI[BoidsFrame]):
    rank = 2
    scenery = BoidsScenery
    examples = ("boids", "flock", "murmuration")
    manual_page = "boids"
    menus: ClassVar[MenuEntries] = {MenuSlot.WORLD: [SEPARATOR, *TOOLS]}

    def datasets(self, own: bool) -> Mapping[str, Dataset[BoidsFrame]]:
        return DATASETS

    def details(self) -> Details:
        return ListedDetails(describe_boid)

    def dialog(self, parent: QWidget, document: Document | None, create: Create | None) -> QDialog:
        pages = settings.pages()
        return SectionsDialog(settings.USUAL, pages, parent, document, create, settings.fitted)

    def controls(self, actions: Actions) -> tuple[QWidget | None, list[Section]]:
        flocks = settings.FlockSection(live=True)
        return BoidsTools(actions, flocks.flock.currentIndex), [flocks, settings.live_plane()]


UI = BoidsUI("boids")

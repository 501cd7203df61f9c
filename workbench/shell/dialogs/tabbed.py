"""The dialog of a world's settings, new or open, whatever its model."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import randrange
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.settings import schema
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import message
from engine.plane.scenario import PlaneScenario
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.forms.sections import Change, FormSection, Section
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.ui.language import tr
from workbench.shell.ui.prompts import Standard
from workbench.shell.ui.widgets import STRETCH, add_tab, column, hint, holding, row, scrolling

Own = TypeVar("Own", bound=WorldSettings)
Plane = TypeVar("Plane", bound=PlaneScenario)
Create = Callable[[WorldSettings], object]
Pages = Mapping[str, Sequence[Sequence[Section]]]  # by tab, then column


def page(*columns: Sequence[QWidget]) -> QWidget:
    """Lays out one tab, in columns of equal width."""
    sides = row(*(column(*parts, STRETCH) for parts in columns))
    for index in range(sides.count()):
        sides.setStretch(index, 1)
    return scrolling(holding(sides, margin=10))


class TabbedDialog(EditDialog, Generic[Own]):
    """Edits a world's settings in tabs. With no document, it hands a new scenario to ``create``."""

    def __init__(
        self, parent: QWidget, document: Document | None, usual: Own, create: Create | None
    ) -> None:
        title = "title.world" if document else "title.new_world"
        super().__init__(parent, document, title, Standard.RestoreDefaults)
        self.create_world = create or (lambda _: None)
        self.started = bool(document and document.frame.tick)
        self.blank: Own = replace(usual, name=tr("world.new"), seed=randrange(100_000))
        self._as_opened = document.frame.settings if document else None
        self.tabs = QTabWidget()
        self.note = hint(message("world.started" if self.started else "world.at_start"))
        self.buttons.button(Standard.RestoreDefaults).clicked.connect(self.restore_defaults)
        self.resize(800, 530)

    @property
    def shown(self) -> Own:
        """The settings that its fields began with. The world may have moved on since."""
        settings = self._as_opened or self.blank
        assert isinstance(settings, type(self.blank))
        return settings

    def arrange_tabs(self, pages: Mapping[str, QWidget], first: str = "general") -> None:
        for name, content in pages.items():
            add_tab(self.tabs, content, f"tab.{name}")
        self.tabs.setCurrentWidget(pages[first])
        self.arrange(self.tabs, grow=self.tabs)

    def restore_defaults(self) -> None:
        """Restores those of the tab in front."""
        for form in self.findChildren(SettingsForm):
            if self.tabs.currentWidget().isAncestorOf(form.editors[0]):
                form.restore_defaults()


def _after_all(changes: Sequence[Callable[[Plane], Plane]], settings: Plane) -> Plane:
    for change in changes:
        settings = change(settings)
    return settings


class SectionsDialog(TabbedDialog[Plane]):
    """A ``TabbedDialog`` made of sections, which keeps their changes until OK."""

    def __init__(
        self,
        usual: Plane,
        layout: Pages,
        parent: QWidget,
        document: Document | None,
        create: Create | None = None,
        fitted: Callable[[Plane], Plane] = lambda settings: settings,
    ) -> None:
        """``fitted`` has the last word on the settings."""
        super().__init__(parent, document, usual, create)
        self._fitted = fitted
        self._model = model_named(usual.model)
        self._draft = self.shown
        self._changes: list[Change] = []
        self.sections = [part for columns in layout.values() for parts in columns for part in parts]
        for section in self.sections:
            section.load(self._draft)
            section.revised.connect(self._keep)
            if self.started and isinstance(section, FormSection):
                fixed = (
                    n for n in section.form.names if (*section.path, n)[0] in self._model.start_only
                )
                section.form.lock_names(fixed)
        tabs = {name: page(*columns) for name, columns in layout.items() if name != "general"}
        self.arrange_tabs({"general": page([*layout["general"][0], self.note])} | tabs)

    def _keep(self, change: Change) -> None:
        self._changes.append(change)
        self._draft = change(self._draft)
        for section in self.sections:
            section.load(self._draft)

    def submit(self) -> None:
        draft = self._fitted(self._draft)
        changes: list[Callable[[Plane], Plane]] = [*self._changes, self._fitted]
        schema.read(schema.write(draft), self._model.scenario)
        self._model.check(draft, Library())
        if self.document is None:
            self.create_world(draft)
        elif self._changes:  # on the settings as they are then: walls may be drawn meanwhile
            self.document.revise(
                "edit.settings",
                partial(_after_all, changes),
                self.if_open(lambda _: self.accept()),
                self.if_open(self.complain),
            )
            return
        self.accept()

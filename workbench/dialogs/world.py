"""The settings of a world, new or open."""

from collections.abc import Callable
from random import randrange

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from engine.message import message
from engine.neonoe import validation
from engine.neonoe.commands import SetMap, SetSettings, Several
from engine.neonoe.scenario import AllSpecies, Scenario
from engine.port.layout import SPECIES_NAMES
from engine.storage import schema
from workbench.dialogs.editing import EditDialog
from workbench.dialogs.manager import new_manager
from workbench.dialogs.map import MapPage
from workbench.dialogs.terrains import TerrainsPage
from workbench.session.document import Document
from workbench.ui.language import tr
from workbench.ui.prompts import Standard
from workbench.ui.settings_form import SettingsForm
from workbench.ui.widgets import STRETCH, Label, add_tab, column, hint, holding, row, scrolling

_DEFAULT = Scenario(model="neonoe")
_FIXED_ONCE_STARTED = ("type", "port", "seed")
_BIRTHS = ("reproduction", "birth_share")
_ECONOMY = (
    "combat_blur",
    "upkeep_rate",
    "vision_upkeep",
    "movement_upkeep",
    "growth_rate",
    "decay_rate",
    "corpse_decay",
)
_LIMITS = ("max_age", "max_power", "max_vision", "max_movement", "max_creatures", "work_budget")
_NOT_EATEN = {
    "herbivore": ("corpse_eat_capacity", "corpse_malus"),
    "carnivore": ("food_eat_capacity", "food_malus"),
}


def _page(*parts: QWidget) -> QWidget:
    return scrolling(holding(row(*(column(part, STRETCH) for part in parts)), margin=10))


class WorldDialog(EditDialog):
    """With no document, it hands a new scenario to ``create``."""

    def __init__(
        self,
        parent: QWidget,
        document: Document | None,
        tab: str = "general",
        create: Callable[[Scenario], object] = lambda _: None,
    ) -> None:
        super().__init__(
            parent,
            document,
            "title.world" if document else "title.new_world",
            Standard.RestoreDefaults,
        )
        self._create = create
        frame = document.frame if document else None
        self._blank = replace(
            _DEFAULT,
            name=tr("world.new"),
            seed=randrange(100_000),
            managers=[new_manager(_DEFAULT)],
        )
        shown = frame.settings if frame else self._blank
        self.general = SettingsForm(
            shown, replace(_DEFAULT, name=shown.name), ("name", *_FIXED_ONCE_STARTED)
        )
        self.terrains = TerrainsPage(shown.terrains)
        self.species = {
            name: SettingsForm(
                getattr(shown.species, name), getattr(_DEFAULT.species, name), labelled=False
            )
            for name in SPECIES_NAMES
        }
        self.rules = [
            SettingsForm(shown.rules, _DEFAULT.rules, names)
            for names in (_BIRTHS, _ECONOMY, _LIMITS)
        ]
        self.mutation = SettingsForm(shown.mutation, _DEFAULT.mutation)
        self.map = MapPage(self._settings, frame, may_keep=frame is not None)
        self._started = bool(frame and frame.tick)
        self.general.changed.connect(self._lock)
        self._lock()
        note = hint(message("world.started" if self._started else "world.at_start"))
        pages = {
            "general": _page(holding(column(self.general, note))),
            "map": self.map,
            "terrains": self.terrains,
            "species": _page(self._species_grid()),
            "evolution": _page(self.rules[0], self.mutation),
            "rules": _page(*self.rules[1:]),
        }
        self.tabs = QTabWidget()
        for name, page in pages.items():
            add_tab(self.tabs, page, f"tab.{name}")
        self.tabs.setCurrentWidget(pages[tab])
        self.buttons.button(Standard.RestoreDefaults).clicked.connect(self._restore_defaults)
        self.arrange(self.tabs, grow=self.tabs)
        self.resize(800, 530)

    def _species_grid(self) -> QWidget:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        for place, (name, form) in enumerate(self.species.items(), 1):
            form.lock_names(_NOT_EATEN.get(name, ()))
            form.setParent(self)
            form.hide()  # its editors move into the grid, where each label stands once
            grid.addWidget(
                Label(message(f"species.{name}")).bold(), 0, place, Qt.AlignmentFlag.AlignCenter
            )
            grid.setColumnStretch(place, 1)
            for line, editor in form.editors.items():
                grid.addWidget(editor, line + 1, place)
        for line, field in enumerate(form.fields, 1):
            grid.addWidget(Label(field.label), line, 0)
        return holding(grid)

    def _lock(self) -> None:
        unused = () if self.general.value("type") == "domain" else ("port",)
        self.general.lock_names(_FIXED_ONCE_STARTED if self._started else unused)

    def _restore_defaults(self) -> None:
        page = self.tabs.currentWidget()
        for form in self.findChildren(SettingsForm):
            if page.isAncestorOf(form.editors[0]):
                form.restore_defaults()

    def _settings(self) -> Scenario:
        old = self.document.frame.settings if self.document else self._blank
        rules = old.rules
        for form in self.rules:
            rules = form.applied_to(rules)
        species = {
            name: form.applied_to(getattr(old.species, name)) for name, form in self.species.items()
        }
        general: Scenario = self.general.applied_to(old)
        return replace(
            general,
            terrains=self.terrains.terrains(),
            rules=rules,
            mutation=self.mutation.applied_to(old.mutation),
            species=AllSpecies(**species),
        )

    def submit(self) -> None:
        self.terrains.check()
        settings = self._settings()
        schema.read(
            schema.write(replace(settings, map=_DEFAULT.map, managers=[], ias=[])), Scenario
        )
        new_map = self.map.new_map(settings)
        if self.document is None:
            validation.check_alone(settings := replace(settings, map=new_map))
            self._create(settings)
            self.accept()
        elif new_map:
            self.send("edit.settings", Several([SetSettings(settings), SetMap(new_map)]))
        else:
            vegetation = self.map.form.value("initial_vegetation")
            settings = replace(settings, map=replace(settings.map, initial_vegetation=vegetation))
            if settings == self.document.frame.settings:
                self.accept()
            else:
                self.send("edit.settings", SetSettings(settings))

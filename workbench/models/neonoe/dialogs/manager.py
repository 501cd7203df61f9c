from itertools import count
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.neonoe.edits.commands import SetManager
from engine.neonoe.scenario.settings import AnimalName, Manager, Scenario
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.colours import SPECIES_COLOURS, manager_colours
from workbench.shell.art.animals import Animal
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.session.document import Document
from workbench.shell.ui.colours import unused_colour
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.settings_form import SettingsForm
from workbench.shell.ui.widgets import STRETCH, Choice
from workbench.shell.world.atlas import figure_icon


def new_manager(settings: Scenario) -> Manager:
    taken = manager_colours(settings)
    names = (tr("manager.new", number=number) for number in count(len(taken) + 1))
    return Manager(
        name=next(name for name in names if name not in taken),
        colour=unused_colour(taken.values()),
    )


def species_managers() -> list[Manager]:
    """Those of a new world."""
    return [
        Manager(name=tr(f"manager.of.{species}"), colour=colour)
        for species, colour in zip(SPECIES_NAMES, SPECIES_COLOURS, strict=True)
    ]


def managers_by_species(settings: Scenario) -> dict[str, str]:
    """Those that are named after a species, in whichever language the world was made."""
    species_of = {
        texts.get(f"manager.of.{species}", "").casefold(): species
        for texts in language().bundles.values()
        for species in SPECIES_NAMES
    }
    return {
        species_of[manager.name.casefold()]: manager.name
        for manager in reversed(settings.managers)
        if manager.name.casefold() in species_of
    }


class ManagerDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document, old: str | None = None) -> None:
        super().__init__(parent, document, "title.edit_manager" if old else "title.add_manager")
        self._old, settings = old, neonoe_frame(document).settings
        shown = next((m for m in settings.managers if m.name == old), new_manager(settings))
        if old:
            shown = replace(shown, name=old, colour=manager_colours(settings)[old])
        self.form = SettingsForm(shown, shown, ("name", "colour", "animal", "seat"))
        (self.animals,) = self.form.editor("animal").findChildren(Choice)
        self.animals.setIconSize(QSize(24, 24))
        self.animals.setMaxVisibleItems(self.animals.count())
        self.form.editor("colour").changed.connect(self._draw_animals)
        self._draw_animals()
        self.arrange(self.form, STRETCH)
        self.form.editor("name").setFocus()

    def _draw_animals(self) -> None:
        for index, kind in enumerate(get_args(AnimalName)):
            if kind != "auto":
                self.animals.setItemIcon(
                    index, figure_icon(Animal(kind, self.form.value("colour")))
                )

    def submit(self) -> None:
        name, colour, animal, seat = map(self.form.value, self.form.names)
        self.send(
            "edit.manager", SetManager(name.strip(), colour, self._old, seat=seat, animal=animal)
        )

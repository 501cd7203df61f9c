"""Adding or editing a manager, and guessing which species a manager is meant for."""

from collections import Counter
from itertools import count
from typing import get_args

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.core.simulation.protocol import Command
from engine.core.texts.message import message
from engine.neonoe.edits.commands import SetManager, Several
from engine.neonoe.scenario.settings import AnimalName, Manager, Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ecosystem import sole_owner
from workbench.models.neonoe.drawing.animals import animal_in_name, species_drawn_as
from workbench.models.neonoe.drawing.colours import SPECIES_COLOURS, manager_colours
from workbench.shell.art.animals import Animal
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.drawing.atlas import figure_icon
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.ui.colours import unused_colour
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.widgets import STRETCH, Choice, hint


def new_manager(settings: Scenario) -> Manager:
    """Returns a manager whose name and colour the world does not use yet."""
    taken = manager_colours(settings)
    names = (tr("manager.new", number=number) for number in count(len(taken) + 1))
    return Manager(
        name=next(name for name in names if name not in taken),
        colour=unused_colour(taken.values()),
    )


def species_managers() -> list[Manager]:
    """Returns the managers of a new world: one for each built-in species, named after it."""
    return [
        Manager(name=tr(f"manager.of.{species}"), colour=colour)
        for species, colour in zip(SHIPPED_SPECIES, SPECIES_COLOURS, strict=True)
    ]


def _species_named(settings: Scenario, name: str) -> str | None:
    """The species that a manager is named after, in whichever language the world was made."""
    species_of = {
        texts.get(f"manager.of.{species}", "").casefold(): species
        for texts in language().bundles.values()
        for species in SHIPPED_SPECIES
    }
    species_of |= {own.casefold(): own for own in settings.species if own not in SHIPPED_SPECIES}
    return species_of.get(name.casefold())


def managers_by_species(settings: Scenario) -> dict[str, str]:
    """Returns, by species, the manager that is named after it, if there is one."""
    return {
        species: manager.name
        for manager in reversed(settings.managers)
        if (species := _species_named(settings, manager.name))
    }


def usual_species(frame: NeoNoeFrame, name: str | None) -> str | None:
    """Returns the species that a manager is meant for, or None if nothing tells.

    Among those that its chosen drawing can stand for, it is that of most of its creatures, or else
    of its founders, or of its name.
    """
    settings = frame.settings
    manager = next((m for m in settings.managers if m.name == name), None)
    if manager is None:
        return None
    is_owned = frame.creatures["manager"] == frame.managers.index(manager.name)
    counts = np.bincount(frame.creatures["species"][is_owned]).tolist()
    living = Counter({kind: n for kind, n in zip(settings.species, counts, strict=False) if n})
    founders = sorted(
        manager.creatures, key=lambda group: -1 if group.count == "auto" else -group.count
    )
    animal = animal_in_name(manager.name) if manager.animal == "auto" else manager.animal
    drawable = species_drawn_as(settings, animal)
    guesses = [
        *(species for species, _ in living.most_common()),
        *(settings.species_name(group.species) for group in founders),
        _species_named(settings, manager.name),
        *(species for species in drawable if animal_in_name(species) == animal),
        *drawable,
    ]
    allowed = settings.species_names if manager.animal == "auto" else drawable
    return next((species for species in guesses if species in allowed), None)


class ManagerDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document, old: str | None = None) -> None:
        super().__init__(parent, document, "title.edit_manager" if old else "title.add_manager")
        self._old = old
        settings = neonoe_frame(document).settings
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


class ContestDialog(ManagerDialog):
    """Turns an ecosystem into a contest, by giving its owner a rival."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document)
        owner = sole_owner(neonoe_frame(document).settings)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, hint(message("ecosystem.contest", owner=owner)))

    def send(self, label: str, command: Command) -> None:
        assert self.document and isinstance(command, SetManager)
        settings = neonoe_frame(self.document).settings
        if not settings.managers:
            owner = SetManager(sole_owner(settings), unused_colour([command.colour or ""]))
            command = Several([owner, command])
        super().send(label, command)

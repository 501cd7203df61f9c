"""The numbers of a world's species, side by side."""

from collections.abc import Mapping

from msgspec.structs import fields
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.neonoe.scenario.species import Species, shipped_species, species_label
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.widgets import Label

_NUMBERS = [field.name for field in fields(Species) if field.name not in Species.unlisted]
_SIDE_BY_SIDE = 4  # the next ones go below, with the labels again
_BETWEEN_BLOCKS = 18  # pixels


def _form(name: str, species: Species) -> SettingsForm:
    """Returns a species' form. A user's species has no defaults but the numbers that it had."""
    form = SettingsForm(species, shipped_species().get(name, species), _NUMBERS, labelled=False)
    unused = []
    if "plants" not in (species.eats or ()):
        unused += ["food_eat_capacity", "food_malus"]
    if "corpse" not in (species.eats or ()):
        unused += ["corpse_eat_capacity", "corpse_malus"]
    form.lock_names(unused)
    return form


def _heading(name: str) -> Label:
    heading = Label(species_label(name), wrap=True).bold()
    heading.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
    heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return heading


class SpeciesGrid(QWidget):
    def __init__(self, species: Mapping[str, Species]) -> None:
        super().__init__()
        self._species = species
        self.forms = {name: _form(name, kind) for name, kind in species.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for code, (name, form) in enumerate(self.forms.items()):
            block, place = divmod(code, _SIDE_BY_SIDE)
            top = block * (len(_NUMBERS) + 2)  # a heading, the numbers and a gap
            form.setParent(self)
            form.hide()  # its editors move into the grid, where they share their labels
            grid.addWidget(_heading(name), top, place + 1)
            grid.setColumnStretch(place + 1, 1)
            for line, editor in form.editors.items():
                grid.addWidget(editor, top + line + 1, place + 1)
                if place == 0:
                    grid.addWidget(Label(form.fields[line].label), top + line + 1, 0)
            if block:
                grid.setRowMinimumHeight(top - 1, _BETWEEN_BLOCKS)

    def species(self) -> dict[str, Species]:
        return {name: form.applied_to(self._species[name]) for name, form in self.forms.items()}

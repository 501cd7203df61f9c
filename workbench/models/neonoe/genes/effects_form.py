"""The effects of one allele or genotype."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.core.settings.forms import FormField
from engine.core.texts.message import message
from engine.neonoe.scenario.genes import Allele
from engine.neonoe.scenario.geography import Terrain
from engine.neonoe.tables.traits import REACH_NAMES
from workbench.shell.forms.editors import EDITORS
from workbench.shell.forms.form import FormWidget
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import STRETCH, Label, column, hint, row

_NUMBERS = ("survival", "upkeep", *REACH_NAMES, "resistance")
_FIRST_COAT = "#8a6d3b"


def _camouflage_field(terrain: str, chance: float) -> FormField:
    unit, help_ = message("unit.percent"), message("setting.allele.camouflage.help")
    label = Terrain().title(terrain, alone=False)
    return FormField("number", label, chance, 0, 0, 100, decimals=6, unit=unit, help=help_)


class EffectsForm(QWidget):
    edited = Signal(object)  # the effects that changed, by key

    def __init__(self, shown: Allele, terrains: Mapping[str, str], keeps_coat: bool) -> None:
        """With ``keeps_coat``, the colour can be changed but not taken away."""
        super().__init__()
        self._camouflage = shown.camouflage
        self._keys = list(terrains)
        self.coated = QCheckBox()
        self.coated.setChecked(shown.colour is not None)
        self.coated.setEnabled(not keeps_coat)
        bind(self.coated, self.coated.setText, "setting.allele.colour")
        self.colour = EDITORS["colour"](FormField("colour", ""))
        self.colour.write(shown.colour or _FIRST_COAT)
        self.colour.setEnabled(shown.colour is not None)
        bind(self.colour, self.colour.setAccessibleName, "setting.allele.colour")
        self.numbers = SettingsForm(shown, Allele(name=""), _NUMBERS)
        fields = [
            _camouflage_field(name, shown.camouflage.get(k, 0)) for k, name in terrains.items()
        ]
        self.hiding = FormWidget(lambda: fields)
        heading = Label(message("setting.allele.camouflage")).bold()
        left = column(row(self.coated, self.colour, grow=self.colour), self.numbers, STRETCH)
        right = column(heading, self.hiding, hint(message("genes.camouflage")), STRETCH)
        layout = row(left, right, grow=right)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(14)
        for side in (left, right):
            side.setSpacing(6)
        self.coated.toggled.connect(self._take_colour)
        self.colour.changed.connect(self._take_colour)
        self.numbers.changed.connect(lambda: self.edited.emit(self.numbers.take_changes()))
        self.hiding.changed.connect(self._take_camouflage)

    def _take_colour(self) -> None:
        self.colour.setEnabled(self.coated.isChecked())
        self.edited.emit({"colour": self.colour.read() if self.coated.isChecked() else None})

    def _take_camouflage(self) -> None:
        chances = self._camouflage | dict(zip(self._keys, self.hiding.values(), strict=True))
        self.edited.emit({"camouflage": {key: chance for key, chance in chances.items() if chance}})

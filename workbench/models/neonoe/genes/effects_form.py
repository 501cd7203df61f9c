"""The effects of one allele or genotype."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.genes import Allele
from engine.neonoe.scenario.geography import Terrain
from engine.neonoe.tables.traits import REACH_NAMES
from workbench.models.neonoe.genes.drafts import Surroundings
from workbench.shell.forms.editors import EDITORS
from workbench.shell.forms.form import FormWidget
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import STRETCH, Label, column, hint, row

_NUMBERS = ("survival", "upkeep", *REACH_NAMES, "resistance")
_FIRST_COAT = "#8a6d3b"


def _percent_field(effect: str, label: Message | str, percent: float) -> FormField:
    unit, help_ = message("unit.percent"), message(f"setting.allele.{effect}.help")
    return FormField("number", label, percent, 0, 0, 100, decimals=6, unit=unit, help=help_)


class EffectsForm(QWidget):
    edited = Signal(object)  # the effects that changed, by key

    def __init__(self, shown: Allele, around: Surroundings, keeps_coat: bool) -> None:
        """With ``keeps_coat``, the colour can be changed but not taken away."""
        super().__init__()
        self._shown = shown
        self.coated = QCheckBox()
        self.coated.setChecked(shown.colour is not None)
        self.coated.setEnabled(not keeps_coat)
        bind(self.coated, self.coated.setText, "setting.allele.colour")
        self.colour = EDITORS["colour"](FormField("colour", ""))
        self.colour.write(shown.colour or _FIRST_COAT)
        self.colour.setEnabled(shown.colour is not None)
        bind(self.colour, self.colour.setAccessibleName, "setting.allele.colour")
        self.numbers = SettingsForm(shown, Allele(name=""), _NUMBERS)
        terrains = {k: Terrain().title(name, alone=False) for k, name in around.terrains.items()}
        self.hiding = self._percents("camouflage", terrains)
        poisons = {key: field_label(name) for key, name in around.poisons.items()}
        self.resisting = self._percents("resists", poisons)
        heading = Label(message("setting.allele.camouflage")).bold()
        left = column(row(self.coated, self.colour, grow=self.colour), self.numbers, STRETCH)
        right = column(heading, self.hiding, hint(message("genes.camouflage")), STRETCH)
        if poisons:
            right.insertWidget(0, Label(message("setting.allele.resists")).bold())
            right.insertWidget(1, self.resisting)
        layout = row(left, right, grow=right)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(14)
        for side in (left, right):
            side.setSpacing(6)
        self.coated.toggled.connect(self._take_colour)
        self.colour.changed.connect(self._take_colour)
        self.numbers.changed.connect(lambda: self.edited.emit(self.numbers.take_changes()))

    def _percents(self, effect: str, labels: Mapping[str, Message | str]) -> FormWidget:
        """Returns the form of an effect that has a percent for each terrain, or for each poison."""
        stated: dict[str, float] = getattr(self._shown, effect)
        fields = [_percent_field(effect, text, stated.get(key, 0)) for key, text in labels.items()]
        form = FormWidget(lambda: fields)

        def take() -> None:
            percents = stated | dict(zip(labels, form.values(), strict=True))
            self.edited.emit({effect: {key: each for key, each in percents.items() if each}})

        form.changed.connect(take)
        return form

    def _take_colour(self) -> None:
        self.colour.setEnabled(self.coated.isChecked())
        self.edited.emit({"colour": self.colour.read() if self.coated.isChecked() else None})

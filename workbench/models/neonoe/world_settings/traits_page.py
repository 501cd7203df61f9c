"""The Traits tab of a world's settings: what evolves, and whether new species arise."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.neonoe.scenario.traits import (
    Evolving,
    EvolvingReach,
    EvolvingSize,
    Speciation,
    Traits,
)
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.clade_colours import clade_colour
from workbench.models.neonoe.drawing.portraits import portraits
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind
from workbench.shell.ui.tick_boxes import TickBoxes
from workbench.shell.ui.widgets import STRETCH, Label, column, hint, holding, row

_USUAL = {
    "size": EvolvingSize(),
    "diet": Evolving(),
    "armour": Evolving(),
    "shade": Evolving(),
    "vision": EvolvingReach(),
    "movement": EvolvingReach(max=5),
}
_COLUMNS = 3
_PICTURE = 76  # pixels


class _Card(QFrame):
    """A framed setting, under the tick box that turns it on."""

    def __init__(self, key: str, is_on: bool) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.switch = QCheckBox()
        self.switch.setChecked(is_on)
        font = self.switch.font()
        font.setBold(True)
        self.switch.setFont(font)
        bind(self.switch, self.switch.setText, key)

    def _arrange(self, layout: QVBoxLayout, *switched: QWidget) -> None:
        layout.setContentsMargins(8, 6, 8, 4)
        layout.setSpacing(3)
        self.setLayout(layout)
        for part in switched:
            part.setEnabled(self.switch.isChecked())
            self.switch.toggled.connect(part.setEnabled)


class TraitCard(_Card):
    """One trait: its two extremes in figures and in pictures, what it gives and what it costs."""

    changed = Signal()

    def __init__(self, name: str, declared: Evolving | None, colour: str) -> None:
        super().__init__(f"trait.{name}", declared is not None)
        self._name, self._colour, usual = name, colour, _USUAL[name]
        self._trait = trait = declared or usual
        self.ends = {end: SettingsForm(trait, usual, [end], False) for end in ("min", "max")}
        self.pictures = [named(QLabel(), f"traits.picture.{end}") for end in self.ends]
        self.mutation = SettingsForm(trait, usual, ("mutation", "step"))
        self.species = TickBoxes({})
        self._species_place = column(self.species)
        self.advanced = AdvancedFold(
            self.mutation, Label(message("traits.evolves_in")), self._species_place
        )
        low, high = (
            holding(column(STRETCH, hint(message(f"traits.{end}")), form, STRETCH))
            for end, form in self.ends.items()
        )
        extremes = row(low, self.pictures[0], Label("↔"), self.pictures[1], high)
        effects = (Label(message(f"traits.{name}.{way}"), wrap=True) for way in ("gives", "costs"))
        layout = column(self.switch, extremes, *effects, STRETCH, self.advanced)
        if name in REACH_NAMES:
            layout.insertWidget(layout.count() - 2, note := hint(message("traits.reach")))
            note.setHidden(declared is not None)
            self.switch.toggled.connect(note.setHidden)
        # Of equal width, whatever their texts.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._arrange(layout, low, high, self.advanced)
        for form in self.ends.values():
            form.changed.connect(self._draw)
        self.switch.toggled.connect(self.changed)
        self._draw()

    def trait(self) -> Evolving | None:
        """Returns the trait as it is now set, or None if it does not evolve."""
        trait = self._trait
        for form in (*self.ends.values(), self.mutation):
            trait = form.applied_to(trait)
        return trait if self.switch.isChecked() else None

    def offer_species(self, names: list[str]) -> None:
        if names != list(self.species.boxes):
            old, self.species = self.species, TickBoxes({n: species_label(n) for n in names})
            self._species_place.replaceWidget(old, self.species)
            old.deleteLater()
            self.species.changed.connect(self._take_ticks)
        self.species.tick(filter(self._trait.is_for, names))

    def follow_species(self, old: str, new: str) -> None:
        """Names a species by its new name, or no longer if it has none."""
        if self._trait.species and self._trait.is_for(old):
            others = [n for n in self._trait.species if n.strip().casefold() != old.casefold()]
            self._set_species([*others, new] if new else others)

    def _take_ticks(self) -> None:
        ticked = self.species.ticked()
        self._set_species(None if len(ticked) == len(self.species.boxes) else ticked)

    def _set_species(self, names: list[str] | None) -> None:
        """A trait that is left with no species is turned off, and offered to all again."""
        self._trait = replace(self._trait, species=names or None)
        if names == []:
            self.switch.setChecked(False)
            self.species.tick(self.species.boxes)

    def _draw(self) -> None:
        bodies = [({self._name: form.value(end)}, self._colour) for end, form in self.ends.items()]
        pixmaps = portraits(bodies, _PICTURE, self.devicePixelRatioF())
        for label, pixmap in zip(self.pictures, pixmaps, strict=True):
            label.setPixmap(pixmap)


class _SpeciationCard(_Card):
    def __init__(self, speciation: Speciation | None) -> None:
        super().__init__("traits.speciation", speciation is not None)
        self._speciation = speciation or Speciation()
        self.form = SettingsForm(self._speciation, Speciation())
        self.about = Label(wrap=True)
        sides = row(column(self.switch, self.about, STRETCH), self.form)
        sides.setSpacing(16)
        sides.setStretch(0, 2)
        sides.setStretch(1, 1)
        self._arrange(column(sides), self.form)

    def speciation(self) -> Speciation | None:
        return self.form.applied_to(self._speciation) if self.switch.isChecked() else None


class TraitsPage(QWidget):
    def __init__(self, settings: Scenario, species: Callable[[], list[str]]) -> None:
        """``species`` gives those that a trait can be kept to."""
        super().__init__()
        self._species = species
        self.cards = {
            name: TraitCard(name, getattr(settings.traits, name), clade_colour(number))
            for number, name in enumerate(_USUAL, 1)
        }
        self.clades = _SpeciationCard(settings.speciation)
        grid = QGridLayout()
        for rank, card in enumerate(self.cards.values()):
            grid.addWidget(card, *divmod(rank, _COLUMNS))
            grid.setColumnStretch(rank % _COLUMNS, 1)
            card.changed.connect(self._explain_clades)
        self.clades.switch.toggled.connect(self._explain_clades)
        layout = column(Label(message("traits.about"), wrap=True), grid, self.clades, STRETCH)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._explain_clades()

    def traits(self) -> Traits:
        declared: dict[str, Any] = {name: card.trait() for name, card in self.cards.items()}
        return Traits(**declared)

    def check(self) -> None:
        """Raises InputError for a trait whose bounds are the wrong way round."""
        for name, trait in self.traits().declared.items():
            if trait.min > trait.max:
                label = message(f"trait.{name}")
                raise InputError(
                    message("traits.crossed", trait=label, low=trait.min, high=trait.max)
                )

    def follow_species(self, old: str, new: str = "") -> None:
        for card in self.cards.values():
            card.follow_species(old, new)

    def showEvent(self, event: QShowEvent) -> None:
        for card in self.cards.values():
            card.offer_species(self._species())

    def _explain_clades(self) -> None:
        is_idle = self.clades.switch.isChecked() and not self.traits().declared
        self.clades.about.say(message(f"traits.speciation.{'idle' if is_idle else 'about'}"))

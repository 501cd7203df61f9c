"""The Traits tab of a world's settings: what evolves, and whether new species arise."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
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
    EvolvingOptimum,
    EvolvingReach,
    EvolvingSize,
    Speciation,
    Traits,
)
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.clade_colours import clade_colour
from workbench.models.neonoe.drawing.portraits import portraits
from workbench.shell.art.sketch import mix
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind
from workbench.shell.ui.tick_boxes import TickBoxes
from workbench.shell.ui.widgets import STRETCH, Label, column, hint

_USUAL = {
    "size": EvolvingSize(),
    "diet": Evolving(),
    "armour": Evolving(),
    "shade": Evolving(),
    "optimum": EvolvingOptimum(),
    "vision": EvolvingReach(),
    "movement": EvolvingReach(max=5),
    "display": Evolving(),
    "preference": Evolving(),
}
_OF_MATING = ("display", "preference")
_COLUMNS = 5
_PICTURE = 52  # pixels
_COLD, _HOT = "#5aa9f0", "#f0582a"


def _stacked(form: SettingsForm) -> SettingsForm:
    """Returns the form with each label above its field, for a narrow card."""
    rows = form.layout()
    assert isinstance(rows, QFormLayout)
    rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
    for label in form.findChildren(Label):
        label.setWordWrap(True)
    return form


class _Card(QFrame):
    """A framed setting, under the tick box that turns it on."""

    def __init__(self, key: str, is_on: bool) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        # Of equal width, whatever their texts.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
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
            _stacked(self.mutation), Label(message("traits.evolves_in")), self._species_place
        )
        extremes = QGridLayout()
        extremes.setVerticalSpacing(0)
        extremes.addWidget(Label("↔"), 0, 1)
        for place, picture, form in zip((0, 2), self.pictures, self.ends.values(), strict=True):
            extremes.addWidget(picture, 0, place, Qt.AlignmentFlag.AlignCenter)
            extremes.addWidget(form, 1, place)
            extremes.setColumnStretch(place, 1)
        effects = (Label(message(f"traits.{name}.{way}"), wrap=True) for way in ("gives", "costs"))
        layout = column(self.switch, extremes, *effects, STRETCH, self.advanced)
        if name in REACH_NAMES:
            layout.insertWidget(layout.count() - 2, note := hint(message("traits.reach")))
            note.setHidden(declared is not None)
            self.switch.toggled.connect(note.setHidden)
        self._arrange(layout, *self.ends.values(), self.advanced)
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

    def keep_to(self, names: list[str]) -> None:
        """Ticks only these species, unless there are none, or the user has chosen some."""
        if names and self._trait.species is None:
            self.species.tick(names)
            self._take_ticks()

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

    def _body(self, value: float) -> tuple[dict[str, float], str]:
        """A taste is drawn as the male that it favours, and an ideal climate as a colour."""
        if self._name == "optimum":
            return {}, mix(_COLD, _HOT, min(1, value / _USUAL["optimum"].max)).name()
        return {"display" if self._name == "preference" else self._name: value}, self._colour

    def _draw(self) -> None:
        bodies = [self._body(form.value(end)) for end, form in self.ends.items()]
        pixmaps = portraits(bodies, _PICTURE, self.devicePixelRatioF())
        for label, pixmap in zip(self.pictures, pixmaps, strict=True):
            label.setPixmap(pixmap)


class _SpeciationCard(_Card):
    def __init__(self, speciation: Speciation | None) -> None:
        super().__init__("traits.speciation", speciation is not None)
        self._speciation = speciation or Speciation()
        self.form = SettingsForm(self._speciation, Speciation())
        self.about = Label(wrap=True)
        self._arrange(column(self.switch, self.about, _stacked(self.form), STRETCH), self.form)

    def speciation(self) -> Speciation | None:
        return self.form.applied_to(self._speciation) if self.switch.isChecked() else None


class TraitsPage(QWidget):
    def __init__(
        self, settings: Scenario, species: Callable[[], list[str]], sexed: Callable[[], list[str]]
    ) -> None:
        """``species`` gives those that a trait can be kept to, and ``sexed`` those of two sexes."""
        super().__init__()
        self._species = species
        self.cards = {
            name: TraitCard(name, getattr(settings.traits, name), clade_colour(number))
            for number, name in enumerate(_USUAL, 1)
        }
        self.clades = _SpeciationCard(settings.speciation)
        grid = QGridLayout()
        for rank, each in enumerate((*self.cards.values(), self.clades)):
            grid.addWidget(each, *divmod(rank, _COLUMNS))
            grid.setColumnStretch(rank % _COLUMNS, 1)
        for card in self.cards.values():
            card.changed.connect(self._explain_clades)
        for card in (self.cards[name] for name in _OF_MATING):
            # A display changes how its bearer is seen, so the sexless must not get one unasked.
            card.switch.clicked.connect(lambda on, card=card: card.keep_to(sexed() if on else []))
        self.clades.switch.toggled.connect(self._explain_clades)
        layout = column(Label(message("traits.about"), wrap=True), grid, STRETCH)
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

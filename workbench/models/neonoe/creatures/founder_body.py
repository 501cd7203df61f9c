"""The body traits and the sex that added or reconfigured creatures have of their own."""

from collections.abc import Collection
from math import isnan
from typing import Any, get_args

from PySide6.QtWidgets import QFormLayout

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import Sex
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.traits import BODY_TRAITS
from engine.neonoe.views.bodies import trait_values, traits_in_use
from workbench.models.neonoe.drawing.bodies import usual_body
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.overrides import Overrides
from workbench.shell.ui.widgets import Choice, Label

# What is proposed for the traits that only some worlds have a use for.
RARE_TRAITS = {"display": 0.5, "preference": 0.5, "optimum": 20.0}


def idle_traits(settings: Scenario, has_sexes: bool) -> set[str]:
    """Returns the traits that nothing in this world calls for, and that need no row in a form."""
    has_climate = any(field.kind == "climate" for field in settings.fields.values())
    uses = {"display": has_sexes, "preference": has_sexes, "optimum": has_climate}
    return {name for name, is_used in uses.items() if not is_used} - set(traits_in_use(settings))


class FounderBody(AdvancedFold):
    """Each value is their species' until it is ticked. It is unfolded where bodies evolve."""

    def __init__(self, settings: Scenario, own: TraitValues | None = None) -> None:
        own = own or TraitValues()
        given = {t.name: value for t in BODY_TRAITS if (value := getattr(own, t.name)) is not None}
        self._unticked = _body(settings, _plain_member(0))
        overrides = Overrides(own, self._unticked, given)
        super().__init__(overrides)
        self.overrides, self._settings, self._own = overrides, settings, own
        overrides.changed.connect(lambda: overrides.show_usual(self._unticked))
        self.unfold(bool(given or settings.traits.declared))

    def show_species(self, name: str) -> None:
        self._show(_plain_member(self._settings.species_code(name)))

    def show_living(self, creature: Array) -> None:
        """Shows the traits of an array of one creature, and words them as its present ones."""
        self.overrides.about.say(message("creatures.keep_body"))
        for name, label in self.overrides.labels.items():
            label.say(message(f"trait.{name}"))
        self._show(creature)

    def _show(self, creature: Array) -> None:
        """Shows its values in the rows that are not ticked."""
        settings = self._settings
        self._unticked = _body(settings, creature)
        self.overrides.show_usual(self._unticked)
        has_sexes = settings.species[settings.species_names[creature["species"][0]]].sexes
        self.overrides.show_rows(self._unticked.keys() - idle_traits(settings, has_sexes))

    def traits(self) -> TraitValues:
        reaches: dict[str, Any] = {"vision": self._own.vision, "movement": self._own.movement}
        return TraitValues(**reaches, **self.overrides.values())


class SexChoice(Choice):
    """Adds its row to a form. ``unsaid`` is the key of the text for choosing neither."""

    def __init__(self, settings: Scenario, unsaid: str, form: QFormLayout) -> None:
        sexes = ((sex, message(f"sex.{sex}")) for sex in get_args(Sex))
        super().__init__([(None, message(unsaid)), *sexes])
        self._settings, self._form = settings, form
        form.addRow(Label(message("trait.sex")), self)

    def offer_for(self, species: Collection[str]) -> None:
        """Shows only if one of these species has two sexes."""
        self._form.setRowVisible(self, any(map(self._has_sexes, species)))

    def sex(self, species: str) -> Sex | None:
        chosen: Sex | None = self.value
        return chosen if self._has_sexes(species) else None

    def _has_sexes(self, species: str) -> bool:
        return self._settings.species[self._settings.species_name(species)].sexes


def _plain_member(species: int) -> Array:
    creature = CREATURES.blank(1)
    creature["species"] = species
    return creature


def _body(settings: Scenario, creature: Array) -> dict[str, float]:
    """Returns its traits, with a value to start from for each that it lacks."""
    biology = list(biology_of(settings).values())
    proposed = usual_body(biology[creature["species"][0]]) | RARE_TRAITS
    held = {t.name: float(trait_values(creature, biology, t.name)[0]) for t in BODY_TRAITS}
    return {name: proposed[name] if isnan(value) else value for name, value in held.items()}

"""The size, diet, armour and shade that added or reconfigured creatures have of their own."""

from collections.abc import Mapping
from typing import Any

from engine.core.texts.message import message
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.traits import BODY_TRAITS
from workbench.models.neonoe.drawing.bodies import usual_body
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.overrides import Overrides


class FounderBody(AdvancedFold):
    """Each value is their species' until it is ticked. It is unfolded where bodies evolve."""

    def __init__(self, settings: Scenario, own: TraitValues | None = None) -> None:
        own = own or TraitValues()
        given = {t.name: value for t in BODY_TRAITS if (value := getattr(own, t.name)) is not None}
        overrides = Overrides(own, _usual(settings, settings.species_names[0]), given)
        super().__init__(overrides)
        self.overrides, self._settings, self._own = overrides, settings, own
        self._unticked = _usual(settings, settings.species_names[0])
        overrides.changed.connect(lambda: overrides.show_usual(self._unticked))
        self.unfold(bool(given or settings.traits.declared))

    def show_species(self, name: str) -> None:
        self._show(_usual(self._settings, name))

    def show_living(self, body: Mapping[str, float]) -> None:
        """Shows a living creature's traits, and words them as its present ones."""
        self.overrides.about.say(message("creatures.keep_body"))
        for name, label in self.overrides.labels.items():
            label.say(message(f"trait.{name}"))
        self._show(body)

    def _show(self, body: Mapping[str, float]) -> None:
        """Shows these values in the rows that are not ticked."""
        self._unticked = {name: body.get(name, old) for name, old in self._unticked.items()}
        self.overrides.show_usual(self._unticked)

    def traits(self) -> TraitValues:
        reaches: dict[str, Any] = {"vision": self._own.vision, "movement": self._own.movement}
        return TraitValues(**reaches, **self.overrides.values())


def _usual(settings: Scenario, species: str) -> dict[str, float]:
    body = {"display": 0.5, "preference": 0.5, "optimum": 20.0}
    body |= usual_body(biology_of(settings)[species])
    return {trait.name: body[trait.name] for trait in BODY_TRAITS}

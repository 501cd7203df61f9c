"""The traits that a scenario lets evolve, and when they make a new clade."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import asdict

from engine.core.settings.declaring import Chance, Settings, ranged
from engine.neonoe.scenario.geography import Share
from engine.neonoe.scenario.species import Optimum, Reach, Size, SpeciesName
from engine.neonoe.tables.limits import MAX_SPECIES


class Evolving(Settings, frozen=True):
    """A declared trait: its bounds, and how it mutates."""

    min: Share = 0.0
    max: Share = 1.0
    mutation: Chance = 25.0  # of births
    step: Annotated[float, ranged(0.1, 100, "percent", usual=20)] = 2.0  # of its range
    species: Annotated[list[SpeciesName], Meta(max_length=MAX_SPECIES)] | None = None  # None: all

    unlisted: ClassVar = ("species",)

    def is_for(self, species: str) -> bool:
        listed = (name.strip().casefold() for name in self.species or ())
        return self.species is None or species.strip().casefold() in listed


class EvolvingSize(Evolving, frozen=True):
    min: Size = 0.25
    max: Size = 6.0


class EvolvingOptimum(Evolving, frozen=True):
    min: Optimum = 0.0
    max: Optimum = 40.0


class EvolvingReach(Evolving, frozen=True):
    min: Reach = 1
    max: Reach = 8
    mutation: Chance = 5.0


class Traits(Settings, frozen=True):
    """One that is None is not declared."""

    size: EvolvingSize | None = None
    diet: Evolving | None = None
    armour: Evolving | None = None
    shade: Evolving | None = None
    display: Evolving | None = None
    preference: Evolving | None = None
    optimum: EvolvingOptimum | None = None
    vision: EvolvingReach | None = None
    movement: EvolvingReach | None = None

    parts: ClassVar = "trait"

    @property
    def declared(self) -> dict[str, Evolving]:
        return {name: trait for name, trait in asdict(self).items() if trait}

    def of_species(self, species: str) -> dict[str, Evolving]:
        """Returns those that evolve in that species."""
        return {name: trait for name, trait in self.declared.items() if trait.is_for(species)}


class TraitValues(Settings, frozen=True):
    """The traits that some founders have of their own. One that is None is their species'."""

    size: Size | None = None
    diet: Share | None = None
    armour: Share | None = None
    shade: Share | None = None
    display: Share | None = None
    preference: Share | None = None
    optimum: Optimum | None = None
    vision: Reach | None = None
    movement: Reach | None = None


class Speciation(Settings, frozen=True):
    distance: Annotated[float, ranged(1, 250, "percent", usual=60)] = 15.0  # of the traits' ranges
    members: Annotated[int, ranged(2, 100_000, usual=100)] = 20  # the fewest that found a clade

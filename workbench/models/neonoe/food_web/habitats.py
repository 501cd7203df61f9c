"""Where a species lives, in a word that stands for its ``terrains`` and ``crosses`` keys."""

from typing import Literal, get_args

from msgspec.structs import replace

from engine.neonoe.scenario.geography import BARRIERS
from engine.neonoe.scenario.species import Species

Habitat = Literal["land", "water", "shore", "air"]
HABITATS: tuple[Habitat, ...] = get_args(Habitat)
WATER = "water"  # the terrain
_CROSSED = {"shore": [WATER], "air": list(BARRIERS)}


def living_in(species: Species, habitat: Habitat) -> Species:
    terrains = [WATER] if habitat == "water" else None
    return replace(species, terrains=terrains, crosses=_CROSSED.get(habitat, []))


def habitat_of(species: Species) -> Habitat | None:
    """Returns None if its terrains are those of no usual habitat."""
    return next((each for each in HABITATS if living_in(species, each) == species), None)

"""The mean, region by region, of the traits that suit a place: its hunters, or its climate."""

from itertools import product

import numpy as np

from engine.core.simulation.labels import owned_by, statistic_of
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.neonoe.state.world import World
from engine.neonoe.views.bodies import trait_values
from engine.neonoe.views.evolution import Listing
from engine.neonoe.views.genetics import region_bounds

_LOCAL_TRAITS = ("display", "preference", "optimum")


def local_traits(settings: Scenario) -> list[tuple[str, str]]:
    """Returns each species with each of these traits that evolves in it, if there are regions."""
    declared = settings.traits.declared if settings.regions else {}
    return [
        (species, trait)
        for species, trait in product(settings.species, _LOCAL_TRAITS)
        if trait in declared and declared[trait].is_for(species)
    ]


def local_measures(world: World) -> Listing:
    listing: Listing = []
    for (species, trait), region in product(local_traits(world.settings), world.settings.regions):
        owner = message("label.part", owner=region, part=species_label(species))
        label = statistic_of(owned_by(owner, message(f"trait.{trait}")), "mean")
        listing.append((Measure("local", region, species, trait), label))
    return listing


def local_figures(world: World) -> list[float]:
    """A region where none of the species lives has NaN."""
    creatures, x, y = world.creatures, world.creatures["x"], world.creatures["y"]
    left, top, right, bottom = region_bounds(world).T[..., None]
    inside = (left <= x) & (x < right) & (top <= y) & (y < bottom)
    means: list[float] = []
    for species, trait in local_traits(world.settings):
        counted = inside & (creatures["species"] == world.settings.species_code(species))
        values = trait_values(creatures, world.rulebook.biology, trait)
        means += (float(values[each].mean()) if each.any() else np.nan for each in counted)
    return means

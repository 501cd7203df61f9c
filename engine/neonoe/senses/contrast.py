"""How dark creatures look from above, and how well a stand-in for a person's eye finds them."""

from collections.abc import Sequence

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import Biology
from engine.neonoe.scenario.geography import darkness_of
from engine.neonoe.scenario.settings import Scenario
from engine.port.bodies import UNSET, WHOLE

_LEAST_CHANCE = 100  # in thousandths: of being found at a glance, on ground of its own shade
_PLAIN_FROM = 400  # the gap in shade from which a glance always finds it


def visible_shades(creatures: Array, biology: Sequence[Biology]) -> Array:
    """Returns each one's shade in thousandths: its trait, or else the darkness of the coat that a
    gene gives it, or else UNSET."""
    usual = np.array([species.base_shade for species in biology])[creatures["species"]]
    shades: Array = np.where(creatures["shade"] == UNSET, usual, creatures["shade"])
    by_coat = (shades == UNSET) & (creatures["colour"] >= 0)
    for coat in np.unique(creatures["colour"][by_coat]).tolist():
        shades[by_coat & (creatures["colour"] == coat)] = round(WHOLE * darkness_of(f"#{coat:06x}"))
    return shades


def chances_to_find(creatures: Array, shades: Array, settings: Scenario, terrain: Array) -> Array:
    """Returns the stand-in eye's chance to find each at a glance, in thousandths. It rises evenly
    with the gap between the creature's shade and its ground's."""
    grounds = np.array([round(WHOLE * each.darkness) for each in settings.terrains.values()])
    gaps = np.minimum(abs(shades - grounds[terrain[creatures["y"], creatures["x"]]]), _PLAIN_FROM)
    chances = _LEAST_CHANCE + (WHOLE - _LEAST_CHANCE) * gaps // _PLAIN_FROM
    return np.where(shades == UNSET, WHOLE, chances)

"""Herds: the creatures of one manager and one species, which are drawn alike."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.settings import Manager, Scenario
from engine.neonoe.views.frames import NeoNoeFrame


class Herd(NamedTuple):
    manager: int  # among the frame's managers
    species: int


def herd_numbers(frame: NeoNoeFrame) -> Array:
    """Returns a number for each creature's herd, wide enough to be multiplied further."""
    managers = frame.creatures["manager"].astype(np.int64)
    numbers: Array = managers * len(frame.settings.species) + frame.creatures["species"]
    return numbers


def herd_numbered(frame: NeoNoeFrame, number: int) -> Herd:
    return Herd(*divmod(number, len(frame.settings.species)))


def living_herds(frame: NeoNoeFrame) -> list[Herd]:
    numbers = np.flatnonzero(np.bincount(herd_numbers(frame)))
    return [herd_numbered(frame, number) for number in numbers.tolist()]


def founded_species(settings: Scenario, manager: Manager) -> set[str]:
    """Returns the species of a manager's founders, as the table of species spells them."""
    return {settings.species_name(group.species) for group in manager.creatures}

"""Saying when a species dies out, and of what."""

import numpy as np

from engine.core.simulation.journal import Event
from engine.neonoe.formulas import count_species
from engine.neonoe.records.chronicle import Entry, with_entry
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import DEATH_NAMES

_LAST_DEATHS = 30  # among which the main cause is looked for


def announce_extinctions(state: State, world: World) -> None:
    """Tells of each species of a food web that has just died out. This tick's dead must be gone."""
    dead, settings = world.graveyard.newest, world.settings
    if not (settings.is_food_web and len(dead)):
        return
    living = count_species(world.creatures, len(settings.species))
    if living[dead["species"]].all():
        return
    graves = world.graveyard.rows
    for species in np.unique(dead["species"][living[dead["species"]] == 0]).tolist():
        causes = graves["death"][graves["species"] == species][-_LAST_DEATHS:]
        cause = DEATH_NAMES[int(np.bincount(causes).argmax())]
        entry = Entry(state.tick, "species_extinct", settings.species_names[species], cause=cause)
        world.chronicle = with_entry(world.chronicle, entry)
        state.journal.add(Event(state.tick, "notice", settings.name, entry.text))

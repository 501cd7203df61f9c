"""What an edit of the table of species does to the rows that hold a species' code."""

import numpy as np
from msgspec.structs import replace

from engine.core.edits.revisions import Revision
from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.edits.commands import RestoreFounders
from engine.neonoe.records.graveyard import Graveyard
from engine.neonoe.scenario.settings import Scenario, species_codes
from engine.neonoe.scenario.validation import check_group
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import with_species


def check_species_kept(world: World, new: Scenario) -> None:
    """Raises InputError if these settings lack a species that lives here, or keeps a floor."""
    old = world.settings
    codes = dict(zip(old.species, species_codes(old, new), strict=True))
    living = [old.species_names[code] for code in np.unique(world.creatures["species"])]
    groups = (group for manager in old.managers for group in manager.creatures)
    founders = [old.species_name(group.species) for group in groups if group.keep]
    for name in (*living, *founders):
        if codes[name] < 0:
            raise InputError(message("error.species_in_use", name=name))


def left_without_species(world: World, revision: Revision) -> list[int]:
    """Returns the ids of the creatures whose species a revision takes away."""
    if "species" not in revision.after:
        return []
    codes = np.array(species_codes(world.settings, revision.applied_to(world.settings)))
    return list(world.creatures["id"][codes[world.creatures["species"]] < 0].tolist())


def renumber_species(state: State, world: World, old: Scenario) -> None:
    """Once the world has its new settings, gives every row the new code of its species."""
    codes = np.array(species_codes(old, world.settings))
    if np.array_equal(codes, np.arange(len(codes))):
        return
    world.creatures["species"] = codes[world.creatures["species"]]
    world.graveyard = Graveyard(with_species(world.graveyard.rows, codes))
    state.lineages.renumber_species(state.worlds.index(world), codes)
    former = species_codes(world.settings, old)
    released = tuple(world.study.marked(code) if code >= 0 else 0 for code in former)
    world.study = replace(world.study, released=released)


def without_lost_founders(settings: Scenario) -> Scenario:
    """Returns the settings without the groups of founders whose species has gone."""
    known = set(map(str.casefold, settings.species))
    managers = [
        replace(
            each, creatures=[g for g in each.creatures if g.species.strip().casefold() in known]
        )
        for each in settings.managers
    ]
    return replace(settings, managers=managers)


def founders_of(settings: Scenario) -> RestoreFounders:
    return RestoreFounders({each.name: each.creatures for each in settings.managers})


def restore_founders(world: World, command: RestoreFounders) -> RestoreFounders:
    old = world.settings
    for groups in command.groups.values():
        for group in groups:
            check_group(old, group, world.size, "")
    managers = [replace(m, creatures=command.groups.get(m.name, m.creatures)) for m in old.managers]
    world.configure(replace(old, managers=managers), world.land)
    return founders_of(old)

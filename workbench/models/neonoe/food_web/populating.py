"""Bringing a food web's species to life: who is there, who owns newcomers, and their groups."""

from collections.abc import Mapping
from typing import Literal

from engine.neonoe.edits.commands import AddCreatures, Edit, SetManager
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.scenario.settings import CreatureGroup, Manager, Scenario
from workbench.models.neonoe.creatures.ecosystem import WEB_IA
from workbench.shell.ui.language import tr

Count = int | Literal["auto"]


def species_in_sight(settings: Scenario, alive: Mapping[str, int]) -> list[str]:
    """Returns all the species but the built-in ones that the world has no use for."""
    if settings.is_food_web or not settings.is_ecosystem:
        used = set(species_in_use(settings))
    else:
        used = {settings.species_name(group.species) for group in settings.groups}
    return [name for name in settings.species if name in used or alive.get(name)]


def groups_for(counts: Mapping[str, Count]) -> list[CreatureGroup]:
    return [
        CreatureGroup(ia=WEB_IA, species=name, count=count, mixed_ages=True)
        for name, count in counts.items()
        if count
    ]


def nature(counts: Mapping[str, Count]) -> Manager:
    """Returns the one manager of a new ecosystem."""
    return Manager(name=tr("ecosystem.owner"), creatures=groups_for(counts))


def populating_edits(settings: Scenario, counts: Mapping[str, Count]) -> list[Edit]:
    """Returns the edits that add these creatures: to an ecosystem's manager, or else to Nature."""
    newcomers, names = nature(counts), [manager.name for manager in settings.managers]
    if not newcomers.creatures:
        return []
    owner = names[0] if names and settings.is_ecosystem else newcomers.name
    adding = AddCreatures(owner, newcomers.creatures)
    return [adding] if owner in names else [SetManager(owner), adding]

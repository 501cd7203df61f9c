"""Bringing water and rock to a world that was made without them."""

from collections.abc import Collection, Iterable
from string import ascii_letters, digits

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Edit, SetMap, SetSettings, Several
from engine.neonoe.scenario.geography import BARRIERS, Map, Terrain
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_TERRAINS


def free_symbol(terrains: Iterable[Terrain], wished: str = "") -> str:
    """Returns a letter or sign that no terrain has: ``wished``, if it is free."""
    used = {terrain.symbol for terrain in terrains}
    return next(s for s in f"{wished}#*+=%&@{ascii_letters}{digits}" if s not in used)


def own_name(settings: Scenario, name: str) -> str:
    """Returns a terrain's name as the world spells it, since two cannot differ by case alone."""
    return next((own for own in settings.terrains if own.lower() == name.lower()), name)


def with_barriers(settings: Scenario, names: Collection[str]) -> Scenario:
    """Returns the settings with the named barriers that they lack, after their own terrains."""
    terrains = dict(settings.terrains)
    for name, barrier in BARRIERS.items():
        if name in names and own_name(settings, name) not in terrains:
            terrains[name] = replace(barrier, symbol=free_symbol(terrains.values(), barrier.symbol))
    if len(terrains) > MAX_TERRAINS:
        raise InputError(message("terrains.full", limit=MAX_TERRAINS))
    return replace(settings, terrains=terrains)


def with_water_for(settings: Scenario, new: Map) -> Scenario:
    """Returns the settings with the water terrain that generating this map takes."""
    return settings if new.rows or new.layout == "land" else with_barriers(settings, [new.water])


def map_edit(old: Scenario, settings: Scenario, new: Map) -> Edit:
    """Returns one edit that sets the new map, and the terrains that it brings."""
    if settings == old:
        return SetMap(new)
    return Several([SetSettings.between(old, settings), SetMap(new)])

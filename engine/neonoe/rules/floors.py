"""Founders who keep arriving while their manager has too few of their species."""

from contextlib import suppress

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.founders import add_founders, plugin_named
from engine.neonoe.scenario.land import has_room_for
from engine.neonoe.state.world import State, World


def keep_floors(state: State, teams: Teams, world: World) -> None:
    """Adds a founder for each group whose manager has fewer creatures than its ``keep``."""
    settings = world.settings
    world.arrivals = 0
    for manager, group in world.floors:
        number = state.manager_number(manager)
        living = state.by_manager(world).creatures[number]
        is_full = (
            world.count >= settings.rules.max_creatures
            or 0 < settings.rules.max_per_manager <= living
        )
        species = settings.species_code(group.species)
        are_kin = (world.creatures["manager"] == number) & (world.creatures["species"] == species)
        if are_kin.sum() >= group.keep or is_full:
            continue
        with suppress(InputError):  # its terrain may be gone
            if has_room_for(settings, world.land.terrain, one := replace(group, count=1)):
                plugin = plugin_named(state, teams, group.ia, settings)
                add_founders(state, teams, world, [(number, one, plugin)])
                world.arrivals += 1

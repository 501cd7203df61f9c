"""Copying creatures out of their world."""

from engine.core.errors import InputError
from engine.core.library import Plugin
from engine.core.message import message
from engine.neonoe.minds.teams import Teams
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.state import World
from engine.port.layout import SPECIES_NAMES


def export_creatures(
    teams: Teams, world: World, ids: list[int]
) -> tuple[list[CreatureGroup], list[Plugin]]:
    """Groups that found copies of these creatures in any world, and the IAs that they need."""
    groups, plugins = [], {}
    for row in world.creatures[world.rows_of(ids)]:
        team = teams.all[row["team"]]
        if team.driver or not team.ia.plugin.sources:
            raise InputError(message("inspector.remote"))
        plugins[team.ia.plugin.reference] = team.ia.plugin
        groups.append(
            CreatureGroup(
                ia=team.ia.plugin.reference,
                species=SPECIES_NAMES[row["species"]],
                power=int(row["power"]),
                vision=int(row["vision"]),
                movement=int(row["movement"]),
                memory=teams.memory(team, [int(row["id"])], shared=False) or None,
            )
        )
    return groups, list(plugins.values())

"""Copying creatures out of their world."""

from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.message import message
from engine.neonoe.observation import snapshot
from engine.neonoe.scenario import CreatureGroup
from engine.neonoe.world import World
from engine.port.layout import SPECIES_NAMES
from engine.sandbox.plugins import Plugin

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


def export_creatures(
    universe: "Universe", world: World, ids: list[int]
) -> tuple[list[CreatureGroup], list[Plugin]]:
    """Groups that found copies of these creatures in any world, and the IAs that they need."""
    groups, plugins = [], {}
    for row in world.creatures[world.rows_of(ids)]:
        team = universe.teams.all[row["team"]]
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
                memory=snapshot(universe, team, [int(row["id"])], shared=False) or None,
            )
        )
    return groups, list(plugins.values())

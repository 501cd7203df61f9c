"""An event's effects as edits made by hand, which can be undone."""

from collections.abc import Sequence

from engine.core.plugins.library import Plugin
from engine.core.simulation.protocol import Command
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.neonoe.edits import commands
from engine.neonoe.edits.events import chosen_among
from engine.neonoe.edits.painting import painted_cells, pouring_by_hand
from engine.neonoe.scenario.settings import WorldEvent
from engine.neonoe.state.world import State


def edits_of(
    event: WorldEvent, state: State, ias: Sequence[Plugin], catalog: Catalog
) -> list[Command]:
    """Returns the commands that have this event's effects now."""
    world = state.worlds[0]
    edits = list[Command]()
    removed: list[int] = []
    if painting := event.paint:
        code = world.settings.terrain_code(painting.terrain)
        edits.append(
            commands.Paint(painted_cells(world, painting, code).tobytes(), "terrain", code)
        )
    if event.pour:
        edits.append(pouring_by_hand(world, event.pour))
    if removal := event.remove:
        removed = chosen_among(state, world, removal)
        edits.append(commands.RemoveCreatures(removed))
    if arrival := event.add:
        manager = world.settings.manager_name(arrival.manager)
        edits.append(commands.AddCreatures(manager, arrival.groups, (*world.settings.ias, *ias)))
    if infection := event.infect:
        edits.append(commands.Infect(chosen_among(state, world, infection, removed)))
    if catch := event.catch:
        edits.append(commands.MakeCatch(catch, catalog.render(message(f"mark.{catch.purpose}"))))
    if event.hunt:
        edits.append(commands.PlayRound(event.hunt))
    return edits

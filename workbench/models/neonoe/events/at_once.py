"""An event's effects as edits made by hand, which can be undone."""

import numpy as np

from engine.core.simulation import Command
from engine.neonoe.edits import commands
from engine.neonoe.edits.coats import painted_cells
from engine.neonoe.edits.events import chosen_among
from engine.neonoe.scenario.settings import WorldEvent
from engine.neonoe.tables import SUSCEPTIBLE
from engine.neonoe.universe import Universe
from workbench.shell.ui.language import tr


def edits_of(event: WorldEvent, universe: Universe) -> list[Command]:
    state, world, edits = universe.state, universe.worlds[0], list[Command]()
    spared = world.creatures["health"] != SUSCEPTIBLE
    if painting := event.paint:
        code = world.settings.terrain_code(painting.terrain)
        edits.append(
            commands.Paint(painted_cells(world, painting, code).tobytes(), "terrain", code)
        )
    if removal := event.remove:
        ids = chosen_among(state, world, removal, np.ones(world.count, bool))
        edits.append(commands.RemoveCreatures(ids))
        spared |= np.isin(world.creatures["id"], ids)
    if arrival := event.add:
        manager = world.settings.manager_name(arrival.manager)
        edits.append(commands.AddCreatures(manager, arrival.groups, tuple(world.settings.ias)))
    if infection := event.infect:
        edits.append(commands.Infect(chosen_among(state, world, infection, ~spared)))
    if catch := event.catch:
        edits.append(commands.MakeCatch(catch, tr(f"mark.{catch.purpose}")))
    return edits

"""The edits that a deed makes, with a window or without."""

from collections.abc import Sequence

from engine.core.models import model_named
from engine.core.plugins.library import Plugin
from engine.core.settings.assigning import assigned
from engine.core.simulation.protocol import Command, Simulation
from engine.core.texts.catalog import Catalog
from engine.labs.lab import event_of
from engine.labs.plan import Deed


def edits_of(
    deed: Deed, simulation: Simulation, ias: Sequence[Plugin], catalog: Catalog
) -> list[Command]:
    """Returns the one command that a deed stands for, or none if it would change nothing.

    At tick 0 any setting can change, such as the number of founders.
    """
    tick = simulation.tick
    present = simulation.frame(0).settings if tick else simulation.scenarios[0]
    model = model_named(present.model)
    commands = list[Command]()
    if deed.set:
        wanted = assigned(present, deed.set, model.fixed if tick else ("model",))[0]
        if wanted != present:
            commands = [(model.revision if tick else model.restart)(present, wanted)]
    elif deed.event:
        commands = model.at_once(simulation, event_of(deed.event, present), ias, catalog)
    elif deed.remove_manager:
        commands = model.dismissal(present, deed.remove_manager)
    return [model.together(commands)] if commands else []

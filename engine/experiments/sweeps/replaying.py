"""Making a run's edits again in a run with another seed, where other creatures live."""

from msgspec.structs import replace

from engine.core.models import AnyModel
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.protocol import Command, Simulation
from engine.neonoe.edits import commands
from engine.neonoe.edits.dispatch import parts_of
from engine.neonoe.edits.events import chosen_among
from engine.neonoe.universe import Universe

# They name no creature, or only to say where it stood.
_FIT_ANY_SEED = (
    commands.Paint,
    commands.Pour,
    commands.SetCells,
    commands.SetMap,
    commands.Resize,
    commands.RestoreLand,
    commands.SetSettings,
    commands.RenameRegion,
    commands.SetManager,
    commands.RemoveManager,
    commands.AddCreatures,
    commands.ReloadIA,
    commands.MakeCatch,
    commands.PlayRound,  # which knows the seed of its prey
)


def start_of(simulation: Simulation) -> list[WorldSettings]:
    """Returns its scenarios, with the IAs' code as the run took it and not as it is now."""
    if not isinstance(simulation, Universe):
        return list(simulation.scenarios)
    pins = simulation.state.pins.values()
    return [
        replace(each, ias=list({p.reference: p for p in (*each.ias, *pins)}.values()))
        for each in simulation.scenarios
    ]


def is_by_hand(command: Command) -> bool:
    """Tells whether a logged command is a user's edit, and not the stopping of an IA."""
    return not isinstance(command, commands.DisableTeam)


def goes_on(command: Command) -> bool:
    """Tells whether a logged command only continues an earlier one, which speaks for both."""
    return isinstance(command, commands.Steer) and not command.takes_over


def can_replay(model: AnyModel, command: Command) -> bool:
    """Tells whether a command still means something under another seed."""
    return all(
        isinstance(part, _FIT_ANY_SEED)
        or bool(model.revisions_in(part))
        or (isinstance(part, commands.RemoveCreatures | commands.Infect) and bool(part.as_events))
        for part in parts_of(command)
    )


def replay(simulation: Simulation, command: Command) -> None:
    """Makes a logged edit in a world of another seed.

    Raises InputError if this world refuses it.
    """
    for part in parts_of(command):
        if isinstance(simulation, Universe):
            part = _adapted(simulation, replace(part, world=command.world))
        simulation.apply(part)


def _adapted(universe: Universe, edit: Command) -> Command:
    """Chosen creatures give way to their likes, as in the event that would keep the edit."""
    state, world = universe.state, universe.worlds[edit.world]
    match edit:
        case commands.SetCells() | commands.RestoreLand():
            return replace(edit, places=b"")
        case commands.RemoveCreatures(as_events=[event]) if event.remove:
            return replace(edit, ids=chosen_among(state, world, event.remove))
        case commands.Infect(as_events=[event]) if event.infect:
            return replace(edit, ids=chosen_among(state, world, event.infect))
    return edit

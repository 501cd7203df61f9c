"""Making the edits that a scenario schedules, as a user would."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from engine.core.chance import new_stream, shuffled
from engine.core.events import UNNAMED, reported
from engine.core.jit import Array
from engine.neonoe.edits import commands
from engine.neonoe.edits.catching import play_catch
from engine.neonoe.edits.coats import lay_coat, lift_coats
from engine.neonoe.edits.creatures import add_creatures, remove_creatures
from engine.neonoe.edits.health import infect
from engine.neonoe.edits.settings import set_settings
from engine.neonoe.formulas import is_inside
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.founders import pinned
from engine.neonoe.scenario.settings import Infection, Removal, Scenario, WorldEvent
from engine.neonoe.state import State, World
from engine.neonoe.tables import SUSCEPTIBLE
from engine.port.layout import SPECIES_NAMES


def play_events(state: State, teams: Teams, world: World) -> None:
    """Those that end come first, then those that begin, in the scenario's order."""
    events, schedule, world.removed = world.settings.events, world.schedule, 0
    if not (events or schedule.under_way):
        return
    ended, due = schedule.turn_to(state.tick, events)
    trying = partial(reported, state.journal, state.tick)

    def revise(settings: Scenario) -> None:
        set_settings(state, world, commands.SetSettings(settings), at_start=False)

    for occurrence in ended:
        with trying(""):
            schedule.end(occurrence, world.settings, revise)
        with trying(""):
            lift_coats(world, occurrence)
    for number, occurrence, is_late in due:
        event = events[number]
        with trying(event.name if event.name != UNNAMED else f"events[{number + 1}]"):
            if event.set:
                schedule.begin(occurrence, event.set, world.settings, revise)
            if event.paint:
                lay_coat(world, event.paint, occurrence)
            if not is_late:
                _strike(state, teams, world, event)


def _strike(state: State, teams: Teams, world: World, event: WorldEvent) -> None:
    if removal := event.remove:
        ids = chosen_among(state, world, removal, np.ones(world.count, bool))
        remove_creatures(state, teams, world, commands.RemoveCreatures(ids))
        world.removed += len(ids)
    if arrival := event.add:
        plugin = pinned(state.pins, teams.library, arrival.ia, world.settings)
        plugin = teams.successors.get(plugin.reference, plugin)
        groups = replace(arrival, ia=plugin.reference).groups
        manager = world.settings.manager_name(arrival.manager)
        add_creatures(state, teams, world, commands.AddCreatures(manager, groups, (plugin,)))
    if infection := event.infect:
        spared = world.creatures["health"] != SUSCEPTIBLE
        infect(world, commands.Infect(chosen_among(state, world, infection, ~spared)))
    if event.catch:
        play_catch(world, event.catch, state.tick)


def chosen_among(state: State, world: World, among: Removal | Infection, apt: Array) -> list[int]:
    settings, creatures = world.settings, world.creatures
    fits = np.ones(world.count, bool)
    if among.species:
        fits &= creatures["species"] == SPECIES_NAMES.index(among.species)
    if among.manager:
        fits &= creatures["manager"] == state.manager_number(settings.manager_name(among.manager))
    if among.region:
        fits &= is_inside(creatures, settings.region(among.region))
    if among.ids and np.isin(among.ids, creatures["id"][fits]).all():
        return among.ids
    ids = creatures["id"][fits & apt]
    count = (
        among.count if isinstance(among, Infection) else int(len(ids) * among.percent / 100 + 0.5)
    )
    stream = new_stream(settings.seed, "events", state.tick, type(among).__name__, len(ids))
    return sorted(ids[shuffled(stream, len(ids))[:count]].tolist())

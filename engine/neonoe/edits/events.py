"""Making the edits that a scenario schedules, as a user would."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from engine.core.chance import integers, new_stream, shuffled
from engine.core.edits.events import UNNAMED, reported
from engine.neonoe.edits import commands
from engine.neonoe.edits.catching import play_catch
from engine.neonoe.edits.creatures import add_creatures, remove_creatures
from engine.neonoe.edits.health import infect
from engine.neonoe.edits.hunting import carry_off
from engine.neonoe.edits.map import end_patches
from engine.neonoe.edits.painting import paint_for_event, pour_for_event
from engine.neonoe.edits.settings import adopt_settings
from engine.neonoe.formulas import is_inside
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.founders import plugin_named
from engine.neonoe.scenario.settings import Infection, Removal, Scenario, WorldEvent
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import SUSCEPTIBLE
from engine.neonoe.tables.limits import FRACTION


def play_events(state: State, teams: Teams, world: World) -> None:
    """Makes the edits of this tick's events. Those that end come first, then those that begin, in
    the scenario's order."""
    events, schedule = world.settings.events, world.schedule
    world.removed = 0
    if not (events or schedule.under_way):
        return
    some_end, due = schedule.turn_to(state.tick, events)
    trying = partial(reported, state.journal, state.tick)

    def adopt(settings: Scenario) -> Scenario:
        adopt_settings(state, world, settings, at_start=False)
        return world.settings

    if some_end:
        with trying(""):
            schedule.end(world.settings, adopt)
        with trying(""):
            end_patches(world)
    for number, occurrence, is_late in due:
        event = events[number]
        with trying(event.name if event.name != UNNAMED else f"events[{number + 1}]"):
            if event.set:
                schedule.begin(occurrence, event.set, world.settings, adopt)
            if event.paint:
                paint_for_event(world, event.paint, occurrence)
            if not is_late:
                _strike(state, teams, world, event)


def _strike(state: State, teams: Teams, world: World, event: WorldEvent) -> None:
    if event.pour:
        pour_for_event(world, event.pour)
    if removal := event.remove:
        ids = chosen_among(state, world, removal)
        remove_creatures(state, teams, world, commands.RemoveCreatures(ids))
        world.removed += len(ids)
    if arrival := event.add:
        plugin = plugin_named(state, teams, arrival.ia, world.settings)
        groups = replace(arrival, ia=plugin.reference).groups
        manager = world.settings.manager_name(arrival.manager)
        add_creatures(state, teams, world, commands.AddCreatures(manager, groups, (plugin,)))
    if infection := event.infect:
        infect(world, commands.Infect(chosen_among(state, world, infection)))
    if event.catch:
        play_catch(world, event.catch, state.tick)
    if event.hunt:
        carry_off(state, teams, world, commands.PlayRound(event.hunt))


def chosen_among(
    state: State, world: World, among: Removal | Infection, gone: Sequence[int] = ()
) -> list[int]:
    """Returns the ids of those whom an event strikes. The ``gone`` are about to be removed."""
    settings, creatures = world.settings, world.creatures
    fits = ~np.isin(creatures["id"], gone)
    if among.species:
        fits &= creatures["species"] == settings.species_code(among.species)
    if among.manager:
        fits &= creatures["manager"] == state.manager_number(settings.manager_name(among.manager))
    if among.region:
        fits &= is_inside(creatures, settings.region(among.region))
    if among.ids and np.isin(among.ids, creatures["id"][fits]).all():
        return among.ids
    rows = np.flatnonzero(fits)
    # Who is there tells apart two events of one tick, whatever their place in the list.
    candidates = creatures["id"][rows].tobytes()
    stream = new_stream(settings.seed, "events", state.tick, type(among).__name__, candidates)
    rows = rows[shuffled(stream, len(rows))]
    if isinstance(among, Removal):
        count = int(len(rows) * among.percent / 100 + 0.5)
    else:  # the susceptible are exposed one by one, until enough have fallen ill
        catches = integers(stream, 0, FRACTION - 1, len(rows)) >= creatures["resistance"][rows]
        rows, count = rows[catches & (creatures["health"][rows] == SUSCEPTIBLE)], among.count
    return sorted(creatures["id"][rows[:count]].tolist())

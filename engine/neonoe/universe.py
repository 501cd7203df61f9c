"""The NeoNoe simulation: worlds that step together and share their managers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.errors import InputError
from engine.journal import Journal
from engine.message import message
from engine.neonoe import (
    commands,
    creature_edits,
    map_edits,
    nursery,
    observation,
    saving,
    validation,
)
from engine.neonoe.capture import capture, capture_map
from engine.neonoe.land import build_land, drawn_map
from engine.neonoe.measures import Surveyor
from engine.neonoe.nursery import MutationRecord
from engine.neonoe.scenario import CreatureGroup, Map, Scenario
from engine.neonoe.teams import Team, Teams
from engine.neonoe.tick import play_tick
from engine.neonoe.world import World
from engine.port.layout import ACTION_COLUMNS
from engine.sandbox.plugins import Library, Plugin
from engine.simulation import Command, Measures

_MAP_EDITS: dict[type, Callable[[World, Any], commands.Edit]] = {
    commands.Paint: map_edits.paint,
    commands.SetCells: map_edits.set_cells,
    commands.SetMap: map_edits.set_map,
    commands.Resize: map_edits.resize,
    commands.RestoreLand: map_edits.restore_land,
}
_CREATURE_EDITS: dict[type, Callable[[Any, World, Any], commands.Edit]] = {
    commands.SetManager: creature_edits.set_manager,
    commands.RemoveManager: creature_edits.remove_manager,
    commands.AddCreatures: creature_edits.add_creatures,
    commands.RemoveCreatures: creature_edits.remove_creatures,
    commands.RestoreCreatures: creature_edits.restore_creatures,
    commands.Reconfigure: creature_edits.reconfigure,
    commands.ReloadIA: creature_edits.reload_ia,
}


class Universe:
    finished = False

    def __init__(self, library: Library) -> None:
        self.library = library
        self.teams = Teams(0, Journal(), lambda: 0)
        self.clear([Scenario(model="neonoe")], {})

    @classmethod
    def start(cls, scenarios: Sequence[Scenario], library: Library) -> "Universe":
        return cls(library)._or_closed(lambda universe: universe.begin(scenarios, {}))

    @classmethod
    def restore(cls, stored: bytes, library: Library) -> "Universe":
        return cls(library)._or_closed(lambda universe: saving.restore(universe, stored))

    def _or_closed(self, fill: Callable[["Universe"], None]) -> "Universe":
        try:
            fill(self)
        except BaseException:
            self.close()
            raise
        return self

    def clear(self, scenarios: Sequence[Scenario], pins: dict[str, Plugin]) -> None:
        self.teams.close()
        self.tick = 0
        self.next_id = 1
        self.journal = Journal()
        self.teams = Teams(scenarios[0].seed, self.journal, lambda: self.tick)
        self.worlds: list[World] = []
        self.managers: list[str] = []  # by number, the removed ones included
        self.mutations: dict[int, tuple[MutationRecord, ...]] = {}  # by living creature
        self.origins: dict[int, CreatureGroup] = {}  # by founder, during tick 0
        self.pins = dict(pins)  # the source that each IA name of the scenarios stood for
        self.map_edited = False  # since tick 0
        self._scenarios = list(scenarios)
        self._painted = False  # at tick 0, and not written into the scenarios yet
        self._surveyors: list[Surveyor] = []

    def begin(self, scenarios: Sequence[Scenario], pins: dict[str, Plugin]) -> None:
        lands = [build_land(scenario) for scenario in scenarios]
        self.clear(scenarios, pins)
        for scenario, land in zip(scenarios, lands, strict=True):
            groups: list[tuple[int, CreatureGroup, Plugin]] = []
            for manager in scenario.managers:
                number = self.manager_number(manager.name)
                groups += ((number, g, self._pin(g.ia, scenario)) for g in manager.creatures)
            self.found(self.add_world(World(scenario, land)), groups)

    def _pin(self, name: str, scenario: Scenario) -> Plugin:
        if any(name.lower() in (p.name.lower(), p.reference.lower()) for p in scenario.ias):
            return self.library.find(name, scenario.ias)
        if name not in self.pins:
            self.pins[name] = self.library.find(name)
        return self.pins[name]

    def add_world(self, world: World) -> World:
        self.worlds.append(world)
        self._surveyors.append(Surveyor(self, world))
        return world

    def found(self, world: World, groups: Sequence[tuple[int, CreatureGroup, Plugin]]) -> list[int]:
        founded = nursery.found(self, world, groups)
        for (_, group, _), ids in zip(groups, founded, strict=True):
            if self.tick == 0:
                self.origins.update(dict.fromkeys(ids, replace(group)))
        return [creature for ids in founded for creature in ids]

    def forget(self, creature: int, team: int) -> None:
        self.mutations.pop(creature, None)
        if self.teams.all[team].port:
            self.teams.all[team].deaths.append(creature)

    def manager_number(self, name: str) -> int:
        if name not in self.managers:
            self.managers.append(name)
        return self.managers.index(name)

    def present_managers(self) -> list[str]:
        return [manager.name for world in self.worlds for manager in world.settings.managers]

    def members(self, team: Team) -> list[int]:
        tables = (world.creatures for world in self.worlds)
        return [c for rows in tables for c in rows["id"][rows["team"] == team.number].tolist()]

    @property
    def scenarios(self) -> list[Scenario]:
        if self._painted:
            pairs = zip(self._scenarios, self.worlds, strict=True)
            self._scenarios = [replace(old, map=capture_map(world)) for old, world in pairs]
            self._painted = False
        return self._scenarios

    def step(self) -> None:
        if self.tick == 0:
            self._scenarios, self.origins = self.scenarios, {}
        play_tick(self)

    def apply(self, command: Command) -> Command:
        if self.tick:
            return replace(self._edit(command), world=command.world)
        if isinstance(command, commands.Paint | commands.SetCells):
            self._painted = True  # nothing else depends on the cells, so no new start is needed
            return replace(self._edit(command), world=command.world)
        before = commands.Restart(self.scenarios, dict(self.pins))
        try:
            if not isinstance(command, commands.Restart):
                self._edit(command)
                pins: dict[str, Plugin] = {}
                command = commands.Restart([capture(self, w, pins) for w in self.worlds], pins)
            for scenario in command.scenarios:
                validation.check_alone(scenario)
            self.begin(command.scenarios, command.plugins)
        except InputError:
            self.begin(before.scenarios, before.plugins)
            raise
        return before

    def _edit(self, command: Command, index: int | None = None) -> commands.Edit:
        index = command.world if index is None else index
        world = self.worlds[index]
        if type(command) in _MAP_EDITS:
            inverse = _MAP_EDITS[type(command)](world, command)
            self.map_edited = self.tick > 0
            return inverse
        match command:
            case commands.SetSettings():
                return map_edits.set_settings(world, command, at_start=self.tick == 0)
            case commands.DisableTeam():
                self.teams.disable(self.teams.all[command.team], message("fault.was_disabled"))
                return commands.Several([])
            case commands.Several():
                inverses: list[commands.Edit] = []
                try:
                    for edit in command.edits:
                        inverses.insert(0, self._edit(edit, index))
                except InputError:
                    self._edit(commands.Several(inverses), index)
                    raise
                return commands.Several(inverses)
        return _CREATURE_EDITS[type(command)](self, world, command)

    def take_accidents(self) -> list[Command]:
        killed, self.teams.killed = self.teams.killed, []
        return [commands.DisableTeam(team) for team in killed]

    def reset(self, keep_map: bool = False) -> None:
        """Back to the scenarios, with the newest code of each IA that was reloaded."""
        scenarios = (
            list(map(_with_map_of, self.scenarios, self.worlds)) if keep_map else self.scenarios
        )
        newest = {old: ia.plugin for ia in self.teams.ias for old in ia.former_references}
        self.begin(scenarios, {n: newest.get(p.reference, p) for n, p in self.pins.items()})

    def frame(self, world: int) -> observation.NeoNoeFrame:
        return observation.frame_of(self, self.worlds[world])

    def measures(self, world: int) -> Measures:
        return self._surveyors[world].measure()

    def inspect(self, agent: int, language: str) -> observation.Inspection | None:
        return observation.inspect(self, agent, language)

    def report(self, world: int, with_agents: bool) -> dict[str, Any]:
        return observation.report(self, self.worlds[world], with_agents)

    def digest(self) -> str:
        return saving.digest(self)

    def save(self) -> bytes:
        return saving.save(self)

    def warm_up(self) -> None:
        settings = Scenario(model="neonoe", map=Map(rows=["."]))
        world, nobody = World(settings, build_land(settings)), np.zeros(0, np.int64)
        world.perceive(nobody, 0)
        world.act(np.zeros((0, ACTION_COLUMNS), np.int64), nobody, 0)
        world.wear()
        world.breed(0)
        world.mutate_children()
        world.grow(0)

    def interrupt(self) -> None:
        self.teams.interrupt()

    def close(self) -> None:
        self.teams.close()


def _with_map_of(scenario: Scenario, world: World) -> Scenario:
    """The world's terrain as it is now, with the scenario's creatures kept on it. Food starts
    anew, since what is left of it comes from the run more than from the editor."""
    settings = replace(scenario, terrains=world.settings.terrains)
    bare = drawn_map(settings, world.land)
    width, height = world.size
    managers = [
        replace(
            manager,
            creatures=[
                replace(g, at=(min(g.at[0], width - 1), min(g.at[1], height - 1))) if g.at else g
                for g in manager.creatures
            ],
        )
        for manager in scenario.managers
    ]
    return replace(settings, map=replace(bare, food=[]), managers=managers)

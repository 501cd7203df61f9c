"""The NeoNoe simulation: worlds that step together and share their managers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from engine.errors import InputError
from engine.journal import Journal
from engine.message import message
from engine.neonoe import arena, commands, editing, nursery, observation, saving
from engine.neonoe.capture import capture_map, embeds, with_map_of, with_newest
from engine.neonoe.jumps import Abroad
from engine.neonoe.land import build_land
from engine.neonoe.measures import Surveyor
from engine.neonoe.nursery import MutationRecord, Origin
from engine.neonoe.pedigree import Pedigree
from engine.neonoe.scenario import CreatureGroup, Map, Scenario
from engine.neonoe.teams import Driver, Team, Teams
from engine.neonoe.tick import play_tick
from engine.neonoe.world import World
from engine.port.layout import ACTION_COLUMNS
from engine.sandbox.plugins import Library, Plugin
from engine.simulation import Command, Measures


class Universe:
    def __init__(self, library: Library) -> None:
        self.library = library
        # Set while the universe is hosted. They outlast a reset, and are no part of a save.
        self.drivers: dict[str, Driver] = {}  # by manager
        self.hosted_at = ""
        self.abroad: Abroad | None = None
        self.first_id: Callable[[], int] = lambda: 1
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
        self.next_id = self.first_id()
        self.journal = Journal()
        self.teams = Teams(
            scenarios[0].seed,
            self.journal,
            lambda: self.tick,
            lambda n: self.drivers.get(self.managers[n]),
        )
        self.worlds: list[World] = []
        self.managers: list[str] = []  # by number, the removed ones included
        self.mutations: dict[int, tuple[MutationRecord, ...]] = {}  # by living creature
        self.pedigree = Pedigree()
        self.origins: dict[int, Origin] = {}  # by founder, during tick 0
        self.pins = dict(pins)  # the source that each IA name of the scenarios stood for
        self.map_edited = False  # since tick 0
        self._scenarios = list(scenarios)
        self.painted = False  # at tick 0, and not written into the scenarios yet
        self._surveyors: list[Surveyor] = []

    def begin(self, scenarios: Sequence[Scenario], pins: dict[str, Plugin]) -> None:
        if len(scenarios) > saving.MAX_WORLDS:
            raise InputError(message("error.too_many_worlds", limit=saving.MAX_WORLDS))
        lands = [build_land(scenario) for scenario in scenarios]
        self.clear(scenarios, pins)
        for scenario, land in zip(scenarios, lands, strict=True):
            world = self.add_world(World(scenario, land, self.hosted_at))
            nursery.found(self, world, self.founders(scenario))

    def founders(self, scenario: Scenario) -> list[tuple[int, CreatureGroup, Plugin]]:
        """Each group with its manager's number and its IA's newest code."""
        newest = self.teams.successors
        groups = []
        for manager in scenario.managers:
            number = self.manager_number(manager.name)
            for group in manager.creatures:
                plugin = self._pin(group.ia, scenario)
                groups.append((number, group, newest.get(plugin.reference, plugin)))
        return groups

    def _pin(self, name: str, scenario: Scenario) -> Plugin:
        if embeds(scenario, name):
            return self.library.find(name, scenario.ias)
        if name not in self.pins:
            self.pins[name] = self.library.find(name, scenario.ias)
        return self.pins[name]

    def add_world(self, world: World) -> World:
        self.worlds.append(world)
        self._surveyors.append(Surveyor(self, world))
        return world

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
        if self.painted:
            pairs = zip(self._scenarios, self.worlds, strict=True)
            self._scenarios = [replace(old, map=capture_map(world)) for old, world in pairs]
            self.painted = False
        return self._scenarios

    def step(self) -> None:
        if self.tick == 0:
            self._scenarios, self.origins = self.scenarios, {}
        if self.worlds[0].match.over:
            self.tick += 1
            arena.begin_next_match(self, self.worlds[0])
        else:
            play_tick(self)

    @property
    def finished(self) -> bool:
        return self.worlds[0].match.over and not self.worlds[0].settings.arena.loop

    @property
    def waiting(self) -> bool:
        return arena.is_waiting(self, self.worlds[0])

    @property
    def vacant_seats(self) -> list[str]:
        managers = self.worlds[0].settings.managers if self.hosted_at else []
        return [m.name for m in managers if m.seat and m.name not in self.drivers]

    def settle(self, command: Command) -> Command:
        return editing.settle(self, command)

    def apply(self, command: Command) -> Command:
        return editing.apply(self, editing.settle(self, command))

    def undoes_exactly(self, command: Command) -> bool:
        return editing.is_of_the_land(command)

    def take_accidents(self) -> list[Command]:
        accidents: list[Command] = [
            commands.DisableTeam(team.number, team.replies) for team in self.teams.killed
        ]
        self.teams.killed = []
        for team in self.teams.all:
            team.replies = 0
        return accidents

    def reset(self, keep_map: bool = False) -> None:
        """Back to the scenarios, with the newest code of each IA that was reloaded."""
        scenarios = self.scenarios
        if keep_map:
            scenarios = list(map(with_map_of, scenarios, self.worlds))
        self.begin(*self.newest(scenarios))

    def newest(self, scenarios: list[Scenario]) -> tuple[list[Scenario], dict[str, Plugin]]:
        """With their pins, after every reload."""
        newest = self.teams.successors
        pins = {
            newest[name].reference if name in newest else name: newest.get(old.reference, old)
            for name, old in self.pins.items()
        }
        return [with_newest(s, newest) for s in scenarios] if newest else scenarios, pins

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

    def save(self, quietly: bool = False) -> bytes:
        return saving.save(self, quietly)

    def go_back(self, state: bytes | None) -> None:
        if state:
            saving.restore(self, state)
        else:
            self.begin(self.scenarios, self.pins)

    def copy(self) -> "Universe":
        return Universe.restore(self.save(), self.library)

    def warm_up(self) -> None:
        settings = Scenario(model="neonoe", map=Map(rows=["."]))
        world, nobody = World(settings, build_land(settings)), np.zeros(0, np.int64)
        world.perceive(nobody, 0)
        world.act(np.zeros((0, ACTION_COLUMNS), np.int64), nobody, 0)
        world.wear()
        world.breed(0)
        world.mutate_children()
        world.grow(0)
        arena.by_manager(self, world)

    def interrupt(self) -> None:
        self.teams.interrupt()

    def close(self) -> None:
        self.teams.close()

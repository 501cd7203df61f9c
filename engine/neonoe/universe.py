"""The NeoNoe simulation: worlds that step together and share their managers.

It holds a state and its teams, and calls the functions that work on them.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.plugins.library import Library, Plugin
from engine.core.simulation.journal import Event, Journal
from engine.core.simulation.protocol import Command, Measures, Obituary, Report
from engine.core.texts.message import message
from engine.neonoe import capture, saving
from engine.neonoe.edits import commands, dispatch
from engine.neonoe.edits.commands import Edit
from engine.neonoe.edits.events import play_events
from engine.neonoe.edits.keeping import noted, with_schedule_of
from engine.neonoe.edits.map import require
from engine.neonoe.minds.mind import Driver
from engine.neonoe.minds.teams import Teams
from engine.neonoe.records.standings import DomainView, Standings
from engine.neonoe.rules import arena
from engine.neonoe.rules.clades.speciation import follow_clades, refit_meals, take_census
from engine.neonoe.rules.founders import add_founders, groups_of
from engine.neonoe.rules.init_minds import reset_minds
from engine.neonoe.rules.tick import load_kernels, play_tick
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.state.world import State, World
from engine.neonoe.surroundings import Abroad, Surroundings
from engine.neonoe.views.frames import NeoNoeFrame, domain_views, frame_of
from engine.neonoe.views.inspection import NeoNoeInspection, inspect
from engine.neonoe.views.measures import Census
from engine.neonoe.views.report import report


class Universe:
    """NeoNoe's ``Simulation``. That protocol says what most of these methods do."""

    def __init__(self, library: Library) -> None:
        self._library, self.surroundings = library, Surroundings()
        self.state = State([Scenario(model="neonoe")], {})
        self.teams = Teams(self.state, library, {})

    @classmethod
    def start(cls, scenarios: Sequence[Scenario], library: Library) -> "Universe":
        return cls(library)._or_closed(lambda universe: universe._begin(scenarios, {}))

    @classmethod
    def restore(cls, stored: bytes, library: Library) -> "Universe":
        return cls(library)._or_closed(lambda universe: universe._restore(stored))

    def _or_closed(self, fill: Callable[["Universe"], None]) -> "Universe":
        with ExitStack() as unless_whole:
            unless_whole.callback(self.close)
            fill(self)
            unless_whole.pop_all()
        return self

    def _clear(self, scenarios: Sequence[Scenario], pins: dict[str, Plugin]) -> None:
        self.teams.close()
        first_id, claims = self.surroundings.first_id(), self.state.claims
        self.state = State(list(scenarios), dict(pins), first_id, claims=claims)
        self.teams = Teams(self.state, self._library, self.surroundings.drivers)
        self._censuses = [Census() for _ in scenarios]

    def _begin(self, scenarios: Sequence[Scenario], pins: dict[str, Plugin]) -> None:
        self._create_worlds(scenarios, pins)
        self._play_events()

    def _play_events(self) -> None:
        for world in self.worlds:
            play_events(self.state, self.teams, world)
        self._follow_clades()

    def _follow_clades(self) -> None:
        for world in self.worlds:
            refit_meals(world)
            follow_clades(world, self.tick)

    def _create_worlds(self, scenarios: Sequence[Scenario], pins: dict[str, Plugin]) -> None:
        if len(scenarios) > saving.MAX_WORLDS:
            raise InputError(message("error.too_many_worlds", limit=saving.MAX_WORLDS))
        around = self.surroundings
        scenarios = [around.without_secret_seed(s, self.state.scenarios[0]) for s in scenarios]
        worlds = [
            World(around.with_secret_seed(s), build_land(s), around.address) for s in scenarios
        ]
        self._clear(scenarios, pins)
        for world in worlds:
            self.state.worlds.append(world)
            add_founders(
                self.state, self.teams, world, groups_of(self.state, self.teams, world.settings)
            )

    def _restore(self, packed: bytes) -> None:
        stored = saving.read(packed, self._library)
        self.state.claims = stored.claims
        if stored.tick == 0:  # the scenario is the whole state, and this keeps it editable
            self._begin(stored.scenarios, stored.pins)
        else:
            self._clear(stored.scenarios, stored.pins)
            saving.restore(self.state, self.teams, stored, self.surroundings.address)

    @property
    def tick(self) -> int:
        return self.state.tick

    @property
    def worlds(self) -> list[World]:
        return self.state.worlds

    @property
    def journal(self) -> Journal:
        return self.state.journal

    @property
    def scenarios(self) -> list[Scenario]:
        return capture.scenarios_of(self.state)

    @property
    def finished(self) -> bool:
        return self.worlds[0].match.over and not self.worlds[0].settings.arena.loop

    @property
    def waiting(self) -> bool:
        return arena.is_waiting(self.state, self.worlds[0], self.surroundings)

    def step(self) -> None:
        if self.tick == 0:  # the last moment at which the land is the scenario's
            self.state.scenarios, self.state.origins = self.scenarios, {}
            self._tell_of_cells_off_map()
        self.state.follow_lineages()
        play_tick(self.state, self.teams, self.surroundings.abroad)
        self._play_events()
        for world in self.worlds:
            take_census(world, self.tick)

    def _tell_of_cells_off_map(self) -> None:
        for world in self.worlds:
            for slip in validation.cells_off_map(world.settings, world.size):
                self.journal.add(Event(0, "notice", world.settings.name, slip.message))

    def settle(self, command: Command) -> Edit:
        return noted(self.state, dispatch.settle(self.state, self.teams, command))

    def apply(self, command: Command) -> Command:
        edit = dispatch.settle(self.state, self.teams, command)
        if self.tick or isinstance(edit, commands.DisableTeam):
            inverse = self._apply_whole(edit)
            self._follow_clades()
            return inverse
        if dispatch.only_paints(edit) and not self._starts_with_events:
            return self._paint_start(edit)
        return self._rewrite_start(edit)

    @property
    def _starts_with_events(self) -> bool:
        return any(event.tick == 0 for world in self.worlds for event in world.settings.events)

    def _paint_start(self, edit: Edit) -> Edit:
        """It needs no new start, unless it changes where founders may land, or how many."""
        world = self.worlds[edit.world]
        terrain, settings = world.land.terrain, world.settings
        inverse = self._apply_whole(edit)
        self.state.painted = True
        is_painted = terrain != world.land.terrain
        enterable = np.array([species.can_enter for species in world.rulebook.biology])
        was, now = enterable[:, terrain[is_painted]], enterable[:, world.land.terrain[is_painted]]
        choosy = any(group.terrain or group.count == "auto" for group in settings.groups)
        if choosy or (world.count and not np.array_equal(was, now)):
            try:
                validation.check_free_cells(settings, world.land.terrain)
            except InputError:
                self._apply_whole(inverse)
                raise
            self._begin(self.scenarios, self.state.pins)
        return inverse

    def _apply_whole(self, edit: Edit) -> Edit:
        """Applies all the parts of an edit, or none. Returns what undoes it."""
        state, teams, parts = self.state, self.teams, dispatch.parts_of(edit)
        world, map_edited = state.worlds[edit.world], state.map_edited
        paints = dispatch.only_paints(edit)
        # An undo gives back no ids or random draws, so only a copy of the state leaves no trace.
        copy = self.save(quietly=True) if state.tick and len(parts) > 1 and not paints else None
        inverses: list[Edit] = []
        try:
            for part in parts:
                inverses.append(dispatch.apply_part(state, teams, world, part))
        except InputError:
            if paints:
                for inverse in reversed(inverses):
                    dispatch.apply_part(state, teams, world, inverse)
                state.map_edited = map_edited
            elif copy and inverses:
                self._restore(copy)
                self.state.journal = state.journal
            raise
        several = isinstance(edit, commands.Several)
        return replace(
            commands.Several(inverses[::-1]) if several else inverses[0], world=edit.world
        )

    def _rewrite_start(self, edit: Edit) -> Edit:
        before = commands.Restart(self.scenarios, dict(self.state.pins))
        try:
            if not isinstance(edit, commands.Restart):
                if self._starts_with_events:  # what they did is no part of the scenario
                    self._create_worlds(before.scenarios, before.plugins)
                self._apply_whole(edit)
                pins: dict[str, Plugin] = {}
                edited = [capture.capture(self.state, self.teams, w, pins) for w in self.worlds]
                edit = commands.Restart(edited, pins)
            require(len(edit.scenarios) == len(before.scenarios))
            for scenario in edit.scenarios:
                validation.check_alone(scenario)
            if len(edit.scenarios) > 1:
                validation.check_linked(edit.scenarios)
            self._begin(edit.scenarios, edit.plugins)
        except InputError:
            self._begin(before.scenarios, before.plugins)
            raise
        return before

    def undoes_exactly(self, command: Command) -> bool:
        return dispatch.is_of_the_land(command) or isinstance(command, commands.Steer)

    def take_unplanned_edits(self) -> list[Command]:
        return [commands.DisableTeam(*lost) for lost in self.teams.take_lost()]

    def reset(self, keep_map: bool = False) -> None:
        """Goes back to the scenarios, with the events and the regions as they are now, and the
        newest code of each IA that was reloaded."""
        scenarios = []
        for scenario, world in zip(self.scenarios, self.worlds, strict=True):
            now = world.schedule.without_effects(world.settings)
            if keep_map:
                scenario = capture.with_map_of(scenario, now, world.own_terrain)
            scenarios.append(kept := with_schedule_of(self.state, scenario, now))
            validation.check_alone(kept)
        self._begin(*capture.after_reloads(self.state, self.teams, scenarios))

    def open_at(self, address: str, abroad: Abroad | None, secret_seed: int | None) -> None:
        """Makes it a hosted universe. Its one world takes that address, and its ids from a block of
        its own."""
        self.surroundings.address, self.surroundings.abroad = address, abroad
        (world,) = self.worlds
        world.address, self.surroundings.secret_seed = address, secret_seed
        world.configure(self.surroundings.with_secret_seed(world.settings), world.land)
        if secret_seed is not None:
            world.start_drawing(world.settings)
        if abroad:
            self.state.next_id = abroad.first_id()

    def stand_alone(self) -> None:
        """Ends what ``open_at`` began."""
        self.surroundings.address, self.surroundings.abroad = "", None
        self.surroundings.secret_seed = None

    def set_driver(self, manager: str, driver: Driver | None) -> None:
        """Says who drives a manager; None for its own IAs. Its teams keep their minds until they
        are handed over."""
        if driver:
            self.surroundings.drivers[manager] = driver
        else:
            self.surroundings.drivers.pop(manager, None)

    def hand_over(self, manager: str) -> None:
        """Gives a manager's teams to whoever drives it now. Its creatures lose their memory."""
        state, teams = self.state, self.teams
        own = [team for team in teams.all if state.managers[team.manager] == manager]
        for team in own:
            team.stop()
            team.driver = None
        if manager in state.present_managers():
            teams.start([t for t in own if manager in teams.drivers or t.ia.plugin.sources])
            for team in own:
                reset_minds(state, teams, team)

    def reuse_manager(self, removed: str, name: str) -> None:
        """Gives a newcomer a removed manager's number, and so its teams, with a clean score."""
        number, match = self.state.managers.index(removed), self.worlds[0].match
        self.state.managers[number] = name
        match.survived.pop(number, None)
        match.kills.pop(number, None)
        self.worlds[0].kills.pop(number, None)
        self.worlds[0].counts.forget(number)

    def standings(self, world: int = 0) -> Standings | None:
        return arena.standings(self.state, self.worlds[world], self.surroundings)

    def domains(self) -> list[DomainView]:
        return domain_views(self.state, self.surroundings)

    def frame(self, world: int) -> NeoNoeFrame:
        return frame_of(self.state, self.teams, self.worlds[world], self.surroundings)

    def measures(self, world: int) -> Measures:
        return self._censuses[world].take(self.state, self.teams, self.worlds[world])

    def inspect(self, agent: int, language: str) -> NeoNoeInspection | Obituary | None:
        return inspect(self.state, self.teams, agent, language)

    def report(self, world: int, with_agents: bool) -> Report:
        return report(self.state, self.teams, self.worlds[world], self.surroundings, with_agents)

    def digest(self) -> str:
        return saving.digest(self.state, self.teams)

    def save(self, quietly: bool = False) -> bytes:
        return saving.save(self.state, self.teams, quietly)

    def go_back(self, state: bytes | None) -> None:
        if state:
            self._restore(state)
        else:
            self._begin(self.scenarios, self.state.pins)

    def copy(self, state: bytes) -> "Universe":
        return Universe.restore(state, self._library)

    def warm_up(self) -> None:
        load_kernels()
        self.teams.warm_up()

    def interrupt(self) -> None:
        self.teams.interrupt()

    def close(self) -> None:
        self.teams.close()

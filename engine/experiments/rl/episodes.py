"""Some managers' creatures, driven tick by tick from arrays of actions."""

from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.run.timelines import Timeline
from engine.core.texts.message import message
from engine.experiments.api.experiment import Experiment
from engine.experiments.api.ia_warnings import FaultWarner
from engine.neonoe.minds.caller import STAND_IN, Caller
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.universe import Universe
from engine.neonoe.views.bodies import birth_powers
from engine.neonoe.views.observations import STILL_ACTIONS, Observations, Outlook, observe
from engine.port import layout
from engine.port.fields import held
from engine.port.senses import number_of_field

Reward = Callable[[dict[str, Array]], ArrayLike]


def usual_reward(turn: dict[str, Array]) -> ArrayLike:
    """Returns each creature's gain, as a part of the power that it needs to breed, plus its
    children."""
    reward: Array = turn["gain"] / turn["birth_power"] + turn["children"]
    return reward


def driven(scenario: Scenario, names: Container[str]) -> Scenario:
    """Returns the scenario without these managers' own IAs, which would start processes and might
    force traits."""

    def taken(group: CreatureGroup) -> CreatureGroup:
        return replace(group, ia=STAND_IN.reference, config=None, memory=None)

    managers = [
        replace(each, creatures=list(map(taken, each.creatures))) if each.name in names else each
        for each in scenario.managers
    ]
    events = [
        replace(event, add=taken(event.add))
        if event.add and scenario.manager_name(event.add.manager) in names
        else event
        for event in scenario.events
    ]
    return replace(scenario, managers=managers, events=events, ias=[*scenario.ias, STAND_IN])


class Resumed(NamedTuple):
    """A run in progress, from whose last state every episode starts."""

    timeline: Timeline
    seed: int


class Bodies(NamedTuple):
    """The living creatures of the driven managers, in order of id."""

    rows: Array
    ids: Array
    sides: Array  # each one's manager, by its place among the driven
    power: Array
    birth_power: Array


class Episode:
    """One run of a world, in which the caller gives the actions of some managers' creatures."""

    def __init__(
        self,
        start: Scenario | Resumed,
        seed: int,
        managers: Sequence[str],
        library: Library,
        warner: FaultWarner,
    ) -> None:
        self._caller, self._managers = Caller(), managers
        with ExitStack() as unless_whole:
            if isinstance(start, Resumed):
                self._universe = Universe(library)
                unless_whole.callback(self._universe.close)
                run = self._resume(start, seed)
            else:
                self._universe = Universe.start([replace(start, seed=seed)], library)
                unless_whole.callback(self._universe.close)
                self._take_over()
                run = Run(self._universe)
            run.give_up_control("agent")
            self.experiment = Experiment(run, warner)
            self._check_playable()
            unless_whole.pop_all()

    def _resume(self, start: Resumed, seed: int) -> Run:
        """With the save's own seed, its luck goes on. Another seed only changes the luck."""
        for manager in self._managers:  # first, so that their own IAs start no process
            self._universe.set_driver(manager, self._caller)
        self._universe.go_back(start.timeline.end.state)
        if seed != start.seed:
            (world,) = self._universe.worlds
            world.configure(replace(world.settings, seed=seed), world.land)
            world.start_drawing(world.settings)
        self._take_over()
        return Run.at_end_of(start.timeline, self._universe)

    def _take_over(self) -> None:
        for manager in self._managers:
            self._universe.set_driver(manager, self._caller)
            self._universe.hand_over(manager)

    def _check_playable(self) -> None:
        if self.ending:
            raise InputError(message("error.match_over"), "file")
        sides = self.bodies().sides
        for side, manager in enumerate(self._managers):
            if self._universe.waiting:
                raise InputError(message("phase.waiting"), manager)
            if side not in sides:
                tick = self._universe.tick
                raise InputError(message("error.nobody_to_drive", tick=tick), manager)

    @property
    def ending(self) -> str | None:
        """Why the arena's match is over, if it is."""
        match = self._universe.worlds[0].match
        return match.verdicts[-1].reason if match.over else None

    def bodies(self) -> Bodies:
        world, state = self._universe.worlds[0], self._universe.state
        creatures, sides = world.creatures, np.full(world.count, -1)
        for side, manager in enumerate(self._managers):
            sides[creatures["manager"] == state.manager_number(manager)] = side
        rows = np.flatnonzero(sides >= 0)
        thresholds = birth_powers(creatures[rows], world.rulebook.biology)
        power = creatures["power"][rows].astype(np.int64)
        return Bodies(rows, creatures["id"][rows], sides[rows], power, thresholds)

    def widest(self, trait: str) -> int:
        return int(self._universe.worlds[0].creatures[trait][self.bodies().rows].max())

    def observe(self, rows: Array, outlook: Outlook) -> Observations:
        """Returns what these rows see. A row of -1 is nobody."""
        return observe(self._universe.worlds[0], rows, self._universe.tick, outlook)

    def menu(self, outlook: Outlook, lays: Mapping[str, float]) -> Array:
        """Returns the row of each action, with no actor and no target yet: first those that lay no
        scent, then the same again for each scent."""
        plain = [[kind, 0, 0, 0] for kind in STILL_ACTIONS]
        plain += ([layout.MOVE, 0, dx, dy] for dx, dy in outlook.moves.tolist())
        if outlook.gift:
            plain.append([layout.GIVE, 0, 0, outlook.gift])
        info = self._universe.worlds[0].rulebook.info
        scents = [(0, 0), *((number_of_field(name, info), held(n)) for name, n in lays.items())]
        return np.array([[*row, 0, *scent] for scent in scents for row in plain], np.int64)

    def play(self, ids: Array, actions: Array, targets: Array) -> None:
        """One tick, in which these creatures take these rows of the menu. Each has two ``targets``:
        whom it would attack, and to whom it would give."""
        actions[:, 1] = ids
        for kind, whom in zip((layout.ATTACK, layout.GIVE), targets.T, strict=True):
            actions[:, 2] += whom * (actions[:, 0] == kind)
        self._caller.order(actions)
        try:
            self.experiment.step()
        finally:
            self._caller.order(actions[:0])

    def turn(self, before: Bodies, now: Bodies) -> dict[str, Array]:
        """What the last tick brought to each of those who began it."""
        world, ids = self._universe.worlds[0], before.ids
        lives, power = np.isin(ids, now.ids), np.zeros(len(ids), np.int64)
        power[lives] = now.power[np.searchsorted(now.ids, ids[lives])]
        newborn = now.rows[now.ids > ids.max(initial=0)]
        parents = np.concatenate([world.creatures[n][newborn] for n in ("parent", "other_parent")])
        graves, played = world.graveyard.newest, world.recent[-1]
        kills = np.zeros(len(ids), np.int64)
        for side, manager in enumerate(self._managers):
            rivals = graves["manager"] != self._universe.state.manager_number(manager)
            kills += _times_in(graves["killer"][rivals], ids) * (before.sides == side)
        return {
            "id": ids,
            "manager": np.array(self._managers)[before.sides],
            "power": power,
            "gain": power - before.power,
            "birth_power": before.birth_power,
            "children": _times_in(parents, ids),
            "kills": kills,
            "died": ~lives,
            "refused": np.isin(ids, played.ids[played.outcomes[:, 0] != layout.ACCEPTED]),
        }


def _times_in(values: Array, ids: Array) -> Array:
    values = np.sort(values)
    return np.searchsorted(values, ids, "right") - np.searchsorted(values, ids, "left")

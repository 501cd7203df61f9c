"""One manager's creatures, driven tick by tick from arrays of actions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.texts.message import message
from engine.experiments.api.experiment import Experiment
from engine.experiments.api.ia_warnings import FaultWarner
from engine.neonoe.minds.caller import STAND_IN, Caller
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.universe import Universe
from engine.neonoe.views.observations import STILL_ACTIONS, Observations, observe
from engine.port import layout

Reward = Callable[[dict[str, Array]], ArrayLike]
_KINDS = np.array([*STILL_ACTIONS, layout.MOVE])  # by choice; all the later ones are moves


def usual_reward(turn: dict[str, Array]) -> ArrayLike:
    """Returns each creature's gain, as a part of the power that it needs to breed, plus its
    children."""
    reward: Array = turn["gain"] / turn["birth_power"] + turn["children"]
    return reward


def driven(scenario: Scenario, manager: str) -> Scenario:
    """Returns the scenario without that manager's own IAs, which would start processes and might
    force traits."""

    def taken(group: CreatureGroup) -> CreatureGroup:
        return replace(group, ia=STAND_IN.reference, config=None, memory=None)

    managers = [
        replace(each, creatures=list(map(taken, each.creatures))) if each.name == manager else each
        for each in scenario.managers
    ]
    events = [
        replace(event, add=taken(event.add))
        if event.add and scenario.manager_name(event.add.manager) == manager
        else event
        for event in scenario.events
    ]
    return replace(scenario, managers=managers, events=events, ias=[*scenario.ias, STAND_IN])


class Bodies(NamedTuple):
    """The manager's living creatures, in order of id."""

    rows: Array
    ids: Array
    power: Array
    birth_power: Array


class Episode:
    """One run of a world, in which the caller gives the actions of one manager's creatures."""

    def __init__(
        self, scenario: Scenario, manager: str, library: Library, warner: FaultWarner
    ) -> None:
        self._universe, self._caller = Universe.start([scenario], library), Caller()
        self._universe.set_driver(manager, self._caller)
        self._universe.hand_over(manager)
        self._manager = manager
        (run := Run(self._universe)).give_up_control("agent")
        self.experiment = Experiment(run, warner)
        if self._universe.waiting or not len(self.bodies().ids):
            cause = "phase.waiting" if self._universe.waiting else "error.nobody_to_drive"
            self.experiment.close()
            raise InputError(message(cause), manager)

    @property
    def ending(self) -> str | None:
        """Why the arena's match is over, if it is."""
        match = self._universe.worlds[0].match
        return match.verdicts[-1].reason if match.over else None

    def bodies(self) -> Bodies:
        world, number = self._universe.worlds[0], self._universe.state.manager_number(self._manager)
        creatures = world.creatures
        rows = np.flatnonzero(creatures["manager"] == number)
        thresholds = world.rulebook.species["birth_power"][creatures["species"][rows]]
        power = creatures["power"][rows].astype(np.int64)
        return Bodies(rows, creatures["id"][rows], power, thresholds)

    def widest(self, trait: str) -> int:
        return int(self._universe.worlds[0].creatures[trait][self.bodies().rows].max())

    def observe(
        self, rows: Array, radius: int, moves: Array, senses: Sequence[str]
    ) -> Observations:
        return observe(self._universe.worlds[0], rows, self._universe.tick, radius, moves, senses)

    def play(self, ids: Array, choices: Array, targets: Array, moves: Array) -> None:
        """One tick, in which these creatures take these actions."""
        actions = np.zeros((len(ids), layout.ACTION_COLUMNS), np.int64)
        actions[:, 0], actions[:, 1] = _KINDS[np.minimum(choices, len(STILL_ACTIONS))], ids
        moving = choices >= len(STILL_ACTIONS)
        actions[:, 2] = targets * (actions[:, 0] == layout.ATTACK)
        actions[moving, 2:4] = moves[choices[moving] - len(STILL_ACTIONS)]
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
        rivals = graves["manager"] != self._universe.state.manager_number(self._manager)
        return {
            "id": ids,
            "power": power,
            "gain": power - before.power,
            "birth_power": before.birth_power,
            "children": _times_in(parents, ids),
            "kills": _times_in(graves["killer"][rivals], ids),
            "died": ~lives,
            "refused": np.isin(ids, played.ids[played.outcomes[:, 0] != layout.ACCEPTED]),
        }


def _times_in(values: Array, ids: Array) -> Array:
    values = np.sort(values)
    return np.searchsorted(values, ids, "right") - np.searchsorted(values, ids, "left")

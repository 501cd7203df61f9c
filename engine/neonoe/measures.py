"""A world's figures for one tick."""

from typing import TYPE_CHECKING

import numpy as np

from engine.jit import Array
from engine.neonoe.kernels.census import TRAITS, take_census
from engine.neonoe.kernels.records import CHARTED_VARIABLES, DEATH_NAMES
from engine.neonoe.world import World
from engine.port.layout import SPECIES_NAMES
from engine.simulation import Measure, Measures

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


class Surveyor:
    """Picks, among all the figures of a census, those that mean something in this world."""

    def __init__(self, universe: "Universe", world: World) -> None:
        self._universe = universe
        self._world = world
        self._shape: object = None
        self._names: tuple[Measure, ...] = ()
        self._picked: Array = np.zeros(0, int)
        self._ia_of_team: Array = np.zeros(0, np.int64)

    def measure(self) -> Measures:
        universe, world, teams = self._universe, self._world, self._universe.teams
        variables = [len(ia.variables) for ia in teams.ias]
        shape = world.settings.managers, list(universe.managers), len(teams.all), variables
        if shape != self._shape:
            self._shape = shape
            listed = self._list()
            self._picked = np.flatnonzero([name is not None for name in listed])
            self._names = tuple(filter(None, listed))
            self._ia_of_team = np.array([teams.ias.index(team.ia) for team in teams.all], np.int64)
        counts, spreads = take_census(
            world.creatures, self._ia_of_team, len(teams.ias), len(universe.managers)
        )
        food = world.land.vegetation.sum(dtype=np.int64), world.land.corpse.sum(dtype=np.int64)
        figures = np.concatenate([counts, (world.births,), world.deaths[1:], food, spreads.ravel()])
        return Measures(self._names, figures[self._picked])

    def _list(self) -> list[Measure | None]:
        present = {manager.name for manager in self._world.settings.managers}
        names: list[Measure | None] = [Measure("population", name) for name in SPECIES_NAMES]
        names += (Measure("manager", n) if n in present else None for n in self._universe.managers)
        names += [Measure("births"), *(Measure("deaths", cause) for cause in DEATH_NAMES.values())]
        names += [Measure("food", "vegetation"), Measure("food", "corpse")]
        spreads: list[tuple[str, str, str] | None] = [
            ("trait", species, trait) for species in SPECIES_NAMES for trait in TRAITS
        ]
        for ia in self._universe.teams.ias:
            for species in SPECIES_NAMES:
                spreads += (("variable", species, f"{ia.label}.{name}") for name in ia.variables)
                spreads += [None] * (CHARTED_VARIABLES - len(ia.variables))
        return names + [
            Measure(*spread, statistic) if spread else None
            for spread in spreads
            for statistic in ("mean", "sd")
        ]

"""The Boids simulation."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.boids import layout
from engine.boids.kernels.flight import CENSUS, confine, fly, fly_and_steer, take_census
from engine.boids.kernels.records import BOID
from engine.boids.kernels.steering import explain, steer
from engine.boids.scenario import Flock, Scenario, check
from engine.core.arrays.records import copy_rows, within
from engine.core.chance import headings, uniforms
from engine.core.jit.kernels import Array
from engine.core.jit.tick_threads import TickThreadPool
from engine.core.simulation.labels import number_of, owned_by
from engine.core.simulation.protocol import Measure, Measures, Report
from engine.core.texts.message import message
from engine.plane.kernels.grid import sort_into_grid
from engine.plane.simulation import PlaneSimulation


class BoidsFrame(NamedTuple):
    tick: int
    settings: Scenario
    creatures: Array
    map_edited: bool  # the settings, since tick 0


class BoidsInspection(NamedTuple):
    creature: int
    neighbours: Array  # the offset to each that it sees
    forces: Array  # in the order of FORCES


class BoidsSimulation(PlaneSimulation[Scenario]):
    scenario_type = Scenario
    tables: ClassVar = {"creatures": BOID}
    reported = ("id", "species", "x", "y", "vx", "vy", "attacking")

    @classmethod
    def check(cls, scenario: Scenario) -> None:
        check(scenario)

    def populate(self) -> None:
        flocks = enumerate(self.settings.species)
        self.creatures = np.concatenate(
            [self._new_boids(n, f, f.size, f.placed) for n, f in flocks]
        )

    def _new_boids(
        self, number: int, flock: Flock, count: int, placed: list[tuple[float, float]]
    ) -> Array:
        """Returns so many boids at random points, the last of them at the ``placed`` ones."""
        boids = BOID.blank(count)
        placed = placed[:count]
        boids["id"] = self.take_ids(count)
        boids["species"] = number
        points = uniforms(self.stream, 2 * count).reshape(-1, 2)
        points *= self.settings.width, self.settings.height
        points[count - len(placed) :] = np.reshape(placed, (-1, 2))
        boids["x"], boids["y"] = points.T
        boids["vx"], boids["vy"] = headings(self.stream, count).T * flock.max_speed
        return boids

    def adapt(self, old: Scenario) -> None:
        """Adds and removes boids to suit new settings.

        A species that must shrink loses its newest boids.
        """
        flocks = self.settings.species
        parts: list[Array] = []
        names, old_names = [f.name for f in flocks], [f.name for f in old.species]
        renamed = (n for n, name in enumerate(old_names) if name not in names)
        for number, flock in enumerate(flocks):
            was = old_names.index(flock.name) if flock.name in old_names else next(renamed, None)
            kept = self.creatures[self.creatures["species"] == was][: flock.size]
            kept["species"] = number
            placed = flock.placed[0 if was is None else len(old.species[was].placed) :]
            parts += kept, self._new_boids(number, flock, flock.size - len(kept), placed)
        self.creatures = np.concatenate(parts)

    def prepare(self) -> None:
        settings = self.settings
        self._layout = (
            layout.plane_of(settings),
            layout.walls_of(settings),
            layout.species_of(settings),
        )
        self._names = tuple(Measure(group, f.name) for group in CENSUS for f in settings.species)
        self._labels = tuple(
            number_of(name)
            if group == "population"
            else owned_by(name, message(f"dataset.{group}"))
            for group, name, *_ in self._names
        )
        confine(self._layout[0], self.creatures)
        self._steering()(0, len(self.creatures))

    def _steering(self) -> Callable[[int, int], None]:
        """What steers a range of the boids, from where they are now."""
        grid = sort_into_grid(self._layout[0].cells, self.creatures)
        return partial(steer, *self._layout, self.creatures, grid)

    @cached_property
    def _threads(self) -> TickThreadPool:
        """The threads that share a tick.

        Only a world that plays has them, so ``go_back`` keeps them.
        """
        return TickThreadPool()

    def is_sound(self) -> bool:
        species, flocks = self.creatures["species"], self.settings.species
        return within(species, 0, len(flocks) - 1) and list(self.population().values()) == [
            f.size for f in flocks
        ]

    def advance(self) -> None:
        if self._threads.size_for(len(self.creatures)) == 1:
            fly_and_steer(*self._layout, self.creatures)
        else:
            fly(*self._layout, self.creatures)
            self._threads.share(self._steering(), len(self.creatures))

    def close(self) -> None:
        self._threads.close()

    def frame(self, world: int) -> BoidsFrame:
        return BoidsFrame(self.tick, self.settings, copy_rows(self.creatures), self.settings_edited)

    def measures(self, world: int) -> Measures:
        return Measures(
            self._names, take_census(self.creatures, len(self.settings.species)), self._labels
        )

    def inspect(self, agent: int, language: str) -> BoidsInspection | None:
        if (row := self.row_of(agent)) is None:
            return None
        return BoidsInspection(agent, *explain(*self._layout, self.creatures, row))

    def population(self) -> dict[str, int]:
        names = [flock.name for flock in self.settings.species]
        counts = np.bincount(self.creatures["species"], minlength=len(names))
        return dict(zip(names, counts.tolist(), strict=True))

    def rules(self) -> Scenario:
        flocks = [replace(flock, name="", colour=None) for flock in self.settings.species]
        return replace(super().rules(), species=flocks)

    def report(self, world: int, with_agents: bool) -> Report:
        found = super().report(world, with_agents)
        for boid in found.get("creatures", ()):
            boid["species"] = self.settings.species[boid["species"]].name
            boid["attacking"] = bool(boid["attacking"])
        return found

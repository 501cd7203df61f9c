"""The smallest model: walkers that leave the centre at random."""

from typing import Annotated, ClassVar, Literal, NamedTuple

import numpy as np

from engine.core.arrays.tables import Column, Table, columns
from engine.core.chance import headings
from engine.core.settings.declaring import Name, Seed, ranged
from engine.core.simulation.protocol import Measure, Measures
from engine.core.texts.message import message
from engine.plane.model import PlaneModel
from engine.plane.scenario import PlaneScenario, Side
from engine.plane.simulation import PlaneSimulation

WALKER = Table(Column("id"), *columns("x y", "<f8"))
MEASURES, LABELS = (Measure("spread"),), (message("walkers.spread"),)


class Walk(PlaneScenario, frozen=True):
    model: Literal["walkers"]
    name: Name = "Walkers"
    seed: Seed = 1
    width: Side = 100.0
    height: Side = 100.0
    count: Annotated[int, ranged(1, 10_000)] = 50
    stride: Annotated[float, ranged(0, 10)] = 1.0


class WalkFrame(NamedTuple):
    tick: int
    settings: Walk
    creatures: np.ndarray
    map_edited: bool


class Walkers(PlaneSimulation[Walk]):
    scenario_type = Walk
    tables: ClassVar = {"creatures": WALKER}
    start_only = ("seed", "width", "height", "count")
    reported = ("id", "x", "y")

    def populate(self):
        self.creatures = WALKER.blank(self.settings.count)
        self.creatures["id"] = self.take_ids(self.settings.count)
        self.creatures["x"], self.creatures["y"] = self.settings.width / 2, self.settings.height / 2

    def advance(self):
        walkers, settings = self.creatures, self.settings
        dx, dy = settings.stride * headings(self.stream, len(walkers)).T
        walkers["x"] = (walkers["x"] + dx).clip(0, settings.width)
        walkers["y"] = (walkers["y"] + dy).clip(0, settings.height)

    def frame(self, world):
        return WalkFrame(self.tick, self.settings, self.creatures.copy(), self.settings_edited)

    def measures(self, world):
        dx = self.creatures["x"] - self.settings.width / 2
        dy = self.creatures["y"] - self.settings.height / 2
        return Measures(MEASURES, np.array([np.hypot(dx, dy).mean()]), LABELS)

    def population(self):
        return {"walker": len(self.creatures)}


MODEL = PlaneModel(Walkers, Walk)

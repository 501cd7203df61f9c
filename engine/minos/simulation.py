"""The Minos simulation."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec.structs import asdict

from engine.core.arrays.records import copy_rows, joined, within
from engine.core.jit.kernels import Array, Record
from engine.core.settings.declaring import Settings
from engine.core.simulation.labels import STATISTICS, births_and_deaths, number_of, statistic_of
from engine.core.simulation.protocol import Measure, Measures, Obituary
from engine.core.texts.message import message
from engine.minos.kernels.births import breed, gene_spreads, init_founders, part
from engine.minos.kernels.life import live
from engine.minos.kernels.records import FATES, FOOD, LAND, LOST_TARGET, MINO
from engine.minos.kernels.search import considered
from engine.minos.kernels.supply import move_zone, restock
from engine.minos.scenario import GENES, MAX_FOOD, MAX_GENE, Scenario, check
from engine.plane.kernels.grid import Cells
from engine.plane.scenario import MAX_AGENTS, MAX_SIDE
from engine.plane.simulation import PlaneSimulation

MAX_GRAVES = MAX_AGENTS  # so that only evolution can exceed it; the older half is then forgotten
_MEASURES = {
    Measure("population", "mino"): number_of(message("chart.minos")),
    Measure("food"): message("chart.food"),
    **births_and_deaths(FATES[1:]),
    **{
        Measure("gene", gene, statistic=kind): statistic_of(message(f"gene.{gene}"), kind)
        for gene in GENES
        for kind in STATISTICS
    },
}
_NAMES, _LABELS = tuple(_MEASURES), tuple(_MEASURES.values())


class MinosFrame(NamedTuple):
    tick: int
    settings: Scenario
    creatures: Array
    graves: Array  # the dead, in the order of their death
    food: Array
    land: Record
    map_edited: bool  # the settings, since tick 0


class MinosInspection(NamedTuple):
    creature: int
    considered: Array  # rows of food


def _flattened(settings: Settings, prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in asdict(settings).items():
        if isinstance(value, Settings):
            yield from _flattened(value, f"{prefix}{name}_")
        elif isinstance(value, int | float):
            yield prefix + name, value


def _rulebook(settings: Scenario) -> Array:
    """One row, whose column ``zone_share`` is the setting ``zone.share``."""
    values = dict(_flattened(settings), max_food=MAX_FOOD, max_gene=MAX_GENE)
    return np.array([tuple(values.values())], [(name, type(v)) for name, v in values.items()])


def _obituary(mino: int, born: int, age: int, fate: int) -> Obituary:
    who = message("inspector.numbered", species=message("species.mino"), id=str(mino))
    how = message(f"obituary.{FATES[fate]}")
    return Obituary(mino, message("obituary.text", who=who, how=how, tick=born + age, age=age))


class MinosSimulation(PlaneSimulation[Scenario]):
    scenario_type = Scenario
    tables: ClassVar = {"creatures": MINO, "graves": MINO, "food": FOOD, "land": LAND}
    start_only = ("seed", "width", "height", "count", "genes")
    reported = ("id", "x", "y", "gauge", *GENES, "age", "generation")

    @classmethod
    def check(cls, scenario: Scenario) -> None:
        check(scenario)

    @property
    def graves(self) -> Array:
        """The dead. Rows are only ever appended, so frames share them."""
        return self._graveyard[: self._buried]

    @graves.setter
    def graves(self, rows: Array) -> None:
        self._graveyard = rows
        self._buried = len(rows)

    @property
    def finished(self) -> bool:
        return not len(self.creatures)

    def populate(self) -> None:
        self.creatures, self.graves = MINO.blank(self.settings.count), MINO.blank(0)
        self.creatures["id"] = self.take_ids(self.settings.count)
        self.land = LAND.blank(1)
        self.adapt(self.settings)
        init_founders(self._tables[0], self.stream, self.creatures)
        self.food = restock(self._tables, self.stream, self.creatures, FOOD.blank(0), True)

    def adapt(self, old: Scenario) -> None:
        self.prepare()
        move_zone(self._tables, self.stream, self.tick)
        capacities = self.creatures["resistance"] * self.settings.body.gauge
        self.creatures["gauge"] = np.minimum(self.creatures["gauge"], capacities)

    def prepare(self) -> None:
        settings, size = self.settings, self.settings.foraging.cell_size
        self._tables = _rulebook(settings), self.land
        self._cells = Cells(
            ceil(settings.width / size), ceil(settings.height / size), size, size, False
        )

    def is_sound(self) -> bool:
        minos, everyone = self.creatures, (self.creatures, self.graves)
        return (
            len(self.land) == 1
            and within(self.land["owed"], 0, 1)
            and within(self.land["half_width"], 0, MAX_SIDE)
            and within(minos["target"], LOST_TARGET, len(self.food) - 1)
            and all(within(rows["fate"], 0, len(FATES) - 1) for rows in everyone)
            and all(within(rows[gene], 1e-3, 1e3 * MAX_GENE) for rows in everyone for gene in GENES)
        )

    def advance(self) -> None:
        tables, stream = self._tables, self.stream
        live(tables, self._cells, stream, self.creatures, self.food)
        self.creatures, dead = part(self.creatures)
        self._bury(dead)
        children = (
            breed(tables[0], stream, self.creatures)
            if self.settings.evolution.enabled
            else dead[:0]
        )
        self.land["births"] = len(children)
        if len(children):
            children["id"] = self.take_ids(len(children))
            children["born"] = self.tick
            self.creatures = joined(self.creatures, children)
        move_zone(tables, stream, self.tick)
        self.food = restock(tables, stream, self.creatures, self.food, False)

    def _bury(self, dead: Array) -> None:
        if self._buried + len(dead) > MAX_GRAVES:
            self.graves = copy_rows(self.graves[-MAX_GRAVES // 2 :])
        if self._buried + len(dead) > len(self._graveyard):
            self._graveyard = joined(self.graves, MINO.blank(self._buried + len(dead)))
        if len(dead):
            self._graveyard[self._buried : self._buried + len(dead)] = dead
            self._buried += len(dead)

    def frame(self, world: int) -> MinosFrame:
        return MinosFrame(
            self.tick,
            self.settings,
            copy_rows(self.creatures),
            self.graves,
            copy_rows(self.food),
            copy_rows(self.land)[0],
            self.settings_edited,
        )

    def measures(self, world: int) -> Measures:
        land = self.land[0]
        counts = len(self.creatures), len(self.food), land["births"], land["starved"], land["aged"]
        return Measures(_NAMES, np.concatenate([counts, gene_spreads(self.creatures)]), _LABELS)

    def inspect(self, agent: int, language: str) -> MinosInspection | Obituary | None:
        if (row := self.row_of(agent)) is None:
            dead = self.graves[self.graves["id"] == agent][["born", "age", "fate"]].tolist()
            return next((_obituary(agent, *grave) for grave in dead), None)
        return MinosInspection(
            agent, self.food[considered(self._tables, self._cells, self.food, self.creatures, row)]
        )

    def population(self) -> dict[str, int]:
        return {"mino": len(self.creatures)}

    def warm_up(self) -> None:
        super().warm_up()
        breed(self._tables[0], self.stream.copy(), self.creatures[:0])

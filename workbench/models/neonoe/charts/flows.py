"""What a food web holds now, what has flowed through it lately, and who feeds at which level."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.run.history import MEAN, Series
from engine.core.simulation.protocol import Measure
from engine.neonoe.scenario.species import CORPSE
from engine.neonoe.views.food_web import Link

RECENT_TICKS = 200  # enough for a few meals of the rarest hunter
MOST_LEVELS = 6  # with the plants'
_NOTABLE = 0.05  # the share of a species that is worth a level of its own


class Flows(NamedTuple):
    """A food web at the last tick of a series. What flows is a mean for each tick."""

    numbers: Mapping[str, float]  # of each species
    cover: Mapping[str, float]  # of each plant
    biomass: Mapping[str, float]  # of both
    eaten: Mapping[Link, float]
    grown: float
    ticks: int  # over which the means were taken

    def intake(self, species: str) -> float:
        """Returns the energy that a species gains from all its foods."""
        return sum(energy for link, energy in self.eaten.items() if link.eater == species)


def recent_flows(series: Series) -> Flows:
    """Reads the end of a series. What is no longer in the web is left out."""
    ticks = series.ticks
    first = max(0, int(ticks.searchsorted(ticks[-1] - RECENT_TICKS + 1, "right")) - 1)
    spans = np.diff(ticks[first:], append=ticks[-1] + 1)  # an old row is the mean of many ticks
    spans[ticks[first:] == 0] -= 1  # nothing has flowed yet at tick 0
    rows = series.values[first:, MEAN]
    columns = {m: n for n, m in enumerate(series.names) if np.isfinite(rows[-1, n])}

    def now(group: str) -> dict[str, float]:
        return {m.subject: float(rows[-1, n]) for m, n in columns.items() if m.group == group}

    def mean(column: int) -> float:
        return float(np.nansum(rows[:, column] * spans) / max(1, spans.sum()))

    eaten = {Link(m.subject, m.variable): mean(n) for m, n in columns.items() if m.group == "eaten"}
    grown = mean(columns[made]) if (made := Measure("energy", "grown")) in columns else 0
    return Flows(now("population"), now("cover"), now("biomass"), eaten, grown, int(spans.sum()))


def _diets(flows: Flows, species: Sequence[str]) -> tuple[Array, Array]:
    """Returns the share of each species' food that is plants, and that is each species.

    One that has eaten nothing lately is taken to eat as much of each of its foods. Corpses count
    as the animals, in the measure of the energy that reaches each.
    """
    rank = {name: number for number, name in enumerate(species)}
    intakes = np.array([flows.intake(name) for name in species])
    dying = intakes if intakes.any() else np.array([flows.numbers[name] for name in species])
    plants, prey = np.zeros(len(species)), np.zeros((len(species), len(species)))
    for (eater, food), energy in flows.eaten.items():
        row = rank[eater]
        weight = energy if intakes[row] else 1.0
        if food in rank:
            prey[row, rank[food]] += weight
        elif food == CORPSE:
            others = np.where(np.arange(len(species)) == row, 0, dying)
            prey[row] += weight * others / (others.sum() or 1)
        else:
            plants[row] += weight
    plants[plants + prey.sum(axis=1) == 0] = 1  # with no food at all, it stands on the plants
    totals = plants + prey.sum(axis=1)
    return plants / totals, prey / totals[:, None]


def level_shares(flows: Flows) -> dict[str, Array]:
    """Returns how each species is shared among the levels, from the plants' up, by what it ate.

    The shares of a species add up to 1. The top level takes what would lie higher, as in a loop.
    """
    species = list(flows.numbers)
    plants, prey = _diets(flows, species)
    shares = np.zeros((len(species), MOST_LEVELS))
    shares[:, 1] = plants
    for level in range(2, MOST_LEVELS):
        shares[:, level] = prey @ shares[:, level - 1]
    present = [bool(flows.numbers[name] or flows.intake(name)) for name in species]
    top = int(np.flatnonzero((shares[present] >= _NOTABLE).any(axis=0)).max(initial=1))
    shares[:, top] = (1 - shares[:, :top].sum(axis=1)).round(9).clip(0)
    return dict(zip(species, shares[:, : top + 1], strict=True))

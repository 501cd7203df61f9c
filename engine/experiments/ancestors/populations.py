"""Copying the creatures that a run had at some of its ticks."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from engine.core.chance import new_stream, shuffled
from engine.core.errors import InputError
from engine.core.plugins.library import Plugin
from engine.core.run.run import Run
from engine.core.texts.message import listed_numbers, message
from engine.experiments.batches.stopped_ias import require_playing
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.universe import Universe
from engine.neonoe.views.exporting import export_creatures

USUAL_ANCESTORS, MAX_ANCESTORS = 6, 100
_SAMPLE = 1000  # of each species, at most
_SECONDS_BETWEEN_REPORTS = 0.1


class Population(NamedTuple):
    """Copies of the creatures that lived at one tick, and the IAs that they need."""

    tick: int
    by_species: dict[str, list[CreatureGroup]]
    plugins: list[Plugin]


def population_of(universe: Universe, world: int) -> Population:
    home = universe.worlds[world]
    ids, species = home.creatures["id"], home.creatures["species"]
    sample: list[int] = []
    for code in np.unique(species):
        own = ids[species == code]
        sample += own[shuffled(new_stream("ancestors"), len(own))[:_SAMPLE]].tolist()
    groups, plugins = export_creatures(universe.teams, home, sample)
    require_playing(universe)  # an IA that has stopped would give copies with no memory
    by_species: dict[str, list[CreatureGroup]] = {}
    for group in groups:
        by_species.setdefault(group.species, []).append(group)
    return Population(universe.tick, by_species, plugins)


class Ancestry:
    """One world of a run, up to its present tick.

    It takes what it needs from the run at once, and can then be used on any thread.
    """

    def __init__(self, run: Run, world: int = 0) -> None:
        """Raises InputError if it is no NeoNoe world, or has no past or no creature."""
        if not isinstance(universe := run.simulation, Universe):
            raise InputError(message("error.only_neonoe", model=universe.scenarios[0].model))
        if not universe.tick:
            raise InputError(message("error.no_past"))
        home = universe.worlds[world]
        if not home.count:
            raise InputError(message("error.no_descendants"))
        self.world, self.tick, self.settings = world, universe.tick, home.settings
        codes = np.unique(home.creatures["species"]).tolist()
        self.species = [self.settings.species_names[code] for code in codes]  # the living ones
        self._library, self._timeline = universe.teams.library, run.timeline()
        self.seal = self._timeline.seal

    def spread_ticks(self, count: int) -> list[int]:
        """Returns up to so many earlier ticks, evenly spread from 0.

        A sealed one gives way to the nearest whose state was kept.
        """
        step = max(1, self.tick // count)
        step -= step % 10 ** max(0, len(str(step)) - 2)  # a round number reads better
        ticks = {self._nearest_reachable(rank * step) for rank in range(count)}
        if earlier := sorted(tick for tick in ticks if tick < self.tick):
            return earlier
        raise self._sealed_error()

    def check(self, ticks: Sequence[int]) -> None:
        """Raises InputError unless the run can show each of these ticks."""
        if len(ticks) > MAX_ANCESTORS:
            raise InputError(message("error.too_long", size=len(ticks), limit=MAX_ANCESTORS))
        for tick in ticks:
            if tick > self.tick:
                raise InputError(message("error.not_past", tick=tick, now=self.tick))
            if self._nearest_reachable(tick) != tick:
                raise self._sealed_error()

    def open(self) -> Run:
        """Returns a copy of the run, to go through its past with. The caller closes it."""
        universe = Universe.restore(self._timeline.end.state, self._library)
        with ExitStack() as on_failure:
            on_failure.callback(universe.close)
            run = Run.at_end_of(self._timeline, universe)
            on_failure.pop_all()
        return run

    def _nearest_reachable(self, tick: int) -> int:
        if self.seal is None or tick >= self.seal.tick or tick in self.seal.ticks:
            return tick
        earlier = (kept for kept in self.seal.ticks if kept < self.tick)
        return min(earlier, key=lambda kept: abs(kept - tick), default=self.tick)

    def _sealed_error(self) -> InputError:
        assert self.seal
        kept = listed_numbers([tick for tick in self.seal.ticks if tick <= self.tick])
        return InputError(message("error.sealed_ancestors", past=self.seal.explanation, ticks=kept))


def travel(run: Run, tick: int, cancelled: threading.Event) -> Iterator[int]:
    """Takes a run to that tick, unless cancelled. Yields the tick reached, again and again."""
    while not (cancelled.is_set() or run.seek(tick, _SECONDS_BETWEEN_REPORTS)):
        yield run.simulation.tick
    yield run.simulation.tick

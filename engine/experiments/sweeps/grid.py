"""The runs of a sweep: every combination of some settings, on several seeds."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, product
from math import prod
from pathlib import Path

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library, Plugin
from engine.core.settings.declaring import WorldSettings, check_unique
from engine.core.texts.catalog import english
from engine.core.texts.message import Message, message
from engine.experiments.batches.runner import Outcome, Workers, play_all
from engine.experiments.sweeps.axes import Axis
from engine.experiments.sweeps.origins import Origin, fingerprint
from engine.experiments.variations import Variations
from engine.storage.csv_files import as_cell
from engine.storage.opening import start

MAX_RUNS = MAX_ROWS = 1_000_000
FIXED = ("seed", "tick", "digest", "error", "faults", "winners", "origin")
Key = tuple[str, ...]  # the cells of the varied settings, then of the seed


def cell_of(value: object) -> str:
    """Writes a varied setting's value as a sweep's CSV holds it."""
    if isinstance(value, bool):
        return str(value).lower()
    return as_cell(value if isinstance(value, int | float) else str(value))


class _LibraryAsFirstRead(Library):
    """An IA that is edited during a sweep must not change the runs that are still to come."""

    def __init__(self, library: Library) -> None:
        super().__init__(library.added)
        self._read: dict[Path, Plugin] = {}

    def read(self, main: Path) -> Plugin:
        if main not in self._read:
            self._read[main] = super().read(main)
        return self._read[main]


class SweepGrid:
    """Plans and plays the runs of a sweep, and keeps none of their results."""

    def __init__(
        self,
        scenario: WorldSettings,
        axes: Sequence[Axis],
        seeds: int | Sequence[int],
        ticks: int,
        library: Library,
        every: int = 0,
    ) -> None:
        """Raises InputError before anything is run.

        ``seeds`` lists them, or counts them from the scenario's. With ``every``, a run has several
        rows.
        """
        self.axes = axes
        self._ticks = ticks
        self._every = every
        self._library = library = _LibraryAsFirstRead(library)
        admit(plugins_in(scenario))
        check_unique(["seed", *(axis.path.lower() for axis in axes)], "error.repeated_key", "")
        self._variations = Variations(scenario, [axis.path for axis in axes], library)
        self._variations.check_apart(["seed", *(axis.path for axis in axes)])
        if isinstance(seeds, int):
            seeds = range(scenario.seed, min(2**63, scenario.seed + seeds))
        self._seeds = seeds
        self.total = len(self._seeds) * prod(len(axis.values) for axis in axes)
        if self.total > MAX_RUNS:
            raise InputError(message("error.too_many_runs", count=self.total, limit=MAX_RUNS))
        if (rows := self.total * (len(self.earlier_ticks(ticks)) + 1)) > MAX_ROWS:
            raise InputError(message("error.too_many_rows", count=rows, limit=MAX_ROWS), "every")
        samples = [(axis.path, value) for axis in axes for value in axis.values]
        for path, value in samples[:: len(samples) // 200 + 1]:
            self._variations.with_values({path: value})
        self._model = model_named(scenario.model)
        unvaried, own_ias = self._model.with_its_code(scenario, library)
        makings = fingerprint([unvaried, ticks, every])
        self.origin = Origin(scenario.model, self._model.edition, makings, "")
        self.labels = dict(_measures(unvaried, library))  # by column
        self.common_measures = list(self.labels)
        # Only a text, such as an IA's name, can bring other code and other measures.
        self._ias_brought: dict[tuple[str, str], list[str]] = {}  # by path and cell
        for path, value in samples:
            if isinstance(value, str):
                changed = self._variations.with_values({path: value})
                changed, ias = self._model.with_its_code(changed, library)
                self.labels.update(_measures(changed, library))
                brought = [ia.reference for ia in ias if ia not in own_ias]
                self._ias_brought[path, cell_of(value)] = brought
        self.measures = list(self.labels)
        self._planned_cells = [set(map(cell_of, axis.values)) for axis in axes]

    def origin_of(self, cells: Sequence[str]) -> Origin:
        """The origin of the rows that have these cells for the varied settings."""
        places = zip((axis.path for axis in self.axes), cells, strict=True)
        ias = sorted({ia for place in places for ia in self._ias_brought.get(place, ())})
        return self.origin._replace(varied_ias=fingerprint(ias))

    def could_give(self, origin: Origin, cells: Sequence[str]) -> bool:
        """Tells whether a stored row is of this sweep, be it for values that it no longer has."""
        if all(cell in planned for cell, planned in zip(cells, self._planned_cells, strict=True)):
            return origin == self.origin_of(cells)
        return origin._replace(varied_ias="") == self.origin

    def earlier_ticks(self, last: int) -> range:
        """Returns the ticks that have a row, before a run's last."""
        return range(0, last, self._every) if self._every else range(0)

    def plan(self) -> Iterator[tuple[Key, tuple[object, ...], int]]:
        """Yields each run's key, the values of its varied settings, and its seed."""
        for values in product(*(axis.values for axis in self.axes)):
            cells = tuple(map(cell_of, values))
            yield from (((*cells, str(seed)), values, seed) for seed in self._seeds)

    def play(
        self,
        workers: Workers,
        cancelled: threading.Event | None = None,
        is_done: Callable[[Key], bool] = lambda _: False,
    ) -> Iterator[tuple[Key, Outcome]]:
        """Plays the runs that are not done, and yields each with its outcome as it ends."""
        unplayable: list[tuple[Key, Outcome]] = []
        trials = self._trials(is_done, unplayable)
        return chain(play_all(trials, self._ticks, workers, cancelled, self._every), unplayable)

    def results(self, key: Key, outcome: Outcome) -> list[str | float]:
        """The columns of FIXED that follow the seed."""
        reason = " ".join(english().render(outcome.failure).split()) if outcome.failure else ""
        winners = " + ".join(outcome.verdict.winners) if outcome.verdict else ""
        origin = str(self.origin_of(key[:-1]))
        return [outcome.tick, outcome.digest, reason, outcome.faults, winners, origin]

    def _trials(
        self, is_done: Callable[[Key], bool], unplayable: list[tuple[Key, Outcome]]
    ) -> Iterator[tuple[Key, WorldSettings]]:
        point: object = None  # the values that the scenario was last made for
        for key, values, seed in self.plan():
            if not is_done(key):
                try:
                    if values is not point:
                        settings = {axis.path: v for axis, v in zip(self.axes, values, strict=True)}
                        changed = self._variations.with_values(settings)
                        scenario, _ = self._model.with_its_code(changed, self._library)
                        point = values
                    yield key, replace(scenario, seed=seed)
                except InputError as error:
                    unplayable.append((key, Outcome(failure=error.message)))


def _measures(scenario: WorldSettings, library: Library) -> list[tuple[str, Message]]:
    with suppress(InputError), start([scenario], library) as run:
        names, _, labels = run.simulation.measures(0)
        return [(name.column, label) for name, label in zip(names, labels, strict=True)]
    return []

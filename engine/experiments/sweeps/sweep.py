"""A sweep's results: as a CSV file that can be resumed, or as arrays."""

import csv
import hashlib
import io
import os
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import isfinite, nan
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, replacing
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Library
from engine.core.settings.declaring import WorldSettings, expected
from engine.core.texts.message import message
from engine.experiments import intervals
from engine.experiments.api.arguments import (
    Folders,
    Source,
    distinct,
    guard_of,
    is_list,
    library_of,
    one_scenario,
    plain,
    seed_of,
    table,
    text,
    whole,
    workers_of,
)
from engine.experiments.api.ia_warnings import FaultWarner, IAWarning, warn
from engine.experiments.batches.runner import Outcome, Workers
from engine.experiments.sweeps.axes import Axis
from engine.experiments.sweeps.grid import FIXED, MAX_RUNS, Key, SweepGrid, cell_of
from engine.experiments.sweeps.resuming import stored_rows
from engine.experiments.variations import with_settings
from engine.storage.csv_files import as_cell

__all__ = ["FIXED", "Key", "Sweep", "sweep"]

_COUNTS = ("custom.", "counted.")  # measures whose names an IA may make up as it plays


class Sweep(SweepGrid):
    """A sweep that writes its rows to a CSV file, and goes on from those already there."""

    def __init__(
        self,
        scenario: WorldSettings,
        axes: Sequence[Axis],
        seeds: int,
        ticks: int,
        file: Path,
        library: Library,
        every: int = 0,
    ) -> None:
        """Raises InputError before anything is run or written."""
        super().__init__(scenario, axes, seeds, ticks, library, every)
        self._file = file
        self.header: list[str] = []
        self.rows: dict[Key, list[str]] = {}  # each run's last
        self._earlier: dict[Key, list[list[str]]] = {}
        self._read()

    @property
    def done(self) -> int:
        """The number of runs that the file holds whole."""
        return sum(self._is_done(key) for key, _, _ in self.plan())

    def run(self, workers: Workers, cancelled: threading.Event | None = None) -> Iterator[Outcome]:
        """Plays the runs that are missing.

        A run's rows are on disk before its outcome is yielded.
        """
        with _alone_with(self._file):
            self._read()
            self._rewrite()
            yield from self._append(workers, cancelled)
            self._rewrite()

    def _append(self, workers: Workers, cancelled: threading.Event | None) -> Iterator[Outcome]:
        with (
            explaining_os_errors("error.cannot_write", self._file),
            self._file.open("a", encoding="utf-8", newline="") as file,
        ):
            for key, outcome in self.play(workers, cancelled, self._is_done):
                self._earlier[key] = [self._row(key, each) for each in outcome.earlier]
                self.rows[key] = self._row(key, outcome)
                csv.writer(file).writerows([*self._earlier[key], self.rows[key]])
                file.flush()
                yield outcome

    def _cell(self, row: list[str], column: str) -> str:
        return row[len(self.axes) + FIXED.index(column)]

    def _is_done(self, key: Key) -> bool:
        """A run that failed, or that lacks a row, gets another chance when the sweep resumes."""
        if not (last := self.rows.get(key)) or self._cell(last, "error"):
            return False
        tick, earlier = self._cell(last, "tick"), self._earlier.get(key, [])
        wanted = self.earlier_ticks(min(int(tick), self._ticks) if tick.isdecimal() else 0)
        return {self._cell(row, "tick") for row in earlier} == set(map(str, wanted))

    def summary(self, measure: str) -> dict[Key, tuple[float, float]]:
        """Returns a measure's mean and interval over the seeds, for each combination of values."""
        column = len(self.axes) + len(FIXED) + self.measures.index(measure)
        found = defaultdict(list)
        for key, row in list(self.rows.items()):
            with suppress(ValueError):
                if isfinite(value := float(row[column])):
                    found[key[:-1]].append(value)
        return {point: intervals.of_mean(values) for point, values in found.items()}

    def cells(self, axis: int) -> list[str]:
        """Returns the values of that varied setting, as the file holds them."""
        return [cell_of(value) for value in self.axes[axis].values]

    def _row(self, key: Key, outcome: Outcome) -> list[str]:
        measures = (outcome.measures.get(name, "") for name in self.measures)
        row = [*key, *map(as_cell, [*self.results(key, outcome), *measures])]
        return row + [""] * (len(self.header) - len(row))

    def _read(self) -> None:
        """The rows of an earlier, interrupted run of this very sweep."""
        rows, earlier = dict[Key, list[str]](), dict[Key, dict[str, list[str]]]()
        self.header, stored = stored_rows(self._file, self)
        for row in stored:
            key = tuple(row[: len(self.axes) + 1])
            if self._every and not (self._cell(row, "digest") or self._cell(row, "error")):
                earlier.setdefault(key, {})[self._cell(row, "tick")] = row
            else:
                rows[key] = row
        self.rows = rows
        self._earlier = {key: [*its.values()] for key, its in earlier.items()}

    def _rewrite(self) -> None:
        """In the order of the plan, whichever run ended first."""
        planned = {key: self.rows[key] for key, _, _ in self.plan() if key in self.rows}
        content = io.StringIO()
        writer = csv.writer(content)
        writer.writerow(self.header)
        for key, last in (planned | self.rows).items():
            writer.writerows([*self._earlier.get(key, []), last])
        with replacing(self._file) as file:
            file.write(content.getvalue().encode())


@contextmanager
def _alone_with(file: Path) -> Iterator[None]:
    """Keeps any other sweep from writing to this file.

    The system frees the lock when its holder dies. It is on a file of its own, since the table is
    replaced whenever it is sorted.
    """
    target = Path(os.path.realpath(file))
    name = hashlib.sha256(target.name.casefold().encode(errors="replace")).hexdigest()[:12]
    # The lock's file outlives the sweep, and the next one in a shared folder may be another user's.
    lock_file = target.with_name(f".neonoe-{name}.lock")
    lock = FileLock(lock_file, timeout=0, mode=0o666, thread_local=False)
    with explaining_os_errors("error.cannot_write", file):
        try:
            if target.is_file() or not target.exists():
                lock.acquire()
        except Timeout:
            raise InputError(message("error.sweep_in_use"), "", str(file)) from None
    try:
        yield
    finally:
        lock.release()


def sweep(
    file: Source,
    vary: Mapping[str, Iterable[object]],
    seeds: int | Iterable[int],
    ticks: int,
    every: int | None = None,
    *,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    plugins: Folders = (),
    workers: int | None = None,
    trust: bool = False,
) -> dict[str, Array]:
    """Plays a sweep, and returns an array for each column of the CSV of ``neonoe sweep``.

    Raises InputError.
    """
    library = library_of(plugins)
    scenario = one_scenario(file, library)
    scenario = scenario if seed is None else replace(scenario, seed=seed_of(seed))
    runs = _seeds(seeds, seed), whole(ticks, "ticks")
    every = 0 if every is None else whole(every, "every", 1)
    processes = workers_of(workers)
    with guard_of(library, trust):
        scenario = with_settings(scenario, table(settings or {}, "settings"), library)
        return _played(SweepGrid(scenario, _axes(vary), *runs, library, every), processes)


def _seeds(given: object, first: int | None) -> int | list[int]:
    """Reads a number of seeds, or a list of them, in which each counts once."""
    if not is_list(given):
        return whole(given, "seeds", 1, MAX_RUNS)
    if first is not None:
        raise InputError(message("error.seed_and_list"), "seed")
    return distinct(given, partial(seed_of, place="seeds"), "seeds", MAX_RUNS)


def _played(grid: SweepGrid, workers: Workers) -> dict[str, Array]:
    results, measures = {}, {}  # by run
    measured = dict.fromkeys(grid.measures)
    failures: list[Outcome] = []
    warner = FaultWarner()
    for key, outcome in grid.play(workers):
        moments = [*outcome.earlier, outcome]
        results[key] = [grid.results(key, moment) for moment in moments]
        measured |= dict.fromkeys(name for name in outcome.measures if name.startswith(_COUNTS))
        measures[key] = np.array([[m.measures.get(n, nan) for n in measured] for m in moments])
        if outcome.failure:
            failures.append(outcome)
        warner.warn_of(outcome.causes)
    _warn_of([each for each in failures if each.stopped], IAWarning)
    _warn_of([each for each in failures if not each.stopped], UserWarning)
    rows = [[*values, own, *cells] for key, values, own in grid.plan() for cells in results[key]]
    names = [*(axis.path for axis in grid.axes), *FIXED]
    in_order = (measures[key] for key, _, _ in grid.plan())
    figures = np.concatenate([_widened(each, len(measured)) for each in in_order])
    columns = dict(zip(names, map(_column, zip(*rows, strict=True)), strict=True))
    by_name = dict(zip(measured, figures.T, strict=True))
    for name in (*grid.measures, *sorted(measured.keys() - grid.measures)):
        columns.setdefault(name, by_name[name])  # a varied setting may have a measure's name
    return columns


def _widened(figures: Array, width: int) -> Array:
    return np.pad(figures, ((0, 0), (0, width - figures.shape[1])), constant_values=nan)


def _warn_of(failed: list[Outcome], category: type[Warning]) -> None:
    if failed and (cause := failed[0].failure):
        warn(message("lab.failed", count=len(failed), cause=cause), category)


def _axes(vary: object) -> list[Axis]:
    if not isinstance(vary, Mapping):
        raise expected("dict", vary, "vary")
    axes = []
    for path, given in vary.items():
        if not (is_list(given) and (values := {cell_of(v): v for v in map(plain, given)})):
            raise expected("values", given, text(path, "vary"))
        axes.append(Axis(text(path, "vary"), list(values.values())))
    return axes


def _column(values: Sequence[object]) -> Array:
    """Lists and tables, which may differ in length, stay whole."""
    if any(isinstance(value, list | dict) for value in values):
        return np.fromiter(values, object, len(values))
    return np.array(values)

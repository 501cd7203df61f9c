"""A sweep: every combination of some settings, on several seeds, into one CSV."""

import csv
import hashlib
import io
import os
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, product
from math import isfinite, prod
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from engine.core.catalog import english
from engine.core.errors import InputError
from engine.core.files import explaining_os_errors, read_text, replacing
from engine.core.library import Library
from engine.core.message import Message, message
from engine.core.models import model_named
from engine.core.settings import WorldSettings, check_unique, stable_form
from engine.experiments import intervals
from engine.experiments.axes import Axis
from engine.experiments.runner import Outcome, Workers, play_all
from engine.experiments.variations import Variations
from engine.storage.csv_files import as_cell
from engine.storage.opening import start

MAX_RUNS = 1_000_000
FIXED = ("seed", "tick", "digest", "error", "faults", "winners", "origin")
_MAX_MEGABYTES = 1024
Key = tuple[str, ...]  # the cells of the varied settings, then of the seed


def _cell(value: object) -> str:
    return (
        str(value).lower()
        if isinstance(value, bool)
        else as_cell(value if isinstance(value, int | float) else str(value))
    )


class Sweep:
    def __init__(
        self,
        scenario: WorldSettings,
        axes: Sequence[Axis],
        seeds: int,
        ticks: int,
        file: Path,
        library: Library,
    ) -> None:
        """Raises InputError before anything is run or written."""
        self.axes, self._ticks, self._file, self._library = axes, ticks, file, library
        check_unique(["seed", *(axis.path.lower() for axis in axes)], "error.repeated_key", "")
        self._variations = Variations(scenario, [axis.path for axis in axes], library)
        self._variations.check_apart(["seed", *(axis.path for axis in axes)])
        self._seeds = range(scenario.seed, min(2**63, scenario.seed + seeds))
        self.total = len(self._seeds) * prod(len(axis.values) for axis in axes)
        if self.total > MAX_RUNS:
            raise InputError(message("error.too_many_runs", count=self.total, limit=MAX_RUNS))
        samples = [(axis.path, value) for axis in axes for value in axis.values]
        for path, value in samples[:: len(samples) // 200 + 1]:
            self._variations.with_values({path: value})
        # Only a text, such as an IA's name, can bring other code and other measures.
        texts = [
            self._variations.with_values({path: v}) for path, v in samples if isinstance(v, str)
        ]
        self._model = model_named(scenario.model)
        kinds = [self._model.with_its_code(each, library) for each in (scenario, *texts)]
        # By column.
        self.labels = dict(chain.from_iterable(_measures(kind, library) for kind, _ in kinds))
        self.measures = list(self.labels)
        code = sorted({p.reference for _, plugins in kinds for p in plugins} if texts else ())
        self._origin = (
            "s" + hashlib.sha256(stable_form([kinds[0][0], code, ticks])).hexdigest()[:10]
        )
        self.header = [*(as_cell(axis.path) for axis in axes), *FIXED, *map(as_cell, self.measures)]
        self.rows: dict[Key, list[str]] = self._read()

    @property
    def done(self) -> int:
        return sum(self._is_done(key) for key, _, _ in self._plan())

    def run(self, workers: Workers, cancelled: threading.Event | None = None) -> Iterator[Outcome]:
        """Each row is on disk before its outcome is yielded."""
        with _alone_with(self._file):
            self.rows = self._read()
            self._rewrite()
            yield from self._append(workers, cancelled)
            self._rewrite()

    def _append(self, workers: Workers, cancelled: threading.Event | None) -> Iterator[Outcome]:
        unplayable: list[tuple[Key, Outcome]] = []
        played = play_all(self._trials(unplayable), self._ticks, workers, cancelled)
        with (
            explaining_os_errors("error.cannot_write", self._file),
            self._file.open("a", encoding="utf-8", newline="") as file,
        ):
            for key, outcome in chain(played, unplayable):
                self.rows[key] = self._row(key, outcome)
                csv.writer(file).writerow(self.rows[key])
                file.flush()
                yield outcome

    def _is_done(self, key: Key) -> bool:
        """A run that failed gets another chance when the sweep resumes."""
        return key in self.rows and not self.rows[key][len(self.axes) + FIXED.index("error")]

    def summary(self, measure: str) -> dict[Key, tuple[float, float]]:
        """By the cells of the varied settings: the mean over the seeds, and its interval."""
        column = len(self.axes) + len(FIXED) + self.measures.index(measure)
        found = defaultdict(list)
        for key, row in list(self.rows.items()):
            with suppress(ValueError):
                if isfinite(value := float(row[column])):
                    found[key[:-1]].append(value)
        return {point: intervals.of_mean(values) for point, values in found.items()}

    def cells(self, axis: int) -> list[str]:
        return [_cell(value) for value in self.axes[axis].values]

    def _plan(self) -> Iterator[tuple[Key, tuple[object, ...], int]]:
        for values in product(*(axis.values for axis in self.axes)):
            cells = tuple(map(_cell, values))
            yield from (((*cells, str(seed)), values, seed) for seed in self._seeds)

    def _trials(self, unplayable: list[tuple[Key, Outcome]]) -> Iterator[tuple[Key, WorldSettings]]:
        point: object = None
        for key, values, seed in self._plan():
            if not self._is_done(key):
                try:
                    if values is not point:
                        settings = {axis.path: v for axis, v in zip(self.axes, values, strict=True)}
                        changed = self._variations.with_values(settings)
                        point, (scenario, _) = (
                            values,
                            self._model.with_its_code(changed, self._library),
                        )
                    yield key, replace(scenario, seed=seed)
                except InputError as error:
                    unplayable.append((key, Outcome(failure=error.message)))

    def _row(self, key: Key, outcome: Outcome) -> list[str]:
        reason = " ".join(english().render(outcome.failure).split()) if outcome.failure else ""
        winners = " + ".join(outcome.verdict.winners) if outcome.verdict else ""
        cells: list[str | float] = [
            outcome.tick,
            outcome.digest,
            reason,
            outcome.faults,
            winners,
            self._origin,
        ]
        return [
            *key,
            *map(as_cell, [*cells, *(outcome.measures.get(name, "") for name in self.measures)]),
        ]

    def _read(self) -> dict[Key, list[str]]:
        """The rows of an earlier, interrupted run of this very sweep."""
        text = (
            read_text(self._file, _MAX_MEGABYTES)
            if self._file.exists() and self._file.stat().st_size
            else ""
        )
        origin, width = len(self.axes) + FIXED.index("origin"), len(self.header)
        with suppress(csv.Error):
            header, *rows = [row for row in csv.reader(io.StringIO(text)) if row] or [self.header]
            rows = rows if text.endswith("\n") else rows[:-1]  # a kill may have cut the last one
            lacking = [""] * (width - len(header))  # the measures that came after its release
            if (
                origin < len(header)
                and header == self.header[: len(header)]
                and all(len(row) == len(header) and row[origin] == self._origin for row in rows)
            ):
                return {tuple(row[: len(self.axes) + 1]): row + lacking for row in rows}
        raise InputError(message("error.other_sweep"), "", str(self._file))

    def _rewrite(self) -> None:
        """In the order of the plan, whichever run ended first."""
        planned = {key: self.rows[key] for key, _, _ in self._plan() if key in self.rows}
        csv.writer(text := io.StringIO()).writerows([self.header, *(planned | self.rows).values()])
        with replacing(self._file) as file:
            file.write(text.getvalue().encode())


@contextmanager
def _alone_with(file: Path) -> Iterator[None]:
    """The system frees the lock when its holder dies. It is on a file of its own, since the table
    is replaced whenever it is sorted."""
    target = Path(os.path.realpath(file))
    name = hashlib.sha256(target.name.casefold().encode(errors="replace")).hexdigest()[:8]
    lock = FileLock(target.with_name(f".neonoe-{name}.lock"), timeout=0, thread_local=False)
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


def _measures(scenario: WorldSettings, library: Library) -> list[tuple[str, Message]]:
    with suppress(InputError), start([scenario], library) as run:
        names, _, labels = run.simulation.measures(0)
        return [(name.column, label) for name, label in zip(names, labels, strict=True)]
    return []

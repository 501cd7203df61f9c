"""The runs of a sweep: every combination of some settings, on several seeds."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, product
from math import prod

from msgspec.structs import replace

from engine.core.catalog import english
from engine.core.errors import InputError
from engine.core.library import Library
from engine.core.message import Message, message
from engine.core.models import model_named
from engine.core.settings import WorldSettings, check_unique, stable_form
from engine.experiments.axes import Axis
from engine.experiments.runner import Outcome, Workers, play_all
from engine.experiments.variations import Variations
from engine.storage.csv_files import as_cell
from engine.storage.opening import start

MAX_RUNS = MAX_ROWS = 1_000_000
FIXED = ("seed", "tick", "digest", "error", "faults", "winners", "origin")
Key = tuple[str, ...]  # the cells of the varied settings, then of the seed


def cell_of(value: object) -> str:
    return (
        str(value).lower()
        if isinstance(value, bool)
        else as_cell(value if isinstance(value, int | float) else str(value))
    )


class Grid:
    def __init__(
        self,
        scenario: WorldSettings,
        axes: Sequence[Axis],
        seeds: int,
        ticks: int,
        library: Library,
        every: int = 0,
    ) -> None:
        """Raises InputError before anything is run. With ``every``, a run has several rows."""
        self.axes, self._ticks, self._every, self._library = axes, ticks, every, library
        check_unique(["seed", *(axis.path.lower() for axis in axes)], "error.repeated_key", "")
        self._variations = Variations(scenario, [axis.path for axis in axes], library)
        self._variations.check_apart(["seed", *(axis.path for axis in axes)])
        self._seeds = range(scenario.seed, min(2**63, scenario.seed + seeds))
        self.total = len(self._seeds) * prod(len(axis.values) for axis in axes)
        if self.total > MAX_RUNS:
            raise InputError(message("error.too_many_runs", count=self.total, limit=MAX_RUNS))
        if (rows := self.total * (len(self.earlier_ticks(ticks)) + 1)) > MAX_ROWS:
            raise InputError(message("error.too_many_rows", count=rows, limit=MAX_ROWS), "every")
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
        makings = [kinds[0][0], code, ticks, *[every] * bool(every)]  # as in older files
        self._origin = "s" + hashlib.sha256(stable_form(makings)).hexdigest()[:10]

    def earlier_ticks(self, last: int) -> range:
        """Those that have a row, before a run's last."""
        return range(0, last, self._every) if self._every else range(0)

    def plan(self) -> Iterator[tuple[Key, tuple[object, ...], int]]:
        for values in product(*(axis.values for axis in self.axes)):
            cells = tuple(map(cell_of, values))
            yield from (((*cells, str(seed)), values, seed) for seed in self._seeds)

    def play(
        self,
        workers: Workers,
        cancelled: threading.Event | None = None,
        is_done: Callable[[Key], bool] = lambda _: False,
    ) -> Iterator[tuple[Key, Outcome]]:
        """As they end."""
        unplayable: list[tuple[Key, Outcome]] = []
        trials = self._trials(is_done, unplayable)
        return chain(play_all(trials, self._ticks, workers, cancelled, self._every), unplayable)

    def results(self, outcome: Outcome) -> list[str | float]:
        """The columns of FIXED that follow the seed."""
        reason = " ".join(english().render(outcome.failure).split()) if outcome.failure else ""
        winners = " + ".join(outcome.verdict.winners) if outcome.verdict else ""
        return [outcome.tick, outcome.digest, reason, outcome.faults, winners, self._origin]

    def _trials(
        self, is_done: Callable[[Key], bool], unplayable: list[tuple[Key, Outcome]]
    ) -> Iterator[tuple[Key, WorldSettings]]:
        point: object = None
        for key, values, seed in self.plan():
            if not is_done(key):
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


def _measures(scenario: WorldSettings, library: Library) -> list[tuple[str, Message]]:
    with suppress(InputError), start([scenario], library) as run:
        names, _, labels = run.simulation.measures(0)
        return [(name.column, label) for name, label in zip(names, labels, strict=True)]
    return []

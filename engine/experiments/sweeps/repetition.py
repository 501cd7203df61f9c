"""A run played again on other seeds, with its events and its edits, keeping every measure."""

import threading
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from engine.core.edits.events import events_of
from engine.core.errors import InputError
from engine.core.models import AnyModel, model_named
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library
from engine.core.run.history import MEAN, History, Series
from engine.core.run.marks import Mark
from engine.core.run.run import Run
from engine.core.run.timelines import Entry
from engine.core.simulation.protocol import Command, Measure, Simulation
from engine.core.texts.message import Message, message
from engine.experiments.batches.runner import (
    Outcome,
    PackedSeries,
    Workers,
    can_go_on,
    outcome_of,
    perform_all,
)
from engine.experiments.sweeps import replaying
from engine.storage.opening import start

SEEDS = 20
USUAL_TICKS, MOST_TICKS = 500, 5000  # for a world that has not run yet
_PER_TICK = ("births", "deaths", "arrivals")  # the groups of measures that count happenings


class Replicate(NamedTuple):
    """The measures of a run that was played again on one seed."""

    seed: int
    worlds: list[Series]
    ended_early: bool


class Repetition:
    """The plan to play a run again on several seeds.

    It takes what it needs from the run at once, and can then be played on any thread.
    """

    def __init__(self, run: Run, library: Library, count: int = SEEDS) -> None:
        scenarios = replaying.start_of(run.simulation)
        self._model = scenarios[0].model
        self._folders = [str(each) for each in library.added]
        model = model_named(self._model)
        events = [event.tick for scenario in scenarios for event in events_of(scenario)]
        usual = min(MOST_TICKS, max(USUAL_TICKS, 2 * max(events, default=0)))
        self.ticks = run.simulation.tick or run.horizon or usual
        log = [e for e in run.whole_log if e[0] <= self.ticks and replaying.is_by_hand(e[1])]
        kept: list[Entry] = []
        self.left_out: list[Mark] = []  # the edits that no other seed can take
        for tick, command in log:
            if replaying.can_replay(model, command):
                kept.append((tick, command))
            elif not replaying.goes_on(command):
                self.left_out.append(Mark(tick, tick, _label(model, command)))
        self.edited = bool(log)
        admit(plugins_in([scenarios, kept]))  # a worker has no guard
        self._packed = msgspec.msgpack.encode([scenarios, kept])
        # The first is the run's own. Each domain moves on by as many as there are domains.
        self._shifts = {
            _shifted(scenarios[0].seed, shift): shift
            for shift in range(0, count * len(scenarios), len(scenarios))
        }
        self.seeds = list(self._shifts)

    def play(
        self, workers: Workers, cancelled: threading.Event | None = None
    ) -> Iterator[tuple[Outcome, Replicate | None]]:
        """Plays every seed, and yields each result as it ends.

        As they end. A run that failed gives no replicate.
        """
        task = partial(_play, self._model, self._packed, self._folders, self.ticks)
        tasks = ((seed, partial(task, shift)) for seed, shift in self._shifts.items())
        for seed, outcome in perform_all(tasks, workers, cancelled):
            worlds = [_unpacked_series(packed, self.ticks) for packed in outcome.series]
            replicate = Replicate(seed, worlds, outcome.tick < self.ticks)
            yield outcome, None if outcome.failure else replicate


def _shifted(seed: int, shift: int) -> int:
    """Past the largest seed comes the smallest."""
    return (seed + shift + 2**63) % 2**64 - 2**63


def _label(model: AnyModel, command: Command) -> Message:
    return model.label_of(command) or message("repeat.edit")


def _play(name: str, packed: bytes, folders: list[str], ticks: int, shift: int) -> bytes:
    model = model_named(name)
    kinds = tuple[list[model.scenario], list[tuple[int, model.commands]]]  # type: ignore[name-defined]
    scenarios, log = msgspec.msgpack.decode(packed, type=kinds)
    scenarios = [replace(each, seed=_shifted(each.seed, shift)) for each in scenarios]
    edits = deque[Entry](log)
    try:
        with start(scenarios, Library(map(Path, folders))) as run:
            simulation = run.simulation
            histories = [History() for _ in scenarios]
            while True:
                while edits and edits[0][0] <= simulation.tick:
                    _edit(model, simulation, edits.popleft()[1])
                for world, history in enumerate(histories):
                    history.record(simulation.tick, simulation.measures(world))
                if simulation.tick >= ticks or not can_go_on(simulation):
                    break
                simulation.step()
            outcome = replace(
                outcome_of(run), series=[_packed_series(h.series()) for h in histories]
            )
    except InputError as error:
        outcome = Outcome(failure=error.message)
    return msgspec.msgpack.encode(outcome)


def _edit(model: AnyModel, simulation: Simulation, command: Command) -> None:
    try:
        replaying.replay(simulation, command)
    except InputError as error:
        edit = message("mark.at", name=_label(model, command), start=simulation.tick)
        raise InputError(message("repeat.refused", edit=edit, cause=error.cause)) from None


def _packed_series(series: Series) -> PackedSeries:
    return PackedSeries(
        list(series.names), series.ticks.tobytes(), series.values[:, MEAN].tobytes()
    )


def _unpacked_series(packed: PackedSeries, last: int) -> Series:
    """Returns a worker's measures, drawn out to the last tick.

    A world that has ended stays as it was, or else the mean would be the survivors' alone.
    """
    names: tuple[Measure, ...] = tuple(packed.names)
    ticks = np.frombuffer(packed.ticks, np.int64)
    values = np.frombuffer(packed.values).reshape(len(ticks), len(names))
    if ticks[-1] < last:
        still = np.where([name.group in _PER_TICK for name in names], 0, values[-1])
        after = np.unique([ticks[-1] + 1, last])
        ticks = np.r_[ticks, after]
        values = np.vstack([values, *[still] * len(after)])
    return Series(names, ticks, np.broadcast_to(values[:, None], (len(ticks), 3, len(names))))

"""Playing many runs, on this computer's cores or on a dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    wait,
)
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.plugins.consent import Trust, admit, names_of, plugins_in
from engine.core.plugins.faults import Fault, located
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.protocol import Measure, Simulation
from engine.core.texts.message import Message, message
from engine.experiments.batches.cluster import connected_to, is_exposed
from engine.experiments.batches.pool import local_pool
from engine.experiments.batches.stopped_ias import StoppedIA, find_stopped_ias
from engine.neonoe.records.standings import Verdict
from engine.sandbox.strangers import require_kernel_layer
from engine.storage.opening import start

Key = TypeVar("Key")
Task = Callable[[], bytes]  # plays one run, and packs its Outcome
_TRIES = 3  # of a run that loses its worker, or an IA's process
_CLUSTER_WINDOW = 512


class PackedSeries(msgspec.Struct, frozen=True):
    """A world's measures over time, as a worker sends them back."""

    names: list[Measure]
    ticks: bytes  # int64
    values: bytes  # float64, by tick and then by name


class Outcome(msgspec.Struct, frozen=True):
    """What a worker says of one run: its last figures, or why it failed."""

    tick: int = 0
    digest: str = ""
    measures: dict[str, float] = {}
    verdict: Verdict | None = None
    faults: int = 0
    failure: Message | None = None
    first_faults: dict[str, Message] = {}  # by IA
    disturbed: bool = False  # by something that its seed does not explain
    series: list[PackedSeries] = []  # by world, where they were asked for
    earlier: "list[Outcome]" = []  # the tick, measures and faults along the way, if asked for
    causes: list[tuple[str, Fault]] = []  # every distinct fault, with its IA
    stopped: list[StoppedIA] = []  # the IAs that made it fail
    claims: list[tuple[bool, float]] = []  # of a lab: whether each holds, and the figure found
    labels: dict[str, Message] = {}  # of the measures that those are about


@dataclass(frozen=True)
class Workers:
    """Where runs are played: in processes of this computer, or through a dask scheduler."""

    processes: int = 0  # 0 is one for each core
    scheduler: str = ""
    trusts_network: bool = False  # enough to reach another computer without TLS
    trusts_code: bool = False  # enough to run a stranger's on workers that have no kernel layer

    def __post_init__(self) -> None:
        if self.scheduler and is_exposed(self.scheduler) and not self.trusts_network:
            raise InputError(message("error.exposed_cluster"), self.scheduler)


def play(
    model: str, edition: int, packed: bytes, ticks: int, every: int = 0, strangers: str = ""
) -> bytes:
    """One run. Only bytes go in and out, so that nothing from a file or an IA is ever pickled.

    ``strangers`` names the IAs that may only run behind the kernel layer.
    """
    try:
        if edition != model_named(model).edition:
            raise InputError(message("error.other_edition_of_worker"))
        if strangers:
            require_kernel_layer(strangers, "consent.unguarded_worker")
        scenario = msgspec.msgpack.decode(packed, type=model_named(model).scenario)
        model_named(model).check(scenario, Library())
        with start([scenario], Library()) as run:
            simulation, earlier = run.simulation, []
            while simulation.tick < ticks and can_go_on(simulation):
                if every and simulation.tick % every == 0:
                    faults = len(simulation.journal.faults)
                    earlier.append(Outcome(simulation.tick, "", _measures(run), faults=faults))
                simulation.step()
            outcome = outcome_of(run)
            outcome = replace(outcome, earlier=earlier if outcome.digest else [])
    except InputError as error:
        outcome = Outcome(failure=error.message)
    return msgspec.msgpack.encode(outcome)


def can_go_on(simulation: Simulation) -> bool:
    """Tells whether another tick can be played, and would mean something."""
    return not (simulation.finished or simulation.waiting or find_stopped_ias(simulation))


def _measures(run: Run) -> dict[str, float]:
    names, values, _ = run.simulation.measures(0)
    return dict(zip((name.column for name in names), values.tolist(), strict=True))


def outcome_of(run: Run) -> Outcome:
    """Returns the figures of a run as it stands, or a failure if one of its IAs has stopped."""
    simulation = run.simulation
    verdicts = simulation.report(0, False).get("arena", {}).get("verdicts")
    outcome = Outcome(
        simulation.tick,
        simulation.digest(),
        _measures(run),
        msgspec.convert(verdicts[-1], Verdict) if verdicts else None,
        len(simulation.journal.faults),
        message("phase.waiting") if simulation.waiting else None,
        {r.ia: located(r.fault) for r in reversed(simulation.journal.faults)},
        causes=[(record.ia, record.fault) for record in simulation.journal.faults],
    )
    # Asked last: the digest may be what finds an IA gone.
    if stopped := find_stopped_ias(simulation):
        return Outcome(
            simulation.tick,
            faults=outcome.faults,
            failure=stopped[0].cause,
            disturbed=any(each.lost_process for each in stopped),
            stopped=stopped,
        )
    return outcome


class _Job(NamedTuple, Generic[Key]):
    key: Key
    task: Task
    deaths: int = 0  # of the processes that had it


def play_all(
    trials: Iterable[tuple[Key, WorldSettings]],
    ticks: int,
    workers: Workers,
    cancelled: threading.Event | None = None,
    every: int = 0,
) -> Iterator[tuple[Key, Outcome]]:
    """Plays each scenario, and yields its key with its outcome as it ends.

    Scenarios are taken as they are needed.
    """

    # This computer's kernel layer may be what admits an IA, and a cluster's computers may lack it.
    trust = Trust(Library()) if workers.scheduler and not workers.trusts_code else None

    def tasks() -> Iterator[tuple[Key, Task]]:
        for key, scenario in trials:
            admit(ias := tuple(plugins_in(scenario)))  # a worker has no guard
            strangers = names_of(trust.strangers(ias)) if trust else ""
            edition = model_named(scenario.model).edition
            packed = msgspec.msgpack.encode(scenario)
            yield key, partial(play, scenario.model, edition, packed, ticks, every, strangers)

    return perform_all(tasks(), workers, cancelled)


def perform_all(
    tasks: Iterable[tuple[Key, Task]], workers: Workers, cancelled: threading.Event | None = None
) -> Iterator[tuple[Key, Outcome]]:
    """Runs each task on a worker, and yields its key with its outcome as it ends.

    A task that loses its worker, or an IA's process, is tried again.
    """
    fresh = (_Job(*task) for task in tasks)
    suspects = deque[_Job[Key]]()
    count = workers.processes or min(61, os.cpu_count() or 1)  # Windows takes no more
    window = _CLUSTER_WINDOW if workers.scheduler else count
    running: dict[Future[bytes], _Job[Key]] = {}
    broken = True
    while broken:
        broken = False
        with connected_to(workers.scheduler) if workers.scheduler else local_pool(count) as pool:
            while not (broken or (cancelled and cancelled.is_set())):
                if suspects and not running:  # one at a time, so that only the culprit fails
                    job = suspects.popleft()
                    running[_submit(pool, job.task)] = job
                elif not any(job.deaths for job in running.values()):
                    for job in islice(fresh, window - len(running)):
                        running[_submit(pool, job.task)] = job
                if not running:
                    return
                done = wait(running, 0.1, FIRST_COMPLETED).done
                broken = any(map(_lost_its_worker, done))
                for future in wait(running).done if broken else done:
                    job = running.pop(future)
                    outcome = _outcome(future, workers)
                    if outcome.disturbed and job.deaths + 1 < _TRIES:
                        suspects.append(job._replace(deaths=job.deaths + 1))
                    else:
                        yield job.key, outcome


def _lost_its_worker(future: "Future[bytes]") -> bool:
    return not future.cancelled() and isinstance(future.exception(), BrokenExecutor)


def _outcome(future: "Future[bytes]", workers: Workers) -> Outcome:
    if future.cancelled():
        raise InputError(message("error.no_scheduler", reason="cancelled"), workers.scheduler)
    if error := future.exception():
        reason = f"{type(error).__name__}: {error}"[:300]
        failure = message("error.run_failed", reason=reason)
        return Outcome(failure=failure, disturbed=_lost_its_worker(future))
    return msgspec.msgpack.decode(future.result(), type=Outcome)


def _submit(pool: Executor, task: Task) -> "Future[bytes]":
    try:
        return pool.submit(task)
    except BrokenExecutor as error:
        failed: Future[bytes] = Future()
        failed.set_exception(error)
        return failed

"""Threads that share the work of one tick.

They are plain threads over kernels that release the GIL. numba's own would belong to the whole
process, never end, and may abort it when two worlds use them at once.
"""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import pairwise

from engine.core.jit.threads import ThreadPool

LEAST_SHARE = 1000  # boids; fewer are steered in about the time that it takes to wake a thread


def usable_cores() -> int:
    """Returns the number of cores that a tick may use.

    It is one in a sweep's worker, since the sweep already has a process for each core.
    """
    if multiprocessing.parent_process():
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class TickThreadPool:
    """The threads of one world.

    The caller's thread is one of them. The others start when first needed.
    """

    def __init__(self) -> None:
        self._cores = usable_cores()
        self._pool: ThreadPool | None = None
        self._jobs: list[tuple[Callable[[], None], Future[None] | None]] = []

    def size_for(self, count: int) -> int:
        """Returns the number of threads worth using for so many creatures."""
        return max(1, min(self._cores, count // LEAST_SHARE))

    def share(self, work: Callable[[int, int], None], count: int) -> None:
        """Call ``work(first, end)`` on ranges that make up ``count``, and wait for them all."""
        size = self.size_for(count)
        for bounds in pairwise(count * part // size for part in range(size + 1)):
            self.begin(partial(work, *bounds))
        self.finish()

    def begin(self, work: Callable[[], None]) -> None:
        """Adds a job, which ``finish`` waits for.

        The newest job is kept for the caller's thread, so that a lone one wakes nobody.
        """
        if self._jobs and self._cores > 1:
            self._pool = self._pool or ThreadPool(self._cores - 1, "tick")
            previous, _ = self._jobs[-1]
            self._jobs[-1] = previous, self._pool.submit(previous)
        self._jobs.append((work, None))

    def finish(self) -> None:
        """Take on the jobs that nobody has begun, and wait for the others."""
        jobs = self._jobs
        self._jobs = []
        try:
            for work, job in reversed(jobs):
                if job is None or job.cancel():
                    work()
        finally:
            begun = [job for _, job in jobs if job and not job.cancel()]
            for job in begun:
                job.exception()
        for job in begun:
            job.result()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None

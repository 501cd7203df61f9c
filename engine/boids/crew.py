"""Threads that share the steering of one large flock.

They are plain threads over a kernel that releases the GIL. numba's own would belong to the whole
process, never end, and may abort it when two worlds use them at once.
"""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise

LEAST_SHARE = 1000  # boids; fewer are steered in about the time that it takes to wake a thread


def usable_cores() -> int:
    """One in a sweep's worker, since the sweep already has a process for each core."""
    if multiprocessing.parent_process():
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Crew:
    """The caller's thread is one of them. The others start when first needed."""

    def __init__(self) -> None:
        self._cores = usable_cores()
        self._pool: ThreadPoolExecutor | None = None

    def size_for(self, count: int) -> int:
        return max(1, min(self._cores, count // LEAST_SHARE))

    def share(self, work: Callable[[int, int], None], count: int) -> None:
        """Call ``work(first, end)`` on ranges that make up ``count``, and wait for them all."""
        size = self.size_for(count)
        own, *others = pairwise(count * part // size for part in range(size + 1))
        pool = self._pool = self._pool or ThreadPoolExecutor(max(1, self._cores - 1), "boids")
        jobs = {pool.submit(work, *bounds): bounds for bounds in others}
        try:
            work(*own)
            for job, bounds in reversed(jobs.items()):
                if job.cancel():  # the other cores are busy, and nobody has begun it
                    work(*bounds)
        finally:
            begun = [job for job in jobs if not job.cancel()]
            wait(begun)
        for job in begun:
            job.result()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None

"""This computer's worker processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType

from engine.core.jit.threads import ThreadPool

_STARTING = threading.Lock()


class _Worker(SpawnProcess):
    def start(self) -> None:
        """A spawned process first runs its parent's script, and so would start that script's sweep
        again. Workers need nothing of it, so they are not shown it."""
        with _STARTING:
            script = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = script


class _Context(SpawnContext):
    Process = _Worker


def _serve(lifeline: Connection) -> None:
    """A worker ends as soon as the lifeline closes: on a cancel, or with its parent's death."""

    def watch() -> None:
        with suppress(OSError):  # Windows raises if it closed before this worker had started
            lifeline.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def local_pool(count: int) -> Iterator[Executor]:
    """Starts so many worker processes, which end with the block or with this process."""
    if multiprocessing.current_process().daemon:  # as in a Pool, whose workers may start none
        with ThreadPool(1) as thread:
            yield thread
        return
    context = _Context()
    far_end, near_end = context.Pipe(duplex=False)
    with far_end, ProcessPoolExecutor(count, context, _serve, (far_end,)) as pool, near_end:
        yield pool

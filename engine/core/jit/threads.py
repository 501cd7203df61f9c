"""Threads that may compile a kernel: one frame of LLVM's can fill the 512 KiB that macOS gives."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

STACK_BYTES = 16 << 20
_SIZING = threading.RLock()
Given = ParamSpec("Given")
Result = TypeVar("Result")


@contextmanager
def large_stacks() -> Iterator[None]:
    """Gives a large stack to the threads started meanwhile.

    Not to all, since Windows commits a stack's whole size.
    """
    with _SIZING:
        usual = threading.stack_size(STACK_BYTES)
        try:
            yield
        finally:
            threading.stack_size(usual)


class ThreadPool(ThreadPoolExecutor):
    """A pool whose threads have large stacks."""

    def submit(
        self, job: Callable[Given, Result], /, *args: Given.args, **kwargs: Given.kwargs
    ) -> Future[Result]:
        with large_stacks():  # this is where a pool starts its threads
            return super().submit(job, *args, **kwargs)

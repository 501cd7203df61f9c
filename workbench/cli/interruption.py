"""Ending a command early, without losing what it has done."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # the exit status


@contextmanager
def ending_cleanly(hurry: Callable[[], object] = lambda: None) -> Iterator[threading.Event]:
    """Gives an event that Ctrl+C or a kill sets. A second one raises KeyboardInterrupt.

    ``hurry`` is called at the first, to end any wait.
    """
    asked = threading.Event()

    def ask(*_: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()
        hurry()

    earlier = {number: signal.signal(number, ask) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)

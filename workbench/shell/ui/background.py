"""Slow work that belongs to no world, kept off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from engine.core.errors import InputError
from engine.core.jit.threads import ThreadPool

Result = TypeVar("Result")
Done = Callable[[Result], object]
Failed = Callable[[InputError], object]


class _Relay(QObject):
    """Tells of each job that ends. It outlives every owner, since a signal that another thread
    emits from an object while that is being deleted crashes the process."""

    ended = Signal(object)

    def announce(self, future: object) -> None:
        with suppress(RuntimeError):  # the application is quitting
            self.ended.emit(future)


@cache
def _relay() -> _Relay:
    return _Relay()


class Background(QObject):
    """Runs jobs one after another. Only the newest job's result is delivered, and none once the
    owner is gone."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._pool = pool = ThreadPool(1, "background")
        self._newest: tuple[Future[Any], Callable[[], object]] | None = None
        self._abandoned = Event()
        _relay().ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: pool.shutdown(wait=False))

    def run(self, job: Callable[[], Result], done: Done[Result], failed: Failed) -> None:
        self.abandon()
        future = self._pool.submit(job)
        self._newest = future, partial(_hand_over, future, done, failed)
        future.add_done_callback(_relay().announce)

    def run_until_abandoned(
        self, job: Callable[[Event], Result], done: Done[Result], failed: Failed
    ) -> None:
        """Runs a long job, whose event is set once nobody wants the result."""
        abandoned = Event()
        self.run(partial(job, abandoned), done, failed)
        self._abandoned = abandoned
        self.destroyed.connect(abandoned.set)

    def abandon(self) -> None:
        self._abandoned.set()
        newest = self._newest
        self._newest = None
        if newest:
            newest[0].cancel()

    def afterwards(self, job: Callable[[], object]) -> None:
        """Runs a job after those under way, and delivers no result."""
        self._pool.submit(job)

    @Slot(object)
    def _deliver(self, future: object) -> None:
        if self._newest and self._newest[0] is future:
            (_, hand_over), self._newest = self._newest, None
            hand_over()


def _hand_over(future: Future[Result], done: Done[Result], failed: Failed) -> None:
    try:
        result = future.result()
    except InputError as error:
        failed(error)
    else:
        done(result)

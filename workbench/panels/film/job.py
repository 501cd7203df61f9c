"""A film in the making. Its thread plays and encodes; only the painting is on the window's."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Qt, Signal, Slot
from PySide6.QtGui import QImage

from engine.core.jit.kernels import Array
from engine.core.run.run import Run
from workbench.panels.film.camera import pixels_of
from workbench.panels.film.encoders import writing_film
from workbench.panels.film.shooting import Take, TakeRequest, Timing, shoot
from workbench.shell.ui.background import Background, Done, Failed

_SEEK_SECONDS = 0.1  # between two looks at whether it was cancelled


class FilmOrder(NamedTuple):
    path: Path
    size: QSize
    first_tick: int
    timing: Timing
    request: TakeRequest


class FilmJob(QObject):
    progressed = Signal(int)  # the ticks filmed
    _picture_wanted = Signal(object, float)

    def __init__(
        self, owner: QObject, order: FilmOrder, draw: Callable[[Take, float], QImage]
    ) -> None:
        super().__init__(owner)
        self._order, self._draw = order, draw
        self._run: Run | None = None
        self._cancelled = threading.Event()
        self._pictures: SimpleQueue[Array | None] = SimpleQueue()
        self._background = Background(self)
        self._picture_wanted.connect(self._paint, Qt.ConnectionType.QueuedConnection)

    def start(self, copy: Run, done: Done[bool], failed: Failed) -> None:
        """Films a copy of the run, and closes it. ``done`` is told whether the film was written."""
        self._run = copy
        self._background.run(lambda: self._make(copy), done, failed)

    def cancel(self) -> None:
        self._cancelled.set()
        self._pictures.put(None)
        if run := self._run:
            run.simulation.interrupt()

    def _make(self, run: Run) -> bool:
        path, size, first_tick, timing, request = self._order
        with run, suppress(CancelledError):
            with writing_film(path, (size.width(), size.height()), timing.fps) as add:
                while not run.seek(first_tick, _SEEK_SECONDS):
                    self._stop_if_cancelled()
                for moment in shoot(run, timing, request):
                    self._stop_if_cancelled()
                    if moment:
                        add(self._picture_of(*moment))
                self._stop_if_cancelled()
            return True
        return False

    def _stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError

    def _picture_of(self, take: Take, seconds: float) -> Array:
        with suppress(RuntimeError):  # it was cancelled, and deleted meanwhile
            self._picture_wanted.emit(take, seconds)
        if (picture := self._pictures.get()) is None:
            raise CancelledError
        return picture

    @Slot(object, float)
    def _paint(self, take: Take, seconds: float) -> None:
        picture = None
        try:
            if not self._cancelled.is_set():
                picture = pixels_of(self._draw(take, seconds))
                self.progressed.emit(take.world.frame.tick - self._order.first_tick)
        finally:  # or a defect would leave the thread waiting
            self._pictures.put(picture)

"""Playing, pausing, stepping and rewinding an open world."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.shell.session.jobs import JobQueue
from workbench.shell.session.options import PauseIf
from workbench.shell.session.worker import Update

DEFAULT_SPEED = 10
_GRACE_MILLISECONDS = 2000  # for the tick under way, before a stop kills what it is waiting for


class Playback(QObject):
    changed = Signal()  # ``playing`` may have, between two updates
    sought_sealed = Signal()  # a rewind can only go to the nearest state that was kept

    def __init__(
        self, parent: QObject, jobs: JobQueue, newest_update: Callable[[], Update | None]
    ) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._newest_update = newest_update
        self._starting = False  # a first tick that hangs must be stoppable too
        self._interrupter = QTimer(self, interval=_GRACE_MILLISECONDS)
        self._interrupter.timeout.connect(jobs.interrupt)
        self.set_speed(DEFAULT_SPEED)

    @property
    def playing(self) -> bool:
        update = self._newest_update()
        return self._starting or bool(update and update.playing)

    def play(self, until: int | None = None) -> None:
        self._starting = True
        self._jobs.configure(lambda old: replace(old, playing=True, target=None, until=until))
        self._jobs.afterwards(self._note_start)
        self.changed.emit()

    def pause(self) -> None:
        """Pauses after the tick under way, however long that takes."""
        self._jobs.configure(lambda old: replace(old, playing=False))

    def stop(self, then: Callable[[], object] = lambda: None) -> None:
        """Pauses and ends any rewind, even if that takes killing the IA that holds up the tick."""

        def stopped() -> None:
            self._interrupter.stop()
            then()

        if self._jobs.closed:
            return
        self._interrupter.start()
        self._jobs.configure(lambda old: replace(old, playing=False, target=None))
        self._jobs.afterwards(stopped)

    def toggle(self) -> None:
        if self.playing:
            self.stop()
        else:
            self.play()

    def step(self) -> None:
        self.pause()
        self._jobs.call(lambda session: session.recording.step())

    def seek(self, tick: int) -> None:
        self._jobs.configure(lambda old: replace(old, playing=False, target=tick))
        update = self._newest_update()
        if update and update.seal and tick < update.seal.tick:
            self.sought_sealed.emit()

    def set_speed(self, ticks_per_second: int) -> None:
        """Sets the pace of playing. 0 is as fast as it goes."""
        self.speed = ticks_per_second
        self._jobs.configure(lambda old: replace(old, speed=ticks_per_second))

    def pause_on_fault(self, wanted: bool) -> None:
        self._jobs.configure(lambda old: replace(old, pause_on_fault=wanted))

    def pause_if(self, condition: PauseIf | None) -> None:
        self._jobs.configure(lambda old: replace(old, pause_if=condition))

    def close(self) -> None:
        self._interrupter.stop()

    def _note_start(self) -> None:
        self._starting = False
        self.changed.emit()

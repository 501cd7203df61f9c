"""Sending jobs to a world's thread, and handing their answers back on the window's."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal, Slot

from engine.core.errors import InputError
from engine.core.run.run import Run
from workbench.shell.session.options import PlaybackOptions
from workbench.shell.session.session import Session
from workbench.shell.session.worker import Calls, Worker
from workbench.shell.ui.background import Done, Failed

Answer = TypeVar("Answer")
Job = Callable[[Session], Answer]


class JobQueue(QObject):
    """Runs jobs in order, between two ticks, and counts those that are not answered yet."""

    failed = Signal(object)  # the InputError of a job that has no ``failed`` of its own
    change_ended = Signal()

    def __init__(self, parent: QObject, worker: Worker) -> None:
        super().__init__(parent)
        self.pending = 0
        self.revision = 0  # the number of changes asked for so far
        self.closed = False
        self._pending_changes = 0
        self._pending_writes = 0
        self._worker = worker
        worker.answered.connect(self._deliver)

    @property
    def changing(self) -> bool:
        return self._pending_changes > 0

    @property
    def writing(self) -> bool:
        return self._pending_writes > 0

    def call(
        self,
        job: Job[Answer],
        done: Done[Answer] | None = None,
        failed: Failed | None = None,
        ended: Callable[[], object] | None = None,
    ) -> None:
        """Runs a job. Back on this thread, ``ended`` is called whatever happened, and then
        ``done`` with the job's result or ``failed`` with its InputError."""
        worker, complain = self._worker, failed or self.failed.emit

        def run_and_answer(session: Session) -> None:
            calls: Calls = [ended] if ended else []
            try:
                result = job(session)
                if done:
                    calls.append(partial(done, result))
            except InputError as error:
                calls.append(partial(complain, error))
            finally:
                worker.answer(calls)

        self.pending += 1
        worker.post(run_and_answer)

    def change(self, job: Job[Answer], done: Done[Answer] | None, failed: Failed | None) -> None:
        """Runs a job that edits the world."""
        self.revision += 1
        self._pending_changes += 1
        self.call(job, done, failed, self._end_change)

    def write(
        self, job: Job[Answer], done: Done[Answer] | None = None, failed: Failed | None = None
    ) -> None:
        """Runs a job that writes a file. Nothing interrupts it."""
        worker = self._worker

        def write_whole(session: Session) -> Answer:
            with worker.uninterrupted():
                return job(session)

        self._pending_writes += 1
        self.call(write_whole, done, failed, self._end_write)

    def configure(self, change: Callable[[PlaybackOptions], PlaybackOptions]) -> None:
        """Changes the worker's options. It is a job, so that it keeps its place among the rest."""
        worker = self._worker

        def apply(_: Session) -> None:
            worker.options = change(worker.options)

        self.call(apply)

    def copy_run(self, copy: Job[Run], take: Done[Run], failed: Failed | None = None) -> None:
        """Gives ``take`` a copy of the run, to close. If this world closes first, so does that."""
        unclaimed = self._worker.unclaimed

        def make(session: Session) -> Run:
            unclaimed.append(run := copy(session))
            return run

        def claim(run: Run) -> None:
            unclaimed.remove(run)
            take(run)

        self.call(make, claim, failed)

    def afterwards(self, then: Callable[[], object]) -> None:
        """Calls ``then`` once the jobs asked for so far are done, and the update shows it."""
        self.call(lambda _: None, lambda _: then())

    def when_up_to_date(self, then: Callable[[], object]) -> None:
        """Calls ``then`` once no edit or save is pending, which may be at once."""
        if self.changing or self.writing:
            self.afterwards(partial(self.when_up_to_date, then))
        else:
            then()

    @Slot()
    def interrupt(self) -> None:
        """Kills the IAs that the tick under way is waiting for."""
        self._worker.interrupt()

    def close(self) -> None:
        """Ends the thread, and drops the answers that are still to come."""
        self.closed = True
        self._worker.leave()

    def _end_change(self) -> None:
        self._pending_changes -= 1
        self.change_ended.emit()

    def _end_write(self) -> None:
        self._pending_writes -= 1

    @Slot(object)
    def _deliver(self, calls: Calls) -> None:
        self.pending -= 1
        for call in calls:
            if not self.closed:
                call()

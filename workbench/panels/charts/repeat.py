"""A world's runs on many seeds, as they come."""

import threading
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.run.marks import Mark
from engine.core.simulation.protocol import Frame
from engine.core.texts.message import Message, message
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers
from engine.experiments.sweeps.repetition import Repetition, Replicate
from workbench.panels.charts.averaging import averaged, is_over_time
from workbench.shell.plot import Charted, Dataset, Plot, Subject
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import render

_EDITS_NAMED = 3


class Snapshot(NamedTuple):
    """The run as it was when it was repeated. The lists go by world."""

    repetition: Repetition
    worlds: list[Charted[Frame]]
    marks: list[list[Mark]]

    @classmethod
    def of(cls, session: Session, library: Library) -> "Snapshot":
        run = session.run
        repetition = Repetition(run, library)
        frames = [run.simulation.frame(world) for world in range(len(run.histories))]
        return cls(
            repetition,
            [Charted(f, run.whole_series(w), run.labels(w)) for w, f in enumerate(frames)],
            [
                [
                    mark
                    for mark in session.chronicle(world, frame).marks(0, repetition.ticks)
                    if mark not in repetition.left_out
                ]
                for world, frame in enumerate(frames)
            ],
        )


class Repeat(QObject):
    """Plays a run again on other seeds, in the background, and averages their charts."""

    changed = Signal()
    _arrived = Signal(object, object)

    def __init__(self, document: Document, snapshot: Snapshot, revision: int) -> None:
        """``revision`` is the document's, as the snapshot has it."""
        super().__init__(document)
        self._document, self._snapshot, self._revision = document, snapshot, revision
        self.ticks = snapshot.repetition.ticks
        self.total = len(snapshot.repetition.seeds)
        self.replicates: list[Replicate] = []
        self.done = 0  # the failed ones too
        self.shown = self.running = True
        self.stale = False
        self._failures, self._cancelled = FailureSummary(), threading.Event()
        self._drawn: tuple[object, Plot | None] = None, None
        self._arrived.connect(self._take)
        document.updated.connect(self._check_freshness)
        Background(self).run(self._play, self._end, self._end)

    @property
    def whole(self) -> bool:
        """Whether it has, or is on its way to having, a run for every seed."""
        return len(self.replicates) == (self.done if self.running else self.total)

    def stop(self) -> None:
        self._cancelled.set()
        self.running = False
        self.changed.emit()

    def plot(self, world: int, dataset: Dataset[Frame], subject: Subject) -> Plot | None:
        """Returns the averaged chart; None until a run has come, or if the runs lack it."""
        key = world, dataset, subject, len(self.replicates)
        if key != self._drawn[0]:
            self._drawn = key, self._build(world, dataset, subject)
        return self._drawn[1]

    def warnings(self) -> list[Message]:
        found = [message("repeat.stale")] if self.stale else []
        if left_out := self._snapshot.repetition.left_out:
            named = [render(message("mark.at", name=m.label, start=m.start)) for m in left_out]
            if len(named) > _EDITS_NAMED:
                named[_EDITS_NAMED:] = ["…"]
            edits = " / ".join(named)
            found.append(message("repeat.left_out", edits=edits))
        return found + self._failures.messages()[:2]

    def _build(self, world: int, dataset: Dataset[Frame], subject: Subject) -> Plot | None:
        plots = {}
        for replicate in sorted(self.replicates, key=lambda each: each.seed):
            run = self._snapshot.worlds[world]._replace(series=replicate.worlds[world])
            offered = [each.key for each in dataset.subjects(run)] or [None]
            if subject.key in offered and is_over_time(plot := dataset.build(run, subject)):
                plots[replicate.seed] = plot
        if not plots:
            return None
        note = message("repeat.caption", count=len(plots))
        if early := sum(replicate.ended_early for replicate in self.replicates):
            note = message("repeat.ended_early", caption=note, count=early)
        plot = averaged(plots)
        return plot._replace(
            note=note if plot.curves else plot.note, marks=self._snapshot.marks[world]
        )

    def _play(self) -> None:
        for outcome, replicate in self._snapshot.repetition.play(Workers(), self._cancelled):
            if not self._cancelled.is_set():
                self._arrived.emit(outcome, replicate)

    def _take(self, outcome: Outcome, replicate: Replicate | None) -> None:
        if self.running:
            self._failures.note(outcome)
            if replicate:
                self.replicates.append(replicate)
            self.done += 1
            self.changed.emit()

    def _end(self, error: InputError | None) -> None:
        if error:
            self._failures.note(Outcome(failure=error.message))
        self.stop()

    def _check_freshness(self) -> None:
        document = self._document
        was_reset = bool(document.update and document.update.horizon == 0)
        edits_dropped = was_reset and self._snapshot.repetition.edited
        if not self.stale and (document.jobs.revision != self._revision or edits_dropped):
            self.stale = True
            self.changed.emit()

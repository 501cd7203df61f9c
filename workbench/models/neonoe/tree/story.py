"""A run's tree and chronicle up to its furthest tick, which a rewind leaves within reach."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.neonoe.records.chronicle import Chronicle
from engine.neonoe.records.clades import Tree
from engine.neonoe.views.clade_history import NaturalHistory, history_in
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session


class Story(NamedTuple):
    frame: NeoNoeFrame  # the present
    tree: Tree
    chronicle: Chronicle
    end: int  # the tick of the tree and of the chronicle

    @classmethod
    def of(cls, frame: NeoNoeFrame) -> "Story":
        return cls(frame, frame.tree, frame.chronicle, frame.tick)

    @property
    def is_rewound(self) -> bool:
        return self.frame.tick < self.end


def _history_at_end(world: int, session: Session) -> tuple[NaturalHistory, int]:
    end = session.run.timeline().end
    return history_in(end.state, world), end.tick


class StoryReader(QObject):
    """Reads the story from a frame or, after a rewind, from the state that the run had reached."""

    arrived = Signal()  # what lies ahead is now known

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._document: Document | None = None
        self._last: Story | None = None
        self._asked_for: object = None  # a future's measures, which stand for it

    def story_of(self, document: Document) -> Story:
        frame, update = neonoe_frame(document), document.update
        assert update
        if document is not self._document:
            self._document, self._last, self._asked_for = document, None, None
        if frame.tick >= (update.horizon or 0):
            self._last, self._asked_for = Story.of(frame), None
        elif self._asked_for is not update.whole_series:
            self._asked_for = update.whole_series
            job = partial(_history_at_end, update.world)
            document.call(job, partial(self._take, frame, update.whole_series))
        # Until the answer comes, the last story stays, so that the tree does not shrink and grow.
        return self._last._replace(frame=frame) if self._last else Story.of(frame)

    def _take(self, frame: NeoNoeFrame, future: object, found: tuple[NaturalHistory, int]) -> None:
        if future is self._asked_for:
            history, end = found
            self._last = Story(frame, history.tree, history.chronicle, end)
            self.arrived.emit()

"""Starting a repeat, and what the Charts panel says of it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.core.texts.message import Message, message
from workbench.panels.charts.repeat import Repeat, Snapshot
from workbench.shell.session.document import Document
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.widgets import button, column, hint, row, warning
from workbench.shell.workspace import Workspace


class RepeatBar(QWidget):
    """Keeps each open world's last repeat, and shows its progress while it is on the chart."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._repeats: dict[Document, Repeat] = {}
        self.progress, self.status, self.problem = QProgressBar(), hint(), warning()
        self.stop, self.back = button("button.stop", self._stop), button("repeat.back", self._back)
        line = row(self.progress, self.status, self.stop, self.back)
        for place in (0, 1):
            line.setStretch(place, 1)
        self.setLayout(layout := column(line, self.problem))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        self.hide()

    def start(self, document: Document) -> None:
        def take() -> None:
            snapshot = partial(Snapshot.of, library=document.library)
            document.call(snapshot, partial(self._begin, document, document.jobs.revision))

        document.playback.stop(take)

    def on_show(self, document: Document | None) -> Repeat | None:
        repeat = self._repeats.get(document) if document else None
        return repeat if repeat and repeat.shown else None

    def of_original(self, branch: Document) -> Repeat | None:
        """Returns the repeat of the world that a branch left, unless that was edited since."""
        pairs = self._repeats.items()
        return next((r for d, r in pairs if d.update is branch.trunk and not r.stale), None)

    def present(self, repeat: Repeat | None, remark: Message | None = None) -> None:
        self.setVisible(repeat is not None)
        if not repeat:
            return
        self.progress.setMaximum(repeat.total)
        self.progress.setValue(repeat.done)
        self.progress.setFormat(tr("repeat.progress", done=repeat.done, total=repeat.total))
        key = "repeat.done" if repeat.done == repeat.total else "repeat.stopped"
        self.status.say(message(key, count=len(repeat.replicates), tick=repeat.ticks))
        for part in (self.progress, self.stop):
            part.setVisible(repeat.running)
        for other in (self.status, self.back):
            other.setVisible(not repeat.running)
        problems = repeat.warnings() + ([remark] if remark else [])
        self.problem.say("\n".join(map(render, problems)))
        self.problem.setVisible(bool(problems))

    def _begin(self, document: Document, revision: int, snapshot: Snapshot) -> None:
        old = self._repeats.get(document)
        if old and old.whole and not old.stale and old.ticks == snapshot.repetition.ticks:
            old.shown = True  # the same seeds would give the same runs
        else:
            self._drop(document)
            if not old:
                document.closing.connect(partial(self._drop, document))
            self._repeats[document] = repeat = Repeat(document, snapshot, revision)
            repeat.changed.connect(self.changed)
        self.changed.emit()

    def _drop(self, document: Document) -> None:
        if repeat := self._repeats.pop(document, None):
            repeat.stop()
            repeat.deleteLater()

    def _stop(self) -> None:
        if repeat := self.on_show(self._workspace.document):
            repeat.stop()

    def _back(self) -> None:
        if repeat := self.on_show(self._workspace.document):
            repeat.shown = False
            self.changed.emit()

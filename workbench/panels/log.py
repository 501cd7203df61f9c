"""Faults, refusals, mutations and notices."""

from PySide6.QtCore import Signal

from engine.core.faults import located
from engine.core.journal import Event, FaultRecord
from engine.core.message import message
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Choice, column
from workbench.shell.workspace import Workspace

_KINDS = ("fault", "refusal", "mutation", "notice")


def _row(entry: Event | FaultRecord) -> Row:
    if isinstance(entry, Event):
        who = entry.ia if entry.creature is None else f"{entry.ia} #{entry.creature}"
        return Row((entry.tick, who, entry.text))
    text: Text = located(entry.fault)
    if entry.count > 1:
        text = message("log.repeated", cause=text, count=entry.count)
    return Row((entry.last_tick, entry.ia, text), None, True)


class LogPanel(Panel):
    """Faults stay on top, however many refusals follow."""

    fault_chosen = Signal(object)
    milliseconds = 400

    def __init__(self, workspace: Workspace, kinds: tuple[str, ...]) -> None:
        super().__init__(workspace)
        self.kinds = kinds
        self.kind = Choice(
            [(_KINDS, message("log.all")), *(((kind,), message(f"log.{kind}s")) for kind in _KINDS)]
        )
        self.table = Table(
            {"column.tick": 6, "column.ia": 9, "column.message": 0}, "log.empty", lines=2
        )
        self._entries: list[Event | FaultRecord] = []
        self.kind.currentIndexChanged.connect(self.refresh)
        self.table.doubleClicked.connect(lambda index: self._open(self._entries[index.row()]))
        self.setLayout(layout := column(self.kind, self.table))
        layout.setContentsMargins(4, 4, 4, 4)

    def present(self, document: Document | None) -> None:
        entries: list[Event | FaultRecord] = []
        if document and document.update:
            entries += document.update.faults if "fault" in self.kind.value else []
            events = (
                event for kind in self.kind.value for event in reversed(document.events[kind, ""])
            )
            entries += sorted(events, key=lambda event: -event.tick)
        self._entries = entries
        self.table.fill(len(entries), lambda position: _row(entries[position]))

    def _open(self, entry: Event | FaultRecord) -> None:
        if isinstance(entry, FaultRecord):
            self.fault_chosen.emit(entry)
        elif entry.creature and (page := self.workspace.page):
            page.document.select([entry.creature])
            page.reveal(entry.creature)

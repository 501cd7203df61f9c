"""The Log panel, which lists faults, refusals, mutations and notices."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit

from engine.core.plugins.faults import located
from engine.core.plugins.library import Plugin
from engine.core.plugins.naming import ia_name
from engine.core.simulation.journal import Event, FaultRecord
from engine.core.texts.message import message
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Choice, button, column, row
from workbench.shell.workspace import Workspace

_KINDS = ("fault", "refusal", "mutation", "notice")
# A healthy world refuses actions at every tick, and they would bury the rest.
_USUAL = tuple(kind for kind in _KINDS if kind != "refusal")


def _row(entry: Event | FaultRecord, plugins: Sequence[Plugin]) -> Row:
    ia = ia_name(entry.ia, plugins)
    if isinstance(entry, Event):
        who = ia if entry.creature is None else f"{render(ia)} #{entry.creature}"
        return Row((entry.tick, who, entry.text))
    text: Text = located(entry.fault)
    if entry.count > 1:
        text = message("log.repeated", cause=text, count=entry.count)
    return Row((entry.last_tick, ia, text), alarming=True)


class LogPanel(Panel):
    """Lists the newest entries first. Faults stay on top, whatever follows."""

    fault_chosen = Signal(object)
    fault_questioned = Signal(object, object)  # the document, and the record
    milliseconds = 400
    at_first = False

    def __init__(self, workspace: Workspace, kinds: tuple[str, ...]) -> None:
        super().__init__(workspace)
        self.kinds = kinds
        self.kind = Choice(
            [(_USUAL, message("log.all")), *(((kind,), message(f"log.{kind}s")) for kind in _KINDS)]
        )
        named(self.kind, "control.log")
        self.table = Table(
            {"column.tick": 6, "column.ia": 12, "column.message": 0}, "log.empty", lines=2
        )
        self._entries: list[Event | FaultRecord] = []
        self.kind.currentIndexChanged.connect(self.refresh)
        self.table.doubleClicked.connect(lambda index: self._open(self._entries[index.row()]))
        self._fault: FaultRecord | None = None
        self.stack = QPlainTextEdit(readOnly=True)
        self.explain = button("action.explain_turn", self._question)
        self.stack.setFixedHeight(4 * self.fontMetrics().height() + 12)
        self.table.picked.connect(self._pick)
        self.setLayout(
            layout := column(row(self.kind, self.explain, grow=self.kind), self.table, self.stack)
        )
        self._detail(None)
        layout.setContentsMargins(4, 4, 4, 4)

    def has_news(self, document: Document) -> bool:
        return bool(document.update and document.update.faults)

    def present(self, document: Document | None) -> None:
        entries: list[Event | FaultRecord] = []
        if document and document.update:
            if "fault" in self.kind.value:
                entries += document.update.faults
            events = (
                event for kind in self.kind.value for event in reversed(document.events[kind, ""])
            )
            entries += sorted(events, key=lambda event: -event.tick)
        self._entries = entries
        plugins = getattr(document.frame, "plugins", ()) if document else ()
        self.table.fill(len(entries), lambda position: _row(entries[position], plugins))
        faults = (entry for entry in entries if isinstance(entry, FaultRecord))
        self._detail(
            next((r for r in faults if self._fault and r.fault is self._fault.fault), None)
        )

    def _pick(self, rows: list[int]) -> None:
        entry = self._entries[rows[0]] if rows else None
        self._detail(entry if isinstance(entry, FaultRecord) else None)

    def _detail(self, record: FaultRecord | None) -> None:
        """Shows a fault's creature and stack under the table."""
        self._fault = record
        document = self.document
        text = "\n".join(map(render, record.details)) if record else ""
        if text != self.stack.toPlainText():
            self.stack.setPlainText(text)
        self.stack.setVisible(bool(text))
        rewinds = document and document.update and document.update.horizon is not None
        self.explain.setVisible(bool(rewinds and record and record.fault.tick is not None))

    def _question(self) -> None:
        if self.document and self._fault:
            self.fault_questioned.emit(self.document, self._fault)

    def _open(self, entry: Event | FaultRecord) -> None:
        if isinstance(entry, FaultRecord):
            self.fault_chosen.emit(entry)
        elif entry.creature and (page := self.workspace.page):
            page.document.selection.set([entry.creature])
            page.reveal(entry.creature)

"""What each IA prints."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit

from engine.core.simulation.journal import Event
from workbench.models.neonoe.access import neonoe_frame
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind, render
from workbench.shell.ui.widgets import Choice, button, column, row
from workbench.shell.workspace import Workspace


def _line(event: Event) -> str:
    who = "" if event.creature is None else f"#{event.creature}"
    return f"{event.tick:>5} {who:<6} {render(event.text)}"


def _printers(document: Document) -> list[str]:
    return [ia for (kind, ia), lines in document.events.items() if kind == "print" and lines]


class ConsolePanel(Panel):
    milliseconds = 400
    at_first = False
    kinds = ("neonoe", "visit")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.ia = named(Choice(), "column.ia")
        self.text = QPlainTextEdit(readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.document().setDefaultFont(
            QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        )
        bind(self, self.text.setPlaceholderText, "console.empty")
        self._shown, self._chosen_by_hand = "", False
        self.ia.activated.connect(lambda _: self._note_choice())
        self.ia.currentIndexChanged.connect(self.refresh)
        layout = column(row(self.ia, button("button.clear", self._clear), grow=self.ia), self.text)
        self.setLayout(layout)
        layout.setContentsMargins(4, 4, 4, 4)

    def has_news(self, document: Document) -> bool:
        return bool(_printers(document))

    def present(self, document: Document | None) -> None:
        labels = {ia.label: ia.name for ia in neonoe_frame(document).ias} if document else {}
        self.ia.offer(labels.items())
        printers = [ia for ia in _printers(document) if ia in labels] if document else []
        if printers and self.ia.value not in printers and not self._chosen_by_hand:
            self.ia.choose(printers[0])
        events = document.events["print", self.ia.value or ""] if document else ()
        text = "\n".join(map(_line, events))
        if text != self._shown:
            bar = self.text.verticalScrollBar()
            position = bar.value()
            at_end = bar.value() == bar.maximum()
            self.text.setPlainText(text)
            self._shown = text
            bar.setValue(bar.maximum() if at_end else position)

    def _note_choice(self) -> None:
        self._chosen_by_hand = True

    def _clear(self) -> None:
        if document := self.document:
            document.events.pop(("print", self.ia.value), None)
            self.refresh()

"""An IA's files, with the line that is about to run and the lines that are marked."""

from pathlib import PurePosixPath

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QPalette, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit, QWidget

from engine.core.plugins.library import Plugin
from engine.neonoe.views.turns import Marks
from engine.port.traces import RAISE
from engine.sandbox.explanation import TracedStep
from workbench.models.neonoe.authoring.code_editor import CodeEditor
from workbench.shell.ui import theme
from workbench.shell.ui.control_names import named
from workbench.shell.ui.widgets import Choice, column

_Role = QPalette.ColorRole


class Listing(QWidget):
    marks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.file = named(Choice(), "control.file")
        self.code = CodeEditor()
        self.marks: Marks = {}
        self._sources: dict[str, str] = {}
        self._source = ""
        self._step: TracedStep | None = None
        self.code.setReadOnly(True)
        self.code.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.code.number_clicked.connect(self.toggle_mark)
        self.file.currentIndexChanged.connect(self._show)
        layout = column(self.file, self.code)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)

    def load(self, plugin: Plugin) -> None:
        self._sources = {
            file: text for file, text in plugin.sources.items() if file.startswith("ia_plugins/")
        }
        self.file.offer((f, str(PurePosixPath(f).relative_to("ia_plugins"))) for f in self._sources)
        self.point_at(None)

    def point_at(self, step: TracedStep | None) -> None:
        """Highlights the line of this step, and scrolls to it."""
        self._step = step
        self.file.choose(step.file if step else None)
        self._show()
        if step:
            cursor = self._cursor_at(step.line)
            view = self.code.viewport().rect()
            is_in_view = view.contains(QPoint(1, self.code.cursorRect(cursor).bottom() + 1))
            self.code.setTextCursor(cursor)
            if not is_in_view:
                self.code.centerCursor()

    def toggle_mark(self, line: int | None = None) -> None:
        """Marks or unmarks a line, by default the cursor's.

        A blank line or a comment never runs, so it takes no mark.
        """
        line = line or self.code.textCursor().blockNumber() + 1
        file = self.file.value
        text = self._cursor_at(line).block().text().strip()
        marked = self.marks.get(file, [])
        if line in marked or text[:1] not in ("", "#"):
            marks = self.marks | {file: sorted({line}.symmetric_difference(marked))}
            self.set_marks({name: lines for name, lines in marks.items() if lines})

    def set_marks(self, marks: Marks) -> None:
        self.marks = marks
        self._show()
        self.marks_changed.emit()

    def _cursor_at(self, line: int) -> QTextCursor:
        number = max(1, min(line, self.code.blockCount())) - 1
        return QTextCursor(self.code.document().findBlockByNumber(number))

    def _show(self) -> None:
        file, step, lit = self.file.value, self._step, []
        if (source := self._sources.get(file, "")) != self._source:
            self._source = source
            self.code.setPlainText(source)
        if step and step.file == file:
            tint = QColor(theme.colour(_Role.BrightText if step.kind == RAISE else _Role.Highlight))
            tint.setAlpha(70)
            line = QTextEdit.ExtraSelection()
            lit.append(line)
            line.cursor = self._cursor_at(step.line)
            line.format.setBackground(tint)
            line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.code.setExtraSelections(lit)
        self.code.dot(set(self.marks.get(file, ())))

"""A text editor with line numbers, indentation and marks on faulty lines."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from workbench.models.neonoe.authoring.highlighter import Highlighter
from workbench.shell.ui import theme

_INDENT = "    "
_Move, _Key, _Role = QTextCursor.MoveOperation, Qt.Key, QPalette.ColorRole


class _Gutter(QWidget):
    def __init__(self, editor: "CodeEditor") -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self._editor
        block = self._editor.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(_Role.Window))
            while block.isValid():
                box = (
                    editor.blockBoundingGeometry(block).translated(editor.contentOffset()).toRect()
                )
                if box.top() > self.height():
                    break
                number = block.blockNumber() + 1
                painter.setPen(
                    theme.colour(
                        _Role.BrightText if number in editor.faulty_lines else _Role.PlaceholderText
                    )
                )
                painter.drawText(
                    QRect(0, box.top(), self.width() - 5, box.height()),
                    Qt.AlignmentFlag.AlignRight,
                    str(number),
                )
                if number in editor.dotted_lines:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    painter.setBrush(theme.colour(_Role.BrightText))
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.drawEllipse(2, box.center().y() - 4, 10, 10)
                block = block.next()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._editor.cursorForPosition(event.position().toPoint())
        self._editor.number_clicked.emit(cursor.blockNumber() + 1)


class CodeEditor(QPlainTextEdit):
    save_requested = Signal()
    number_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(_INDENT))
        self.faulty_lines: set[int] = set()
        self.dotted_lines: set[int] = set()
        self.highlighter = Highlighter(self.document())
        self._gutter = _Gutter(self)
        self.setViewportMargins(self.fontMetrics().horizontalAdvance("0000") + 8, 0, 0, 0)
        self.updateRequest.connect(lambda: self._gutter.update())

    def source(self) -> str:
        """Returns the text, with the no-break spaces that toPlainText would make ordinary."""
        return self.document().toRawText().replace("\u2029", "\n")

    def mark(self, lines: set[int]) -> None:
        """Tints these lines as faulty, and no others."""
        if lines == self.faulty_lines:
            return
        self.faulty_lines = lines
        marks = []
        tint = theme.colour(_Role.BrightText)
        tint.setAlpha(45)
        for block in (
            self.document().findBlockByNumber(line - 1)
            for line in lines
            if 0 < line <= self.blockCount()
        ):
            mark = QTextEdit.ExtraSelection()
            marks.append(mark)
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(tint)
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections(marks)
        self._gutter.update()

    def dot(self, lines: set[int]) -> None:
        """Puts a dot beside the numbers of these lines, and of no others."""
        self.dotted_lines = lines
        self._gutter.update()

    def go_to(self, line: int) -> None:
        block = self.document().findBlockByNumber(max(1, min(line, self.blockCount())) - 1)
        self.setTextCursor(QTextCursor(block))
        self.centerCursor()
        self.setFocus()

    def sizeHint(self) -> QSize:
        return QSize(200, 300)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inside = self.contentsRect()
        self._gutter.setGeometry(
            inside.left(), inside.top(), self.viewportMargins().left(), inside.height()
        )

    def event(self, event: QEvent) -> bool:
        saving = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Save)
        if saving and event.type() == QEvent.Type.ShortcutOverride:  # here it saves the code
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        before = cursor.block().text()[: cursor.positionInBlock()]
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Save):
            self.save_requested.emit()
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            indent = before[: len(before) - len(before.lstrip())]
            if before.rstrip().endswith(":"):
                indent += _INDENT
            self.insertPlainText("\n" + indent)
            self.ensureCursorVisible()
        elif event.key() == _Key.Key_Backtab or (
            event.key() == _Key.Key_Tab and cursor.hasSelection()
        ):
            self._shift(cursor, deeper=event.key() == _Key.Key_Tab)
        elif event.key() == _Key.Key_Tab:
            self.insertPlainText(_INDENT[len(before) % len(_INDENT) :])
        elif (
            event.key() == _Key.Key_Backspace
            and before.endswith(_INDENT)
            and before.isspace()
            and not cursor.hasSelection()
        ):
            self._shift(cursor, deeper=False)
        else:
            super().keyPressEvent(event)

    def _shift(self, cursor: QTextCursor, deeper: bool) -> None:
        document = self.document()
        start = cursor.selectionStart()
        first, last = (
            document.findBlock(p).blockNumber()
            for p in (start, max(start, cursor.selectionEnd() - 1))
        )
        cursor.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            line = QTextCursor(block)
            if deeper:
                line.insertText(_INDENT)
            else:
                spaces = min(len(_INDENT), len(block.text()) - len(block.text().lstrip(" ")))
                line.movePosition(_Move.Right, QTextCursor.MoveMode.KeepAnchor, spaces)
                line.removeSelectedText()
        cursor.endEditBlock()

"""Syntax colours, from Pygments."""

from pygments.lexers import PropertiesLexer, PythonLexer
from pygments.styles import get_style_by_name
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QTextCharFormat, QTextDocument, QTextLayout

from workbench.shell.ui.language import follow
from workbench.shell.ui.theme import is_dark

_MAX_CHARACTERS = 200_000  # past this, lexing would be felt while typing


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


class Highlighter(QTimer):
    """Colours the whole text shortly after it changes, since a quote can span many lines."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document, singleShot=True, interval=60)
        self.is_python = True
        self._document = document
        self._done: object = None
        document.contentsChanged.connect(self.start)
        self.timeout.connect(self.colour)
        follow(self, self.colour, now=False)

    def colour(self) -> None:
        text = self._document.toPlainText()
        state = self._document.revision(), text, self.is_python, is_dark()
        if state == self._done or len(text) > _MAX_CHARACTERS:
            return
        self._done = state
        style = get_style_by_name("github-dark" if is_dark() else "default")
        block = self._document.firstBlock()
        position = 0
        ranges: list[QTextLayout.FormatRange] = []
        for kind, token in (PythonLexer if self.is_python else PropertiesLexer)(
            stripnl=False
        ).get_tokens(text):
            colour = style.style_for_token(kind)["color"]
            for number, piece in enumerate(token.split("\n")):
                if number and block.isValid():
                    block.layout().setFormats(ranges)
                    block = block.next()
                    position = 0
                    ranges = []
                if colour and piece.strip():
                    span = QTextLayout.FormatRange()
                    ranges.append(span)
                    look = QTextCharFormat()
                    look.setForeground(QColor(f"#{colour}"))
                    span.start = position
                    span.length = _units(piece)
                    span.format = look
                position += _units(piece)
        self._document.markContentsDirty(0, self._document.characterCount())

"""Showing a lab's texts. They come from a teacher's files, so no HTML or picture in them counts."""

import html
import re
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QLabel, QTextBrowser, QWidget

from engine.core.texts.catalog import Catalog
from engine.labs.lab import Lab, in_language
from workbench.shell.ui import theme
from workbench.shell.ui.language import follow, language
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import column

_ITEM = re.compile(r"\s*(?:(-)|\d+\.) +(.*)")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_CONTROL = re.compile(r"\{(\w+\.[\w.]+)\}")


def with_controls(text: str, catalog: Catalog | None = None) -> str:
    """Replaces each key such as ``{action.branch}`` by what the window calls it, in bold."""

    def named(found: re.Match[str]) -> str:
        label = (catalog or language().catalog).texts.get(found[1])
        return f"**{label.replace('&', '').rstrip('…')}**" if label else found[0]

    return _CONTROL.sub(named, text).replace("****", "**")  # an author may have made it bold too


def as_plain(text: str) -> str:
    """Returns a text with its controls named, and no mark of bold."""
    return _BOLD.sub(r"\1", with_controls(text))


def as_html(text: str) -> str:
    """Converts paragraphs, lists and bold, and escapes all else."""
    blocks: list[tuple[str, str]] = []
    goes_on = False
    for line in with_controls(text).splitlines():
        if item := _ITEM.fullmatch(line):
            blocks.append(("ul" if item[1] else "ol", item[2]))
        elif line.strip():
            kind, start = blocks.pop() if goes_on else ("p", "")
            blocks.append((kind, f"{start} {line.strip(' ')}".lstrip(" ")))
        goes_on = bool(line.strip())
    parts: list[str] = []
    for kind, group in groupby(blocks, lambda block: block[0]):
        texts = [_BOLD.sub(r"<b>\1</b>", html.escape(words)) for _, words in group]
        if kind == "p":
            parts += (f'<p style="margin: 4px 0">{words}</p>' for words in texts)
        else:
            items = "".join(f'<li style="margin-bottom: 3px">{words}</li>' for words in texts)
            style = "margin: 4px 0 0 20px; padding: 0; -qt-list-indent: 0"
            parts.append(f'<{kind} style="{style}">{items}</{kind}>')
    return "".join(parts)


def prose(text: str) -> QLabel:
    """Returns a label that shows a lab's text."""
    label = QLabel(as_html(text), textFormat=Qt.TextFormat.RichText, wordWrap=True)
    label.setMinimumWidth(1)  # a long word must not widen the panel
    label.setAccessibleName(as_plain(text))
    return label


class TeacherPage(Dialog):
    def __init__(self, parent: QWidget, lab: Lab) -> None:
        super().__init__(parent, "action.lab_teacher")
        self._lab = lab
        self.reader = QTextBrowser(openLinks=False)
        self.buttons.setStandardButtons(Standard.Close)
        self.setLayout(column(self.reader, self.buttons, grow=self.reader))
        self.resize(760, 620)
        follow(self, self._fill)

    def _fill(self) -> None:
        page, features = QTextDocument(self.reader), QTextDocument.MarkdownFeature
        page.setDocumentMargin(16)
        text = with_controls(in_language(self._lab.teacher, language().code))
        page.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        # A picture stands in the text as this character. Nothing has been loaded yet.
        while not (picture := page.find("\ufffc")).isNull():
            picture.removeSelectedText()
        for frame in page.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(4)
                look.setBorderCollapse(True)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setTopMargin(6)
                look.setBorderBrush(theme.colour(QPalette.ColorRole.Mid))
                frame.setFormat(look)
        block = page.begin()
        while block.isValid():
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(14)
                style.setBottomMargin(6)
                QTextCursor(block).setBlockFormat(style)
            block = block.next()
        self.reader.setDocument(page)

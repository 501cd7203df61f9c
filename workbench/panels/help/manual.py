"""The pages of docs/, read with no network."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QKeySequence,
    QPalette,
    QShortcut,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from engine.core.folders import SHIPPED
from engine.core.message import message
from workbench.shell.ui import theme
from workbench.shell.ui.language import bind, follow, tr
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import button, column, hint, row

FOLDER = SHIPPED / "docs"
PAGES = (
    "guide examples rules minos boids experiments lesson network no-code data-ias tutorial "
    "ia-api security "
    "command-line formats performance architecture"
).split()


def anchor_of(heading: str) -> str:
    """As GitHub names it, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _file(page: str) -> Path:
    return FOLDER / f"{page}.md"


def _heading(level: int) -> QTextCharFormat:
    """Qt leaves the code in a heading as small as any other."""
    look = QTextCharFormat()
    look.setFontWeight(QFont.Weight.Bold)
    look.setProperty(QTextFormat.Property.FontSizeAdjustment, 4 - level)
    return look


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.document().setDocumentMargin(16)
        self.sourceChanged.connect(self._lay_out)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Qt lets a block of code run on into a table that follows it, unless text parts them."""
        found = super().loadResource(kind, name)
        if kind == QTextDocument.ResourceType.MarkdownResource.value:
            return str(found.data(), "utf-8").replace("```\n\n|", "```\n\n&nbsp;\n\n|")
        return found

    def seek(self, wanted: str) -> bool:
        """Select the next place, with room to read on below it."""
        if found := self.find(wanted):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.height() // 3)
        return found

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _lay_out(self, source: QUrl) -> None:
        """Qt's Markdown has cramped tables, unmarked code, and no anchors on its headings."""
        shade = theme.colour(QPalette.ColorRole.Window)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(4)
                look.setBorderCollapse(True)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(theme.colour(QPalette.ColorRole.Mid))
                look.setBottomMargin(10)
                frame.setFormat(look)
        for block in self._blocks():
            cursor, style = QTextCursor(block), block.blockFormat()
            if style.headingLevel():
                style.setTopMargin(14)
                style.setBottomMargin(6)
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(_heading(style.headingLevel()))
                cursor = QTextCursor(block)
                cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
                letter = cursor.charFormat()
                letter.setAnchor(True)
                letter.setAnchorNames([anchor_of(block.text())])
                cursor.setCharFormat(letter)
            elif style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
                style.setBackground(shade)
                style.setNonBreakableLines(False)
            cursor.setBlockFormat(style)
        self.scrollToAnchor(source.fragment())


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "action.manual")
        self.buttons.setStandardButtons(Standard.Close)
        self.buttons.button(Standard.Close).setAutoDefault(False)  # Enter is the search's
        self.contents, self.reader, self.search = QListWidget(), Reader(), QLineEdit()
        self.contents.addItems(PAGES)
        self.contents.setFixedWidth(28 * self.fontMetrics().averageCharWidth())
        self.contents.currentRowChanged.connect(lambda number: self.turn_to(PAGES[number]))
        self.reader.sourceChanged.connect(self._mark_page)
        self.note = hint(message("manual.english"))
        bind(self.search, self.search.setPlaceholderText, "manual.search")
        self.search.returnPressed.connect(self._find)
        for keys, run in (("Ctrl+F", self.search.setFocus), ("Alt+Left", self.reader.backward)):
            QShortcut(QKeySequence(keys), self).activated.connect(run)
        pages = row(column(self.search, self.contents), self.reader, grow=self.reader)
        back = button("manual.back", self.reader.backward)
        self.reader.backwardAvailable.connect(back.setEnabled)
        self.setLayout(
            column(pages, row(back, self.note, self.buttons, grow=self.note), grow=pages)
        )
        self.search.setFixedWidth(self.contents.width())
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(1000, 660)
        follow(self, self._name_pages)

    def turn_to(self, page: str) -> None:
        self.reader.setSource(QUrl.fromLocalFile(_file(page)))

    def _name_pages(self) -> None:
        for number, page in enumerate(PAGES):
            self.contents.item(number).setText(tr(f"manual.{page}"))

    def _mark_page(self, source: QUrl) -> None:
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(PAGES.index(Path(source.path()).stem))

    def _find(self) -> None:
        """The next place, on this page or a later one."""
        wanted, here = self.search.text().strip(), self.contents.currentRow()
        self.note.say(message("manual.english"))
        if not wanted or self.reader.seek(wanted):
            return
        for page in PAGES[here + 1 :] + PAGES[: here + 1]:
            text = QTextDocument()
            text.setMarkdown(_file(page).read_text("utf-8"))
            if not text.find(wanted).isNull():
                self.turn_to(page)
                self.reader.moveCursor(QTextCursor.MoveOperation.Start)
                self.reader.seek(wanted)
                return
        self.note.say(message("manual.not_found", text=wanted))

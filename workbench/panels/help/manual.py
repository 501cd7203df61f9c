"""The pages of docs/, read with no network, in the window's language."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, QUrl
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

from engine.core.texts.message import message
from workbench.panels.help.pages import FOLDER, Place, destination, file_of, loosely
from workbench.shell.ui import theme
from workbench.shell.ui.language import bind, follow, language, tr
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import button, column, hint, row

PAGES = (
    "guide install examples rules minos boids experiments labs network no-code data-ias tutorial "
    "ia-api python security "
    "command-line formats lab-files performance changelog architecture"
).split()


def _markdown(file: Path) -> str:
    """Reads a page, and parts each block of code from what follows, which Qt would run into it."""
    return re.sub(r"```\n\n(?=[|]|```)", "```\n\n&nbsp;\n\n", file.read_text("utf-8"))


def _heading(level: int) -> QTextCharFormat:
    """Returns a heading's format, since Qt leaves the code in one as small as any other."""
    look = QTextCharFormat()
    look.setFontWeight(QFont.Weight.Bold)
    look.setProperty(QTextFormat.Property.FontSizeAdjustment, 4 - level)
    return look


class Reader(QTextBrowser):
    """Shows one page of the manual."""

    def __init__(self) -> None:
        super().__init__()
        self.document().setDocumentMargin(16)
        self.document().setUndoRedoEnabled(False)
        self.setOpenLinks(False)  # they name one language's file
        self.file = FOLDER

    @property
    def place(self) -> Place:
        """What is at the top of the view."""
        edges, top = self._edges(), self.verticalScrollBar().value()
        section = bisect_right(edges[:-1], top) - 1
        start, end = edges[section : section + 2]
        return Place(self.file.stem, section, (top - start) / (end - start))

    def go_to(self, place: Place) -> None:
        self.file = file_of(place.page, language().code)
        self.setMarkdown(_markdown(self.file))
        self._lay_out()
        edges, bar = self._edges(), self.verticalScrollBar()
        start, end = edges[place.section : place.section + 2]
        bar.setMaximum(max(0, edges[-1] - self.viewport().height()))  # Qt would do it later
        bar.setValue(round(start + place.share * (end - start)))

    def seek(self, wanted: QRegularExpression) -> bool:
        """Selects the next match, with room to read on below it. Returns whether there was one."""
        if found := self.find(wanted):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.height() // 3)
        return found

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _edges(self) -> list[int]:
        """The height at which each section starts, then that of the page's end."""
        layout = self.document().documentLayout()
        end = layout.documentSize().height()
        _, *headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
        return [0, *(int(layout.blockBoundingRect(h).top()) for h in headings), math.ceil(end)]

    def _lay_out(self) -> None:
        """Pads the tables and shades the code, which Qt's Markdown does not."""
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
            elif style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
                style.setBackground(shade)
                style.setNonBreakableLines(False)
            cursor.setBlockFormat(style)


class Manual(Dialog):
    """The manual's window: its contents, a search and the reader."""

    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent, "action.manual")
        self.buttons.setStandardButtons(Standard.Close)
        self.buttons.button(Standard.Close).setAutoDefault(False)  # Enter is the search's
        self.contents, self.reader, self.search = QListWidget(), Reader(), QLineEdit()
        self.contents.addItems(PAGES)
        self.contents.setFixedWidth(28 * self.fontMetrics().averageCharWidth())
        self.contents.currentRowChanged.connect(lambda number: self.turn_to(PAGES[number]))
        self.reader.anchorClicked.connect(self._follow_link)
        self.note, self.back = hint(), button("manual.back", self._go_back)
        self.back.setAutoDefault(False)
        self._trail: list[Place] = []
        self.search.setMaxLength(100)
        bind(self.search, self.search.setPlaceholderText, "manual.search")
        self.search.returnPressed.connect(self._find)
        for keys, run in (("Ctrl+F", self.search.setFocus), ("Alt+Left", self.back.click)):
            QShortcut(QKeySequence(keys), self).activated.connect(run)
        pages = row(column(self.search, self.contents), self.reader, grow=self.reader)
        foot = row(self.back, self.note, self.buttons, grow=self.note)
        self.setLayout(column(pages, foot, grow=pages))
        self.search.setFixedWidth(self.contents.width())
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(1000, 660)
        follow(self, self._name_pages)
        self._show(Place(page))
        follow(self, lambda: self._show(self.reader.place), now=False)

    def turn_to(self, page: str) -> None:
        self._visit(Place(page))

    def _follow_link(self, link: QUrl) -> None:
        self._visit(destination(QUrl.fromPercentEncoding(link.toEncoded()), self.reader.file))

    def _visit(self, place: Place) -> None:
        if place != self.reader.place:
            self._trail.append(self.reader.place)
        self._show(place)

    def _go_back(self) -> None:
        self._show(self._trail.pop())

    def _show(self, place: Place) -> None:
        self.reader.go_to(place)
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(PAGES.index(place.page))
        self.back.setEnabled(bool(self._trail))
        self._note_language()

    def _note_language(self) -> None:
        untranslated = self.reader.file.parent == FOLDER and language().code.split("_")[0] != "en"
        self.note.say(message("manual.english") if untranslated else "")

    def _name_pages(self) -> None:
        for number, page in enumerate(PAGES):
            self.contents.item(number).setText(tr(f"manual.{page}"))

    def _find(self) -> None:
        """Goes to the next match, on this page or a later one."""
        typed, here = self.search.text().strip(), self.contents.currentRow()
        any_case = QRegularExpression.PatternOption.CaseInsensitiveOption
        wanted = QRegularExpression(loosely(typed), any_case)
        self._note_language()
        if not typed or self.reader.seek(wanted):
            return
        for page in PAGES[here + 1 :] + PAGES[: here + 1]:
            text = QTextDocument()
            text.setMarkdown(_markdown(file_of(page, language().code)))
            if not text.find(wanted).isNull():
                self.turn_to(page)
                self.reader.moveCursor(QTextCursor.MoveOperation.Start)
                self.reader.seek(wanted)
                return
        self.note.say(message("manual.not_found", text=typed))

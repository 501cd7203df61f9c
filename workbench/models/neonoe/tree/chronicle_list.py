"""What has happened in a world, in words, the oldest first."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent

from engine.core.texts.message import message
from engine.neonoe.records.chronicle import Entry
from workbench.models.neonoe.tree.pictures import CladeFigures, clade_portrait
from workbench.models.neonoe.tree.story import Story
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.images import untinted_icon
from workbench.shell.ui.spreadsheets import Rows
from workbench.shell.ui.table import Row, Table

_COLUMNS = {"column.tick": 12, "chronicle.column": 0}
_PORTRAIT = 30


def chronicle_table(story: Story) -> Rows:
    """Returns the headings, then a row for each entry."""
    return [[*map(message, _COLUMNS)], *((entry.tick, entry.text) for entry in story.chronicle)]


def go_to_tick(document: Document, tick: int) -> None:
    """Takes a world to a tick of its run, before or after the present one, or says why not."""
    if document.update and document.update.horizon is None:
        document.told.emit(message("tree.no_rewind"))
    else:
        document.playback.seek(tick)


class ChronicleList(Table):
    """It follows the newest entry, unless it was scrolled away from it. What is still to come
    after a rewind is pale."""

    entry_opened = Signal(object)  # by a click, or Enter

    def __init__(self) -> None:
        super().__init__(_COLUMNS, "chronicle.empty", lines=2)
        named(self, "dock.tree.chronicle")
        self.setIconSize(QSize(_PORTRAIT, _PORTRAIT))
        self._entries: tuple[Entry, ...] = ()
        self._follows = True
        self.clicked.connect(lambda index: self._open(index.row()))
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._note_scroll)
        bar.rangeChanged.connect(self._keep_up)

    def show_story(self, story: Story) -> None:
        clades, ratio = story.tree.by_number, self.devicePixelRatioF()
        figures = CladeFigures(story.frame.settings, story.tree)
        self._entries = entries = story.chronicle

        def portrait(entry: Entry) -> QIcon | None:
            if not (clade := clades.get(entry.clade)):
                return None
            traits = clade.first_traits if entry.kind == "founded" else clade.traits
            return untinted_icon(clade_portrait(figures.of(clade, traits), _PORTRAIT, ratio))

        def row_of(rank: int) -> Row:
            entry = entries[rank]
            is_ahead = entry.tick > story.frame.tick
            return Row((entry.tick, entry.text), portrait(entry), pale=is_ahead)

        self.fill(len(entries), row_of)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def _open(self, rank: int) -> None:
        if 0 <= rank < len(self._entries):
            self._follows = False  # the entry must stay under the mouse
            self.entry_opened.emit(self._entries[rank])

    def _note_scroll(self, value: int) -> None:
        self._follows = value == self.verticalScrollBar().maximum()

    def _keep_up(self, _: int, last: int) -> None:
        if self._follows or not last:
            self._follows = True
            self.verticalScrollBar().setValue(last)

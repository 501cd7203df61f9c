"""The Tree of life panel: the tree, the chronicle, and the card of the chosen clade."""

from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.core.files.disk import replacing
from engine.core.texts.message import message
from engine.neonoe.records.chronicle import Entry
from engine.neonoe.views.clades import newick
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.tree.base import CladePanel
from workbench.models.neonoe.tree.card import CladeCard
from workbench.models.neonoe.tree.chronicle_list import ChronicleList, chronicle_table, go_to_tick
from workbench.models.neonoe.tree.saving import save_as_species
from workbench.models.neonoe.tree.story import Story, StoryReader
from workbench.models.neonoe.tree.view import TreeView
from workbench.models.neonoe.tree.words import as_shown
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.session.document import Document
from workbench.shell.ui.spreadsheets import csv_format_menu
from workbench.shell.ui.widgets import column, hint, holding
from workbench.shell.workspace import Workspace

_WIDE = 820  # pixels, from which the card stands beside the tree


def _members(frame: NeoNoeFrame, clade: int) -> list[int]:
    ids: list[int] = frame.creatures["id"][frame.creatures["clade"] == clade].tolist()
    return ids


def _in_the_thick(frame: NeoNoeFrame, clade: int) -> int:
    """Returns the id of the member that is nearest the middle of its clade, or 0 if none lives."""
    members = frame.creatures[frame.creatures["clade"] == clade]
    if not len(members):
        return 0
    gaps = np.hypot(*(members[axis] - np.median(members[axis]) for axis in "xy"))
    return int(members["id"][gaps.argmin()])


class TreePanel(CladePanel):
    """Choosing a clade selects its members, those yet to be born too, until something else is
    selected. Selecting a creature chooses its clade."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "tree")
        self.view, self.chronicle, self.card = TreeView(), ChronicleList(), CladeCard()
        self._advice = hint()
        self.add_page("branches", self.view)
        self.add_page("chronicle", self.chronicle)
        self._reader = StoryReader(self)
        self._story: Story | None = None
        self._chosen_in: tuple[Document, int] | None = None  # a document, and one of its worlds
        self.chosen = 0
        self._follows_members = False
        self._selected: list[int] = []  # as it last saw or set them
        self._box = column(self.tabs, self.card, self._advice, grow=self.tabs)
        self._box.setSpacing(2)
        self._content = holding(self._box)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self._content)
        self.add_export("action.chart_png", self.export_picture)
        self.add_export("tree.export_newick", self._export_newick)
        self.add_export("tree.export_chronicle", self._export_chronicle)
        self.exports.addMenu(csv_format_menu(self))
        self._reader.arrived.connect(self.refresh)
        self.view.picked.connect(self.choose)
        self.view.activated.connect(self._go_to_birth)
        self.chronicle.entry_opened.connect(self._open)
        self.card.birth_asked.connect(self._go_to_birth)
        self.card.saving_asked.connect(self._save_species)

    def has_news(self, document: Document) -> bool:
        return not document.lab

    def choose(self, clade: int) -> None:
        """Shows a clade's card, and selects its members on the map. 0 is none."""
        if not (document := self.document):
            return
        had_selected = self._follows_members
        self.chosen, self._follows_members = clade, bool(clade)
        self._selected = document.selection.ids
        if had_selected and not clade:
            document.selection.clear()
        self.refresh()
        if clade and (page := self.workspace.page):
            page.reveal(_in_the_thick(neonoe_frame(document), clade))

    def present(self, document: Document | None) -> None:
        self._content.setVisible(bool(document and document.own))
        super().present(document)

    def present_own(self, document: Document) -> None:
        self._story = story = self._reader.story_of(document)
        self._follow_selection(document, story)
        if self.tab == "chronicle":
            self.chronicle.show_story(story)
        else:
            self.view.show_story(story, self.chosen)
        self.card.setVisible(bool(self.chosen))
        self._advice.setVisible(not (self.chosen or self._is_wide))
        is_bare = len(story.tree.clades) == 1
        self._advice.say(message("tree.advice.wait" if is_bare else f"tree.advice.{self.tab}"))
        if self.chosen:
            can_rewind = bool(document.update and document.update.horizon is not None)
            self.card.present(story, self.chosen, can_rewind)
        if self._follows_members:  # last, since it brings another refresh
            self._selected = _members(story.frame, self.chosen)
            document.selection.set(self._selected)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self._is_wide
        direction = QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom
        if direction != self._box.direction():
            self._box.setDirection(direction)
            self.card.arrange(beside=wide)
            self.refresh()

    @property
    def _is_wide(self) -> bool:
        return self.width() >= _WIDE

    def _follow_selection(self, document: Document, story: Story) -> None:
        if self._chosen_in != (document, document.world):
            self._chosen_in = document, document.world
            self.chosen, self._follows_members, self._selected = 0, False, []
        if (ids := document.selection.ids) != self._selected:
            self._selected, self._follows_members = ids, False
            self.chosen = next(iter(rows_of(story.frame, ids[:1])["clade"].tolist()), 0)
        if self.chosen not in story.tree.by_number | story.frame.tree.by_number:
            self.chosen, self._follows_members = 0, False

    def _open(self, entry: Entry) -> None:
        if document := self.document:
            go_to_tick(document, entry.tick)
            self.choose(entry.clade)

    def _go_to_birth(self) -> None:
        if (document := self.document) and self._story and self.chosen:
            go_to_tick(document, as_shown(self._story, self.chosen)[1].founded)
            self.choose(self.chosen)

    def _save_species(self) -> None:
        if (document := self.document) and self._story and self.chosen:
            save_as_species(self.window(), document, *as_shown(self._story, self.chosen))

    def picture(self, document: Document) -> QImage:
        assert self._story
        self.view.show_story(self._story, self.chosen)
        return self.view.picture(self.title(document))

    def _export_newick(self, document: Document) -> None:
        assert self._story
        text = newick(self._story.tree, self._story.end)

        def write(path: Path) -> None:
            with replacing(path) as file:
                file.write(text.encode())

        self.write_file(document, "kind.newick", ".nwk", write)

    def _export_chronicle(self, document: Document) -> None:
        assert self._story
        self.write_table(document, "chronicle", chronicle_table(self._story))

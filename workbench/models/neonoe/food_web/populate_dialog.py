"""Populate this world: the numbers that its land can feed, added in one edit."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from engine.core.texts.message import message
from engine.neonoe.edits.commands import Several
from engine.neonoe.scenario.capacity import founders_proposed
from engine.neonoe.scenario.settings import MAX_CREATURES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ecosystem import head_counts
from workbench.models.neonoe.food_web.nodes import nodes_of
from workbench.models.neonoe.food_web.populating import (
    Count,
    populating_edits,
    species_in_sight,
)
from workbench.shell.art.library import pixmap
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.forms.fields import NumberBox
from workbench.shell.session.document import Document
from workbench.shell.ui.language import render
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import STRETCH, Label, hint

_PICTURE = 26
_HEADINGS = ("populate.alive", "populate.proposed", "populate.added")


class PopulateDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "populate.title")
        frame = neonoe_frame(document)
        settings, self._alive = frame.settings, head_counts(frame)
        self._proposed = founders_proposed(settings, frame.land.terrain)
        self.counts: dict[str, NumberBox] = {}
        grid, right = QGridLayout(), Qt.AlignmentFlag.AlignRight
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        for place, key in enumerate(_HEADINGS, 2):
            grid.addWidget(Label(message(key)).bold(), 0, place, right)
        for line, node in enumerate(nodes_of(settings, species_in_sight(settings, self._alive)), 1):
            name, picture = node.name, QLabel()
            alive, proposed = self._alive[name], self._proposed.get(name, 0)
            box = NumberBox(Bounds(0, MAX_CREATURES), max(0, proposed - alive), label=node.label)
            box.setAccessibleName(render(node.label))
            self.counts[name] = box
            picture.setPixmap(pixmap(node.picture, _PICTURE, self.devicePixelRatioF(), node.colour))
            grid.addWidget(picture, line, 0)
            grid.addWidget(Label(node.label, wrap=True), line, 1)
            grid.addWidget(Label(alive), line, 2, right)
            grid.addWidget(Label(proposed or message("populate.no_food")), line, 3, right)
            grid.addWidget(box, line, 4)
        is_full = not any(box.value() for box in self.counts.values())
        self.arrange(hint(message("populate.full" if is_full else "populate.about")), grid, STRETCH)
        self.setMinimumWidth(460)

    def submit(self) -> None:
        assert self.document
        counts: dict[str, Count] = {}
        for name, box in self.counts.items():
            number = int(box.value())
            is_proposed = not self._alive[name] and 0 < number == self._proposed.get(name)
            counts[name] = "auto" if is_proposed else number
        if edits := populating_edits(neonoe_frame(self.document).settings, counts):
            self.send("edit.populate", Several(edits))
        else:
            self.accept()

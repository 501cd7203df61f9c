"""The dock that lists the managers of a world, or an ecosystem's species, and their creatures."""

from functools import partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QSplitter, QWidget

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.species import SHIPPED_SPECIES, species_label
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ecosystem import head_counts, species_offered
from workbench.models.neonoe.drawing.cast import species_figures
from workbench.models.neonoe.drawing.clade_labels import clade_labels
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.drawing.scenery import NeoNoeScenery
from workbench.shell.drawing.atlas import figure_icon
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, follow, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Label, column, holding, row, swatch, tool_button
from workbench.shell.workspace import Workspace

# The field, the header, and the width in digits.
_COLUMNS = (
    ("id", "column.id", 9),
    ("species", "column.species", 10),
    ("power", "trait.power", 6),
    ("age", "trait.age", 5),
    *((name, f"trait.{name}", 3) for name in REACH_NAMES),
    ("generation", "trait.generation", 4),
    ("kills", "trait.kills", 3),
    ("team", "column.ia", 12),
)


_LONGEST_SPECIES = 20  # letters that its column makes room for
_SHARES = {False: [180, 480], True: [350, 310]}  # of the two lists, by whether one is of species
_ICON = 18  # pixels before a creature's number


def owned_by(frame: NeoNoeFrame, manager: str | None) -> Array:
    """Returns a manager's creatures, or all of them if the world has no such manager."""
    if manager is None or manager not in frame.managers:
        return frame.creatures
    owned: Array = frame.creatures[frame.creatures["manager"] == frame.managers.index(manager)]
    return owned


def _show_with(button: QWidget, action: QAction) -> None:
    button.setVisible(action.isVisible())


class ManagersPanel(Panel):
    manager_chosen = Signal()
    milliseconds = 400
    kinds = ("neonoe", "visit")
    titles: ClassVar = {"ecosystem": "dock.species"}

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.managers = Table({"column.manager": 0, "column.creatures": 7}, "managers.empty")
        self.species_list = Table({"column.species": 0, "column.creatures": 7})
        self.species_list.hide()
        self.creatures = Table({key: digits for _, key, digits in _COLUMNS}, "creatures.empty")
        self.creatures.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.creatures.setTextElideMode(Qt.TextElideMode.ElideLeft)  # hosted domains have long ids
        header = self.creatures.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self.refresh)
        self._chosen: str | None = None
        self._chosen_species: str | None = None
        self._listed_species: list[str | None] = []
        self._portraits: tuple[object, dict[str, QIcon]] = None, {}  # for these settings
        self._names: list[str | None] = []
        self._ids: Array = np.zeros(0, int)
        workspace.changed.connect(lambda: self._choose_species([]))
        workspace.changed.connect(lambda: self._choose_manager([]))
        self._species: list[Text] = [*map(species_label, SHIPPED_SPECIES)]  # or their clades
        follow(self, self._fit_species)
        self.managers.picked.connect(self._choose_manager)
        self.species_list.picked.connect(self._choose_species)
        self.creatures.picked.connect(self._choose_creatures)
        self._bars = row(STRETCH), row(Label(message("column.creatures")).bold(), STRETCH)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._splitter = splitter
        lists = (self.managers, self.species_list), (self.creatures,)
        for bar, tables in zip(self._bars, lists, strict=True):
            bar.setSpacing(0)
            splitter.addWidget(holding(column(bar, *tables), margin=2))
        splitter.setSizes(_SHARES[False])
        layout = column(splitter)
        self.setLayout(layout)
        layout.setContentsMargins(2, 0, 2, 2)

    @property
    def manager(self) -> str | None:
        """The name of the chosen manager, if the world in front has it."""
        document = self.document
        names = [m.name for m in neonoe_frame(document).settings.managers] if document else []
        return self._chosen if self._chosen in names else None

    @property
    def species(self) -> str | None:
        """The name of the chosen species, if the world in front is an ecosystem that has it."""
        document = self.document
        is_listed = document and "ecosystem" in document.kinds
        names = neonoe_frame(document).settings.species if document and is_listed else ()
        return self._chosen_species if self._chosen_species in names else None

    def offer(
        self, on_managers: list[QAction], on_species: list[QAction], on_creatures: list[QAction]
    ) -> None:
        """Puts these commands above each table, and in its context menu."""
        upper, lower = self._bars
        for bar, table, actions, on_double_click in (
            (upper, self.managers, on_managers, on_managers[1]),
            (upper, self.species_list, on_species, on_species[0]),
            (lower, self.creatures, on_creatures, on_creatures[1]),
        ):
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            table.addActions(actions)
            table.doubleClicked.connect(lambda _, edit=on_double_click: edit.trigger())
            for action in actions:
                bar.addWidget(button := tool_button(action))
                action.visibleChanged.connect(partial(_show_with, button, action))
                if not action.isVisible():
                    button.hide()

    def present(self, document: Document | None) -> None:
        if document is None:
            self.managers.show_rows([])
            self.species_list.show_rows([])
            self.creatures.show_rows([])
            return
        by_species = "ecosystem" in document.kinds
        if by_species != self.managers.isHidden():
            self.managers.setVisible(not by_species)
            self.species_list.setVisible(by_species)
            self._splitter.setSizes(_SHARES[by_species])
        if by_species:
            self._chosen = None
            self._list_species(neonoe_frame(document))
        else:
            self._list_managers(neonoe_frame(document))
        self._list_creatures(document)

    def _list_species(self, frame: NeoNoeFrame) -> None:
        if self._portraits[0] is not frame.settings:
            animals = species_figures(frame.settings).items()
            self._portraits = frame.settings, {name: figure_icon(each) for name, each in animals}
        names, counts, icons = species_offered(frame), head_counts(frame), self._portraits[1]
        rows = [Row((species_label(name), counts[name]), icons[name]) for name in names]
        self._listed_species = listed = [None, *names]
        self.species_list.show_rows([Row((message("ecosystem.all"), len(frame.creatures))), *rows])
        if self._chosen_species not in listed:
            self._chosen_species = None
        self.species_list.mark([listed.index(self._chosen_species)])

    def _list_managers(self, frame: NeoNoeFrame) -> None:
        colours = manager_colours(frame.settings)
        counts = np.bincount(frame.creatures["manager"], minlength=len(frame.managers)).tolist()
        rows = [Row((n, counts[frame.managers.index(n)]), swatch(c)) for n, c in colours.items()]
        self._names = [None, *colours]
        self.managers.show_rows(
            [Row((message("managers.all"), len(frame.creatures))), *rows] if rows else []
        )
        self.managers.mark([self._names.index(self.manager)])

    def _fit_species(self) -> None:
        names = (render(label)[:_LONGEST_SPECIES] for label in self._species)
        self.creatures.set_content_width(1, max(map(self.fontMetrics().horizontalAdvance, names)))

    def _list_creatures(self, document: Document) -> None:
        frame = neonoe_frame(document)
        header = self.creatures.horizontalHeader()
        page = self.workspace.page
        assert page and isinstance(page.scenery, NeoNoeScenery)
        owned = owned_by(frame, self.manager)
        if chosen := self.species:
            owned = owned[owned["species"] == frame.settings.species_code(chosen)]
        scenery = page.scenery
        keys = owned[sorted_by := _COLUMNS[header.sortIndicatorSection()][0]]
        if sorted_by == "species":  # then by clade
            keys = keys.astype(np.int64) * (frame.tree.founded + 1) + owned["clade"]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = np.argsort(-keys if descending else keys, kind="stable")
        clades = clade_labels(frame, frame.tree)
        self._species = [*map(species_label, species_offered(frame))]
        self._species += (clades[clade.number] for clade in frame.tree.living)
        self._fit_species()

        def line(position: int) -> Row:
            creature = owned[order[position]]
            number, species, *figures, team = (int(creature[field]) for field, _, _ in _COLUMNS)
            icon = scenery.figures.creature_icon(owned[order[position : position + 1]])
            kind = species_label(frame.settings.species_names[species])
            name = clades.get(int(creature["clade"]), kind)
            return Row((str(number), name, *figures, frame.ias[team].name), icon)

        self._ids = owned["id"][order]
        digits = min(_COLUMNS[0][2], max(4, len(str(self._ids.max(initial=0)))))
        self.creatures.set_content_width(
            0, self.fontMetrics().horizontalAdvance("0" * digits) + _ICON
        )
        self.creatures.fill(len(order), line)
        self.creatures.mark(np.flatnonzero(np.isin(self._ids, document.selection.ids)).tolist())

    def _choose_manager(self, rows: list[int]) -> None:
        self._chosen = self._names[rows[0]] if rows else None
        self.refresh()
        self.manager_chosen.emit()

    def _choose_species(self, rows: list[int]) -> None:
        self._chosen_species = self._listed_species[rows[0]] if rows else None
        self.refresh()

    def _choose_creatures(self, rows: list[int]) -> None:
        if page := self.workspace.page:
            page.document.selection.set(self._ids[rows].tolist())
            if rows:
                page.reveal(page.document.selection.ids[0])

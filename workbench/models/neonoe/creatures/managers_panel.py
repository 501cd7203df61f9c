"""The dock that lists the managers of a world, and their creatures."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QSplitter

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.species import SHIPPED_SPECIES, species_label
from engine.neonoe.tables.traits import TRAIT_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.drawing.herds import Herd
from workbench.models.neonoe.drawing.scenery import NeoNoeScenery
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import follow, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Label, column, holding, row, swatch, tool_button
from workbench.shell.workspace import Workspace

# The field, the header, and the width in digits.
_COLUMNS = (
    ("id", "column.id", 9),
    ("species", "column.species", 10),
    ("power", "trait.power", 6),
    ("age", "trait.age", 5),
    *((name, f"trait.{name}", 3) for name in TRAIT_NAMES),
    ("generation", "trait.generation", 4),
    ("kills", "trait.kills", 3),
    ("team", "column.ia", 12),
)


_LONGEST_SPECIES = 16  # letters that its column makes room for
_ICON = 18  # pixels before a creature's number


def owned_by(frame: NeoNoeFrame, manager: str | None) -> Array:
    """Returns a manager's creatures, or all of them if the world has no such manager."""
    if manager is None or manager not in frame.managers:
        return frame.creatures
    owned: Array = frame.creatures[frame.creatures["manager"] == frame.managers.index(manager)]
    return owned


class ManagersPanel(Panel):
    manager_chosen = Signal()
    milliseconds = 400
    kinds = ("neonoe", "visit")

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.managers = Table({"column.manager": 0, "column.creatures": 7}, "managers.empty")
        self.creatures = Table({key: digits for _, key, digits in _COLUMNS}, "creatures.empty")
        self.creatures.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.creatures.setTextElideMode(Qt.TextElideMode.ElideLeft)  # hosted domains have long ids
        header = self.creatures.horizontalHeader()
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self.refresh)
        self._chosen: str | None = None
        self._names: list[str | None] = []
        self._ids: Array = np.zeros(0, int)
        workspace.changed.connect(lambda: self._choose_manager([]))
        self._species = list(SHIPPED_SPECIES)
        follow(self, self._fit_species)
        self.managers.picked.connect(self._choose_manager)
        self.creatures.picked.connect(self._choose_creatures)
        self._bars = row(STRETCH), row(Label(message("column.creatures")).bold(), STRETCH)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for bar, table in zip(self._bars, (self.managers, self.creatures), strict=True):
            bar.setSpacing(0)
            splitter.addWidget(holding(column(bar, table), margin=2))
        splitter.setSizes([180, 480])
        layout = column(splitter)
        self.setLayout(layout)
        layout.setContentsMargins(2, 0, 2, 2)

    @property
    def manager(self) -> str | None:
        """The name of the chosen manager, if the world in front has it."""
        document = self.document
        names = [m.name for m in neonoe_frame(document).settings.managers] if document else []
        return self._chosen if self._chosen in names else None

    def offer(self, on_managers: list[QAction], on_creatures: list[QAction]) -> None:
        """Puts these commands above each table, and in its context menu."""
        tables = self.managers, self.creatures
        for bar, table, actions in zip(
            self._bars, tables, (on_managers, on_creatures), strict=True
        ):
            table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            table.addActions(actions)
            table.doubleClicked.connect(lambda _, edit=actions[1]: edit.trigger())
            for action in actions:
                bar.addWidget(tool_button(action))

    def present(self, document: Document | None) -> None:
        if document is None:
            self.managers.show_rows([])
            self.creatures.show_rows([])
            return
        frame = neonoe_frame(document)
        colours = manager_colours(neonoe_frame(document).settings)
        counts = np.bincount(frame.creatures["manager"], minlength=len(frame.managers)).tolist()
        rows = [Row((n, counts[frame.managers.index(n)]), swatch(c)) for n, c in colours.items()]
        self._names = [None, *colours]
        self.managers.show_rows(
            [Row((message("managers.all"), len(frame.creatures))), *rows] if rows else []
        )
        self.managers.mark([self._names.index(self.manager)])
        self._list_creatures(document)

    def _fit_species(self) -> None:
        names = (render(species_label(name))[:_LONGEST_SPECIES] for name in self._species)
        self.creatures.set_content_width(1, max(map(self.fontMetrics().horizontalAdvance, names)))

    def _list_creatures(self, document: Document) -> None:
        frame = neonoe_frame(document)
        header = self.creatures.horizontalHeader()
        page = self.workspace.page
        assert page and isinstance(page.scenery, NeoNoeScenery)
        owned = owned_by(frame, self.manager)
        icon_of = page.scenery.herd_icon
        keys = owned[_COLUMNS[header.sortIndicatorSection()][0]]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = np.argsort(-keys if descending else keys, kind="stable")
        icons: dict[Herd, QIcon] = {}
        self._species = frame.settings.species_names
        self._fit_species()

        def line(position: int) -> Row:
            creature = owned[order[position]]
            number, species, *figures, team = (int(creature[field]) for field, _, _ in _COLUMNS)
            herd = Herd(int(creature["manager"]), species)
            icon = icons.get(herd) or icons.setdefault(herd, icon_of(herd))
            name = species_label(frame.settings.species_names[species])
            return Row((str(number), name, *figures, frame.ias[team].label), icon)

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

    def _choose_creatures(self, rows: list[int]) -> None:
        if page := self.workspace.page:
            page.document.selection.set(self._ids[rows].tolist())
            if rows:
                page.reveal(page.document.selection.ids[0])

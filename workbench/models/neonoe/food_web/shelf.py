"""The library of the Food web page: pictures to pick from."""

from collections.abc import Collection

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.core.texts.message import Message, message
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.scenario.species import species_label
from workbench.models.neonoe.food_web.library import ANIMALS, GROUPS
from workbench.models.neonoe.food_web.ready_made import WEBS
from workbench.shell.art.library import icon
from workbench.shell.ui.language import bind, follow, render, tr
from workbench.shell.ui.theme import colour
from workbench.shell.ui.widgets import Choice, as_tooltip, button, column, row

_PICTURE, _COLUMNS = 36, 4
_WIDEST = 400  # pixels; longer words get fewer columns, to leave the diagram its room
_NAME = Qt.ItemDataRole.UserRole


def _label(name: str) -> Message | str:
    return species_label(name) if name in ANIMALS else plant_label(name)


class _Pictures(QListWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setViewMode(self.ViewMode.IconMode)
        self.setMovement(self.Movement.Static)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(_PICTURE, _PICTURE))
        self.setWordWrap(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        # On the press, so that dragging a picture to the diagram adds it too.
        self.itemPressed.connect(lambda item: self.picked.emit(item.data(_NAME)))

    def fit(self, labels: Collection[str]) -> None:
        """Makes each cell wide enough for any word of these, and two lines high."""
        metrics = self.fontMetrics()
        widest = max(metrics.horizontalAdvance(word) for each in labels for word in each.split())
        cell = QSize(widest + 10, _PICTURE + 2 * metrics.height() + 6)
        self.setGridSize(cell)
        room = self.verticalScrollBar().sizeHint().width() + 6
        columns = max(2, min(_COLUMNS, _WIDEST // cell.width()))
        self.setFixedWidth(columns * cell.width() + room)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if item := self.currentItem():
                self.picked.emit(item.data(_NAME))
        else:
            super().keyPressEvent(event)


class Shelf(QWidget):
    own_asked = Signal(bool)  # True for an animal, False for a plant
    web_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._taken: Collection[str] = ()
        self.group = Choice((name, message(f"web_editor.group.{name}")) for name in GROUPS)
        self.pictures = _Pictures()
        self.whole = button("web_editor.whole", lambda: self.web_asked.emit(self.group.value))
        self.animal = button("web_editor.own_animal", lambda: self.own_asked.emit(True))
        self.plant = button("web_editor.own_plant", lambda: self.own_asked.emit(False))
        bind(self.whole, self.whole.setToolTip, "web_editor.whole.help")
        for part in (self.group, self.pictures):
            bind(part, part.setAccessibleName, "web_editor.library")
        self._top = row(self.group, self.whole, grow=self.group)
        self.setLayout(layout := column(self._top, self.pictures, row(self.animal, self.plant)))
        layout.setContentsMargins(0, 0, 0, 0)
        self.group.currentIndexChanged.connect(self._fill)
        follow(self, self._fill)

    def turn_to(self, names: Collection[str]) -> None:
        """Shows the group that has the most of these."""
        self.group.choose(max(GROUPS, key=lambda group: len({*GROUPS[group]} & {*names})))

    def mark(self, taken: Collection[str]) -> None:
        """Tints the pictures that are in the web already."""
        self._taken = taken
        tint = colour(QPalette.ColorRole.Highlight)
        tint.setAlpha(50)
        for item in map(self.pictures.item, range(self.pictures.count())):
            item.setBackground(tint if item.data(_NAME) in taken else Qt.GlobalColor.transparent)

    def _fill(self) -> None:
        self.pictures.clear()
        self.pictures.fit([render(_label(name)) for names in GROUPS.values() for name in names])
        self.setFixedWidth(max(self.pictures.width(), self._top.minimumSize().width()))
        for name in GROUPS[self.group.value]:
            label = render(_label(name))
            item = QListWidgetItem(icon(name, _PICTURE, self.devicePixelRatioF()), label)
            item.setData(_NAME, name)
            item.setSizeHint(self.pictures.gridSize() - QSize(2, 2))
            if name in ANIMALS:
                foods = ", ".join(render(_label(food)) for food in ANIMALS[name].foods)
                label = tr("web_editor.usually_eats", name=label, foods=foods)
            item.setToolTip(as_tooltip(label))
            self.pictures.addItem(item)
        self.whole.setEnabled(self.group.value in WEBS)
        self.mark(self._taken)

"""The shipped examples, with a picture of each."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.core.folders import SHIPPED, examples
from engine.core.message import message
from workbench.shell.model_ui import all_uis
from workbench.shell.ui.language import bind, follow, tr
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import Label, column

PICTURES, PICTURE_SIZE = SHIPPED / "docs" / "gallery", QSize(210, 120)


class Gallery(Dialog):
    def __init__(self, parent: QWidget, open_file: Callable[[Path], object]) -> None:
        super().__init__(parent, "gallery.title")
        self._open_file = open_file
        self._names = [name for ui in all_uis().values() for name in ui.examples]
        self.tiles, self.about = QListWidget(), Label(wrap=True)
        tiles, line = self.tiles, self.fontMetrics().height()
        tiles.setViewMode(tiles.ViewMode.IconMode)
        tiles.setMovement(tiles.Movement.Static)
        tiles.setResizeMode(tiles.ResizeMode.Adjust)
        tiles.setWordWrap(True)
        tiles.setIconSize(PICTURE_SIZE)
        tiles.setGridSize(PICTURE_SIZE + QSize(20, 2 * line + 16))
        for name in self._names:
            icon = QIcon(picture := QPixmap(PICTURES / f"{name}.png"))
            icon.addPixmap(picture, QIcon.Mode.Selected)
            tiles.addItem(QListWidgetItem(icon, ""))
        tiles.currentRowChanged.connect(
            lambda number: self.about.say(message(f"gallery.{self._names[number]}"))
        )
        tiles.doubleClicked.connect(self.confirm)
        tiles.setCurrentRow(0)
        self.about.setMinimumHeight(2 * line)
        ok = self.buttons.button(Standard.Ok)
        bind(ok, ok.setText, "gallery.open")
        self.setLayout(column(tiles, self.about, self.buttons, grow=tiles))
        self.resize(
            4 * tiles.gridSize().width() + 50, 3 * tiles.gridSize().height() + 2 * line + 72
        )
        follow(self, self._name_tiles)

    def _name_tiles(self) -> None:
        for number, name in enumerate(self._names):
            self.tiles.item(number).setText(tr(f"example.{name}"))

    def confirm(self) -> None:
        self._open_file(examples()[self._names[self.tiles.currentRow()]])
        self.accept()

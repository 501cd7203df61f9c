"""The labs and the shipped examples, with a picture of each."""

from collections.abc import Callable
from math import ceil
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.core.errors import InputError
from engine.core.files.pictures import read_pixels
from engine.core.folders import SHIPPED, examples
from engine.core.texts.message import message
from engine.labs.folders import PICTURE, covers, own_labs
from workbench.shell.drawing.layers import as_image
from workbench.shell.model_ui import all_uis
from workbench.shell.ui import theme
from workbench.shell.ui.images import untinted_icon
from workbench.shell.ui.language import bind, follow, language, tr
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import Label, column

PICTURES, PICTURE_SIZE = SHIPPED / "docs" / "gallery", QSize(210, 120)


def _tile(file: Path) -> QIcon:
    try:
        image = as_image(read_pixels(file), translucent=True)
    except InputError:  # a lab needs no picture
        return QIcon()
    image = image.scaled(PICTURE_SIZE, mode=Qt.TransformationMode.SmoothTransformation)
    return untinted_icon(QPixmap.fromImage(image))


class Gallery(Dialog):
    def __init__(
        self,
        parent: QWidget,
        open_file: Callable[[Path], object],
        labs: bool = True,
        worlds: bool = True,
    ) -> None:
        title = "welcome.lab" if labs else "welcome.explore"
        super().__init__(parent, "gallery.title" if labs and worlds else title)
        self._open_file = open_file
        self._names = [name for ui in all_uis().values() for name in ui.examples if worlds]
        self._labs = covers() if labs else []
        self.paths = [lab.folder for lab in self._labs] + [examples()[name] for name in self._names]
        self.tiles, self.about = QListWidget(), Label(wrap=True)
        tiles, line = self.tiles, self.fontMetrics().height()
        tiles.setViewMode(tiles.ViewMode.IconMode)
        tiles.setMovement(tiles.Movement.Static)
        tiles.setResizeMode(tiles.ResizeMode.Adjust)
        tiles.setWordWrap(True)
        tiles.setIconSize(PICTURE_SIZE)
        tiles.setGridSize(PICTURE_SIZE + QSize(20, 2 * line + 16))
        tiles.setVerticalScrollMode(tiles.ScrollMode.ScrollPerPixel)
        tiles.verticalScrollBar().setSingleStep(2 * line)
        tiles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bold = self.font()
        bold.setBold(True)
        for lab in self._labs:
            icon = _tile(lab.folder / PICTURE)
            icon = theme.icon("flask-outline") if icon.isNull() else icon
            QListWidgetItem(icon, "", tiles).setFont(bold)
        for name in self._names:
            QListWidgetItem(_tile(PICTURES / f"{name}.png"), "", tiles)
        tiles.currentRowChanged.connect(self._describe)
        tiles.doubleClicked.connect(self.confirm)
        tiles.setCurrentRow(0)
        self.about.setMinimumHeight(2 * line)
        ok = self.buttons.button(Standard.Ok)
        bind(ok, ok.setText, "gallery.open")
        self.setLayout(column(tiles, self.about, self.buttons, grow=tiles))
        rows = min(3.4, ceil(len(self.paths) / 5) + 0.1)  # a row that is cut shows that more follow
        grid = tiles.gridSize()
        self.resize(5 * grid.width() + 50, round(rows * grid.height()) + 2 * line + 72)
        follow(self, self._name_tiles)

    def _name_tiles(self) -> None:
        names = [tr("gallery.lab", title=lab.title(language().code)) for lab in self._labs]
        names += (tr(f"example.{name}") for name in self._names)
        for number, name in enumerate(names):
            self.tiles.item(number).setText(name)
        self._describe(self.tiles.currentRow())

    def _describe(self, number: int) -> None:
        if number >= len(self._labs):
            self.about.say(message(f"gallery.{self._names[number - len(self._labs)]}"))
        elif (lab := self._labs[number]).folder.parent == own_labs():
            summary = lab.summary(language().code)
            self.about.say(message("gallery.own_lab", summary=summary, folder=lab.folder.name))
        else:
            self.about.say(lab.summary(language().code))

    def confirm(self) -> None:
        self._open_file(self.paths[self.tiles.currentRow()])
        self.accept()

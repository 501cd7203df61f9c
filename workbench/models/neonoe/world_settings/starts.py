"""What a new world starts from: a ready-made food web, an empty land, or a contest."""

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QToolButton, QWidget

from engine.core.texts.message import message
from engine.neonoe.scenario.geography import BARRIERS
from engine.neonoe.scenario.settings import Scenario
from workbench.models.neonoe.barriers import with_barriers
from workbench.models.neonoe.creatures.manager_dialog import species_managers
from workbench.models.neonoe.food_web.ready_made import WEBS, ready_made_world
from workbench.shell.art.library import pixmap
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import Label, column, row

_PICTURES = {
    "forest": ("oak", "rabbit", "fox"),
    "savanna": ("acacia", "zebra", "lion"),
    "pond": ("water_lily", "minnow", "heron"),
    "empty": ("grass",),
    "contest": ("gazelle", "baboon", "lion"),
}
FIRST_START = "forest"
_CHOSEN = "QToolButton:checked { border: 3px solid palette(highlight); border-radius: 4px }"
_SIDE = 50  # of a picture


def starting_world(start: str) -> Scenario:
    if start in WEBS:
        return ready_made_world(start)
    bare = with_barriers(Scenario(model="neonoe"), BARRIERS)
    return replace(bare, managers=species_managers()) if start == "contest" else bare


def _icon(names: tuple[str, ...], ratio: float) -> QIcon:
    strip = QPixmap(round(len(names) * _SIDE * ratio), round(_SIDE * ratio))
    strip.setDevicePixelRatio(ratio)
    strip.fill(Qt.GlobalColor.transparent)
    with QPainter(strip) as painter:
        for rank, name in enumerate(names):
            painter.drawPixmap(rank * _SIDE, 0, pixmap(name, _SIDE, ratio))
    return QIcon(strip)


class StartChooser(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.value = FIRST_START
        self.buttons = {name: QToolButton() for name in _PICTURES}
        self._about = Label(message(f"start.{FIRST_START}.about"), wrap=True)
        self._group = QButtonGroup(self)
        for name, button in self.buttons.items():
            button.setCheckable(True)
            button.setChecked(name == FIRST_START)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setIcon(_icon(_PICTURES[name], self.devicePixelRatioF()))
            button.setIconSize(QSize(3 * _SIDE, _SIDE + 6))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            bind(button, button.setText, f"start.{name}")
            self._group.addButton(button)
        self.setStyleSheet(_CHOSEN)
        self._group.buttonToggled.connect(self._tell)
        self.setLayout(layout := column(row(*self.buttons.values()), self._about))
        layout.setContentsMargins(0, 0, 0, 12)

    def _tell(self) -> None:
        name = next((name for name, each in self.buttons.items() if each.isChecked()), self.value)
        if name != self.value:
            self.value = name
            self._about.say(message(f"start.{name}.about"))
            self.chosen.emit(name)

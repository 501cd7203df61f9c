"""What a menu or the tool bar can list. ``workbench/window/menus.py`` builds them from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtWidgets import QWidget


class MenuSlot(Enum):
    """A place in the shared menus, where each model may add entries."""

    EDIT = auto()
    RUN = auto()
    WORLD = auto()
    MENU_BAR = auto()  # for whole menus, after World
    LABORATORY = auto()
    VIEW = auto()
    HELP = auto()
    TOOL_BAR = auto()


class Separator:
    """A line between two groups of entries."""


SEPARATOR = Separator()


@dataclass(frozen=True)
class Menu:
    """A menu or a sub-menu, which hides while all its entries do."""

    name: str  # its title is the text ``menu.<name>``
    entries: "Sequence[Entry]"


# A str is the name of an action. A widget is a QMenu that its owner fills, or sits in the tool bar.
Entry = str | Separator | Menu | QWidget
MenuEntries = Mapping[MenuSlot, Sequence[Entry]]

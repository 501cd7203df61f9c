"""Exporting a table, in the form that the user's spreadsheet opens."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from engine.core.texts.message import Message
from engine.storage.csv_files import write_table
from workbench.shell.ui.language import Text, bind, language
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.prompts import choose_file

Rows = Iterable[Sequence[Text]]  # the headings, then the lines


def _preference() -> str:
    return f"semicolons_{language().code}"


def is_continental() -> bool:
    """Whether tables take semicolons and a decimal comma.

    The language decides until the user does.
    """
    return recall(_preference(), QLocale(language().code).decimalPoint() == ",")


def csv_format_menu(parent: QWidget) -> QMenu:
    """Returns the choice of separators.

    It goes in every menu of exports, and holds for them all.
    """
    menu = QMenu(parent)
    bind(menu, menu.setTitle, "table.form")
    group = QActionGroup(menu)
    for continental, key in ((True, "table.semicolons"), (False, "table.commas")):
        action = group.addAction(menu.addAction("", partial(_choose_form, continental)))
        action.setCheckable(True)
        bind(action, action.setText, key)
    menu.aboutToShow.connect(lambda: menu.actions()[0 if is_continental() else 1].setChecked(True))
    return menu


def _choose_form(continental: bool) -> None:
    remember(_preference(), continental)


def export_table(
    parent: QWidget,
    name: str,
    rows: Callable[[], Rows],
    written: Callable[[Path], object] = lambda _: None,
    start: str = "folder",
) -> None:
    """Asks for a file, suggesting that name, then writes the rows as they are by then."""

    def write(path: Path) -> None:
        render = language().file_catalog.render
        cells = ([render(c) if isinstance(c, Message) else c for c in row] for row in rows())
        write_table(path, cells, is_continental(), marked=True)
        written(path)

    choose_file(parent, "table.export", "kind.csv", (".csv",), write, name, start=start)

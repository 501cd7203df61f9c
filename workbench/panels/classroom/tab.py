"""What the tabs of a class's window have in common."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from workbench.panels.classroom.roster import Roster
from workbench.shell.ui.language import bind
from workbench.shell.ui.table import Table


class ClassTab(QWidget):
    marked = Signal()
    complained = Signal(object)  # a text, which is empty once all is well again
    roster: Roster

    def present(self, roster: Roster) -> None:
        raise NotImplementedError

    def stored(self, write: Callable[[], object]) -> bool:
        """Changes a mark, and tells whether that reached the disk."""
        try:
            write()
        except InputError as error:
            self.complained.emit(error.message)
            return False
        self.complained.emit("")
        self.marked.emit()
        return True


def name_for_readers(widget: QWidget, key: str) -> None:
    bind(widget, partial(QWidget.setAccessibleName, widget), key)


def select(table: Table, row: int) -> None:
    """Goes to a row as the arrow keys would, but without ``picked``."""
    was_blocked = table.blockSignals(True)
    table.setCurrentIndex(table.model().index(row, 0))
    table.blockSignals(was_blocked)

"""The part of the inspector that a model fills."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.core.jit.kernels import Record
from engine.core.texts.message import message
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, language, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import column

Describe = Callable[[Document, Record], tuple[Text, list[Row]]]  # a title, and rows


class Details(QWidget):
    def present(self, document: Document, creature: Record) -> Text:
        """Shows a creature, and returns the title to put over it."""
        raise NotImplementedError


class ListedDetails(Details):
    """Details as a table of names and values."""

    def __init__(self, describe: Describe) -> None:
        super().__init__()
        self._describe = describe
        self.table = Table({"column.trait": 0, "column.value": 22})
        self.setLayout(layout := column(self.table))
        layout.setContentsMargins(0, 0, 0, 0)

    def present(self, document: Document, creature: Record) -> Text:
        title, rows = self._describe(document, creature)
        self.table.show_rows(rows)
        return title


def describe_columns(_: Document, creature: Record) -> tuple[Text, list[Row]]:
    """Lists each of a creature's columns that has a text ``trait.<name>``."""
    texts = language().catalog.texts
    rows = [
        Row((message(key), render(creature[name].item())))
        for name in creature.dtype.names or ()
        if (key := f"trait.{name}") in texts
    ]
    return message("inspector.creature", id=str(creature["id"])), rows

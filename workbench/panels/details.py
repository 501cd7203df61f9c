"""The part of the inspector that a model fills."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.jit import Record
from workbench.ui.language import Text
from workbench.ui.table import Row, Table
from workbench.ui.widgets import column

Describe = Callable[[Any, Record, Any], tuple[Text, list[Row]]]


class Details(QWidget):
    def present(self, frame: Any, creature: Record, inspection: Any) -> Text:
        """Returns the title. ``inspection`` is None until the worker has sent this creature's."""
        raise NotImplementedError


class ListedDetails(Details):
    def __init__(self, describe: Describe) -> None:
        super().__init__()
        self._describe = describe
        self.table = Table({"column.trait": 0, "column.value": 22})
        self.setLayout(layout := column(self.table))
        layout.setContentsMargins(0, 0, 0, 0)

    def present(self, frame: Any, creature: Record, inspection: Any) -> Text:
        title, rows = self._describe(frame, creature, inspection)
        self.table.show_rows(rows)
        return title

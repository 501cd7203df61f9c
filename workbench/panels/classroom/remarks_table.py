"""The files that were left out, and those about which there is a doubt."""

from collections.abc import Sequence

from engine.core.texts.message import message
from engine.labs.classroom.gathering import Remark
from workbench.panels.classroom.tab import name_for_readers
from workbench.shell.ui.table import Row, Table


class RemarksTable(Table):
    def __init__(self) -> None:
        super().__init__(
            {"class.file": 0, "class.fate": 4, "class.remark": 0}, "class.no_remarks", 2
        )
        name_for_readers(self, "class.remark")

    def present(self, remarks: Sequence[Remark]) -> None:
        fates = {True: message("class.left_out"), False: message("class.kept")}
        self.show_rows([Row([each.file, fates[each.is_left_out], each.text]) for each in remarks])

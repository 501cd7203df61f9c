"""Catching creatures by hand, and the table of what was found."""

from collections.abc import Sequence
from functools import partial
from math import inf

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from engine.core.texts.message import excerpt, message
from engine.neonoe.edits.commands import MakeCatch
from engine.neonoe.records.catches import CatchRecord
from engine.neonoe.scenario.geography import Region
from engine.neonoe.scenario.settings import MAX_CREATURES, Catch
from engine.neonoe.scenario.species import species_label
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.drawing.tags import tag_icon
from workbench.models.neonoe.editor.tool_controller import current_controller
from workbench.shell.forms.fields import NumberBox
from workbench.shell.model_ui import WindowParts
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import Text, bind, tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import tell
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Choice, Label, button, column, hint, row

NAME = "field_study"
SELECTED_AREA = "\n"  # no region has this name
_COLUMNS = {
    "study.number": 5,
    "column.tick": 4,
    "study.m": 3,
    "study.c": 3,
    "study.r": 3,
    "study.formula": 5,
    "study.interval": 11,
    "study.truth_column": 5,
}


def _row(number: int, catch: CatchRecord) -> Row:
    low, high = catch.interval
    found = list[Text](["", ""])
    if catch.is_informative:
        found = [
            round(catch.estimate) if catch.recaptured else message("study.unknown"),
            message("study.at_least" if high == inf else "study.between", low=low, high=high),
        ]
    cells = number, catch.tick, catch.marked, catch.caught, catch.recaptured, *found, catch.living
    return Row(cells, tag_icon() if catch.marking else None)


class FieldStudyPanel(Panel):
    kinds: tuple[str, ...] = ()  # it stays hidden until it is asked for
    shows_selection = True

    def __init__(self, window: WindowParts) -> None:
        super().__init__(window.actions.workspace)
        self._host = window.panels
        self._catches = list[CatchRecord]()
        self.count = NumberBox(Bounds(1, MAX_CREATURES), Catch().count, 10, message("study.count"))
        self.species, self.place = (
            named(Choice(), "column.species"),
            named(Choice(), "events.where"),
        )
        self.mark = button("study.mark", partial(self._catch, mark=True))
        self.recapture = button("study.recapture", partial(self._catch, mark=False))
        self.clear = button("study.clear", partial(self._send, Catch(count=0, clear=True)))
        self.mark.setIcon(tag_icon())
        self.table = Table(_COLUMNS, "study.empty")
        self.truth = QCheckBox()
        self.table.horizontalHeader().setMinimumSectionSize(20)
        bind(self.truth, self.truth.setText, "study.show_truth")
        self.truth.toggled.connect(self.refresh)
        self.count.setMaximumWidth(7 * self.fontMetrics().height() // 2 + 10)
        self.count.line.textChanged.connect(self.refresh)
        layout = column(
            row(
                Label(message("study.count")), self.count, self.species, self.place, grow=self.place
            ),
            row(self.mark, self.recapture),
            self.table,
            hint(message("study.key")),
            row(self.truth, STRETCH, self.clear),
            grow=self.table,
        )
        layout.setContentsMargins(4, 4, 4, 4)
        layout.setSpacing(3)
        self.setLayout(layout)
        window.panels.add(NAME, self, "lower")
        with window.actions.only_for("neonoe"):
            window.actions.add_for_world(NAME, lambda _: self._open(), "tag-outline")

    def _open(self) -> None:
        self.kinds = ("neonoe",)
        self._host.reveal(NAME)
        self.refresh()

    @property
    def _area(self) -> Region | None:
        return controller.area.box if (controller := current_controller(self.workspace)) else None

    def present(self, document: Document | None) -> None:
        self.setEnabled(document is not None)
        if not document:
            return
        frame = neonoe_frame(document)
        known = {frame.settings.species_code(group.species) for group in frame.settings.groups}
        known.update(frame.creatures["species"].tolist())
        names = frame.settings.species_names
        self.species.offer((names[code], species_label(names[code])) for code in sorted(known))
        places: list[tuple[str | None, Text]] = [(None, message("study.everywhere"))]
        places += ((name, name) for name in frame.settings.regions)
        self.place.offer([*places, (SELECTED_AREA, message("study.area"))])
        for each in (self.mark, self.recapture):
            each.setEnabled(self.count.line.value() is not None)
        self.clear.setEnabled(any(frame.study.released) or bool(frame.creatures["marked"].any()))
        self.table.setColumnHidden(len(_COLUMNS) - 1, not self.truth.isChecked())
        self._list(frame.study.catches, frame.study.made)

    def _list(self, catches: Sequence[CatchRecord], made: int) -> None:
        first = made - len(catches) + 1
        self.table.fill(len(catches), lambda rank: _row(first + rank, catches[rank]))
        if list(catches) != self._catches:
            self._catches = list(catches)
            self.table.scrollToBottom()

    def _catch(self, mark: bool) -> None:
        catch = Catch(count=round(self.count.value()), mark=mark, species=self.species.value)
        if self.place.value != SELECTED_AREA:
            self._send(replace(catch, region=self.place.value))
        elif area := self._area:
            self._send(replace(catch, area=area))
        else:
            tell(self.window(), message("study.no_area"))

    def _send(self, catch: Catch) -> None:
        if document := self.document:
            name = excerpt(tr(f"mark.{catch.purpose}"), 80)
            document.edit(f"edit.{catch.purpose}", MakeCatch(catch, name))

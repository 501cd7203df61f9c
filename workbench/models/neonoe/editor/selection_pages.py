"""What the editor's dock shows for the tools that select."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QToolButton, QVBoxLayout, QWidget

from engine.core.texts.message import message
from engine.neonoe.scenario.geography import MAX_REGIONS
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.editor.tool_controller import ToolController, current_controller
from workbench.shell.actions import Actions
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.session.document import Document
from workbench.shell.ui.widgets import STRETCH, Label, column, tool_button


def _commands(actions: Actions, names: str) -> QVBoxLayout:
    buttons: list[QToolButton] = [tool_button(actions[name]) for name in names.split()]
    for each in buttons:
        each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    layout = column(*buttons)
    layout.setSpacing(0)
    return layout


class SelectionPage(QWidget):
    """Sums up what a tool has selected, above the commands that apply to it."""

    def __init__(self, actions: Actions, commands: str, *above: QWidget) -> None:
        super().__init__()
        self.summary = Label(wrap=True).bold()
        layout = column(self.summary, *above, _commands(actions, commands), STRETCH)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def present(self, document: Document, controller: ToolController) -> None:
        raise NotImplementedError


class AreaPage(SelectionPage):
    def __init__(self, actions: Actions) -> None:
        super().__init__(actions, "cut_area copy_area paste_area flip_across flip_down clear_area")

    def present(self, document: Document, controller: ToolController) -> None:
        if box := controller.area.box:
            left, top, right, bottom = box.bounds
            self.summary.say(message("editor.area", width=right - left, height=bottom - top))
        else:
            self.summary.say(
                message("editor.pasting" if controller.area.floating else "editor.no_area")
            )


class CreaturesPage(SelectionPage):
    def __init__(self, actions: Actions) -> None:
        super().__init__(
            actions,
            "inspect_creatures infect_creatures reconfigure export_creatures delete_creatures",
        )

    def present(self, document: Document, controller: ToolController) -> None:
        count = len(rows_of(document.frame, document.selection.ids))
        self.summary.say(message("editor.selected", count=count))


class RegionsPage(SelectionPage):
    def __init__(self, actions: Actions) -> None:
        self.list = QListWidget()
        super().__init__(actions, "rename_region delete_region", self.list)
        self._workspace = actions.workspace
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemSelectionChanged.connect(self._choose)
        self.list.itemDoubleClicked.connect(actions["rename_region"].trigger)

    def _choose(self) -> None:
        if (controller := current_controller(self._workspace)) and (
            items := self.list.selectedItems()
        ):
            controller.regions.choose(items[0].text())

    def present(self, document: Document, controller: ToolController) -> None:
        names = list(neonoe_frame(document).settings.regions)
        chosen = controller.regions.chosen
        self.summary.say(message("region.count", count=len(names), limit=MAX_REGIONS))
        with QSignalBlocker(self.list):
            if names != [self.list.item(row).text() for row in range(self.list.count())]:
                self.list.clear()
                self.list.addItems(names)
            self.list.setCurrentRow(names.index(chosen) if chosen else -1)

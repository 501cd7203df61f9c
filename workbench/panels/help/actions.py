"""The commands of the Help menu."""

from PySide6.QtWidgets import QWidget

from workbench.panels.help.about import AboutDialog
from workbench.panels.help.manual import Manual
from workbench.shell.actions import Actions
from workbench.shell.model_ui import all_uis, first_ui


def open_manual(window: QWidget, page: str) -> None:
    shown = [manual for manual in window.findChildren(Manual) if manual.isVisible()]
    manual = shown[0] if shown else Manual(window, page)
    manual.show()
    manual.turn_to(page)
    manual.activateWindow()


def add_help_actions(actions: Actions) -> None:
    def read_guide() -> None:
        document = actions.workspace.document
        ui = all_uis()[document.model] if document else first_ui()
        open_manual(actions.window, ui.manual_page)

    actions.add("manual", read_guide, "help-circle-outline", ["F1"])
    actions.add("about", lambda: AboutDialog(actions.window).show(), "information-outline")

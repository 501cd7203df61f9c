"""The commands of the Help menu."""

from functools import partial

from workbench.help.about import AboutDialog
from workbench.help.manual import Manual
from workbench.window.actions import Actions


def add_help_actions(actions: Actions) -> None:
    window = actions.window

    def read(page: str) -> None:
        shown = [manual for manual in window.findChildren(Manual) if manual.isVisible()]
        manual = shown[0] if shown else Manual(window)
        manual.show()
        manual.turn_to(page)
        manual.activateWindow()

    def read_guide() -> None:
        document = actions.workspace.document
        read(document.model if document and "plane" in document.kinds else "guide")

    actions.add("manual", read_guide, "help-circle-outline", ["F1"])
    actions.add("ia_tutorial", partial(read, "tutorial"))
    actions.add("ia_reference", partial(read, "ia-api"), "book-open-variant", ["Shift+F1"])
    actions.add("about", lambda: AboutDialog(window).show(), "information-outline")

"""What the dock of IAs asks of an editor, be it of text, of a rule sheet or of a brain."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from engine.core.texts.message import message
from workbench.models.neonoe.authoring.drafts import Draft
from workbench.shell.session.document import Document
from workbench.shell.ui.widgets import STRETCH, button, column, hint


class IAPage(QWidget):
    """Edits one IA. The defaults are those of a page that has nothing to save."""

    changed = Signal()  # it should be presented again
    autosaved = Signal(object)  # the path of a file that it wrote without being asked

    share = 0.42  # of the window's width, which the dock claims for it
    milliseconds = 500  # between two presentations, while the world plays
    is_saved_by_hand = False  # whether the commands that save and check an IA apply

    @property
    def path(self) -> Path | None:
        """The IA's main file."""
        return None

    @property
    def modified(self) -> bool:
        return False

    def holds(self, main: Path) -> bool:
        """Whether it shows the IA of this file, so that opening that again would gain nothing."""
        return main == self.path

    def present(self, document: Document | None) -> None:
        """Shows how the IA fares in this world."""

    def take_focus(self) -> None:
        self.setFocus()

    def go_to(self, file: str, line: int) -> None:
        """Puts the cursor on that line, if the page shows that file as text."""

    def save(self) -> bool:
        """Writes the edits, and returns whether the files now hold them all."""
        return True

    def check(self) -> None:
        """Saves the IA, then tries it out and lists what is wrong."""

    def ask_to_save(self, then: Callable[[], object]) -> None:
        """Calls ``then`` once the edits are saved, or the user has given them up."""
        then()

    def before_opening(self, main: Path, then: Callable[[], object]) -> None:
        """Asks to save the edits that opening this file could lose, then calls ``then``."""
        self.ask_to_save(then)

    def draft(self) -> Draft | None:
        """Returns the edits that are not saved, if there are any."""
        return None

    def restore(self, draft: Draft) -> None:
        """Makes a draft's edits again. Raises InputError if they can only be shown as text."""

    def release(self) -> None:
        """Stops its timers and background work, before another page replaces it."""


class WelcomePage(IAPage):
    """Stands in the dock until an IA is opened, with a button for each way to open one."""

    def __init__(self, *actions: QAction) -> None:
        super().__init__()
        buttons = (button(f"action.{action.objectName()}", action.trigger) for action in actions)
        layout = column(hint(message("code.empty")), *buttons, STRETCH)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

"""Words that stand for a picture: for a screen reader, and for whoever asks to read them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import follow
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import column

_PAUSE = 700  # milliseconds


class SpokenSummary(QObject):
    """Keeps a picture's accessible description up to date.

    A screen reader reads out each change in the focused widget, so there it waits for the picture
    to be still.
    """

    def __init__(self, picture: QWidget, summary: Callable[[], str]) -> None:
        super().__init__(picture)
        self._picture, self._summary = picture, summary
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._refresh)
        picture.installEventFilter(self)
        follow(self, self._refresh, now=False)

    def outdate(self) -> None:
        if not self._picture.accessibleDescription():
            self._refresh()
        elif self._picture.hasFocus() or not self._timer.isActive():
            self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._refresh()
        return False

    def _refresh(self) -> None:
        self._picture.setAccessibleDescription(self._summary())


class SummaryDialog(Dialog):
    """Shows a summary as text that the arrow keys go through, above any ``details``."""

    def __init__(
        self, parent: QWidget, title: str, summary: Callable[[], str], *details: QWidget
    ) -> None:
        super().__init__(parent, title)
        self.text = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "control.summary")
        flags = Qt.TextInteractionFlag
        self.text.setTextInteractionFlags(
            flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        )
        follow(self, lambda: self.text.setPlainText(summary()))
        self.buttons.setStandardButtons(Standard.Close)
        self.setLayout(layout := column(self.text, *details, self.buttons))
        for rank in range(1 + len(details)):
            layout.setStretch(rank, 3 if rank else 2)
        self.resize(720, 500 if details else 300)
        self.text.setFocus()

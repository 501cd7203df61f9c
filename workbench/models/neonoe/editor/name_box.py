"""Typing a name in place, on the map."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from workbench.shell.world.view import WorldView

_LONGEST = 80  # as a scenario's names
_WIDTH = 170


class NameBox(QLineEdit):
    """A field that renames something. Enter, or a click elsewhere, keeps what was typed."""

    renamed = Signal(str, str)  # from, to

    def __init__(self, view: WorldView) -> None:
        super().__init__(view, maxLength=_LONGEST)
        self._view = view
        self._old = ""
        self.resize(_WIDTH, self.sizeHint().height())
        self.hide()
        self.returnPressed.connect(self._keep)

    def open(self, name: str, corner: QPoint) -> None:
        self._old = name
        view = self._view
        self.move(
            max(0, min(corner.x(), view.width() - self.width())),
            max(0, min(corner.y(), view.height() - self.height())),
        )
        self.setText(name)
        self.selectAll()
        self.show()
        self.setFocus()

    def dismiss(self) -> bool:
        """Hides the field, and returns whether something typed was dropped."""
        old = self._old
        self._old = ""
        if self.hasFocus():
            self._view.setFocus()
        self.hide()
        return bool(old) and self.text() != old

    def _keep(self) -> None:
        old = self._old
        name = " ".join(self.text().split())
        if self.dismiss() and name not in ("", old):
            self.renamed.emit(old, name)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._keep()

    def event(self, event: QEvent) -> bool:
        """With nothing typed yet, Undo is meant for the region that was just drawn."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            undoing = event.matches(QKeySequence.StandardKey.Undo)
            if undoing and not self.isUndoAvailable():
                return False
        return super().event(event)

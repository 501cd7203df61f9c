"""A line in which the teacher marks one pupil after another, without leaving the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

_PAUSE = 400  # milliseconds without a key, after which what was typed is kept
_PUPILS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_QUESTIONS = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class MarkingLine(QLineEdit):
    entered = Signal()
    pupil_turned = Signal(int)
    question_turned = Signal(int)

    def __init__(self, limit: int) -> None:
        super().__init__(maxLength=limit)
        self._keep: Callable[[str], bool] = lambda _: True
        self._is_kept = True
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self.flush)
        self.textEdited.connect(self._note_edit)
        self.editingFinished.connect(self.flush)

    def edit(self, text: str, keep: Callable[[str], bool]) -> None:
        """Turns to another text. ``keep`` is given each change, and tells whether it is stored."""
        self.flush()
        self._keep, self._is_kept = keep, True
        self.setText(text)
        self.selectAll()

    def flush(self) -> bool:
        """Stores what was typed. Returns False if that was refused."""
        self._pause.stop()
        if not self._is_kept:
            self._is_kept = self._keep(self.text())
        return self._is_kept

    def _note_edit(self) -> None:
        self._is_kept = False
        self._pause.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter or key in _PUPILS or key in _QUESTIONS):
            super().keyPressEvent(event)
        elif not self.flush():
            self.selectAll()
        elif is_enter:
            self.entered.emit()
        elif key in _PUPILS:
            self.pupil_turned.emit(_PUPILS[key])
        else:
            self.question_turned.emit(_QUESTIONS[key])

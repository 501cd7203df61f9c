"""Fields that take any typing. What they cannot use stays as typed, in red, with the reason."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QPalette, QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QTabWidget, QToolTip, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import Message
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.ui import theme
from workbench.shell.ui.language import Text, follow, render
from workbench.shell.ui.numbers import Bounds, read_number, write_number
from workbench.shell.ui.widgets import STRETCH, Label, as_tooltip, row

Value = TypeVar("Value")


class CheckedLine(QLineEdit, Generic[Value]):
    """A line of text that ``read`` turns into a value, or refuses with an InputError."""

    def __init__(self, read: Callable[[str], Value], label: Text = "") -> None:
        super().__init__(maxLength=1_000_000)
        self.label, self._read = label, read
        self.problem: Message | None = None
        self._value: Value | None = None
        self.textChanged.connect(self._check)
        self.editingFinished.connect(self.explain)
        self._check()

    def value(self) -> Value | None:
        return self._value

    def explain(self) -> None:
        if self.problem and self.isVisible():
            below = self.mapToGlobal(self.rect().bottomLeft())
            QToolTip.showText(below, as_tooltip(render(self.problem)), self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.problem:
            self.explain()
            return True
        return super().event(event)

    def _check(self) -> None:
        palette = QPalette()
        self.problem = None
        self._value = None
        try:
            self._value = self._read(self.text())
        except InputError as error:
            self.problem = error.cause
            palette.setColor(QPalette.ColorRole.Text, theme.colour(QPalette.ColorRole.BrightText))
        self.setPalette(palette)


def require_usable(dialog: QWidget) -> None:
    """Raises InputError for the first field whose text is no value, and leads to it."""
    for line in dialog.findChildren(CheckedLine):
        if line.problem and line.isEnabled():
            for tabs in dialog.findChildren(QTabWidget):
                for page in map(tabs.widget, range(tabs.count())):
                    if page and page.isAncestorOf(line):
                        tabs.setCurrentWidget(page)
            for fold in dialog.findChildren(AdvancedFold):
                if fold.isAncestorOf(line):
                    fold.unfold()
            line.setFocus()
            raise InputError(line.problem, render(line.label))


class NumberBox(QAbstractSpinBox):
    """A spin box that takes any typing. Qt's own drop refused keys, and hold no 64-bit number."""

    changed = Signal(object)  # the new value

    def __init__(self, bounds: Bounds, value: float = 0, step: float = 1, label: Text = "") -> None:
        super().__init__()
        self._bounds, self._step = bounds, step
        self._value = self._settled = self._fitted(value)  # the second: before any typing
        follow(self, self._translate, now=False)
        self.line = CheckedLine(lambda text: read_number(text, bounds), label)
        self.setLineEdit(self.line)
        self._unit_text: Text = ""
        self._unit = Label(role=QPalette.ColorRole.PlaceholderText)
        self._unit.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.line.setLayout(layout := row(STRETCH, self._unit))
        layout.setContentsMargins(0, 0, 3, 0)
        self.line.textChanged.connect(self._follow_typing)  # after the line's own check
        self.editingFinished.connect(self._finish)
        self._show()

    def value(self) -> float:
        return self._value

    def set_value(self, value: float) -> None:
        self._settled = self._fitted(value)
        self.line.setText(write_number(self._settled))
        self._take(self._settled)

    def set_unit(self, unit: Text) -> None:
        self._unit_text = unit
        self._show_unit()
        self.updateGeometry()

    def _show_unit(self) -> None:
        unit = self._unit_text
        if isinstance(unit, Message) and unit.key:
            unit = Message(unit.key, unit.values | {"count": self._value})
        self._unit.say(unit)
        self.line.setTextMargins(0, 0, self._unit.sizeHint().width() + 3, 0)

    def leave_when_done(self) -> None:
        """Waits for the end of the typing, and then gives up the focus.

        For a box that acts at once, typing 150 is not asking for 1 and 15, and Space must pause the
        world again afterwards.
        """
        self.setKeyboardTracking(False)
        self.editingFinished.connect(lambda: None if self.line.problem else self.clearFocus())

    def stepBy(self, steps: int) -> None:
        self._finish()
        self.set_value(round(self._value + steps * self._step, 9))

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        up, down = self.StepEnabledFlag.StepUpEnabled, self.StepEnabledFlag.StepDownEnabled
        low, high, _ = self._bounds
        if self._value <= low:
            return up
        return down if self._value >= high else up | down

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def sizeHint(self) -> QSize:
        digits = min(8, len(f"{self._bounds.high:.0f}")) + (0 if self._bounds.whole else 2)
        width = self.fontMetrics().horizontalAdvance("0" * max(4, digits) + render(self._unit_text))
        return QSize(width + 34, super().sizeHint().height())

    minimumSizeHint = sizeHint

    def _fitted(self, value: float) -> float:
        low, high, whole = self._bounds
        value = max(low, min(value, high))
        return round(value) if whole else float(value)

    def _follow_typing(self) -> None:
        """The start of a number that cannot be used is not what was meant either."""
        if self.keyboardTracking():
            self._take(self._settled if (typed := self.line.value()) is None else typed)

    def _finish(self) -> None:
        if (typed := self.line.value()) is None:
            self.line.explain()
        else:
            self.set_value(typed)

    def _take(self, value: float) -> None:
        if value != self._value:
            self._value = value
            self._show_unit()
            self.changed.emit(value)

    def _translate(self) -> None:
        """1,125 is another number in another language."""
        if not self.line.problem:
            self._show()

    def _show(self) -> None:
        self.line.setText(write_number(self._value))

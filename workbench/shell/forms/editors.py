"""One editor for each kind of form field."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QColorDialog, QPushButton, QSlider, QWidget

from engine.core.errors import InputError
from engine.core.settings.forms import FormField
from engine.core.texts.message import message
from workbench.shell.forms.fields import CheckedLine, NumberBox
from workbench.shell.ui.language import follow, render
from workbench.shell.ui.numbers import Bounds, read_numbers, write_number
from workbench.shell.ui.widgets import Choice, as_caption, row, swatch

_SLIDER_STEPS = 1000


class Editor(QWidget):
    """The widget of one field. ``read`` returns its value, and ``write`` sets it."""

    changed = Signal()
    read: Callable[[], Any]
    write: Callable[[Any], object]

    def __init__(self, *parts: QWidget) -> None:
        super().__init__()
        layout = row(*parts, grow=parts[0])
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFocusProxy(parts[-1])

    def relabel(self, field: FormField) -> None:
        """Shows the field's texts in the present language."""


def _bounds(field: FormField) -> Bounds:
    return Bounds(field.minimum, field.maximum, whole=not field.decimals)


def _neat(value: float, field: FormField) -> float:
    return float(f"{value:.3g}") if field.decimals > 3 else round(value, field.decimals)


class _Number(Editor):
    def __init__(self, field: FormField) -> None:
        span = (field.slider_end or field.maximum) - field.minimum
        spin = NumberBox(_bounds(field), step=min(0.1, span / 20) if field.decimals else 1)
        slider = QSlider(Qt.Orientation.Horizontal) if field.kind == "slider" else None
        super().__init__(*filter(None, (slider, spin)))
        self.spin = spin
        self.read, self.write = spin.value, spin.set_value
        spin.changed.connect(self.changed)
        if slider:
            steps = _SLIDER_STEPS if field.decimals else max(1, min(round(span), _SLIDER_STEPS))
            slider.setRange(0, steps)
            slider.setMinimumWidth(60)
            slider.valueChanged.connect(
                lambda step: spin.set_value(_neat(field.minimum + span * step / steps, field))
            )

            def move_slider(value: float) -> None:
                with QSignalBlocker(slider):
                    slider.setValue(round((value - field.minimum) * steps / (span or 1)))

            spin.changed.connect(move_slider)
            move_slider(spin.value())

    def relabel(self, field: FormField) -> None:
        self.spin.line.label = field.label
        self.spin.set_unit(field.unit)


class _Check(Editor):
    def __init__(self, field: FormField) -> None:
        box = QCheckBox()
        super().__init__(box)
        self.box = box
        self.read = box.isChecked
        self.write = lambda value: box.setChecked(bool(value))
        box.toggled.connect(self.changed)

    def relabel(self, field: FormField) -> None:
        self.box.setText(as_caption(render(field.label)))


class _Choice(Editor):
    def __init__(self, field: FormField) -> None:
        choice = Choice(enumerate(field.options))
        choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        super().__init__(choice)
        self.choice = choice
        self.read, self.write = choice.currentIndex, choice.choose
        choice.currentIndexChanged.connect(self.changed)

    def relabel(self, field: FormField) -> None:
        self.choice.offer(enumerate(field.options))


def _at_most(length: int, text: str) -> str:
    if len(text) > length:
        raise InputError(message("error.text_too_long", size=len(text), limit=length))
    return text


class _Text(Editor):
    def __init__(self, field: FormField) -> None:
        line = CheckedLine(partial(_at_most, int(field.maximum) or 1000))
        super().__init__(line)
        self._line = line
        self.read = line.text
        self.write = lambda value: line.setText(str(value))
        line.textChanged.connect(self.changed)

    def relabel(self, field: FormField) -> None:
        self._line.label = field.label


class _Numbers(Editor):
    def __init__(self, field: FormField) -> None:
        line = CheckedLine(partial(read_numbers, bounds=_bounds(field)))
        super().__init__(line)
        self._line = line
        self.read = lambda: line.value() or []
        self.write = lambda values: line.setText("; ".join(map(write_number, values)))
        line.textChanged.connect(self.changed)

    def relabel(self, field: FormField) -> None:
        self._line.label = field.label
        if not self._line.problem:
            self.write(self.read())


class _Colour(Editor):
    def __init__(self, field: FormField) -> None:
        button = QPushButton(autoDefault=False)
        super().__init__(button)
        self._button = button
        self.read, self.write = button.text, self._show
        button.clicked.connect(self._pick)

    def _show(self, colour: str) -> None:
        self._button.setText(colour)
        self._button.setIcon(swatch(colour))
        self.changed.emit()

    def _pick(self) -> None:
        dialog = QColorDialog(QColor(self.read()), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        follow(dialog, lambda: dialog.setWindowTitle(self.accessibleName()))
        dialog.colorSelected.connect(lambda colour: self._show(colour.name()))
        dialog.open()


EDITORS: dict[str, Callable[[FormField], Editor]] = {
    "number": _Number,
    "slider": _Number,
    "check": _Check,
    "choice": _Choice,
    "text": _Text,
    "numbers": _Numbers,
    "colour": _Colour,
}

"""One editor for each kind of form field."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QLocale, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QDoubleSpinBox,
    QLineEdit,
    QPushButton,
    QSlider,
    QWidget,
)

from engine.forms import FormField
from workbench.ui import theme
from workbench.ui.language import follow, render
from workbench.ui.widgets import Choice, as_caption, row, swatch

_EXACT = 1e15  # a spin box holds a double
_SLIDER_STEPS = 1000
_SHORTEST = QLocale.FloatingPointPrecisionOption.FloatingPointShortest.value


class Editor(QWidget):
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
        """Show the field's texts in the present language."""

    def is_valid(self) -> bool:
        return True


def _plain_number(value: float) -> str:
    locale = QLocale()
    locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
    return locale.toString(float(value), "f", _SHORTEST)


class _SpinBox(QDoubleSpinBox):
    """No trailing zeros, and either decimal mark in any language."""

    def textFromValue(self, value: float) -> str:
        return _plain_number(value)

    def validate(self, text: str, position: int) -> Any:
        number = text.removesuffix(self.suffix())
        marked = re.sub("[.,]", self.locale().decimalPoint(), number) if self.decimals() else number
        return super().validate(marked + text[len(number) :], position)

    def sizeHint(self) -> QSize:
        digits = min(8, len(f"{self.maximum():.0f}")) + 2 * bool(self.decimals())
        width = self.fontMetrics().horizontalAdvance("0" * max(4, digits) + self.suffix()) + 30
        return QSize(width, super().sizeHint().height())

    minimumSizeHint = sizeHint


def _neat(value: float, field: FormField) -> float:
    return float(f"{value:.3g}") if field.decimals > 3 else value


class _Number(Editor):
    def __init__(self, field: FormField) -> None:
        spin = _SpinBox()
        spin.setDecimals(field.decimals)
        spin.setRange(max(field.minimum, -_EXACT), min(field.maximum, _EXACT))
        span = (field.slider_end or spin.maximum()) - spin.minimum()
        spin.setSingleStep(min(0.1, span / 20) if field.decimals else 1)
        slider = QSlider(Qt.Orientation.Horizontal) if field.kind == "slider" else None
        super().__init__(*filter(None, (slider, spin)))
        self.spin = spin
        self.read = lambda: spin.value() if field.decimals else round(spin.value())
        self.write = lambda value: spin.setValue(float(value))
        spin.valueChanged.connect(self.changed)
        if slider:
            steps = _SLIDER_STEPS if field.decimals else max(1, min(round(span), _SLIDER_STEPS))
            slider.setRange(0, steps)
            slider.setMinimumWidth(60)
            slider.valueChanged.connect(
                lambda step: spin.setValue(_neat(field.minimum + span * step / steps, field))
            )

            def move_slider(value: float) -> None:
                with QSignalBlocker(slider):
                    slider.setValue(round((value - field.minimum) * steps / (span or 1)))

            spin.valueChanged.connect(move_slider)
            move_slider(spin.value())

    def relabel(self, field: FormField) -> None:
        self.spin.setSuffix(f" {render(field.unit)}" if field.unit else "")


class _Check(Editor):
    def __init__(self, field: FormField) -> None:
        box = QCheckBox()
        super().__init__(box)
        self.box = box
        self.read, self.write = box.isChecked, lambda value: box.setChecked(bool(value))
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


class _Text(Editor):
    def __init__(self, field: FormField) -> None:
        line = QLineEdit()
        line.setMaxLength(int(field.maximum) or 1000)
        super().__init__(line)
        self.read, self.write = line.text, lambda value: line.setText(str(value))
        line.textChanged.connect(self.changed)


class _Numbers(Editor):
    """Numbers apart by spaces or semicolons. The text turns red while it cannot be read."""

    def __init__(self, field: FormField) -> None:
        line = QLineEdit(maxLength=1_000_000)
        super().__init__(line)
        self._field, self._line = field, line
        self.read = lambda: self._parse() or []
        self.write = lambda values: line.setText("; ".join(map(_plain_number, values)))
        line.textChanged.connect(self._check)

    def is_valid(self) -> bool:
        return self._parse() is not None

    def relabel(self, field: FormField) -> None:
        if self.is_valid():
            self.write(self.read())

    def _parse(self) -> list[float] | None:
        field = self._field
        # A comma is a decimal mark only where there can be decimals, and not before a space.
        words = re.split(r",?\s+|;" if field.decimals else r"[\s;,]", self._line.text())
        try:
            numbers = [float(w.replace(",", ".")) if field.decimals else int(w) for w in words if w]
        except ValueError:
            return None
        return numbers if all(field.minimum <= n <= field.maximum for n in numbers) else None

    def _check(self) -> None:
        palette = QPalette()
        if not self.is_valid():
            palette.setColor(QPalette.ColorRole.Text, theme.colour(QPalette.ColorRole.BrightText))
        self._line.setPalette(palette)
        self.changed.emit()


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

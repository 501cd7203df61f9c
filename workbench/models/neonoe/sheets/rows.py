"""What the lines of a rule's form share: small buttons, and a number that may evolve."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QSignalBlocker, SignalInstance
from PySide6.QtWidgets import QToolButton, QWidget

from engine.authoring.sentences import number_in
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import LARGEST, Sheet
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.changes import Change, NumberPlace
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.language import bind
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import STRETCH, Label, holding, row


class Form(Protocol):
    """What a line knows of the form that holds it."""

    rule: int  # the number of the one shown

    @property
    def gesture_ended(self) -> SignalInstance: ...

    def ask(self, change: Change, typed_in: QWidget | None = None) -> None: ...


def icon_button(icon: str, key: str, pressed: Callable[[], object]) -> QToolButton:
    created = QToolButton(autoRaise=True)
    bind_icon(created, icon)
    bind(created, created.setToolTip, key)
    bind(created, created.setAccessibleName, key)
    created.clicked.connect(lambda: pressed())
    return created


def _show_number(box: NumberBox, number: float) -> None:
    if box.value() != number or (box.line.problem and not box.hasFocus()):  # spare the typing
        with QSignalBlocker(box):
            box.set_value(number)


class NumberRow(QWidget):
    """A line with a number, its button to let it evolve, and its bounds. Subclasses place them."""

    def __init__(
        self,
        form: Form,
        place_in: Callable[[int], NumberPlace],
        limits: tuple[int, int] = (-LARGEST, LARGEST),
    ) -> None:
        """``place_in`` tells where the number is, from the number of its rule."""
        super().__init__()
        self._form, self._place_in, self._limits = form, place_in, limits
        self.number = self._box(changes.with_number, 104)
        self.low = self._box(partial(changes.with_bound, is_low=True), 70)
        self.high = self._box(partial(changes.with_bound, is_low=False), 70)
        self.evolves = icon_button("approximately-equal", "rule.evolve", self._toggle_evolution)
        self.evolves.setCheckable(True)
        between, also = Label(message("rule.between")), Label(message("rule.between_and"))
        self._bounds = holding(row(STRETCH, between, self.low, also, self.high))

    def _show_quantity(self, sheet: Sheet, is_number: bool = True, may_evolve: bool = True) -> None:
        quantity = self._place_in(self._form.rule).quantity(sheet) if is_number else 0
        variable = sheet.variables[quantity] if isinstance(quantity, str) else None
        if is_number:
            _show_number(self.number, number_in(sheet, quantity))
        if variable:
            _show_number(self.low, variable.min)
            _show_number(self.high, variable.max)
        self.number.setVisible(is_number)
        self.evolves.setVisible(is_number and may_evolve)
        self.evolves.setChecked(bool(variable and variable.evolves))
        self._bounds.setVisible(self.evolves.isChecked())

    def _box(self, change: Callable[[Sheet, NumberPlace, float], Sheet], width: int) -> NumberBox:
        box, form = NumberBox(Bounds(*self._limits, whole=False)), self._form
        box.setFixedWidth(width)
        box.changed.connect(
            lambda number: form.ask(lambda s: change(s, self._place_in(form.rule), number), box)
        )
        box.editingFinished.connect(form.gesture_ended)
        return box

    def _toggle_evolution(self) -> None:
        place, evolves = self._place_in(self._form.rule), self.evolves.isChecked()
        self._form.ask(lambda sheet: changes.with_evolution(sheet, place, evolves))

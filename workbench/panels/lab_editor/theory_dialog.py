"""Picking a curve from theory. It shows on the step's chart while its numbers are typed."""

from collections.abc import Callable

from msgspec import inspect
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.settings import schema
from engine.core.texts.message import message
from engine.labs.theory import Theory, check_theory, parameters_of
from workbench.panels.lab_editor.rows import labelled
from workbench.shell.forms.fields import NumberBox, require_usable
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import Dialog
from workbench.shell.ui.widgets import Choice, column, warning

_SHARED = ("start", "scale")
# What each curve starts from: numbers that give a curve worth looking at.
_EXAMPLES = (
    Theory(curve="level", value=100),
    Theory(curve="logistic", initial=20, capacity=500, rate=0.05),
    Theory(curve="sir", population=500, initial=5, r0=3, duration=10),
    Theory(curve="drift", initial=0.5, population=20, generation=10),
    Theory(curve="lethal_recessive", initial=0.5, generation=10),
    Theory(curve="dominant", initial=0.05, selection=0.3, generation=10),
)


def _bounds_by_key() -> dict[str, Bounds]:
    shape = schema.shape_of(Theory)
    assert isinstance(shape, inspect.StructType)
    kinds = {field.name: schema.unwrapped(field.type)[0] for field in shape.fields}
    return {
        key: Bounds(kind.ge or 0, kind.le or 0, isinstance(kind, inspect.IntType))
        for key, kind in kinds.items()
        if isinstance(kind, inspect.IntType | inspect.FloatType)
    }


class TheoryDialog(Dialog):
    def __init__(
        self, parent: QWidget, theory: Theory | None, show: Callable[[Theory | None], object]
    ) -> None:
        """``show`` is given each sound curve, and at the end the first again if it is cancelled."""
        super().__init__(parent, "lab_editor.theory")
        self.setModal(True)
        self._show, self._name = show, theory.name if theory else ""
        self.curve = Choice(
            (each.curve, message(f"theory.kind.{each.curve}")) for each in _EXAMPLES
        )
        bounds = _bounds_by_key()
        keys = [*(key for key in bounds if key not in _SHARED), *_SHARED]
        self.boxes = {
            key: NumberBox(bounds[key], step=0.01 if bounds[key].high <= 10 else 1) for key in keys
        }
        fields = ((f"theory.field.{key}", box) for key, box in self.boxes.items())
        self._form, self.problem = labelled(("theory.field.curve", self.curve), *fields), warning()
        self.setLayout(column(self._form, self.problem, self.buttons))
        self.resize(480, 380)
        self._fill(theory or _EXAMPLES[0])
        self.curve.currentIndexChanged.connect(lambda index: self._fill(_EXAMPLES[index]))
        for box in self.boxes.values():
            box.changed.connect(self._present)
        self.rejected.connect(lambda: show(theory))

    def _fill(self, theory: Theory) -> None:
        self.curve.choose(theory.curve)
        used = [*parameters_of(theory.curve), *_SHARED]
        for key, box in self.boxes.items():
            self._form.setRowVisible(box, key in used)
            box.setEnabled(key in used)
            with QSignalBlocker(box):
                box.set_value(getattr(theory, key) or 0)
        self._present()

    def _present(self) -> bool:
        values = {key: box.value() for key, box in self.boxes.items() if box.isEnabled()}
        theory = schema.read(values | {"curve": self.curve.value, "name": self._name}, Theory)
        try:
            require_usable(self)
            check_theory(theory, "")
        except InputError as error:
            self.problem.say(error.cause)
            return False
        self.problem.say("")
        self._show(theory)
        return True

    def confirm(self) -> None:
        if self._present():
            self.accept()

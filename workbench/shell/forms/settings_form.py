"""Forms derived from the declarations of settings."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin

from msgspec import inspect, structs
from msgspec.structs import replace
from PySide6.QtWidgets import QGroupBox

from engine.core.settings.declaring import Settings
from engine.core.settings.forms import FieldKind, FormField
from engine.core.settings.schema import shape_of, unwrapped
from engine.core.texts.message import Message, message
from workbench.shell.forms.editors import Editor
from workbench.shell.forms.fields import NumberBox
from workbench.shell.forms.form import FormWidget
from workbench.shell.ui.wheel_guard import WheelGuard

_DECIMALS = 6
Shown = TypeVar("Shown", bound=Settings)


def _choices(declared: object) -> tuple[object, ...]:
    """Those of a Literal, in their declared order, which msgspec does not keep."""
    if get_origin(declared) is Literal:
        return get_args(declared)
    return tuple(choice for inner in get_args(declared) for choice in _choices(inner))


def _field(
    key: str,
    name: str,
    declared: inspect.Type,
    choices: Mapping[Any, Message | str],
    value: Any,
    default: Any,
    live: bool,
) -> FormField:
    shape, extra = unwrapped(declared)
    details: dict[str, Any] = {}
    kind: FieldKind
    match shape:
        case inspect.IntType() | inspect.FloatType():
            kind = "slider" if live else "number"
            decimals = _DECIMALS if isinstance(shape, inspect.FloatType) else 0
            unit = message(f"unit.{extra['unit']}") if extra.get("unit") else ""
            details = {
                "minimum": shape.ge,
                "maximum": shape.le,
                "decimals": decimals,
                "unit": unit,
                "slider_end": extra.get("usual", 0),
            }
        case _ if choices:
            kind, value, default = "choice", [*choices].index(value), [*choices].index(default)
            details = {"options": list(choices.values())}
        case inspect.BoolType():
            kind = "check"
        case _:
            default = None if name == "name" else default
            kind = "colour" if extra.get("shape") == "colour" else "text"
            details = {"maximum": 1 if extra.get("shape") == "symbol" else 80}
    return FormField(kind, message(key), value, default, help=message(f"{key}.help"), **details)


class SettingsForm(FormWidget):
    """The named fields of some settings, or all of them. Texts are ``setting.<class>.<field>``."""

    def __init__(
        self,
        settings: Settings,
        default: Settings,
        names: Iterable[str] = (),
        labelled: bool = True,
        live: bool = False,
        offered: Mapping[str, Mapping[str, Message | str]] | None = None,
    ) -> None:
        """``offered`` turns a field that holds a name into a choice among names, each with its
        label."""
        struct = shape_of(type(settings))
        assert isinstance(struct, inspect.StructType)
        shapes = {field.name: field.type for field in struct.fields}
        labels: dict[str, Mapping[Any, Message | str]] = {
            field.name: {each: message(f"{field.name}.{each}") for each in _choices(field.type)}
            for field in structs.fields(settings)
        }
        labels.update(offered or {})
        choices = {name: tuple(options) for name, options in labels.items()}
        listed = list(names) or list(shapes)
        fields = [
            _field(
                settings.text_of(n),
                n,
                shapes[n],
                labels[n],
                getattr(settings, n),
                getattr(default, n),
                live,
            )
            for n in listed
        ]
        super().__init__(lambda: fields, labelled)
        self.names, self._choices, self._first = listed, choices, self.values()
        if live:
            for spin in self.findChildren(NumberBox):
                spin.leave_when_done()
        WheelGuard(self)

    def editor(self, name: str) -> Editor:
        return self.editors[self.names.index(name)]

    def value(self, name: str) -> Any:
        value, choices = self.editor(name).read(), self._choices[name]
        return choices[value] if choices else value

    def write(self, name: str, value: Any) -> None:
        if value != self.value(name):
            choices = self._choices[name]
            self.editor(name).write(choices.index(value) if choices else value)

    def lock_names(self, names: Iterable[str]) -> None:
        self.lock({self.names.index(name) for name in names})

    def changes(self) -> dict[str, Any]:
        """Returns only what the user changed, so that no value is rounded by merely being shown."""
        triples = zip(self.names, self._first, self.values(), strict=True)
        return {name: self.value(name) for name, first, now in triples if now != first}

    def take_changes(self) -> dict[str, Any]:
        """Returns the changes, and counts the next ones from now."""
        changes = self.changes()
        self._first = self.values()
        return changes

    def load(self, settings: Settings) -> None:
        for name in self.names:
            self.write(name, getattr(settings, name))
        self._first = self.values()

    def stand_for(self, name: str, box: QGroupBox) -> None:
        """Makes a box's check mark take the place of that field's."""
        editor = self.editor(name)
        box.setCheckable(True)
        box.setChecked(editor.read())
        box.toggled.connect(editor.write)
        editor.changed.connect(lambda: box.setChecked(editor.read()))
        self.hide_row(editor)

    def applied_to(self, settings: Shown) -> Shown:
        return replace(settings, **self.changes())

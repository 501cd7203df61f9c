"""Running an IA's dialog class: its fields go out as a form, and the values come back."""

import json
from types import FunctionType
from typing import Any

from engine.core.settings.forms import Form, FormField
from engine.core.texts.message import message
from engine.port.messages import MAX_CONFIG, MAX_LIST_LENGTH
from engine.sandbox.guest.faults import plain_text
from engine.sandbox.guest.language.budget import charged
from engine.sandbox.guest.language.importer import Importer
from engine.sandbox.guest.language.names import RefusedError
from engine.skeleton import BestioleIA, BestioleIAConfig, ConfigField, services

_DECIMALS = 3
_ORIGINAL_PARAMETERS = ("iAClassName", "resourceBundle")


class ResourceBundle:
    """The IA's texts, as the original handed them to a dialog."""

    __slots__ = ()

    def getString(self, key: str) -> str:  # noqa: N802
        return BestioleIAConfig.getMessage(key)

    def containsKey(self, key: str) -> bool:  # noqa: N802
        return key in services.texts

    def __repr__(self) -> str:
        return "<ResourceBundle>"


def _arguments(cls: type[BestioleIAConfig], ia_class: type[BestioleIA]) -> tuple[object, ...]:
    """The original's two, for a constructor that needs some or that names them."""
    constructor = cls.__init__
    if type(constructor) is FunctionType:
        code = constructor.__code__
        parameters = code.co_varnames[1 : code.co_argcount]
        needs_some = len(parameters) > len(constructor.__defaults__ or ())
        if needs_some or parameters == _ORIGINAL_PARAMETERS:
            return (ia_class.__name__, ResourceBundle())[: len(parameters)]
    return ()


def open_dialog(
    importer: Importer, ia_class: type[BestioleIA], ia: BestioleIA | None
) -> BestioleIAConfig | None:
    """Builds the IA's dialog, or returns None if it names none."""
    if not ia_class.iAConfigWindow:
        return None
    name = plain_text(str(ia_class.iAConfigWindow), 100)
    file = f"ia_config_ui/{name}.py"
    if file not in importer.sources:
        raise RefusedError(message("fault.no_dialog", file=file))
    cls = getattr(importer.load(f"ia_config_ui.{name}"), name, None)
    if not (isinstance(cls, type) and issubclass(cls, BestioleIAConfig)):
        raise RefusedError(message("fault.no_class", name=name, base="BestioleIAConfig"), 1, file)
    dialog = cls(*_arguments(cls, ia_class))
    dialog.show(ia)
    return dialog


def form_of(dialog: BestioleIAConfig) -> Form:
    fields = [_form_field(field, dialog._fields_) for field in dialog._fields_]
    return Form(plain_text(str(dialog._title_)), fields)


def submit(dialog: BestioleIAConfig, values: list[Any]) -> str:
    """Enters the values in the dialog, and returns the configuration as JSON."""
    for field, value in zip(dialog._fields_, values, strict=True):
        if field._kind_ == "choice":
            field.value = list(field._options_)[value]
        else:  # a spin box gives floats, even for whole numbers
            field.value = _shown(field, value, _decimals(field))
    config = dialog.submit()
    if not isinstance(config, list | tuple) or not _storable(config):
        raise TypeError("submit must return a list of numbers, texts, bools and such lists")
    text = json.dumps(config, allow_nan=False)
    if len(text) > MAX_CONFIG:
        raise ValueError(f"a configuration has at most {MAX_CONFIG} characters")
    return text


def _storable(value: Any, depth: int = 0) -> bool:
    """Whether a scenario file can hold it."""
    if isinstance(value, dict) and all(type(key) is str for key in value):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return depth < 8 and all(_storable(item, depth + 1) for item in value)
    if isinstance(value, str):
        return plain_text(value, len(value)) == value
    return isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63)


def _shown(field: ConfigField, value: Any, decimals: int = _DECIMALS) -> Any:
    def number(given: Any) -> float:
        low, high = field._bounds_
        bounded = min(high, max(low, float(given)))  # in this order, nan gives low
        return float(bounded) if decimals else round(bounded)

    match field._kind_:
        case "number" | "slider":
            return number(value)
        case "numbers":
            if len(value := list(charged(value))) > MAX_LIST_LENGTH:
                raise ValueError(f"a list has at most {MAX_LIST_LENGTH} numbers")
            return [number(item) for item in value]
        case "check":
            return bool(value)
        case "text":
            return plain_text(str(value))
        case "choice":
            if value not in field._options_:
                raise ValueError(f"{value!r} is not an option of {field._label_!r}")
            return list(field._options_).index(value)
    return None


def _decimals(field: ConfigField) -> int:
    numbers = [field._default_, field.value]
    if field._kind_ == "numbers":
        numbers = [*field._default_, *charged(field.value)]
    return _DECIMALS if any(isinstance(n, float) for n in (*field._bounds_, *numbers)) else 0


def _form_field(field: ConfigField, fields: tuple[ConfigField, ...]) -> FormField:
    decimals = _decimals(field)
    condition = None
    if field._condition_:
        other, value = field._condition_
        condition = fields.index(other), _shown(other, value)
    return FormField(
        kind=field._kind_,
        label=plain_text(str(field._label_)),
        value=_shown(field, field.value, decimals),
        default=_shown(field, field._default_, decimals),
        minimum=float(field._bounds_[0]),
        maximum=float(field._bounds_[1]),
        decimals=decimals,
        help=plain_text(str(field._help_)),
        options=[plain_text(str(label)) for label in field._options_.values()],
        enabled_when=condition,
    )

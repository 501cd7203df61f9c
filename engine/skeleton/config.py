"""An IA's dialog. It declares fields; the workbench draws them."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.core.settings.forms import MAX_FIELDS, FieldKind
from engine.skeleton import services


class ConfigField:
    """One line of a dialog. Read and write its ``value``."""

    __slots__ = (
        "_bounds_",
        "_condition_",
        "_default_",
        "_help_",
        "_kind_",
        "_label_",
        "_options_",
        "value",
    )

    def __init__(self, kind: FieldKind, label: str, value: Any) -> None:
        self._kind_ = kind
        self._label_ = label
        self._help_ = ""
        self._bounds_: tuple[float, float] = (0, 0)
        self._options_: dict[Any, str] = {}
        self._condition_: tuple[ConfigField, Any] | None = None
        self._default_ = list(value) if kind == "numbers" else value
        self.value = value

    def setToolTip(self, text: str) -> "ConfigField":
        self._help_ = text
        return self

    def enableWhen(self, other: "ConfigField", value: Any = True) -> "ConfigField":
        """Enable this field, or this whole group, only while another has that value."""
        if type(other) is not ConfigField:
            raise TypeError(f"expected a field of the dialog, not {other!r}")
        self._condition_ = other, value
        return self

    def __repr__(self) -> str:
        return f"<ConfigField {self._label_!r}: {self.value!r}>"


class BestioleIAConfig:
    """A field holds whole numbers when its bounds and first value are all ints."""

    _title_ = ""
    _fields_: tuple[ConfigField, ...] = ()

    def __init__(self, iAClassName: object = None, resourceBundle: object = None) -> None:
        """The original's arguments are accepted. ``getMessage`` needs neither."""
        super().__init__()

    def setTitle(self, title: str) -> None:
        self._title_ = title

    def addNumber(self, label: str, minimum: float, maximum: float, value: float) -> ConfigField:
        return self._add_("number", label, value, (minimum, maximum))

    def addSlider(self, label: str, minimum: float, maximum: float, value: float) -> ConfigField:
        return self._add_("slider", label, value, (minimum, maximum))

    def addNumberList(
        self, label: str, minimum: float, maximum: float, values: Iterable[float]
    ) -> ConfigField:
        return self._add_("numbers", label, list(values), (minimum, maximum))

    def addCheckBox(self, label: str, value: bool = False) -> ConfigField:
        return self._add_("check", label, value)

    def addText(self, label: str, value: str = "") -> ConfigField:
        return self._add_("text", label, value)

    def addChoice(
        self, label: str, options: Iterable[Any] | Mapping[Any, str], value: Any = None
    ) -> ConfigField:
        """``options`` lists the values, or maps each value to its label."""
        labels = dict(options) if isinstance(options, Mapping) else {o: str(o) for o in options}
        if not 1 <= len(labels) <= MAX_FIELDS:
            raise ValueError(f"the choice {label!r} must have 1 to {MAX_FIELDS} options")
        field = self._add_("choice", label, next(iter(labels)) if value is None else value)
        field._options_ = labels
        return field

    def addLabel(self, text: str) -> ConfigField:
        return self._add_("label", text, None)

    def addGroup(self, title: str) -> ConfigField:
        """Start a titled box, which holds the fields added from here to the next group."""
        return self._add_("group", title, None)

    def show(self, ia: Any) -> None:
        """Fill the fields from a copy of a living IA. ``ia`` is None for a new creature."""

    def submit(self) -> list[Any]:
        """The configuration for ``initIA``. By default, the fields' values in order."""
        return [field.value for field in self._fields_ if field._kind_ not in ("label", "group")]

    @staticmethod
    def getMessage(key: str) -> str:
        return services.texts.get(key, key)

    def _add_(
        self, kind: FieldKind, label: str, value: Any, bounds: tuple[float, float] = (0, 0)
    ) -> ConfigField:
        if len(self._fields_) == MAX_FIELDS:
            raise ValueError(f"a dialog has at most {MAX_FIELDS} fields")
        if not -1e9 <= bounds[0] <= bounds[1] <= 1e9:
            raise ValueError(f"{label!r}: the bounds {bounds[0]} to {bounds[1]} are unusable")
        field = ConfigField(kind, label, value)
        field._bounds_ = bounds
        self._fields_ = (*self._fields_, field)
        return field

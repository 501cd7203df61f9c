"""What the workbench remembers between starts."""

from typing import TypeVar

from PySide6.QtCore import QSettings

from engine.core.folders import user_folder

Kind = TypeVar("Kind")


def _store() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Kind) -> Kind:
    """Returns a stored value if it has the default's type, and else the default.

    A list is of texts.
    """
    value = _store().value(key)
    if isinstance(default, bool) and isinstance(value, str):
        value = {"true": True, "false": False}.get(value.lower())
    elif isinstance(default, list):  # the file does not tell a list of one from a text
        items = value if isinstance(value, list) else [value]
        value = [item for item in items if item and isinstance(item, str) and "\0" not in item]
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)

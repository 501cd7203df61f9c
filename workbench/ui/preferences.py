"""What the workbench remembers between starts."""

from typing import Any

from PySide6.QtCore import QSettings

from engine.folders import user_folder


def _store() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any) -> Any:
    kind = type(default)
    value = _store().value(key, default, kind) if kind in (bool, str, list) else _store().value(key)
    return value if isinstance(value, kind) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)

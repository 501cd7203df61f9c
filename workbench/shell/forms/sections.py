"""Parts of a scenario, as widgets. They only ask for changes: a dialog keeps those until OK, and
the Controls panel sends them at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGroupBox, QWidget

from engine.core.errors import InputError
from engine.core.settings.declaring import Settings
from engine.core.texts.message import message
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import column

Part = TypeVar("Part")
Path = tuple[str | int, ...]  # keys of tables, and places in lists


def part_at(part: Any, path: Path) -> Settings:
    """Returns the table that a path leads to in some settings."""
    for step in path:
        part = part[step] if isinstance(step, int) else getattr(part, step)
    assert isinstance(part, Settings)
    return part


@dataclass(frozen=True)
class Change:
    """New values for some keys of one table."""

    path: Path
    values: Mapping[str, object]

    def __call__(self, settings: Part) -> Part:
        changed: Part = self._applied(settings)
        return changed

    def _applied(self, settings: Any) -> Any:
        if not self.path:
            return replace(settings, **self.values)
        step, deeper = self.path[0], Change(self.path[1:], self.values)
        if isinstance(step, str):
            return replace(settings, **{step: deeper(getattr(settings, step))})
        if step >= len(settings):
            raise InputError(message("error.edit_does_not_fit"))
        return [*settings[:step], deeper(settings[step]), *settings[step + 1 :]]


class Section(QWidget):
    """A widget that shows a part of the settings, and asks for changes to it."""

    revised = Signal(object)  # a Change

    def load(self, settings: Settings) -> None:
        """Shows these settings, asking for no change."""
        raise NotImplementedError


class FormSection(Section):
    """The named keys of one table, or all its plain ones. With a title it is a box, whose check
    mark is the table's ``enabled`` key."""

    def __init__(
        self,
        default: Settings,
        path: Path = (),
        names: Iterable[str] = (),
        title: str = "",
        live: bool = False,
    ) -> None:
        super().__init__()
        self.path = path
        self._loading = False
        listed = list(names) or [
            n for n, v in asdict(default).items() if isinstance(v, int | float)
        ]
        self.form = SettingsForm(default, default, listed, live=live)
        self.form.changed.connect(self._announce)
        self.box = QGroupBox()
        if title:
            self.box.setLayout(inner := column(self.form))
            inner.setContentsMargins(6, 4, 6, 4)
            bind(self.box, self.box.setTitle, title)
        if title and "enabled" in listed:
            self.form.stand_for("enabled", self.box)
        self.setLayout(layout := column(self.box if title else self.form))
        layout.setContentsMargins(0, 0, 0, 0)

    def load(self, settings: Settings) -> None:
        self._loading = True
        self.form.load(part_at(settings, self.path))
        self._loading = False

    def _announce(self) -> None:
        if not self._loading and (values := self.form.take_changes()):
            self.revised.emit(Change(self.path, values))

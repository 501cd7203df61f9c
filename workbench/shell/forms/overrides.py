"""Settings that are worked out from others, each of which can be overridden."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from engine.core.settings.declaring import Settings
from engine.core.texts.message import Message, message
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import Label, hint


class Overrides(QWidget):
    """A row for each key of ``usual``. It is grey, and shows that value, until it is ticked."""

    changed = Signal(str, object)  # a key and its value, which is None when it is no longer ticked

    def __init__(
        self,
        row: Settings,
        usual: Mapping[str, Any],
        own: Mapping[str, Any],
        lacked: Collection[str] = (),
        offered: Mapping[str, Mapping[Any, Message]] | None = None,
    ) -> None:
        """The keys in ``lacked`` have no value to show until they are ticked.

        ``offered`` is as for ``SettingsForm``.
        """
        super().__init__()
        shown, default = replace(row, **{**usual, **own}), replace(row, **usual)
        self.form = SettingsForm(shown, default, usual, labelled=False, offered=offered)
        self.form.setParent(self)
        self.form.hide()  # its editors move into the grid
        self.ticks = {key: QCheckBox() for key in usual}
        self._is_loading, self._lacked = False, lacked
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        self.about, self.labels = hint(message("form.overrides")), dict[str, Label]()
        grid.addWidget(self.about, 0, 0, 1, 3)
        for line, (key, tick) in enumerate(self.ticks.items(), 1):
            editor = self.form.editor(key)
            label = self.labels[key] = Label(message(row.text_of(key)), wrap=True)
            editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            bind(tick, tick.setAccessibleName, row.text_of(key))
            bind(label, label.setToolTip, f"{row.text_of(key)}.help")
            tick.setChecked(key in own)
            tick.toggled.connect(partial(self._tell, key))
            editor.changed.connect(partial(self._tell, key))
            for place, part in enumerate((tick, label, editor)):
                grid.addWidget(part, line, place)
            if key in lacked:
                editor.setVisible(key in own)
                tick.toggled.connect(editor.setVisible)
        for place in (1, 2):
            grid.setColumnStretch(place, 1)
        self.show_usual(usual)

    def show_usual(self, usual: Mapping[str, Any]) -> None:
        """Puts these values in the rows that are not ticked."""
        grey = [key for key, tick in self.ticks.items() if not tick.isChecked()]
        self._is_loading = True
        for key in grey:
            self.form.write(key, usual[key])
        self._is_loading = False
        self.form.lock_names(grey)

    def show_rows(self, keys: Collection[str]) -> None:
        """Hides the other rows, but for those that are ticked."""
        for key, tick in self.ticks.items():
            is_shown = key in keys or tick.isChecked()
            tick.setVisible(is_shown)
            self.labels[key].setVisible(is_shown)
            self.form.editor(key).setVisible(tick.isChecked() if key in self._lacked else is_shown)

    def values(self) -> dict[str, Any]:
        """Returns those that are ticked."""
        return {key: self.form.value(key) for key, tick in self.ticks.items() if tick.isChecked()}

    def reset(self) -> None:
        for tick in self.ticks.values():
            tick.setChecked(False)

    def _tell(self, key: str, *_: object) -> None:
        if not self._is_loading:
            self.changed.emit(key, self.form.value(key) if self.ticks[key].isChecked() else None)

"""Small parts of the editor's forms."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QToolButton, QWidget

from engine.core.texts.message import message
from workbench.shell.ui.language import Text, render, tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import Label, as_tooltip, column, holding, row

ByIndex = Callable[[int], object]


def icon_button(icon: str, name: str, pressed: Callable[[], object]) -> QToolButton:
    created = QToolButton(autoRaise=True)
    bind_icon(created, icon)
    created.setToolTip(as_tooltip(name))
    created.setAccessibleName(name)
    created.clicked.connect(lambda: pressed())
    return created


def labelled(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Lays fields out beside the texts of those keys."""
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(form.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for key, field in rows:
        form.addRow(label := Label(message(key)), field)
        label.setBuddy(field)
        field.setAccessibleName(tr(key))
    return form


class ItemList(QWidget):
    """Lines of text that wrap, each with a button that removes it and maybe one that changes it."""

    def __init__(self, remove: ByIndex, change: ByIndex | None = None) -> None:
        super().__init__()
        self._remove, self._change = remove, change
        self.lines: list[str] = []
        self._rows: list[QWidget] = []
        self._layout = column()
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self.setLayout(self._layout)

    def present(self, texts: Sequence[Text]) -> None:
        if (lines := list(map(render, texts))) == self.lines:
            return
        for old in self._rows:
            old.hide()
            old.deleteLater()
        self.lines, self._rows = lines, [self._row(*each) for each in enumerate(lines)]
        for new in self._rows:
            self._layout.addWidget(new)

    def _row(self, index: int, line: str) -> QWidget:
        label = Label(line, wrap=True)
        label.setMinimumWidth(1)
        layout = row(Label("•"), label, grow=label)
        uses = [("pencil-outline", "change", self._change), ("close", "remove", self._remove)]
        for icon, verb, use in uses:
            if use:
                name = tr(f"lab_editor.{verb}_item", name=line)
                layout.addWidget(icon_button(icon, name, partial(use, index)))
        layout.setSpacing(4)
        layout.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        return holding(layout)

"""The one form builder: it draws settings, and IAs' dialogs."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QGroupBox, QWidget

from engine.core.settings.forms import FormField
from workbench.shell.forms.editors import EDITORS, Editor
from workbench.shell.ui.language import follow, render, tr
from workbench.shell.ui.widgets import Label, as_caption, as_tooltip, hint

_WIDEST_STATED_RANGE = 1e10


def _grid(parent: QWidget) -> QFormLayout:
    layout = QFormLayout(parent)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return layout


class FormWidget(QWidget):
    """A row for each field. After a change of language, ``fields`` is asked again for its texts."""

    changed = Signal()

    def __init__(self, fields: Callable[[], Sequence[FormField]], labelled: bool = True) -> None:
        super().__init__()
        self._source = fields
        self.fields = fields()
        self.editors: dict[int, Editor] = {}
        self._rows: list[list[QWidget]] = []
        self._locked: set[int] = set()
        self._outer = outer = layout = _grid(self)
        outer.setContentsMargins(0, 0, 0, 0)
        for index, field in enumerate(self.fields):
            widgets: list[QWidget]
            if field.kind == "group":
                widgets = [QGroupBox()]
                outer.addRow(widgets[0])
                layout = _grid(widgets[0])
            else:
                widgets = [hint()] if field.kind == "label" else [self._editor(index, field)]
                if labelled and field.kind not in ("label", "check"):
                    widgets.insert(0, Label())
                layout.addRow(*widgets)
            self._rows.append(widgets)
        follow(self, self._relabel)
        self._enable()

    def values(self) -> list[Any]:
        return [
            self.editors[i].read() if i in self.editors else None for i in range(len(self.fields))
        ]

    def restore_defaults(self) -> None:
        for index, editor in self.editors.items():
            if index not in self._locked and self.fields[index].default is not None:
                editor.write(self.fields[index].default)

    def hide_row(self, editor: Editor, hidden: bool = True) -> None:
        self._outer.setRowVisible(editor, not hidden)

    def wrap_long_rows(self) -> None:
        """In a narrow place, a field goes under its label."""
        self._outer.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)

    def lock(self, indices: set[int]) -> None:
        """Disables exactly these fields, whatever their conditions say."""
        self._locked = indices
        self._enable()

    def _editor(self, index: int, field: FormField) -> Editor:
        editor = self.editors[index] = EDITORS[field.kind](field)
        editor.write(field.value)
        editor.changed.connect(self._enable)
        editor.changed.connect(self.changed)
        return editor

    def _enable(self) -> None:
        for index, (field, widgets) in enumerate(zip(self.fields, self._rows, strict=False)):
            other, wanted = field.enabled_when or (-1, None)
            met = other not in self.editors or self.editors[other].read() == wanted
            for widget in widgets:
                widget.setEnabled(met and index not in self._locked)

    def _relabel(self) -> None:
        for field, widgets in zip(self._source(), self._rows, strict=False):
            help_lines = [render(field.help)]
            if (
                field.kind in ("number", "slider", "numbers")
                and field.maximum < _WIDEST_STATED_RANGE
            ):
                help_lines.append(tr("form.range", low=field.minimum, high=field.maximum))
            for widget in widgets:
                widget.setToolTip(as_tooltip("\n".join(filter(None, help_lines))))
                if isinstance(widget, Editor):
                    widget.setAccessibleName(render(field.label))
                    widget.relabel(field)
                elif isinstance(widget, Label):
                    widget.say(field.label)
                elif isinstance(widget, QGroupBox):
                    widget.setTitle(as_caption(render(field.label)))

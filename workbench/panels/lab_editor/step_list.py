"""The draft's title and the list of its steps, which are added, removed and put in order here."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from engine.labs.plan import MAX_STEPS
from workbench.panels.lab_editor.history import ABOUT, DraftHistory
from workbench.panels.lab_editor.rows import icon_button
from workbench.panels.labs.replies import storable
from workbench.shell.ui.language import tr
from workbench.shell.ui.widgets import column, row

_ROWS_IN_SIGHT = 4


class StepList(QWidget):
    def __init__(self, history: DraftHistory, save: QWidget) -> None:
        super().__init__()
        self._history = history
        self.title = QLineEdit(maxLength=100, placeholderText=tr("lab_editor.lab_title"))
        self.title.setAccessibleName(tr("lab_editor.lab_title"))
        self.title.textEdited.connect(self._write_title)
        self.steps = QListWidget()
        self.steps.setAccessibleName(tr("lab_editor.steps"))
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.setFixedHeight(_ROWS_IN_SIGHT * (self.fontMetrics().height() + 2) + 6)
        self.steps.currentRowChanged.connect(lambda number: history.show(number + ABOUT))
        self.undo = icon_button("undo", tr("lab_editor.undo"), history.undo)
        self.redo = icon_button("redo", tr("lab_editor.redo"), history.redo)
        self.add = icon_button("plus", tr("lab_editor.add_step"), self._add)
        self.add.setText(tr("lab_editor.add_step"))
        self.add.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.remove = icon_button("delete-outline", tr("lab_editor.remove_step"), self._remove)
        self.up = icon_button("arrow-up", tr("lab_editor.step_up"), partial(self._move, -1))
        self.down = icon_button("arrow-down", tr("lab_editor.step_down"), partial(self._move, 1))
        top = row(self.title, self.undo, self.redo, save, grow=self.title)
        layout = column(top, self.steps, row(self.add, None, self.up, self.down, self.remove))
        layout.setContentsMargins(0, 0, 4, 0)
        layout.setSpacing(2)
        self.setLayout(layout)
        history.changed.connect(self._present)
        self._present()

    def _present(self) -> None:
        history = self._history
        draft, index, count = history.draft, history.index, len(history.draft.plan.steps)
        if self.title.text().strip() != draft.texts.title:
            self.title.setText(draft.texts.title)
        titles = (draft.texts.steps[step.id].title for step in draft.plan.steps)
        rows = [tr("lab_editor.about"), *(f"{n}. {title}" for n, title in enumerate(titles, 1))]
        with QSignalBlocker(self.steps):
            if rows != [self.steps.item(n).text() for n in range(self.steps.count())]:
                self.steps.clear()
                self.steps.addItems(rows)
            self.steps.setCurrentRow(index - ABOUT)
        self.undo.setEnabled(history.can_undo)
        self.redo.setEnabled(history.can_redo)
        self.add.setEnabled(count < MAX_STEPS)
        self.remove.setEnabled(index != ABOUT and count > 1)
        self.up.setEnabled(index > 0)
        self.down.setEnabled(ABOUT < index < count - 1)

    def _write_title(self, title: str) -> None:
        draft = self._history.draft
        texts = replace(draft.texts, title=storable(title.strip()))
        self._history.change(replace(draft, texts=texts), "title")

    def _add(self) -> None:
        history = self._history
        index = len(history.draft.plan.steps) if history.index == ABOUT else history.index + 1
        history.change(history.draft.with_new_step(index, tr("lab_editor.new_step")), index=index)

    def _remove(self) -> None:
        history = self._history
        history.change(history.draft.without_step(history.index), index=max(0, history.index - 1))

    def _move(self, by: int) -> None:
        history, to = self._history, self._history.index + by
        history.change(history.draft.with_step_moved(history.index, to), index=to)

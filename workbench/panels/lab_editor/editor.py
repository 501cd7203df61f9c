"""The editor of one draft: its steps above, and the form of the chosen one below."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QTextDocument
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from workbench.panels.lab_editor.forms import AboutForm, EditorTools, StepForm
from workbench.panels.lab_editor.history import ABOUT
from workbench.panels.lab_editor.step_list import StepList
from workbench.shell.ui.widgets import (
    button,
    column,
    row,
    scrolling,
    tab_stops,
    tool_button,
    warning,
)

_Keys = QKeySequence.StandardKey


def _typing_in(part: QObject) -> QLineEdit | QTextDocument | None:
    if isinstance(part, QPlainTextEdit):
        return part.document()
    return part if isinstance(part, QLineEdit) else None


class DraftEditor(QWidget):
    def __init__(self, tools: EditorTools, save: QAction, uses: Sequence[QAction]) -> None:
        """``uses`` are the commands that take the finished lab, such as its preview."""
        super().__init__()
        self._tools, history = tools, tools.history
        self.list, self.problem = StepList(history, tool_button(save)), warning()
        self.body = scrolling(QWidget())
        self.body.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.uses = [button(f"lab_editor.{use.objectName()}", use.trigger) for use in uses]
        layout = column(self.list, self.body, self.problem, row(*self.uses), grow=self.body)
        layout.setContentsMargins(8, 4, 4, 6)
        self.setLayout(layout)
        self._checker = QTimer(self, singleShot=True, interval=600)  # once the typing pauses
        self._checker.timeout.connect(self._show_mistake)
        history.changed.connect(self._checker.start)
        history.moved.connect(self._show_form)
        self.list.add.clicked.connect(self._invite_title)
        self._show_form()
        self._show_mistake()

    def _show_form(self) -> None:
        tools = self._tools
        tools.performer.stop()
        tools.picker.end()
        self.form = AboutForm(tools.history) if tools.history.index == ABOUT else StepForm(tools)
        if self.body.isAncestorOf(self.window().focusWidget() or self):
            self.list.steps.setFocus()
        self.body.takeWidget().deleteLater()
        self.body.setWidget(self.form)
        self.form.setAutoFillBackground(False)
        stops = [*tab_stops(self.list), *tab_stops(self.form), *self.uses]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        for stop in (self, *stops):
            stop.installEventFilter(self)

    def _invite_title(self) -> None:
        if isinstance(self.form, StepForm):
            self.form.title.setFocus()
            self.form.title.selectAll()

    def _show_mistake(self) -> None:
        mistake = self._tools.history.draft.mistake()
        self.problem.say(mistake[1].message if mistake else "")
        self.problem.setVisible(bool(mistake))

    def eventFilter(self, part: QObject, event: QEvent) -> bool:
        """In here, the keys of undo and redo are the lab's and not the world's, once the box
        under them has no typing of its own to undo or redo."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        typing, history = _typing_in(part), self._tools.history
        if event.matches(_Keys.Undo) and not (typing and typing.isUndoAvailable()):
            step = history.undo
        elif event.matches(_Keys.Redo) and not (typing and typing.isRedoAvailable()):
            step = history.redo
        else:
            return False
        if event.type() == QEvent.Type.KeyPress:
            step()
        event.accept()
        return True

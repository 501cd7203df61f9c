"""The rule editor: the list, the selected rule's form, and their buttons."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.authoring.sentences import sentence
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import MAX_RULES, Rule, Sheet
from engine.neonoe.scenario.geography import SHIPPED_TERRAINS
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from workbench.models.neonoe.authoring.open_file import OpenFile
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.rows import icon_button
from workbench.models.neonoe.sheets.rule_form import RuleForm
from workbench.models.neonoe.sheets.rule_list import RuleList
from workbench.shell.ui.language import follow, render
from workbench.shell.ui.numbers import write_number
from workbench.shell.ui.widgets import Label, button, column, hint, row, warning

_Standard = QKeySequence.StandardKey
_REDO = QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")


class SheetEditor(QWidget):
    def __init__(self, opened: OpenFile[Sheet]) -> None:
        super().__init__()
        self.opened = opened
        self._names: dict[str, Sequence[str]] = {
            "terrain": SHIPPED_TERRAINS,
            "species": SHIPPED_SPECIES,
        }
        self.rules = RuleList()
        self.form = RuleForm()
        self.problem = warning()
        self.add = button("rule.add", self._add)
        self.remove = icon_button("delete-outline", "rule.remove", self._remove)
        self.up = icon_button("arrow-up", "rule.up", partial(self._nudge, -1))
        self.down = icon_button("arrow-down", "rule.down", partial(self._nudge, 1))
        self.undo = icon_button("undo", "action.undo", opened.undo)
        self.redo = icon_button("redo", "action.redo", opened.redo)
        title = Label(opened.name).bold()
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = self.add, self.remove, self.up, self.down, self.undo, self.redo
        self.bar = row(title, *tools, grow=title)
        self.bar.setSpacing(1)
        parts = self.bar, hint(message("rule.order")), self.problem, self.rules, self.form
        layout = column(*parts, grow=self.rules)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        self.rules.currentRowChanged.connect(self._present)
        self.rules.dragged.connect(self._move)
        self.form.asked.connect(opened.edit)
        self.form.gesture_ended.connect(opened.end_gesture)
        opened.changed.connect(self._present)
        for child in self.findChildren(QWidget):
            if child.focusPolicy() != Qt.FocusPolicy.NoFocus:
                child.installEventFilter(self)
        follow(self, self._present)

    def offer_names(self, kind: str, names: Sequence[str]) -> None:
        """Sets the world's names of one kind, such as its terrains or its scents."""
        if names != self._names.get(kind):
            self._names[kind] = names
            self._present()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes the keys that undo, redo and delete, which here are the sheet's, not the
        world's."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.matches(_Standard.Undo):
            act = self.opened.undo
        elif QKeySequence(event.keyCombination()) in _REDO:
            act = self.opened.redo
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and watched is self.rules:
            act = self._remove
        else:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            act()
        return True

    def _present(self) -> None:
        opened, sheet = self.opened, self.opened.definition
        number = min(max(0, self.rules.currentRow()), len(sheet.rules) - 1)
        with QSignalBlocker(self.rules):
            self.rules.show_sentences(
                [render(sentence(sheet, rule, write_number)) for rule in sheet.rules]
            )
            self.rules.setCurrentRow(number)
        had_focus = (
            self.isAncestorOf(focused) if (focused := self.window().focusWidget()) else False
        )
        if sheet.rules:
            self.form.present(sheet, number, self._names)
        self.form.setVisible(bool(sheet.rules))
        self.problem.say(opened.problem or "")
        self.problem.setVisible(bool(opened.problem))
        self.add.setEnabled(len(sheet.rules) < MAX_RULES)
        self.remove.setEnabled(number >= 0)
        self.up.setEnabled(number > 0)
        self.down.setEnabled(number < len(sheet.rules) - 1)
        self.undo.setEnabled(bool(opened.past))
        self.redo.setEnabled(bool(opened.future))
        if had_focus and focused and not (focused.isVisible() and focused.isEnabled()):
            self.rules.setFocus()  # or the next Ctrl+Z would be the world's

    def _add(self) -> None:
        at = max(0, self.rules.currentRow())
        rule = Rule(when=[changes.NEW_CONDITION], do="flee")
        self.opened.edit(lambda sheet: changes.spliced(sheet, at, at, rule))
        self.rules.setFocus()

    def _remove(self) -> None:
        if (at := self.rules.currentRow()) >= 0:
            self.opened.edit(lambda sheet: changes.spliced(sheet, at, at + 1))
            self.rules.setFocus()

    def _nudge(self, step: int) -> None:
        self._move(self.rules.currentRow(), self.rules.currentRow() + step)

    def _move(self, source: int, target: int) -> None:
        self.opened.edit(lambda sheet: changes.moved(sheet, source, target))
        self.rules.setCurrentRow(target)
        self.rules.setFocus()
